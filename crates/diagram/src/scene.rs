//! What is to be drawn, before anything has a place.
//!
//! An arrow is a *hub*, which carries its label, with a *leg* to each state that it joins. The hub
//! lives in the innermost state that holds them all. So loops, forks, and arrows to a parent or a
//! child are no special cases for the layout.

use std::collections::BTreeMap;
use std::ops::Range;

use turnchart_chart::{Chart, Kind, StateId, TransitionId, Trigger};

use crate::Options;
use crate::caption::{self, Heading, Paragraph};
use crate::geometry::Size;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    Transition(TransitionId),
    /// The dot that points to a compound state's first child.
    Initial,
    /// From a history state to where it leads while it remembers nothing.
    Fallback,
}

#[derive(Debug)]
pub(crate) struct Hub {
    pub purpose: Purpose,
    pub label: Vec<Paragraph>,
    pub size: Size,
    /// Its legs; the one from the source, if there is one, comes first.
    pub legs: Range<usize>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Leg {
    pub hub: usize,
    pub state: StateId,
    /// Whether the arrow points at the state, or comes from it.
    pub to_target: bool,
}

/// A state that is in view.
#[derive(Debug)]
pub(crate) struct Shown {
    pub heading: Heading,
    pub folded: bool,
    /// Whether there is anything to lay out inside it.
    pub open: bool,
    pub hubs: Vec<usize>,
}

pub(crate) struct Scene<'a> {
    pub chart: &'a Chart,
    /// By state; none for a state inside a folded one.
    pub states: Vec<Option<Shown>>,
    pub hubs: Vec<Hub>,
    pub legs: Vec<Leg>,
}

/// The margin around a label's text.
pub(crate) const LABEL_MARGIN: Size = Size { width: 7, height: 4 };
const DOT: Size = Size { width: 10, height: 10 };

impl<'a> Scene<'a> {
    pub fn new(chart: &'a Chart, options: &Options) -> Self {
        let folds = |id| {
            id != StateId::ROOT && options.folded.contains(&id) && !chart[id].children.is_empty()
        };
        // For each state, itself or the folded state that hides it.
        let mut stand_in: Vec<StateId> = Vec::with_capacity(chart.states().len());
        for id in chart.state_ids() {
            let outer = chart[id].parent.map(|parent| stand_in[parent.index()]);
            stand_in.push(outer.filter(|&outer| folds(outer)).unwrap_or(id));
        }
        let mut scene = Self { chart, states: Vec::new(), hubs: Vec::new(), legs: Vec::new() };
        let mut homes = Vec::new();
        for id in chart.state_ids() {
            let (state, source) = (&chart[id], stand_in[id.index()]);
            let (visible, folded) = (source == id, folds(id));
            let open = visible && !folded && !state.children.is_empty();
            match state.initial.map(|initial| stand_in[initial.index()]) {
                Some(first) if open && state.kind == Kind::Compound => {
                    scene.add(Purpose::Initial, Vec::new(), None, &[first]);
                    homes.push(id);
                }
                Some(first) if visible && state.kind.is_history() => {
                    scene.add(Purpose::Fallback, Vec::new(), Some(id), &[first]);
                    homes.push(home(chart, id, &[first]));
                }
                _ => {}
            }
            let mut listed = Vec::new();
            for (&transition, turn) in state.transitions.iter().zip(turns(chart, id)) {
                let written = &chart[transition].targets;
                let mut targets: Vec<StateId> =
                    written.iter().map(|target| stand_in[target.index()]).collect();
                targets.sort_unstable();
                targets.dedup();
                let hidden = targets == [source] && (!visible || written[0] != id);
                if targets.is_empty() || hidden {
                    listed.push((transition, turn));
                } else {
                    let label = caption::label(chart, transition, turn);
                    scene.add(Purpose::Transition(transition), label, Some(source), &targets);
                    homes.push(home(chart, source, &targets));
                }
            }
            let toggle = folded || (options.embedded && open && id != StateId::ROOT);
            scene.states.push(visible.then(|| {
                let heading = Heading::new(chart, id, &listed, toggle);
                Shown { heading, folded, open, hubs: Vec::new() }
            }));
        }
        for (hub, home) in homes.into_iter().enumerate() {
            if let Some(shown) = &mut scene.states[home.index()] {
                shown.hubs.push(hub);
                shown.open = true;
            }
        }
        scene
    }

    fn add(
        &mut self,
        purpose: Purpose,
        label: Vec<Paragraph>,
        source: Option<StateId>,
        targets: &[StateId],
    ) {
        let (hub, first) = (self.hubs.len(), self.legs.len());
        self.legs.extend(source.map(|state| Leg { hub, state, to_target: false }));
        self.legs.extend(targets.iter().map(|&state| Leg { hub, state, to_target: true }));
        let text = caption::extent(&label);
        let size = match purpose {
            Purpose::Transition(_) => Size {
                width: text.width + 2 * LABEL_MARGIN.width,
                height: text.height + 2 * LABEL_MARGIN.height,
            },
            Purpose::Initial => DOT,
            Purpose::Fallback => Size::default(),
        };
        self.hubs.push(Hub { purpose, label, size, legs: first..self.legs.len() });
    }

    /// The states in view, parents before their children.
    pub fn shown(&self) -> impl DoubleEndedIterator<Item = (StateId, &Shown)> {
        let states = self.states.iter().enumerate();
        states.filter_map(|(index, shown)| Some((StateId::new(index), shown.as_ref()?)))
    }

    /// The place among `outer`'s children of the one that is or holds `inner`; none if `inner` is
    /// `outer` itself.
    pub fn child_toward(&self, outer: StateId, inner: StateId) -> Option<usize> {
        self.chart[outer].children.partition_point(|&child| child <= inner).checked_sub(1)
    }
}

/// The state in which an arrow's hub lives. A loop is drawn outside its state.
fn home(chart: &Chart, source: StateId, targets: &[StateId]) -> StateId {
    let mut outward = chart.lineage(source).skip(usize::from(targets == [source]));
    let holds_all = |&outer: &StateId| targets.iter().all(|&target| chart.contains(outer, target));
    outward.find(holds_all).unwrap_or(StateId::ROOT)
}

/// For each of a state's transitions, its number among those with the same trigger, if it has
/// rivals: the order in which they are tried is part of their meaning.
fn turns(chart: &Chart, state: StateId) -> Vec<Option<usize>> {
    let triggers = chart[state].transitions.iter().map(|&transition| chart[transition].trigger);
    let mut counts = BTreeMap::<Trigger, usize>::new();
    let mut count = |trigger| *counts.entry(trigger).and_modify(|count| *count += 1).or_insert(1);
    let turns: Vec<usize> = triggers.clone().map(&mut count).collect();
    triggers.zip(turns).map(|(trigger, turn)| (counts[&trigger] > 1).then_some(turn)).collect()
}
