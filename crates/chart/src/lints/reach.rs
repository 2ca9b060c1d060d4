//! States that cannot be entered, and states that cannot be left. Any guard may pass.

use crate::{Chart, Diagnostic, Kind, StateId, Transition, Trigger};

/// Says for each state whether some run of events reaches it.
pub(super) fn unreachable(
    chart: &Chart,
    is_live: &[bool],
    found: &mut Vec<Diagnostic>,
) -> Vec<bool> {
    let mut is_reached = vec![false; chart.states.len()];
    let mut is_targeted = is_reached.clone();
    // Shallow history enters a child that it remembers as if that were the target.
    let mut remembers = is_reached.clone();
    for state in chart.states.iter().filter(|state| state.kind == Kind::History) {
        state.parent.iter().for_each(|parent| remembers[parent.index()] = true);
    }
    let mut targets = vec![StateId::ROOT];
    while let Some(target) = targets.pop() {
        if std::mem::replace(&mut is_targeted[target.index()], true) {
            continue;
        }
        let own = &chart[target];
        targets.extend(own.initial.or(own.parent.filter(|_| own.kind.is_history())));
        for id in chart.lineage(target) {
            if std::mem::replace(&mut is_reached[id.index()], true) {
                break;
            }
            let state = &chart[id];
            let live = state.transitions.iter().filter(|one| is_live[one.index()]);
            targets.extend(live.flat_map(|&one| &chart[one].targets));
            targets
                .extend(state.parent.is_some_and(|parent| remembers[parent.index()]).then_some(id));
            if state.kind == Kind::Parallel {
                targets.extend(
                    state.children.iter().filter(|&&child| !chart[child].kind.is_history()),
                );
            }
        }
    }
    for id in chart.state_ids().filter(|id| !is_reached[id.index()]) {
        if chart[id].parent.is_some_and(|parent| is_reached[parent.index()]) {
            let message = format!("unreachable state `{}`", chart.label(id));
            found.push(Diagnostic::warning(
                chart[id].span,
                message,
                "add a transition to it, or remove it",
            ));
        }
    }
    is_reached
}

pub(super) fn dead_ends(
    chart: &Chart,
    is_reached: &[bool],
    is_live: &[bool],
    found: &mut Vec<Diagnostic>,
) {
    // Whether something can still happen to the states below each state, and to the state itself.
    let mut has_way_on = vec![false; chart.states.len()];
    let live = chart
        .transitions
        .iter()
        .zip(is_live)
        .filter(|(one, live)| **live && is_reached[one.source.index()]);
    for (Transition { source, trigger, targets, actions, .. }, _) in live {
        // A state that is not final completes nothing.
        if matches!(trigger, Trigger::Done(_)) && chart[*source].kind == Kind::Parallel {
            continue;
        }
        has_way_on[source.index()] |=
            !matches!(trigger, Trigger::Done(_)) && targets.len() + actions.len() > 0;
        // A transition that leaves one region takes the others with it.
        for (region, above) in chart.lineage(*source).zip(chart.lineage(*source).skip(1)) {
            let leaves = || targets.iter().any(|&target| !chart.contains(region, target));
            has_way_on[above.index()] |= chart[above].kind == Kind::Parallel && leaves();
        }
    }
    // A game is over in any final state. Its chart asks the host who is to act.
    let is_game = chart.guards.iter().any(|guard| guard.host);
    let is_heard = |state| chart.aliases.iter().any(|&(end, _)| end == Trigger::Done(state));
    for id in chart.state_ids().filter(|&id| chart[id].kind.is_leaf() && is_reached[id.index()]) {
        if chart.lineage(id).any(|state| has_way_on[state.index()]) {
            continue;
        }
        // In a region, a final state is the way to complete the parallel state.
        let parent =
            chart[id].parent.filter(|&parent| parent != StateId::ROOT && !is_heard(parent));
        let is_region =
            |state: StateId| chart.lineage(state).any(|above| chart[above].kind == Kind::Parallel);
        let has_on_done = |state: StateId| {
            chart[state].transitions.iter().any(|&one| chart[one].trigger == Trigger::Done(state))
        };
        if let Some(parent) = parent.filter(|_| chart[id].kind == Kind::Final && !is_game)
            && !is_region(parent)
            && !has_on_done(parent)
        {
            let message = format!(
                "dead end: `{}` completes `{}`, which has no way on",
                chart.label(id),
                chart.label(parent)
            );
            let hint = "give that state an `on_done`; only a final child of the chart itself stops the machine";
            found.push(Diagnostic::warning(chart[id].span, message, hint));
        }
        if chart[id].kind == Kind::Atomic {
            let message = format!(
                "dead end: `{}` is not final, and no transition leaves it",
                chart.label(id)
            );
            found.push(Diagnostic::warning(
                chart[id].span,
                message,
                "make it final, or add a transition",
            ));
        }
    }
}
