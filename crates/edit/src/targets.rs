//! How one state names another, and how that follows a state that is renamed or moved.

use turnchart_chart::{Guard, StateId, TransitionId, path};

use crate::document::{Document, Path};
use crate::expression;
use crate::syntax::{Address, Tree, quoted};
use crate::writer::Done;

/// The name of the chart, and by id the path of each state. States that are new come last.
pub(crate) struct Paths {
    pub root: String,
    pub all: Vec<Path>,
}

fn joined(names: &[String]) -> String {
    names.iter().map(|name| path::escape(name)).collect::<Vec<_>>().join(".")
}

impl Paths {
    /// Gives a state another path, and those inside it too.
    pub fn rebase(&mut self, state: StateId, to: &[String]) {
        let from = self.all[state.index()].clone();
        for path in self.all.iter_mut().filter(|path| path.starts_with(&from)) {
            path.splice(..from.len(), to.iter().cloned());
        }
    }

    fn absolute(&self, target: StateId) -> String {
        format!(
            "#{}",
            joined(&[std::slice::from_ref(&self.root), &self.all[target.index()]].concat())
        )
    }

    /// The shortest way for `source` to name `target`.
    pub fn spell(&self, source: StateId, target: StateId) -> String {
        let (from, to) = (&self.all[source.index()], &self.all[target.index()]);
        let below = |outer: &[String]| to.strip_prefix(outer).filter(|rest| !rest.is_empty());
        let child = below(from).map(|rest| format!(".{}", joined(rest)));
        let sibling = || below(from.split_last()?.1).map(joined);
        child.or_else(sibling).unwrap_or_else(|| self.absolute(target))
    }

    /// The path that a target stands for, where `source` writes it.
    fn meant(&self, source: StateId, text: &str) -> Option<Path> {
        let from = &self.all[source.index()];
        Some(match (text.strip_prefix('#'), text.strip_prefix('.')) {
            (Some(absolute), _) => {
                path::split(absolute).strip_prefix(std::slice::from_ref(&self.root))?.to_vec()
            }
            (_, Some("")) => from.clone(),
            (_, Some(below)) => [from.clone(), path::split(below)].concat(),
            _ => [from.split_last()?.1, &path::split(text)].concat(),
        })
    }

    /// What to write in place of a target, if that no longer leads there.
    fn respell(&self, source: StateId, target: StateId, text: &str) -> Option<String> {
        let is_astray = self.meant(source, text).as_ref() != Some(&self.all[target.index()]);
        let spell = || {
            if text.starts_with('#') { self.absolute(target) } else { self.spell(source, target) }
        };
        is_astray.then(spell)
    }

    /// The same for the state in `in(…)`, where a path from the root comes first.
    fn respell_watched(&self, source: StateId, target: StateId, text: &str) -> Option<String> {
        let from_root = Some(path::split(text)).filter(|path| self.all.contains(path));
        let wanted = &self.all[target.index()];
        let is_astray = from_root.or_else(|| self.meant(source, text)).as_ref() != Some(wanted);
        let is_absolute = text.starts_with('#') || wanted.is_empty();
        is_astray.then(|| if is_absolute { self.absolute(target) } else { joined(wanted) })
    }
}

/// The states that a guard asks about, from the left.
pub(crate) fn watched(guard: &Guard) -> Vec<StateId> {
    match guard {
        Guard::Named(_) => Vec::new(),
        Guard::In(state) => vec![*state],
        Guard::Not(part) => watched(part),
        Guard::And(parts) | Guard::Or(parts) => parts.iter().flat_map(watched).collect(),
    }
}

impl Document {
    pub(crate) fn paths(&self) -> Paths {
        let all = self.chart.state_ids().map(|state| self.path(state)).collect();
        Paths { root: self.chart.id().to_owned(), all }
    }

    /// The transitions that this text has written.
    pub(crate) fn own_transitions(&self) -> impl Iterator<Item = (TransitionId, &Address)> {
        let all = self.transitions.iter().enumerate();
        all.filter_map(|(index, address)| Some((TransitionId::new(index), address.as_ref()?)))
    }

    /// Where each target of a transition is written, and the state that it is.
    pub(crate) fn targets(&self, id: TransitionId, address: &[usize]) -> Vec<(Address, StateId)> {
        let single = self.tree.field(address, "target").filter(|own| self.tree.name(own).is_some());
        let written = single.into_iter().chain(self.tree.list(address, "targets"));
        written.zip(self.chart[id].targets.iter().copied()).collect()
    }

    /// Where each history state's target is written, with that state and the target.
    pub(crate) fn fallbacks(&self) -> impl Iterator<Item = (Address, StateId, StateId)> {
        self.chart.state_ids().filter(|&id| self.chart[id].kind.is_history()).filter_map(|id| {
            let written = self.tree.field(self.states[id.index()].as_ref()?, "target")?;
            Some((written, id, self.chart[id].initial?))
        })
    }

    /// A draft in which every state is named as it must be once the states have these paths.
    pub(crate) fn retargeted(&self, paths: &Paths) -> Done<Tree> {
        let (tree, mut changes) = (&self.tree, Vec::new());
        let mut references: Vec<_> = self.fallbacks().collect();
        for (id, address) in self.own_transitions() {
            let (source, guard) = (self.chart[id].source, &self.chart[id].guard);
            let targets = self.targets(id, address).into_iter();
            references.extend(targets.map(|(written, target)| (written, source, target)));
            let states = guard.as_ref().map(watched).filter(|states| !states.is_empty());
            let Some((states, written)) = states.zip(tree.field(address, "guard")) else {
                continue;
            };
            let before = tree.name(&written).unwrap_or_default();
            let names = expression::names(&before).into_iter().filter(|name| name.is_state);
            let mut after = before.clone();
            for (name, state) in names.rev().zip(states.into_iter().rev()) {
                if let Some(text) = paths.respell_watched(source, state, &name.text) {
                    after.replace_range(name.span, &expression::spelt(&text));
                }
            }
            changes.extend((after != before).then(|| (tree.span(&written), quoted(&after))));
        }
        for (written, source, target) in references {
            let text = paths.respell(source, target, &tree.name(&written).unwrap_or_default());
            changes.extend(text.map(|text| (tree.span(&written), quoted(&text))));
        }
        let mut draft = self.draft();
        draft.splice_all(changes).map(|()| draft)
    }
}
