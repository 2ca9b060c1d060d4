//! Edits of a state.

use turnchart_chart::{Kind, StateId};

use crate::document::{Document, Edited, Part, Path};
use crate::syntax::{Address, Tree, quoted};
use crate::targets::watched;
use crate::writer::{Done, Snippet};

/// What can be done to a state.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum StateEdit {
    /// Adds a state of this name, as its last child.
    AddChild(String),
    /// Gives it, or the chart, another name.
    Rename(String),
    /// Makes it the last child of another.
    MoveInto(StateId),
    /// Removes it, with what is inside it and the transitions that lead there.
    Delete,
    /// Atomic and compound both leave its kind to follow from its children.
    Kind(Kind),
    /// Its parent starts in it.
    MakeInitial,
    /// Says what it is for, or if empty, nothing.
    Description(String),
    /// The file that it includes, or if empty, none.
    Include(String),
    /// Its entry actions.
    Entry(Vec<String>),
    /// Its exit actions.
    Exit(Vec<String>),
}

impl Document {
    /// Edits a state. The part that comes back is that state, its new child, or the parent that it
    /// was deleted from.
    pub fn edit_state(&self, state: StateId, edit: &StateEdit) -> Edited {
        let (draft, path) = match edit {
            StateEdit::AddChild(name) => self.add_child(state, name)?,
            StateEdit::Rename(name) => self.rename(state, name)?,
            StateEdit::MoveInto(parent) => self.move_into(state, *parent)?,
            StateEdit::Delete => self.delete(state)?,
            _ => (self.set_field(state, edit)?, self.path(state)),
        };
        let edited = self.finish(&draft)?;
        let part = Part::State(edited.find(&path));
        Ok((edited, part))
    }

    /// The first of `State1`, `State2`, … that no state has.
    pub fn new_state_name(&self) -> String {
        let is_free = |name: &String| self.chart.states().iter().all(|state| state.name != *name);
        (1..).map(|number| format!("State{number}")).find(is_free).unwrap_or_default()
    }

    fn parent(&self, state: StateId) -> Done<(StateId, &Address)> {
        let parent = self.chart[state].parent.ok_or("it is the chart itself")?;
        Ok((parent, self.address(Part::State(parent))?))
    }

    /// The path of a child that is to come.
    fn vacancy(&self, parent: StateId, name: &str) -> Done<Path> {
        let outer = &self.chart[parent];
        if outer.children.iter().any(|&child| self.chart[child].name == name) {
            return Err(format!("`{}` already holds a state `{name}`", outer.name));
        }
        if name.is_empty() {
            return Err("a state needs a name".to_owned());
        }
        Ok([self.path(parent), vec![name.to_owned()]].concat())
    }

    /// The `initial` of its parent, if that names this state.
    fn initial_field(&self, state: StateId) -> Option<Address> {
        let field = self.tree.field(self.parent(state).ok()?.1, "initial")?;
        (self.tree.name(&field)? == self.chart[state].name).then_some(field)
    }

    fn add_child(&self, parent: StateId, name: &str) -> Done<(Tree, Path)> {
        let (address, path) = (self.address(Part::State(parent))?, self.vacancy(parent, name)?);
        let mut paths = self.paths();
        paths.all.push(path.clone());
        let mut draft = self.retargeted(&paths)?;
        draft.push(
            address,
            "states",
            "[]",
            Snippet::new(format!("State(id: {})", quoted(name))),
        )?;
        Ok((draft, path))
    }

    fn rename(&self, state: StateId, name: &str) -> Done<(Tree, Path)> {
        let (address, mut paths) = (self.address(Part::State(state))?, self.paths());
        match self.chart[state].parent {
            _ if self.chart[state].name == name => {}
            Some(parent) => paths.rebase(state, &self.vacancy(parent, name)?),
            None if name.is_empty() => return Err("a chart needs a name".to_owned()),
            None => name.clone_into(&mut paths.root),
        }
        let mut draft = self.retargeted(&paths)?;
        draft.set_name(address, "id", name)?;
        if let Some(initial) = self.initial_field(state) {
            draft.set_name(&initial[..initial.len() - 1], "initial", name)?;
        }
        Ok((draft, paths.all.swap_remove(state.index())))
    }

    fn move_into(&self, state: StateId, parent: StateId) -> Done<(Tree, Path)> {
        let (address, from) = (self.address(Part::State(state))?, self.parent(state)?.0);
        if self.chart.contains(state, parent) {
            return Err("a state cannot go inside itself".to_owned());
        }
        if parent == from {
            return Ok((self.draft(), self.path(state)));
        }
        let (path, mut paths) = (self.vacancy(parent, &self.chart[state].name)?, self.paths());
        paths.rebase(state, &path);
        let mut draft = self.retargeted(&paths)?;
        let snippet = draft.cut(address)?;
        if self.initial_field(state).is_some() {
            draft.set(&draft.state(&self.path(from))?, "initial", None)?;
        }
        draft.push(&draft.state(&self.path(parent))?, "states", "[]", snippet)?;
        Ok((draft, path))
    }

    fn delete(&self, state: StateId) -> Done<(Tree, Path)> {
        let (chart, parent) = (&self.chart, self.parent(state)?.0);
        let goes = |other: StateId| chart.contains(state, other);
        let mut items = vec![self.address(Part::State(state))?.clone()];
        items.extend(self.initial_field(state));
        let fallbacks = self.fallbacks().filter(|&(_, from, to)| !goes(from) && goes(to));
        items.extend(fallbacks.map(|(written, ..)| written));
        for (id, address) in self.own_transitions().filter(|&(id, _)| !goes(chart[id].source)) {
            let (lost, kept): (Vec<_>, Vec<_>) =
                self.targets(id, address).into_iter().partition(|&(_, target)| goes(target));
            if kept.is_empty() && !lost.is_empty() {
                items.push(address.clone());
            } else if chart[id].guard.iter().flat_map(watched).any(goes) {
                return Err(format!("the guard of `{}` asks about it", chart.transition_label(id)));
            } else {
                items.extend(lost.into_iter().map(|(written, _)| written));
            }
        }
        // From the last, so that no removal moves an item that is yet to go.
        items.sort();
        let mut draft = self.draft();
        items.iter().rev().try_for_each(|item| draft.take_out(item))?;
        Ok((draft, self.path(parent)))
    }

    fn set_field(&self, state: StateId, edit: &StateEdit) -> Done<Tree> {
        let mut draft = self.draft();
        let address = self.address(Part::State(state));
        match edit {
            StateEdit::Kind(kind) => {
                let (address, is_implied) =
                    (address?, matches!(kind, Kind::Atomic | Kind::Compound));
                draft.set(
                    address,
                    "kind",
                    (!is_implied).then(|| format!("{kind:?}")).as_deref(),
                )?;
                for (field, fits) in [("initial", is_implied), ("target", kind.is_history())] {
                    if !fits {
                        draft.set(address, field, None)?;
                    }
                }
            }
            StateEdit::MakeInitial => {
                let (parent, address) = self.parent(state)?;
                if self.chart[parent].initial != Some(state) {
                    draft.set_name(address, "initial", &self.chart[state].name)?;
                }
            }
            StateEdit::Description(words) => draft.set_name(address?, "description", words)?,
            StateEdit::Include(file) => draft.set_name(address?, "include", file)?,
            StateEdit::Entry(names) | StateEdit::Exit(names) => {
                let field = if matches!(edit, StateEdit::Entry(_)) { "entry" } else { "exit" };
                draft.set_names(address?, field, names)?;
                self.declare_actions(&mut draft, names, "")?;
            }
            _ => {}
        }
        Ok(draft)
    }
}
