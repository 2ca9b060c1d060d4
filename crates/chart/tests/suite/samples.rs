//! The charts that the tests run on, and ways to look at them.

use std::collections::HashMap;
use std::path::PathBuf;

use serde_json::value::RawValue;
use turnchart_chart::backend::Action;
use turnchart_chart::{Chart, Report, StateId, Transition, Trigger};

pub const FORMAT_1: &str = include_str!("../charts/format-1.ron");
pub const HOSTILE: &str = include_str!("../charts/hostile.ron");

/// Reads a chart in whichever format it is in.
#[track_caller]
pub fn parse(text: &str) -> Chart {
    Chart::parse("chart", text).unwrap_or_else(|report| panic!("{report}"))
}

/// The machines recorded from XState.
pub fn cases() -> Vec<Chart> {
    let files = [
        include_str!("../cases/charts-flat.jsonl"),
        include_str!("../cases/charts-nested.jsonl"),
        include_str!("../cases/charts-full.jsonl"),
    ];
    let load = |line| {
        let case: HashMap<&str, &RawValue> = serde_json::from_str(line).expect("a case is JSON");
        parse(case["machine"].get())
    };
    files.into_iter().flat_map(str::lines).map(load).collect()
}

pub fn shipped_folder() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("../../charts")
}

/// The charts of the shipped games.
pub fn shipped() -> Vec<Chart> {
    let entries = std::fs::read_dir(shipped_folder()).expect("the charts' folder exists");
    let paths = entries.flatten().map(|entry| entry.path());
    let charts = paths.filter(|path| path.extension().is_some_and(|ending| ending == "ron"));
    charts.map(|path| Chart::load(path).unwrap_or_else(|report| panic!("{report}"))).collect()
}

/// A RON chart with the event `E`, the guards `g` and `h`, the action `act`, and these fields.
pub fn ron(fields: &str) -> String {
    let declarations = r#"events: {"E": ""}, guards: {"g": "", "h": ""}, actions: {"act": ""}"#;
    format!(r#"Chart(format: 1, id: "M", {declarations}, {fields})"#)
}

/// Each diagnostic as `marked text | message | hint`.
pub fn findings(report: &Report) -> Vec<String> {
    let findings = report.diagnostics().iter().map(|one| {
        let text = &report.sources()[one.span.file].text;
        let marked = text.get(one.span.start..one.span.end).unwrap_or_default();
        format!("{marked} | {} | {}", one.message, one.hint)
    });
    findings.collect()
}

/// Asserts that there is one finding for each of `expected`, which holds it.
#[track_caller]
pub fn assert_findings(found: &[String], expected: &[&str]) {
    let agree = found.iter().zip(expected).all(|(found, expected)| found.contains(expected));
    assert!(agree && found.len() == expected.len(), "found {found:#?}\nexpected {expected:#?}");
}

#[track_caller]
pub fn assert_errors(text: &str, expected: &[&str]) {
    let report = Chart::parse("chart", text).expect_err("the chart has mistakes");
    assert_findings(&findings(&report), expected);
}

#[track_caller]
pub fn assert_warnings(text: &str, expected: &[&str]) {
    assert_findings(&findings(&parse(text).warnings()), expected);
}

/// Each transition as `source: label -> targets`, with `!` where it re-enters.
pub fn transitions(chart: &Chart) -> Vec<String> {
    let line = |(index, one): (usize, &Transition)| {
        let targets: Vec<_> = one.targets.iter().map(|&target| chart.path(target)).collect();
        let label = chart.transition_label(turnchart_chart::TransitionId::new(index));
        let mark = if one.reenter { "!" } else { "" };
        format!("{}: {label} -> {}{mark}", chart.path(one.source), targets.join(" + "))
    };
    chart.transitions().iter().enumerate().map(line).collect()
}

/// All that a chart means, in a form that does not depend on how its file was laid out.
pub fn meaning(chart: &Chart) -> Vec<String> {
    let mut lines = Vec::new();
    for list in [chart.events(), chart.guards(), chart.actions()] {
        let start = lines.len();
        lines.extend(
            list.iter().map(|one| format!("{:?}", (&one.name, &one.payload, one.random, one.host))),
        );
        lines[start..].sort();
    }
    lines.extend(chart.delays().iter().map(|delay| format!("{} = {}", delay.name, delay.ms)));
    for id in chart.state_ids() {
        lines.extend(state_meaning(chart, id));
    }
    lines
}

fn state_meaning(chart: &Chart, id: StateId) -> Vec<String> {
    let state = &chart[id];
    let actions =
        |list: &[Action]| list.iter().map(|&one| chart.action_label(one)).collect::<Vec<_>>();
    let waits: Vec<_> = state.waits.iter().map(|&wait| &chart[wait].what).collect();
    let own = (
        &state.name,
        state.parent,
        state.kind,
        state.initial,
        &state.description,
        &state.tags,
        &state.meta,
    );
    let mut lines =
        vec![format!("{own:?} {:?} {:?} {waits:?}", actions(&state.entry), actions(&state.exit))];
    let mut tried = state.transitions.clone();
    tried.sort_by_key(|&one| {
        (chart[one].trigger == Trigger::Any, chart.trigger_label(chart[one].trigger))
    });
    lines.extend(tried.into_iter().map(|one| {
        let Transition { targets, reenter, description, .. } = &chart[one];
        let matters =
            targets.iter().any(|&to| chart.contains(id, to) || chart[to].kind.is_history());
        format!(
            "{} {targets:?} {} {description:?}",
            chart.transition_label(one),
            *reenter && matters
        )
    }));
    lines
}
