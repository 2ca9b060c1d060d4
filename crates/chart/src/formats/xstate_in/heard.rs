//! The events that XState makes up for itself, where a machine listens for them by name.

use std::collections::{HashMap, HashSet};

use crate::builtin::Builtin;
use crate::document::{Document, StateText, TransitionText};
use crate::formats::import::Import;

/// How the events that XState 5 and 4 make up start.
const MADE_UP: [&str; 4] = ["xstate.", "done.state.", "done.invoke.", "error.platform."];

impl Import<'_> {
    /// A chart keeps no ids of states, so their done events are renamed to go by path. Each event
    /// that would never be sent gets a warning.
    pub(super) fn name_ends(&mut self, document: &mut Document) {
        let is_made_up = |name: &str| MADE_UP.iter().any(|start| name.starts_with(start));
        if !document.events.iter().any(|(event, _)| is_made_up(&event.text)) {
            return;
        }
        let mut ends = HashMap::new();
        let root = &document.root;
        collect(root, &root.alias.as_ref().unwrap_or(&root.id).text, &root.id.text, &mut ends);
        let mut declared = HashSet::new();
        document.events.retain_mut(|(event, _)| {
            match ends.get(&event.text) {
                Some(name) => event.text.clone_from(name),
                None if is_made_up(&event.text) => self.never_sent(event),
                None => {}
            }
            declared.insert(event.text.clone())
        });
        rename(&mut document.root, &ends);
    }
}

/// Notes what a chart calls each end in `state`. `id` is XState's for it, unless it has its own.
fn collect(state: &StateText, id: &str, path: &str, ends: &mut HashMap<String, String>) {
    if !state.states.is_empty() {
        let own = state.alias.as_ref().map_or(id, |alias| &alias.text);
        for name in [own, path] {
            ends.insert(format!("xstate.done.state.{name}"), format!("xstate.done.state.{path}"));
        }
    }
    let transitions = lists(state).flatten().flat_map(|transition| &transition.actions);
    let spawned = transitions.chain(&state.entry).chain(&state.exit).filter_map(|action| {
        let Ok(Builtin::Spawn { src, id }) = Builtin::parse(&action.text)? else { return None };
        Some(id.unwrap_or(src))
    });
    let invoked = state.invoke.iter().map(|one| one.id.as_ref().unwrap_or(&one.src).text.clone());
    for child in invoked.chain(spawned) {
        let names = ["done", "error"].map(|end| format!("xstate.{end}.actor.{child}"));
        ends.extend(names.map(|name| (name.clone(), name)));
    }
    for child in &state.states {
        let [id, path] = [id, path].map(|above| format!("{above}.{}", child.id.text));
        collect(child, &id, &path, ends);
    }
}

fn lists(state: &StateText) -> impl Iterator<Item = &Vec<TransitionText>> {
    let ends = state.invoke.iter().flat_map(|one| [&one.on_done, &one.on_error]);
    [&state.on, &state.always, &state.after, &state.on_done].into_iter().chain(ends)
}

fn rename(state: &mut StateText, ends: &HashMap<String, String>) {
    for event in state.on.iter_mut().filter_map(|transition| transition.event.as_mut()) {
        if let Some(name) = ends.get(&event.text) {
            event.text.clone_from(name);
        }
    }
    state.states.iter_mut().for_each(|child| rename(child, ends));
}
