//! Reads an XState machine from JSON: version 5, and version 4's spellings.

mod json;
mod names;
mod transitions;

use std::collections::HashSet;

use jsonc_parser::ast::Value;

use super::import::{Import, List};
use crate::document::{Document, KindText, Name, StateText};
use crate::{Diagnostic, Source, limits, path};

/// The id that XState gives a machine without one.
const NAMELESS: &str = "(machine)";
/// The key in the machine's `meta` under which an export keeps its declarations.
pub(super) const DECLARATIONS: &str = "turnchart";
const STATE_FIELDS: &[&str] = &[
    "type",
    "initial",
    "history",
    "target",
    "description",
    "tags",
    "entry",
    "exit",
    "on",
    "always",
    "after",
    "onDone",
    "invoke",
    "states",
];

pub(super) fn read(source: &Source, mut import: Import<'_>) -> Result<Document, Diagnostic> {
    let machine = json::parse(&source.text, &import)?;
    let span = import.place(&machine);
    let span = import.span(span.start..span.start + 1);
    if !STATE_FIELDS.iter().chain(&["id"]).any(|key| json::field(&machine, key).is_some()) {
        let message = "this JSON is not an XState machine: it has no `states`";
        return Err(Diagnostic::error(span, message, "give the object that `createMachine` takes"));
    }
    if let Some(declarations) =
        json::field(&machine, "meta").and_then(|meta| json::field(meta, DECLARATIONS))
    {
        import.declarations(declarations);
    }
    let mut root = import.state(Name { text: "machine".to_owned(), span }, &machine, 0)?;
    match &root.alias {
        Some(id) => root.id = id.clone(),
        None => root.alias = Some(Name { text: NAMELESS.to_owned(), span }),
    }
    import.dot_root_targets(&mut root);
    Ok(import.finish(root))
}

/// The number that JavaScript sorts a key by, ahead of all keys that have none.
pub(super) fn array_index(key: &str) -> Option<u32> {
    key.parse().ok().filter(|index: &u32| *index < u32::MAX && index.to_string() == key)
}

impl Import<'_> {
    fn declarations(&mut self, value: &Value<'_>) {
        for (key, value) in self.fields(value) {
            let Some(list) = List::ALL.into_iter().find(|list| list.field() == key.text) else {
                self.unread(&key, value, &List::ALL.map(List::field));
                continue;
            };
            for (name, value) in self.fields(value) {
                let value = self.string(value).unwrap_or_default();
                self.declare(list, &name, value);
            }
        }
    }

    fn state(
        &mut self,
        id: Name,
        value: &Value<'_>,
        depth: usize,
    ) -> Result<StateText, Diagnostic> {
        if depth > limits::LEVELS {
            return Err(Diagnostic::too_deep(id.span));
        }
        let mut state = StateText { id, kind: self.kind(value), ..StateText::default() };
        for (key, value) in self.fields(value) {
            match key.text.as_str() {
                "type" | "history" | "parallel" => {}
                "id" => state.alias = self.string(value).filter(|id| !id.text.is_empty()),
                "initial" => state.initial = self.initial(value),
                "target" => {
                    let targets = self.strings(value);
                    state.target = self.history_target(targets);
                }
                "description" => state.description = self.string(value).unwrap_or_default().text,
                "tags" => state.tags = self.strings(value),
                "entry" | "onEntry" => state.entry.extend(self.actions(value)),
                "exit" | "onExit" => state.exit.extend(self.actions(value)),
                "on" => self.on(value, &mut state),
                "always" => state.always.extend(self.transitions(value)),
                "after" => state.after = self.after(value),
                "onDone" => state.on_done = self.transitions(value),
                "invoke" => state.invoke = self.invocations(value),
                "states" => state.states = self.children(value, depth)?,
                "meta" if depth == 0 && holds_only_declarations(value) => {}
                _ => self.unread(&key, value, STATE_FIELDS),
            }
        }
        self.check_initial(&mut state);
        Ok(state)
    }

    fn children(&mut self, value: &Value<'_>, depth: usize) -> Result<Vec<StateText>, Diagnostic> {
        let mut entries = self.entries(value);
        entries.sort_by_key(|(key, _)| array_index(&key.text).unwrap_or(u32::MAX));
        entries.into_iter().map(|(key, value)| self.state(key, value, depth + 1)).collect()
    }

    fn kind(&mut self, state: &Value<'_>) -> Option<KindText> {
        let field = |key| json::field(state, key).filter(|value| !json::is_empty(value));
        let history = field("history").and_then(|value| match value {
            Value::BooleanLit(is_history) => is_history.value.then_some(KindText::History),
            _ => match self.word(value, "history", &["shallow", "deep"])? {
                "deep" => Some(KindText::DeepHistory),
                _ => Some(KindText::History),
            },
        });
        let Some(written) = field("type") else {
            let is_parallel = field("parallel").is_some_and(|value| self.boolean(value));
            return if is_parallel { Some(KindText::Parallel) } else { history };
        };
        match self.word(written, "type", &["atomic", "compound", "parallel", "final", "history"])? {
            "parallel" => Some(KindText::Parallel),
            "final" => Some(KindText::Final),
            "history" => history.or(Some(KindText::History)),
            _ => None,
        }
    }

    fn initial(&mut self, value: &Value<'_>) -> Option<Name> {
        if value.as_object().is_none() {
            return self.string(value);
        }
        let mut target = None;
        for (key, value) in self.fields(value) {
            match key.text.as_str() {
                "target" => target = self.string(value),
                "actions" if !json::is_empty(value) => self.left_behind(
                    key.span,
                    "`actions` on `initial`",
                    "move them to the `entry` of this state or of its initial child",
                ),
                _ => self.unread(&key, value, &["target"]),
            }
        }
        target
    }

    /// The root has no siblings, so version 4 let it name its children without a dot.
    fn dot_root_targets(&mut self, root: &mut StateText) {
        let children: HashSet<&str> = root.states.iter().map(|child| &*child.id.text).collect();
        let transitions = root.on.iter_mut().chain(&mut root.always).chain(&mut root.after);
        for target in transitions.flat_map(|transition| &mut transition.targets) {
            if !target.text.starts_with(['.', '#'])
                && children.contains(&*path::split(&target.text)[0])
            {
                let message = format!("`{0}` is read as `.{0}`", target.text);
                self.warn(target.span, message, "add the dot: XState 5 requires it on the root");
                target.text.insert(0, '.');
            }
        }
    }

    fn check_initial(&mut self, state: &mut StateText) {
        let is_compound = state.kind.is_none() && !state.states.is_empty();
        if is_compound && state.initial.is_none() {
            let message =
                format!("`{}` has no `initial`, so it starts in its first child", state.id.text);
            self.warn(state.id.span, message, "add `initial`: XState requires it");
        }
        if let Some(initial) = state.initial.take_if(|_| state.kind == Some(KindText::Parallel)) {
            let hint = "remove it: all of a parallel state's regions are active";
            self.left_behind(initial.span, "`initial` on a parallel state", hint);
        }
    }
}

fn holds_only_declarations(meta: &Value<'_>) -> bool {
    let is_ours = |object: &jsonc_parser::ast::Object<'_>| {
        object.properties.iter().all(|property| property.name.as_str() == DECLARATIONS)
    };
    meta.as_object().is_some_and(is_ours)
}
