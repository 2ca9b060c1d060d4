//! Reads an XState machine from JSON: version 5, and version 4's spellings.

mod builtins;
mod heard;
mod json;
mod names;
mod transitions;

use std::collections::HashSet;

use super::Format;
use super::import::{Import, List};
use crate::config::{Data, Value};
use crate::document::{Document, KindText, Name, StateText};
use crate::{Diagnostic, Source, Span, limits, path};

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

/// The key in those declarations under which the machines that it runs are kept.
pub(super) const CHARTS: &str = "charts";

pub(super) fn read(source: &Source, import: Import<'_>) -> Result<Document, Diagnostic> {
    let machine = json::parse(&source.text, &import)?;
    if !STATE_FIELDS.iter().chain(&["id"]).any(|key| machine.field(key).is_some()) {
        let message = "this JSON is not an XState machine: it has no `states`";
        let hint = "give the object that `createMachine` takes";
        return Err(Diagnostic::error(opening(&machine), message, hint));
    }
    system(&machine, import)
}

/// Whether a file is for the reader of source code: it is code, or a config that JSON cannot hold.
pub fn is_source(name: &str, text: &str) -> bool {
    const CODE: [&str; 6] = ["=>", "function", "({", "([", "...", " as "];
    let is_json =
        || json::parse(&crate::text::tidy(text), &Import::new(0, &mut Vec::new())).is_ok();
    match Format::detect(name, text) {
        Format::XState => match Format::detect(name, "") {
            Format::XState => false,
            // Without a name to go by, JSON with a slip in it is not to pass for code.
            named => {
                (named == Format::TypeScript || CODE.iter().any(|sign| text.contains(sign)))
                    && !is_json()
            }
        },
        format => format == Format::TypeScript,
    }
}

/// A machine, and those that it runs.
pub(super) fn system(machine: &Value, mut import: Import<'_>) -> Result<Document, Diagnostic> {
    let mut document = import.machine(machine)?;
    let charts = declarations(machine).and_then(|declared| declared.field(CHARTS));
    for (key, machine) in charts.map(|charts| import.entries(charts)).unwrap_or_default() {
        document.charts.push((key, import.machine(machine)?));
    }
    Ok(document)
}

fn declarations(machine: &Value) -> Option<&Value> {
    machine.field("meta")?.field(DECLARATIONS)
}

fn opening(value: &Value) -> Span {
    Span { end: value.span.start + 1, ..value.span }
}

/// The number that JavaScript sorts a key by, ahead of all keys that have none.
pub(super) fn array_index(key: &str) -> Option<u32> {
    key.parse().ok().filter(|index: &u32| *index < u32::MAX && index.to_string() == key)
}

impl Import<'_> {
    fn machine(&mut self, machine: &Value) -> Result<Document, Diagnostic> {
        declarations(machine).into_iter().for_each(|declared| self.declarations(declared));
        let span = opening(machine);
        let mut root = self.state(Name { text: "machine".to_owned(), span }, machine, 0)?;
        let id = root.alias.take();
        root.id = id.clone().unwrap_or(root.id);
        let id = id.unwrap_or(Name { text: NAMELESS.to_owned(), span });
        // In XState, a state that has the machine's id takes it over.
        let is_taken =
            root.all().any(|state| state.alias.as_ref().is_some_and(|own| own.text == id.text));
        root.alias = (!is_taken).then_some(id);
        self.dot_root_targets(&mut root);
        let mut document = self.finish(root);
        self.name_ends(&mut document);
        Ok(document)
    }

    fn declarations(&mut self, value: &Value) {
        for (key, value) in self.fields(value).into_iter().filter(|(key, _)| key.text != CHARTS) {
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

    fn state(&mut self, id: Name, value: &Value, depth: usize) -> Result<StateText, Diagnostic> {
        if depth > limits::LEVELS {
            return Err(Diagnostic::too_deep(id.span));
        }
        let mut state = StateText { id, kind: self.kind(value), ..StateText::default() };
        let is_history = matches!(state.kind, Some(KindText::History | KindText::DeepHistory));
        for (key, value) in self.fields(value) {
            match key.text.as_str() {
                "type" | "history" | "parallel" => {}
                "entry" | "exit" | "on" | "always" | "after" | "invoke"
                    if is_history && !value.is_empty() =>
                {
                    let what = format!("`{}` on a history state", key.text);
                    self.left_behind(key.span, &what, "remove it: a history state is never active");
                }
                "id" => state.alias = self.string(value).filter(|id| !id.text.is_empty()),
                "initial" => self.initial(value, &mut state),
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
                "states" if state.kind == Some(KindText::Final) && !value.is_empty() => {
                    let hint = "remove them: XState never enters them either";
                    self.left_behind(key.span, "what is inside a final state", hint);
                }
                "states" => state.states = self.children(value, depth)?,
                "meta" => state.meta = meta(value),
                _ => self.unread(&key, value, STATE_FIELDS),
            }
        }
        self.check_initial(&mut state);
        Ok(state)
    }

    fn children(&mut self, value: &Value, depth: usize) -> Result<Vec<StateText>, Diagnostic> {
        let mut entries = self.entries(value);
        entries.sort_by_key(|(key, _)| array_index(&key.text).unwrap_or(u32::MAX));
        entries.into_iter().map(|(key, value)| self.state(key, value, depth + 1)).collect()
    }

    fn kind(&mut self, state: &Value) -> Option<KindText> {
        let field = |key| state.field(key).filter(|value| !value.is_empty());
        let history = field("history").and_then(|value| match value.data {
            Data::Boolean(is_history) => is_history.then_some(KindText::History),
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

    fn initial(&mut self, value: &Value, state: &mut StateText) {
        if !value.is_object() {
            state.initial = self.string(value);
            return;
        }
        for (key, value) in self.fields(value) {
            match key.text.as_str() {
                "target" => state.initial = self.string(value),
                "actions" => state.initial_actions = self.actions(value),
                _ => self.unread(&key, value, &["target", "actions"]),
            }
        }
    }

    /// The root has no siblings, so version 4 let it name its children without a dot.
    fn dot_root_targets(&mut self, root: &mut StateText) {
        let children: HashSet<&str> = root.states.iter().map(|child| &*child.id.text).collect();
        let transitions = root.on.iter_mut().chain(&mut root.always).chain(&mut root.after);
        let ends =
            root.invoke.iter_mut().flat_map(|one| one.on_done.iter_mut().chain(&mut one.on_error));
        let transitions = transitions.chain(ends);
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
        if let Some(initial) = state.initial.take_if(|_| state.states.is_empty()) {
            self.left_behind(initial.span, "`initial` on a state without children", "remove it");
        }
    }
}

/// A state's `meta` as JSON, without what an export keeps there.
fn meta(value: &Value) -> Option<Name> {
    let mut json = value.to_json();
    if let Some(fields) = json.as_object_mut() {
        fields.remove(DECLARATIONS);
        if fields.is_empty() {
            return None;
        }
    }
    Some(Name { text: json.to_string(), span: value.span })
}
