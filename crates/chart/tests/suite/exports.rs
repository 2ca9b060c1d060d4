//! Exports read back as the same chart, and keep names as text. The tests in `xtask/peers` give
//! them to XState, Mermaid and Graphviz.

use turnchart_chart::Chart;
use turnchart_chart::formats::{Format, export};

use crate::samples::{self, FORMAT_1, HOSTILE, assert_findings, meaning, parse};

/// Every built-in action, `meta`, and an event that is named like one of SCXML's own.
const MESSAGES: &str = r##"Chart(format: 1, id: "M", events: {"a, b": "", "done.invoke.load": ""}, delays: {"soon": 5},
    guards: {"n > 1": "", "over": "{params}"}, actions: {"track": "{params}"},
    always: [(guard: r#"over({"n": 1})"#, actions: [r#"track({"a": "it's"})"#]), (guard: r#"not 'over({"n": 2})'"#)], descriptions: {"n > 1": "two\nlines"}, meta: r#"{"top":true}"#, states: [State(id: "A", meta: "[1]",
        entry: ["raise('a, b', delay: soon, id: t)", "send_self('a, b')", "send_parent(Up)", "emit(Out)", "spawn_child(job, id: 'it''s')"],
        exit: ["send_to('it''s', Down, delay: 7)", "cancel(t)", "stop_child('it''s')"],
        invoke: [(src: "work", id: "load")],
        on: [(event: "done.invoke.load", guard: "n > 1", target: "A"), (event: "a, b", target: "A")])])"##;

fn assert_round_trips(format: Format) {
    let mut charts = samples::cases();
    assert_eq!(charts.len(), 200);
    charts.extend(samples::shipped().into_iter().chain([FORMAT_1, HOSTILE, MESSAGES].map(parse)));
    for chart in charts {
        let text = export(&chart, format).text;
        let again = parse(&text);
        assert_eq!(meaning(&again), meaning(&chart));
        let lints = |chart: &Chart| {
            chart.warnings().diagnostics().len() - chart.import_warnings().diagnostics().len()
        };
        assert_eq!(lints(&again), lints(&chart), "{}", again.warnings());
        let lost = samples::findings(&again.import_warnings());
        assert!(lost.iter().all(|warning| warning.contains("done.invoke.load")), "{lost:?}");
    }
}

#[test]
fn ron_reads_back_as_the_same_chart() {
    assert_round_trips(Format::Ron);
}

#[test]
fn xstate_reads_back_as_the_same_chart() {
    assert_round_trips(Format::XState);
}

#[test]
fn scxml_reads_back_as_the_same_chart() {
    assert_round_trips(Format::Scxml);
}

#[test]
fn mermaid_has_no_markup_from_a_name() {
    let text = export(&parse(HOSTILE), Format::Mermaid).text;
    for markup in ["<script", "<i>", "a --> b", "%%", "direction LR", "**", "`", "<<fork>>", "{{"] {
        assert!(!text.contains(markup), "{markup} in {text}");
    }
    assert!(text.contains("#60;script#62;") && text.contains("Привет мир"), "{text}");
}

#[test]
fn dot_escapes_what_graphviz_would_read() {
    let text = export(&parse(HOSTILE), Format::Dot).text;
    for escaped in
        [r#"digraph "<b>a \"chart\".</b>""#, r"back\\slash\\ ", "&amp;amp;", r"two\nlines"]
    {
        assert!(text.contains(escaped), "{escaped} not in {text}");
    }
}

#[test]
fn an_export_names_what_its_format_lacks() {
    let notes = |chart: &Chart, format| export(chart, format).notes;
    let player = parse(FORMAT_1);
    assert_findings(&notes(&player, Format::Ron), &[]);
    assert_findings(
        &notes(&player, Format::XState),
        &["`and`, `not`, `or`, `raise`, `stateIn`", "`idle`"],
    );
    assert_findings(
        &notes(&player, Format::Scxml),
        &["must supply: `in_range`", "parallel states: `On`"],
    );
    assert_findings(
        &notes(&player, Format::Mermaid),
        &["descriptions of the transitions from: `On`"],
    );
    let odd = parse(
        r##"Chart(format: 1, id: "M", kind: Parallel, states: [State(id: "#\u{7}"), State(id: "1")])"##,
    );
    assert_findings(&notes(&odd, Format::XState), &["reorders the regions of: `M`", r"`#\u{7}`"]);
    assert!(notes(&odd, Format::Scxml)[0].contains("XML cannot hold"));
    let clashing = parse(
        r##"Chart(format: 1, id: "M", kind: Parallel, delays: { "soon": 9 }, states: [
            State(id: "A", after: [(delay: "soon"), (delay: 9)], invoke: [(src: "a", id: "job")]),
            State(id: "B", invoke: [(src: "b", id: "job", on_done: [(target: "#M")])]),
        ])"##,
    );
    assert_findings(
        &notes(&clashing, Format::XState),
        &["`soon`", "timers of one length in: `A`", "have the id: `job`", "the root, as from: `B`"],
    );
}

#[test]
fn a_condition_that_is_an_expression_goes_back_to_scxml_as_one() {
    assert!(export(&parse(MESSAGES), Format::Scxml).text.contains(r#" cond="n &gt; 1""#));
}

#[test]
fn mermaid_shows_all_of_a_states_transitions_to_itself_on_one_arrow() {
    let text = export(&parse(MESSAGES), Format::Mermaid).text;
    let loops: Vec<_> = text.lines().filter(|line| line.contains("s1 --> s1")).collect();
    assert!(
        matches!(loops[..], [only] if only.contains("load") && only.contains("<br>a, b")),
        "{text}"
    );
}
