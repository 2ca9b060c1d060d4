//! Mistakes that only a game's chart can have. A chart is a game's if it includes `turn.ron` or
//! `together.ron`, or holds their states.

use crate::{Action, Chart, Diagnostic, Kind, StateId, Trigger};

pub(super) fn lint(chart: &Chart, found: &mut Vec<Diagnostic>) {
    if chart.state_ids().any(|id| is_turn(chart, id)) && chart.guards.iter().any(|guard| guard.host)
    {
        missing_turns(chart, found);
        early_ends(chart, found);
    }
}

fn is_turn(chart: &Chart, id: StateId) -> bool {
    ["HumanTurn", "People"].contains(&&*chart[id].name)
}

fn missing_turns(chart: &Chart, found: &mut Vec<Diagnostic>) {
    // Whether a turn lies at or below each state.
    let mut holds_turn = vec![false; chart.states.len()];
    for turn in chart.state_ids().filter(|&id| is_turn(chart, id)) {
        chart.lineage(turn).for_each(|above| holds_turn[above.index()] = true);
    }
    let mut is_move: Vec<bool> =
        chart.events.iter().map(|event| !["Retry", "Resign"].contains(&&*event.name)).collect();
    let in_states = chart.states.iter().flat_map(|state| state.entry.iter().chain(&state.exit));
    for action in in_states.chain(chart.transitions.iter().flat_map(|one| &one.actions)) {
        if let Action::Raise(event) = action {
            is_move[event.index()] = false;
        }
    }
    let shares_turn =
        |above: StateId| holds_turn[above.index()] && chart[above].kind == Kind::Parallel;
    for id in chart.state_ids().filter(|id| !holds_turn[id.index()]) {
        let mut triggers = chart[id].transitions.iter().map(|&one| chart[one].trigger);
        if triggers.any(|on| matches!(on, Trigger::Event(event) if is_move[event.index()]))
            && !chart.lineage(id).any(shares_turn)
        {
            found.push(Diagnostic::warning(
                chart[id].span,
                format!("`{}` takes moves, but no bot can play there", chart.label(id)),
                "give it `include: \"turn.ron\"`, or `together.ron` if several seats decide",
            ));
        }
    }
}

/// A region's final state ends the game before the other regions are done.
fn early_ends(chart: &Chart, found: &mut Vec<Diagnostic>) {
    for id in chart.state_ids().filter(|&id| chart[id].kind == Kind::Final) {
        let whole = chart.lineage(id).nth(2).filter(|&above| chart[above].kind == Kind::Parallel);
        if let Some(whole) = whole.filter(|_| chart[id].tags.iter().all(|tag| tag != "goes_on")) {
            found.push(Diagnostic::warning(
                chart[id].span,
                format!(
                    "`{}` ends the game, and not only its region of `{}`",
                    chart.label(id),
                    chart.label(whole)
                ),
                "give it `tags: [\"goes_on\"]`, and the game goes on until every region has ended",
            ));
        }
    }
}
