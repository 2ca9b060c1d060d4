//! Each mistake in a RON chart is found, at its place, with a way out.

use turnchart_chart::{Chart, Source};

use crate::samples::{self, assert_errors, assert_findings, findings, ron};

/// Checks each pair of a state's fields and the one error that they make.
#[track_caller]
fn assert_each(cases: &[(&str, &str)]) {
    for (fields, expected) in cases {
        assert_errors(
            &ron(&format!(r#"states: [State(id: "A", {fields}), State(id: "Best")]"#)),
            &[expected],
        );
    }
}

#[test]
fn an_unknown_name_is_answered_with_the_nearest() {
    assert_each(&[
        (
            r#"on: [(event: "E", target: "Bets")]"#,
            r#""Bets" | unknown target `Bets` | did you mean `Best`?"#,
        ),
        (r#"on: [(event: "e")]"#, r#""e" | unknown event `e` | did you mean `E`?"#),
        (r#"always: [(guard: "not gg")]"#, "unknown guard `gg` | did you mean `g`?"),
        (r#"always: [(guard: "in(Bset)")]"#, "unknown target `Bset` | did you mean `Best`?"),
        (r#"entry: ["atc"]"#, r#""atc" | unknown action `atc` | did you mean `act`?"#),
        (r#"exit: ["raise(F)"]"#, "unknown event `F`"),
        (r#"after: [(delay: "soon")]"#, "unknown delay `soon` | declare it under `delays`"),
        (
            r#"initial: "x", states: [State(id: "X")]"#,
            "unknown initial state `x` | did you mean `X`?",
        ),
        ("etnry: []", "etnry | unknown field `etnry` | did you mean `entry`?"),
        ("kind: Finale", "unknown kind `Finale` | did you mean `Final`?"),
    ]);
}

#[test]
fn a_misspelt_field_or_kind_hides_no_other_mistake() {
    assert_errors(
        &ron(r#"states: [
            State(id: "A", entrys: ["atc"], on: [(event: "E", trget: "Bets")]),
            State(id: "Best", kind: final, exit: ["raise(F)"]),
        ]"#),
        &[
            "entrys | unknown field `entrys`",
            r#""atc" | unknown action `atc`"#,
            "trget | unknown field `trget`",
            r#""Bets" | unknown target `Bets`"#,
            "final | unknown kind `final`",
            "unknown event `F`",
        ],
    );
    assert_each(&[
        ("entry: [], entyr: []", "entyr | unknown field `entyr`"),
        (r#"entry: "act""#, "expected a list"),
    ]);
}

#[test]
fn a_part_in_the_wrong_place_is_refused() {
    assert_each(&[
        (r#"on: [(target: "Best")]"#, "has no `event`"),
        (r#"after: [(target: "Best")]"#, "has no `delay`"),
        (r#"after: [(delay: "1s")]"#, "`1s` is not a length of time"),
        (r#"always: [(event: "E")]"#, "`event` has no meaning here"),
        (r#"always: [(guard: "g and")]"#, "a name is missing"),
        (r#"initial: "A""#, "`initial` has no meaning here"),
        (r#"target: "Best""#, "`target` has no meaning here"),
        (r#"kind: Final, states: [State(id: "X")]"#, "cannot hold states"),
        (r#"kind: History, entry: ["act"]"#, "a history state is never active"),
        (r##"kind: History, target: "#M""##, "a history state cannot lead to"),
        (r#"states: [State(id: "H", kind: History)]"#, "holds only history states"),
        (r#"states: [State(id: "")]"#, "an empty `id`"),
        (r#"always: [(targets: ["A", "Best"])]"#, "not in different regions"),
        (r#"include: "none.ron""#, "cannot include `none.ron`: there is no such file"),
    ]);
}

#[test]
fn a_payload_must_come_from_the_event() {
    let chart = r#"Chart(format: 1, id: "M", events: {"Put": "Square", "Pass": ""},
        guards: {"free": "Square", "lucky": "Rng"}, entry: ["raise(Put)"], on: [(event: "Pass", guard: "free")])"#;
    assert_errors(
        chart,
        &["only an action can take `Rng`", "cannot be raised", "`Pass` carries nothing"],
    );
}

#[test]
fn all_mistakes_come_in_one_run_in_the_order_of_the_text() {
    let chart = r#"Chart(format: 1, id: "M", events: {"E": "", "E": ""},
        states: [State(id: "A", entry: ["x"]), State(id: "A", on: [(event: "E", target: "B")])])"#;
    assert_errors(
        chart,
        &["duplicate event `E`", "unknown action `x`", "duplicate state `A`", "unknown target `B`"],
    );
}

#[test]
fn an_include_cycle_names_its_files() {
    let including = |file: &str| ron(&format!(r#"states: [State(id: "A", include: "{file}")]"#));
    let others = [Source::new("b.ron", &including("./a.ron"))];
    let report = Chart::parse_with("a.ron", &including("b.ron"), &others).unwrap_err();
    assert_findings(&findings(&report), &["include cycle: a.ron includes b.ron includes a.ron"]);
}

#[test]
fn an_empty_file_is_refused_as_such() {
    assert_errors(" \n", &["the chart is empty"]);
}

#[test]
fn a_newer_format_is_refused_as_such() {
    assert_errors(r#"Chart(format: 2, id: "M", novelty: 1)"#, &["format 2, which is newer"]);
}

#[test]
fn a_message_has_file_line_column_and_no_control_character() {
    let text =
        "Chart(format: 1, id: \"M\", actions: {\"\\u{1b}[2J\": \"\"},\r\n  entry: [\"\\u{1b}\"])";
    let message = Chart::parse("lamp.ron", text).unwrap_err().to_string();
    assert!(message.contains("--> lamp.ron:2:11"), "{message}");
    assert!(message.contains("help: did you mean") && !message.contains('\x1b'), "{message}");
}

#[test]
fn the_built_in_charts_are_the_shipped_ones() {
    let shipped = |name| std::fs::read_to_string(samples::shipped_folder().join(name)).unwrap();
    assert_eq!(include_str!("../../builtin/turn.ron"), shipped("turn.ron"));
    assert_eq!(include_str!("../../builtin/together.ron"), shipped("together.ron"));
}

#[test]
fn format_1_reads_as_it_always_has() {
    let chart = samples::parse(samples::FORMAT_1);
    assert_eq!(
        samples::transitions(&chart),
        [
            "Asleep: Wake -> On.Resume",
            "Asleep: Play -> On.Deck.Playing + On.Net.Offline",
            "Asleep: * / beep -> ",
            "On: key.* -> On!",
            "On: after idle -> Asleep",
            "On: done -> Off",
            "On.Deck: Off -> On.Deck.Ejected",
            "On.Deck: Wake -> On.Deck.Last",
            "On.Deck.Stopped: Play [has_disc and not (is_muted or in(#Player.On.Net.Syncing))] -> On.Deck.Playing",
            "On.Deck.Playing: Seek [in_range] / seek -> ",
            "On.Deck.Playing: Stop -> On.Deck.Stopped",
            "On.Deck.Playing: after 500 ms / raise(Stop) -> ",
            "On.Net.Offline: always [online] -> On.Net.Syncing",
            "On.Net.Syncing: library done -> On.Net.Synced",
            "On.Net.Syncing: library failed -> Asleep",
        ]
    );
    assert_findings(&findings(&chart.warnings()), &[]);
}
