//! Small changes to a chart, which its tests should notice.

use std::collections::BTreeMap;

use crate::load::BUILT_IN_FOLDER;
use crate::{Chart, Guard, Span, StateId, TransitionId};

/// One change to a chart's text. In a file that is included in several places, it is made in each.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Mutation {
    /// Where it is made.
    pub span: Span,
    /// What it does, such as "drop the guard `square_free`".
    pub words: String,
    changes: Vec<Change>,
}

#[derive(Clone, Copy, Debug)]
enum Change {
    Cut(TransitionId),
    /// The whole guard, or one of the conditions that it joins.
    Unguard(TransitionId, Option<usize>),
    Skip(TransitionId, usize),
    SkipEntry(StateId, usize),
    SkipExit(StateId, usize),
    /// Two rivals, by their places among a state's transitions.
    Swap(StateId, usize, usize),
}

impl Chart {
    /// Each transition cut, each guard and action dropped, and each two rivals in a row swapped,
    /// in the order of the text. The built-in charts are left as they are.
    pub fn mutations(&self) -> Vec<Mutation> {
        let mut found = BTreeMap::<(Span, usize), Mutation>::new();
        let mut add = |span: Span, changes: Vec<(String, Change)>| {
            for (at, (words, change)) in changes.into_iter().enumerate() {
                let mutation = Mutation { span, words, changes: Vec::new() };
                found.entry((span, at)).or_insert(mutation).changes.push(change);
            }
        };
        for id in self.state_ids() {
            add(self[id].span, self.changes_of_state(id));
            for (at, &own) in self[id].transitions.iter().enumerate() {
                add(self[own].span, self.changes_of_transition(id, at));
            }
        }
        let is_own =
            |own: &Mutation| !self.sources[own.span.file].name.starts_with(BUILT_IN_FOLDER);
        found.into_values().filter(is_own).collect()
    }

    fn changes_of_state(&self, id: StateId) -> Vec<(String, Change)> {
        let words = |list: &str, &action| {
            format!("drop the {list} action `{}` of {}", self.action_label(action), self[id].name)
        };
        let entry = self[id]
            .entry
            .iter()
            .enumerate()
            .map(|(at, own)| (words("entry", own), Change::SkipEntry(id, at)));
        let exit = self[id]
            .exit
            .iter()
            .enumerate()
            .map(|(at, own)| (words("exit", own), Change::SkipExit(id, at)));
        entry.chain(exit).collect()
    }

    fn changes_of_transition(&self, state: StateId, at: usize) -> Vec<(String, Change)> {
        let all = &self[state].transitions;
        let (id, own, label) = (all[at], &self[all[at]], self.transition_label(all[at]));
        let mut changes = vec![(format!("cut `{label}`"), Change::Cut(id))];
        let unguard = |part, at| {
            (format!("drop the guard `{}`", self.guard_label(part)), Change::Unguard(id, at))
        };
        match &own.guard {
            Some(Guard::And(parts) | Guard::Or(parts)) => {
                changes.extend(parts.iter().enumerate().map(|(at, part)| unguard(part, Some(at))));
            }
            guard => changes.extend(guard.as_ref().map(|whole| unguard(whole, None))),
        }
        let skip = |(at, &action)| {
            (format!("drop the action `{}`", self.action_label(action)), Change::Skip(id, at))
        };
        changes.extend(own.actions.iter().enumerate().map(skip));
        let rival = (at + 1..all.len()).find(|&next| self[all[next]].trigger == own.trigger);
        changes.extend(rival.map(|next| {
            (
                format!("try `{}` before `{label}`", self.transition_label(all[next])),
                Change::Swap(state, at, next),
            )
        }));
        changes
    }

    /// This chart with one of its own [mutations](Self::mutations) made. Its sources stay as they are.
    pub fn mutated(&self, mutation: &Mutation) -> Self {
        let mut chart = self.clone();
        for &change in &mutation.changes {
            match change {
                Change::Cut(id) => {
                    chart.states[self[id].source.index()].transitions.retain(|&own| own != id)
                }
                Change::Unguard(id, part) => match (&mut chart.transitions[id.index()].guard, part)
                {
                    (Some(Guard::And(parts) | Guard::Or(parts)), Some(at)) => {
                        drop(parts.remove(at))
                    }
                    (guard, _) => *guard = None,
                },
                Change::Skip(id, at) => _ = chart.transitions[id.index()].actions.remove(at),
                Change::SkipEntry(id, at) => _ = chart.states[id.index()].entry.remove(at),
                Change::SkipExit(id, at) => _ = chart.states[id.index()].exit.remove(at),
                Change::Swap(id, one, other) => {
                    chart.states[id.index()].transitions.swap(one, other)
                }
            }
        }
        chart
    }
}
