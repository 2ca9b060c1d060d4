//! The tree of states, with each include's states put inside the state that includes it.

use super::includes::Use;
use super::{Part, Resolver};
use crate::document::{Name, StateText};
use crate::{Diagnostic, Kind, State, StateId, limits};

impl<'a> Resolver<'a> {
    pub(super) fn grow_tree(&mut self) -> Result<(), Diagnostic> {
        let Use { file, document, .. } = self.uses[0];
        let text = &document.root;
        let part = Part { text, root: StateId::ROOT, root_name: &text.id.text, used: 0 };
        self.add_state(part, None, 0, &mut vec![file])
    }

    /// `open` holds the files that are being included, outermost first.
    fn add_state(
        &mut self,
        part: Part<'a>,
        parent: Option<StateId>,
        depth: usize,
        open: &mut Vec<usize>,
    ) -> Result<(), Diagnostic> {
        let text = part.text;
        if depth > limits::LEVELS {
            return Err(Diagnostic::too_deep(text.id.span));
        }
        if self.chart.states.len() > limits::STATES {
            let message = "the chart has more states than the limit of 20,000";
            return Err(Diagnostic::error(text.id.span, message, "split it into several charts"));
        }
        let id = StateId::new(self.chart.states.len());
        self.chart.states.push(blank_state(text, parent));
        self.parts.push(Vec::new());
        if text.id.text.is_empty() {
            self.error(text.id.span, "a state has an empty `id`", "give it a name");
        }
        if let Some(parent) = parent {
            self.chart.states[parent.index()].children.push(id);
            if *self.children.entry((parent, text.id.text.clone())).or_insert(id) != id {
                let message = format!("duplicate state `{}`", self.chart.label(id));
                self.error(
                    text.id.span,
                    message,
                    "states with the same parent need different names",
                );
            }
        }
        self.add_part(id, part, depth, open)?;
        self.chart.states[id.index()].end = StateId::new(self.chart.states.len());
        self.settle_kind(id);
        Ok(())
    }

    /// An include's states come before the includer's own, so its first one is the initial one.
    fn add_part(
        &mut self,
        id: StateId,
        part: Part<'a>,
        depth: usize,
        open: &mut Vec<usize>,
    ) -> Result<(), Diagnostic> {
        self.parts[id.index()].push(part);
        if let Some(alias) = &part.text.alias
            && *self.aliases.entry((part.root, alias.text.clone())).or_insert(id) != id
        {
            let message = format!("duplicate id `{}`", alias.text);
            self.error(alias.span, message, "give each state an id of its own");
        }
        if let Some(include) = &part.text.include {
            self.include(id, part.used, include, depth, open)?;
        }
        for text in &part.text.states {
            self.add_state(Part { text, ..part }, Some(id), depth + 1, open)?;
        }
        Ok(())
    }

    fn include(
        &mut self,
        id: StateId,
        outer: usize,
        include: &Name,
        depth: usize,
        open: &mut Vec<usize>,
    ) -> Result<(), Diagnostic> {
        let Some(&used) = self.uses[outer].includes.get(&include.span) else { return Ok(()) };
        let Use { file, document, .. } = self.uses[used];
        if let Some(first) = open.iter().position(|&other| other == file) {
            let cycle = open[first..].iter().chain([&file]);
            let names: Vec<&str> =
                cycle.map(|&file| self.chart.sources[file].name.as_str()).collect();
            let message = format!("include cycle: {}", names.join(" includes "));
            self.error(include.span, message, "remove one of these includes");
            return Ok(());
        }
        if open.len() > limits::LEVELS {
            return Err(Diagnostic::too_deep(include.span));
        }
        self.included_bytes += self.chart.sources[file].text.len();
        if self.included_bytes > limits::INCLUDED_BYTES {
            return Err(Diagnostic::includes_too_much(include.span));
        }
        open.push(file);
        let part = Part { text: &document.root, root: id, root_name: &document.root.id.text, used };
        self.add_part(id, part, depth, open)?;
        open.pop();
        Ok(())
    }

    fn settle_kind(&mut self, id: StateId) {
        let state = &self.chart[id];
        let (span, is_root) = (state.span, state.parent.is_none());
        let has_children = state.children.iter().any(|&child| !self.chart[child].kind.is_history());
        let written = self.parts[id.index()].iter().find_map(|part| part.text.kind).map(Kind::from);
        let problem = match written {
            Some(kind) if kind != Kind::Parallel && is_root => {
                Some(("the chart itself cannot be a final or history state", "remove its `kind`"))
            }
            Some(kind) if kind != Kind::Parallel && !state.children.is_empty() => Some((
                "a final or history state cannot hold states",
                "remove its `kind` or its `states`",
            )),
            _ if !has_children && !state.children.is_empty() => {
                Some(("this state holds only history states", "add a state that they can remember"))
            }
            _ => None,
        };
        if let Some((message, hint)) = problem {
            self.error(span, message, hint);
        }
        self.chart.states[id.index()].kind = match written {
            None if has_children => Kind::Compound,
            Some(Kind::Parallel) if !has_children => Kind::Atomic,
            written => written.unwrap_or(Kind::Atomic),
        };
    }
}

fn blank_state(text: &StateText, parent: Option<StateId>) -> State {
    State {
        name: text.id.text.clone(),
        kind: Kind::Atomic,
        parent,
        children: Vec::new(),
        initial: None,
        description: text.description.clone(),
        tags: Vec::new(),
        meta: String::new(),
        entry: Vec::new(),
        exit: Vec::new(),
        transitions: Vec::new(),
        waits: Vec::new(),
        include: text.include.as_ref().map(|include| include.text.clone()),
        span: text.id.span,
        end: StateId::ROOT,
    }
}
