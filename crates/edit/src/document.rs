//! A chart beside the text that it was read from.

use std::ops::Range;

use turnchart_chart::{Chart, Severity, StateId, TransitionId};

use crate::syntax::{Address, Tree};
use crate::writer::Done;

/// Something that can be chosen in a diagram.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part {
    /// A state, or the chart itself.
    State(StateId),
    /// A transition.
    Transition(TransitionId),
}

impl Part {
    /// The chart itself.
    pub const CHART: Self = Self::State(StateId::ROOT);
}

/// The document after an edit, and the part that the edit was about. Or why there can be no such
/// edit, in words that follow a colon.
pub type Edited = Result<(Document, Part), String>;

/// The names from the root's child down to a state.
pub(crate) type Path = Vec<String>;

/// A chart in RON that has no error. An edit gives another, or is refused.
#[derive(Debug)]
pub struct Document {
    pub(crate) tree: Tree,
    pub(crate) chart: Chart,
    /// By id. What an include brings has no address.
    pub(crate) states: Vec<Option<Address>>,
    pub(crate) transitions: Vec<Option<Address>>,
}

impl Document {
    /// Reads RON, or gives its first error.
    pub fn parse(text: &str) -> Result<Self, String> {
        let chart = Chart::parse("chart.ron", text).map_err(|report| {
            let first = report.diagnostics().iter().find(|own| own.severity == Severity::Error);
            first.map(|error| format!("{}; {}", error.message, error.hint)).unwrap_or_default()
        })?;
        let tree = Tree::parse(chart.sources()[0].text.clone()).ok();
        let tree =
            tree.filter(|tree| tree.field(&[], "format").is_some()).ok_or("it is not RON")?;
        let mut states = vec![None; chart.states().len()];
        states[0] = Some(Vec::new());
        let mut written = vec![Vec::new(); states.len()];
        for id in chart.state_ids() {
            let Some(address) = states[id.index()].clone() else { continue };
            // An include's states come before the includer's own.
            let own = tree.list(&address, "states").into_iter().rev();
            for (child, address) in chart[id].children.iter().rev().zip(own) {
                states[child.index()] = Some(address);
            }
            written[id.index()] = tree.transitions(&address).into_iter().rev().collect();
        }
        // Its transitions come after them.
        let transitions = chart.transitions().iter().map(|own| written[own.source.index()].pop());
        Ok(Self { transitions: transitions.collect(), tree, chart, states })
    }

    /// Its text.
    pub fn text(&self) -> &str {
        &self.tree.text
    }

    /// What that says.
    pub fn chart(&self) -> &Chart {
        &self.chart
    }

    /// The state that a part is, or is written on.
    pub fn state_of(&self, part: Part) -> StateId {
        match part {
            Part::State(state) => state,
            Part::Transition(id) => self.chart[id].source,
        }
    }

    fn own_address(&self, part: Part) -> Option<&Address> {
        match part {
            Part::State(id) => self.states.get(id.index())?.as_ref(),
            Part::Transition(id) => self.transitions.get(id.index())?.as_ref(),
        }
    }

    pub(crate) fn address(&self, part: Part) -> Done<&Address> {
        self.own_address(part).ok_or_else(|| "it is written in an included file".to_owned())
    }

    /// The bytes that a part is written in, unless an include brings it.
    pub fn span(&self, part: Part) -> Option<Range<usize>> {
        Some(self.tree.node(self.own_address(part)?).span.clone())
    }

    /// The innermost part that is written at a byte. A line's margins count as what is in it.
    pub fn part_at(&self, at: usize) -> Part {
        let at = self.text().floor_char_boundary(at);
        let line = crate::syntax::line_around(self.text(), at);
        let first = line.end - self.text()[line.clone()].trim_start().len();
        let last = line.start + self.text()[line].trim_end_matches([' ', ',']).len();
        let at = at.min(last.saturating_sub(1)).max(first);
        let transitions = (0..self.transitions.len()).map(TransitionId::new).map(Part::Transition);
        let mut parts = transitions.chain(self.chart.state_ids().rev().map(Part::State));
        let found = parts.find(|&part| self.span(part).is_some_and(|span| span.contains(&at)));
        found.unwrap_or(Part::CHART)
    }

    /// The string or the number in a field of a part, as it is written.
    pub fn written(&self, part: Part, field: &str) -> String {
        self.own_address(part).and_then(|own| self.tree.name_in(own, field)).unwrap_or_default()
    }

    /// The strings in a list of a part.
    pub fn listed(&self, part: Part, field: &str) -> Vec<String> {
        let items = self.own_address(part).map(|own| self.tree.list(own, field));
        items.iter().flatten().filter_map(|item| self.tree.name(item)).collect()
    }

    pub(crate) fn path(&self, state: StateId) -> Path {
        let mut path: Path =
            self.chart.lineage(state).map(|own| self.chart[own].name.clone()).collect();
        path.pop();
        path.reverse();
        path
    }

    pub(crate) fn find(&self, path: &[String]) -> StateId {
        path.iter().fold(StateId::ROOT, |state, name| {
            let mut children = self.chart[state].children.iter().copied();
            children.find(|&child| self.chart[child].name == *name).unwrap_or(state)
        })
    }

    /// A copy of the text, to be changed.
    pub(crate) fn draft(&self) -> Tree {
        self.tree.clone()
    }
}

impl Tree {
    pub fn state(&self, path: &[String]) -> Done<Address> {
        path.iter().try_fold(Vec::new(), |state, name| {
            let mut children = self.list(&state, "states").into_iter();
            let child = children.find(|child| self.name_in(child, "id").as_ref() == Some(name));
            child.ok_or_else(|| format!("`{name}` is written in an included file"))
        })
    }

    /// A state's transitions, in the order in which a chart numbers them.
    pub fn transitions(&self, state: &[usize]) -> Vec<Address> {
        let own = ["on", "always", "after", "on_done"].map(|key| self.list(state, key));
        let invoked = self.list(state, "invoke").into_iter();
        let invoked =
            invoked.flat_map(|own| ["on_done", "on_error"].map(|key| self.list(&own, key)));
        own.into_iter().chain(invoked).flatten().collect()
    }
}
