//! Rounds of `always` and `on_done` transitions, and of raised events, that may never end.
//!
//! A round with a guard to leave by, and an action that can change the guard's answer, is a loop
//! that its author meant. So two graphs are searched: that of the transitions that are always
//! taken, and that of the transitions without actions.

use std::collections::HashSet;

use crate::{
    Action, Chart, Diagnostic, EventId, Guard, Kind, StateId, TransitionId, Trigger, text,
};

/// A point on the way round.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Point {
    /// A state is the target, so its initial states follow.
    Entered(StateId),
    /// A state's `always` list is tried.
    Tried(StateId),
    /// A state's `on_done` list is tried.
    Completed(StateId),
    /// A state's list is tried for an event that was raised on the way to it.
    Offered(StateId, EventId),
    Taken(TransitionId),
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Graph {
    Unguarded,
    WithoutActions,
}

struct Search<'c> {
    chart: &'c Chart,
    is_live: &'c [bool],
    has_always: &'c [bool],
    graph: Graph,
}

pub(super) fn eventless(chart: &Chart, is_live: &[bool], found: &mut Vec<Diagnostic>) {
    let mut reported = HashSet::new();
    let has_always = &mut vec![false; chart.states.len()];
    let always = chart.transitions.iter().filter(|one| one.trigger == Trigger::Always);
    always.for_each(|one| has_always[one.source.index()] = true);
    for graph in [Graph::Unguarded, Graph::WithoutActions] {
        Search { chart, is_live, has_always, graph }.rounds(&mut |round| {
            if round.iter().any(|one| reported.contains(one)) || !can_repeat(chart, round) {
                return;
            }
            reported.extend(round.iter().copied());
            let states = text::list(round.iter().map(|&one| chart.label(chart[one].source)));
            let hint = match graph {
                Graph::Unguarded => "add a guard that ends it, or wait for an event",
                Graph::WithoutActions => {
                    "no action on these transitions can change their guards: add one, or wait for an event"
                }
            };
            let message = format!("possible eventless loop through {states}");
            found.push(Diagnostic::warning(chart[round[0]].span, message, hint));
        });
    }
}

/// One `always` by itself stops as soon as it changes nothing, and a round that needs a guard both
/// to pass and to fail is never completed.
fn can_repeat(chart: &Chart, round: &[TransitionId]) -> bool {
    let guards: HashSet<&Guard> =
        round.iter().filter_map(|&one| chart[one].guard.as_ref()).collect();
    let is_denied =
        |guard: &&Guard| matches!(guard, Guard::Not(other) if guards.contains(&**other));
    match round {
        [only] => chart[*only].trigger != Trigger::Always,
        _ => !guards.iter().any(is_denied),
    }
}

impl Search<'_> {
    /// The transitions of `state` for `trigger` that are in the graph.
    fn list(&self, state: StateId, trigger: Trigger) -> impl Iterator<Item = Point> {
        let chart = self.chart;
        let list =
            chart[state].transitions.iter().filter(move |&&one| chart[one].trigger == trigger);
        let kept = list.enumerate().filter(move |&(position, &one)| match self.graph {
            Graph::Unguarded => position == 0 && chart[one].guard.is_none(),
            Graph::WithoutActions => !self.acts(one),
        });
        kept.filter(|(_, one)| self.is_live[one.index()]).map(|(_, &one)| Point::Taken(one))
    }

    /// Whether a transition runs an action: itself, or as its source is left or its targets are entered.
    fn acts(&self, one: TransitionId) -> bool {
        let (chart, transition) = (self.chart, &self.chart[one]);
        let leaves = |&target: &StateId| {
            transition.reenter || !chart.lineage(target).any(|own| own == transition.source)
        };
        let exit = transition.targets.iter().any(leaves).then_some(&chart[transition.source].exit);
        let descent =
            |&target: &StateId| std::iter::successors(Some(target), |&state| chart[state].initial);
        let entered = transition.targets.iter().flat_map(descent);
        let entered = entered.filter(|&state| state != transition.source || transition.reenter);
        let lists =
            entered.map(|state| &chart[state].entry).chain(exit).chain([&transition.actions]);
        lists.flatten().any(|action| matches!(action, Action::Run(_)))
    }

    /// The first event that a transition raises, itself or on entry, where it is sure to be offered.
    fn raised_by(&self, one: TransitionId) -> Option<Point> {
        let (chart, transition) = (self.chart, &self.chart[one]);
        let first = transition.targets.first().copied();
        let descent = || std::iter::successors(first, |&state| chart[state].initial);
        let leaf = descent().last().unwrap_or(transition.source);
        let entered = descent().filter(|&state| state != transition.source || transition.reenter);
        let mut actions =
            transition.actions.iter().chain(entered.flat_map(|state| &chart[state].entry));
        let event = actions.find_map(|action| {
            if let &Action::Raise(event) = action { Some(event) } else { None }
        })?;
        // An `always` goes first, and may lead elsewhere.
        let is_sure = chart[leaf].kind == Kind::Atomic
            && !chart.lineage(leaf).any(|state| self.has_always[state.index()]);
        (is_sure && self.graph == Graph::Unguarded).then_some(Point::Offered(leaf, event))
    }

    fn after(&self, point: Point) -> Vec<Point> {
        let chart = self.chart;
        match point {
            Point::Taken(one) => {
                let entered = chart[one].targets.iter().map(|&target| Point::Entered(target));
                entered.chain(self.raised_by(one)).collect()
            }
            Point::Offered(id, event) => {
                let on = Trigger::Event(event);
                let has_list = chart[id].transitions.iter().any(|&one| chart[one].trigger == on);
                let parent = chart[id].parent.filter(|_| !has_list);
                self.list(id, on)
                    .chain(parent.map(|parent| Point::Offered(parent, event)))
                    .collect()
            }
            Point::Entered(id) => match (chart[id].kind, chart[id].parent) {
                (Kind::Final, Some(StateId::ROOT)) | (Kind::History | Kind::DeepHistory, _) => {
                    Vec::new()
                }
                (Kind::Final, Some(parent)) => vec![Point::Tried(id), Point::Completed(parent)],
                (Kind::Parallel, _) => {
                    chart[id].children.iter().map(|&child| Point::Entered(child)).collect()
                }
                _ => vec![chart[id].initial.map_or(Point::Tried(id), Point::Entered)],
            },
            Point::Completed(id) => self.list(id, Trigger::Done(id)).collect(),
            Point::Tried(id) => {
                let mut always = chart[id]
                    .transitions
                    .iter()
                    .map(|&one| &chart[one])
                    .filter(|one| one.trigger == Trigger::Always);
                let ends_here =
                    always.any(|one| one.guard.is_none() || self.graph == Graph::Unguarded);
                let parent = chart[id].parent.filter(|_| !ends_here).map(Point::Tried);
                self.list(id, Trigger::Always).chain(parent).collect()
            }
        }
    }

    /// Calls `report` with the transitions of each cycle that a depth-first search closes.
    fn rounds(&self, report: &mut dyn FnMut(&[TransitionId])) {
        // Cycles can share most of their way, so reading them all could take quadratic time.
        let mut budget = 64 * self.chart.transitions.len();
        // For each point that was seen: while it is on the way, how many transitions precede it.
        let mut seen = std::collections::HashMap::<Point, Option<usize>>::new();
        let mut taken = Vec::new();
        let live = (0..self.is_live.len())
            .rev()
            .filter(|&index| self.is_live[index])
            .map(TransitionId::new);
        let raised = live.filter_map(|one| self.raised_by(one));
        let starts = raised.chain(self.chart.state_ids().rev().map(Point::Entered)).collect();
        let mut way: Vec<(Option<Point>, Vec<Point>)> = vec![(None, starts)];
        while let Some((point, onward)) = way.last_mut() {
            let Some(next) = onward.pop() else {
                if let Some(Some(before)) = point.and_then(|point| seen.insert(point, None)) {
                    taken.truncate(before);
                }
                way.pop();
                continue;
            };
            match seen.get(&next) {
                Some(&Some(before)) if taken.len() - before <= budget => {
                    budget -= taken.len() - before;
                    report(&taken[before..]);
                }
                Some(_) => {}
                None => {
                    seen.insert(next, Some(taken.len()));
                    if let Point::Taken(transition) = next {
                        taken.push(transition);
                    }
                    way.push((Some(next), self.after(next)));
                }
            }
        }
    }
}
