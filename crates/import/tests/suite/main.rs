//! XState source code, as people write it.

#[allow(clippy::unwrap_used)]
mod actors;
mod bad_input;
mod code;
mod constants;
mod machines;

use turnchart_chart::{Chart, Report, Source, TransitionId};

fn read_with(source: &str, others: &[(&str, &str)]) -> Result<Chart, Report> {
    let others: Vec<_> = others.iter().map(|(name, text)| Source::new(*name, text)).collect();
    turnchart_import::parse_with("src/machine.ts", source, None, &others)
}

#[track_caller]
fn read(source: &str) -> Chart {
    read_with(source, &[]).unwrap_or_else(|report| panic!("{report}"))
}

/// A module with `prelude`, and a machine whose state `a` has these `fields`, beside the state `b`.
fn module(prelude: &str, fields: &str) -> String {
    format!(
        "{prelude}\nexport const m = createMachine({{ id: 'm', initial: 'a', states: {{\na: {{ {fields} }}, b: {{}} }} }});"
    )
}

/// Each transition as `label -> targets`.
fn transitions(chart: &Chart) -> Vec<String> {
    let lines = chart.transitions().iter().enumerate().map(|(index, one)| {
        let targets: Vec<_> = one.targets.iter().map(|&target| chart.path(target)).collect();
        format!("{} -> {}", chart.transition_label(TransitionId::new(index)), targets.join(" + "))
    });
    lines.collect()
}

/// Each diagnostic as `line: marked text | message | hint`.
fn findings(report: &Report) -> String {
    let lines = report.diagnostics().iter().map(|one| {
        let source = &report.sources()[one.span.file];
        let (line, marked) =
            (source.locate(one.span.start).0, &source.text[one.span.start..one.span.end]);
        format!("{line}: {marked:.80} | {} | {}\n", one.message, one.hint)
    });
    lines.collect()
}

#[track_caller]
fn assert_error(source: &str, expected: &str) {
    let found = findings(&read_with(source, &[]).expect_err("it does not load"));
    assert!(found.contains(expected), "{found}");
}

#[track_caller]
fn assert_warning(source: &str, expected: &str) {
    let found = findings(&read(source).import_warnings());
    assert!(found.contains(expected), "{found}");
}
