//! Each lint finds its mistake, and leaves the nearest sound chart alone.

use crate::samples::{self, assert_findings, assert_warnings, findings, parse, ron};

/// The warnings of a chart with these states, but for those of unused names.
#[track_caller]
fn assert_lints(states: &str, expected: &[&str]) {
    let mut found = findings(&parse(&ron(&format!("states: [{states}]"))).warnings());
    found.retain(|finding| !finding.contains("| unused "));
    assert_findings(&found, expected);
}

const END: &str = r#"State(id: "End", kind: Final)"#;

#[test]
fn shipped_charts_have_no_warnings() {
    let charts = samples::shipped();
    assert!(charts.len() >= 2);
    charts.iter().for_each(|chart| assert_findings(&findings(&chart.warnings()), &[]));
}

#[test]
fn only_the_outermost_unreachable_state_is_named() {
    let island =
        r#"State(id: "Island", on: [(event: "E", target: "Beyond")], states: [State(id: "Hut")])"#;
    assert_lints(
        &format!(r#"{END}, {island}, State(id: "Beyond")"#),
        &[r#""Island" | unreachable state `Island`"#, "unreachable state `Beyond`"],
    );
}

#[test]
fn an_initial_state_is_reached_only_if_its_parent_is_entered_by_default() {
    let chart = |history: &str| {
        format!(
            r#"State(id: "A", on: [(event: "E", target: "B.C.Second")]),
            State(id: "B", on: [(event: "E", target: ".H")], states: [
                State(id: "Other"), State(id: "C", states: [State(id: "First"), State(id: "Second")]),
                State(id: "H", kind: {history})])"#,
        )
    };
    assert_lints(&chart("DeepHistory"), &["unreachable state `B.C.First`"]);
    assert_lints(&chart("History"), &[]);
}

#[test]
fn a_dead_end_is_a_state_that_nothing_leaves() {
    assert_lints(
        r#"State(id: "A", on: [(event: "E", target: "B")]), State(id: "B")"#,
        &[r#""B" | dead end: `B`"#],
    );
    assert_lints(
        &format!(
            r#"State(id: "A", on: [(event: "E", target: "End")], states: [State(id: "X")]), {END}"#
        ),
        &[],
    );
}

#[test]
fn a_resting_region_is_no_dead_end_if_another_leaves_for_both() {
    let chart = |target: &str| {
        format!(
            r#"State(id: "P", kind: Parallel, states: [State(id: "Rest"),
            State(id: "Busy", states: [State(id: "X", on: [(event: "E", target: "{target}")])])])"#
        )
    };
    assert_lints(&chart("X"), &["dead end: `P.Rest`"]);
    assert_lints(&chart("#M.P"), &[]);
}

#[test]
fn a_transition_is_shadowed_by_an_earlier_one_that_takes_all_its_cases() {
    let chart = |first: &str| {
        format!(
            r#"State(id: "A", on: [(event: "E", {first} target: "End"), (event: "E", guard: "g")]), {END}"#
        )
    };
    assert_lints(&chart(""), &["shadowed by an earlier one without a guard"]);
    assert_lints(&chart(r#"guard: "g","#), &["shadowed by an earlier one with the same guard"]);
    assert_lints(&chart(r#"guard: "h","#), &[]);
}

#[test]
fn on_done_needs_a_final_child() {
    let state = r#"State(id: "A", on: [(event: "E", target: "A")], on_done: [(target: "A")], states: [State(id: "X")])"#;
    assert_lints(state, &["`A` is never done"]);
}

#[test]
fn an_eventless_round_is_named_unless_something_ends_it() {
    let chart = |there: &str, back: &str| {
        format!(
            r#"State(id: "A", always: [({there} target: "B")]), State(id: "B", always: [({back} target: "A")])"#
        )
    };
    let warning = ["possible eventless loop through `A`, `B`"];
    assert_lints(&chart("", ""), &warning);
    assert_lints(&chart(r#"actions: ["act"],"#, ""), &warning);
    assert_lints(&chart(r#"guard: "g","#, r#"guard: "h","#), &warning);
    assert_lints(&chart(r#"guard: "g","#, r#"guard: "not g","#), &[]);
    assert_lints(&chart(r#"guard: "g","#, r#"actions: ["act"],"#), &[]);
    for list in ["entry", "exit"] {
        let acting = format!(r#"id: "B", {list}: ["act"],"#);
        assert_lints(&chart(r#"guard: "g","#, "").replace(r#"id: "B","#, &acting), &[]);
    }
}

#[test]
fn a_round_is_followed_through_initial_states_ancestors_and_on_done() {
    assert_lints(
        &format!(r#"State(id: "A", on_done: [(target: "A")], states: [{END}])"#),
        &["loop through `A`"],
    );
    assert_lints(
        r#"State(id: "A", always: [(target: "B")], states: [State(id: "X")]),
        State(id: "B", states: [State(id: "Y", always: [(target: "Y2")]), State(id: "Y2")], always: [(target: "A")])"#,
        &["loop through `A`, `B.Y`, `B`"],
    );
    assert_lints(r#"State(id: "A", always: [(target: ".X")], states: [State(id: "X")])"#, &[]);
}

#[test]
fn a_move_must_enter_the_turn_again() {
    let chart = |target: &str| {
        format!(
            r#"State(id: "Move", include: "turn.ron", on: [(event: "E", actions: ["act"], {target})])"#
        )
    };
    assert_lints(&chart(""), &["`E` leaves the invocation `bot` spent: `Move.AiTurn.Thinking`"]);
    assert_lints(&chart(r#"target: "Move""#), &[]);
    assert_lints(
        r#"State(id: "A", invoke: [(src: "socket")], on: [(event: "E", actions: ["act"])])"#,
        &[],
    );
}

#[test]
fn unused_declarations_are_named_unless_a_wildcard_takes_them() {
    assert_warnings(
        r#"Chart(format: 1, id: "M", events: {"key.up": "", "keys": ""}, guards: {"g": ""},
        actions: {"a": "", "b": ""}, delays: {"d": 1}, on: [(event: "key.*", actions: ["a"])])"#,
        &["unused event `keys`", "unused guard `g`", "unused action `b`", "unused delay `d`"],
    );
}

#[test]
fn an_included_files_unused_names_are_not_the_includers() {
    let others = [turnchart_chart::Source::new("part.ron", &ron(&format!("states: [{END}]")))];
    let main = r#"Chart(format: 1, id: "Main", include: "part.ron")"#;
    let chart = turnchart_chart::Chart::parse_with("main.ron", main, &others).unwrap();
    assert_findings(&findings(&chart.warnings()), &[]);
}

#[test]
fn states_that_raise_their_way_to_each_other_are_a_loop() {
    let state = |id: &str, guard: &str, to: &str| {
        format!(
            r#""{id}": {{"entry": {{"type": "raise", "params": {{"event": "Kick"}}}}, "on": {{"Kick": {{{guard}"target": "{to}"}}}}}}"#
        )
    };
    let chart = |guard| {
        format!(
            r#"{{"initial": "B", "states": {{{}, {}}}}}"#,
            state("B", "", "C"),
            state("C", guard, "B")
        )
    };
    assert_warnings(&chart(""), &["possible eventless loop through"]);
    assert_warnings(&chart(r#""guard": "again", "#), &[]);
}

#[test]
fn a_nested_final_state_with_no_way_on_is_a_dead_end_except_in_a_game() {
    let chart = |head: &str, way_on: &str| {
        format!(
            r#"Chart(format: 1, id: "M", {head} states: [State(id: "A", {way_on} states: [State(id: "End", kind: Final)])])"#
        )
    };
    assert_warnings(&chart("", ""), &["dead end: `A.End` completes `A`, which has no way on"]);
    assert_warnings(&chart("", r#"after: [(delay: 1, target: "A")],"#), &[]);
    assert_warnings(&chart(r#"host_guards: ["bot_to_act"],"#, ""), &["unused guard"]);
}

#[test]
fn a_game_is_warned_of_a_state_without_a_turn_and_of_a_region_that_ends_it() {
    let warnings = |tags: &str, include: &str| {
        let text = format!(
            r#"Chart(format: 1, id: "Game", events: {{ "Go": "" }}, states: [
                State(id: "Both", kind: Parallel, on_done: [(target: "Last")], states: [
                    State(id: "One", states: [
                        State(id: "Turn", include: "turn.ron", on: [(event: "Go", target: "Out")]),
                        State(id: "Out", kind: Final, tags: [{tags}])]),
                    State(id: "Two", states: [
                        State(id: "Idle", on: [(event: "Go", target: "Done")]),
                        State(id: "Done", kind: Final, tags: ["goes_on"])])]),
                State(id: "Last", {include} on: [(event: "Go", target: "End")]), {END}])"#
        );
        findings(&parse(&text).warnings())
    };
    assert_findings(&warnings(r#""goes_on""#, r#"include: "turn.ron","#), &[]);
    assert_findings(&warnings("", ""), &["ends the game, and not only", "`Last` takes moves"]);
}
