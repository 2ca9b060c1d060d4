//! Charts to draw.

use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use turnchart_chart::Chart;

pub fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub fn machine(machine: &Value) -> Chart {
    Chart::parse("machine.json", &machine.to_string()).unwrap()
}

/// Each chart in `charts/`, with its file's stem.
pub fn shipped() -> Vec<(String, Chart)> {
    let files = std::fs::read_dir(repository().join("charts")).unwrap();
    let files = files.map(|entry| entry.unwrap().path());
    let read = |file: PathBuf| {
        let chart = Chart::parse("chart.ron", &std::fs::read_to_string(&file).unwrap()).unwrap();
        (file.file_stem().unwrap().to_string_lossy().into_owned(), chart)
    };
    files.filter(|file| file.extension().is_some_and(|end| end == "ron")).map(read).collect()
}

pub fn quarto() -> Chart {
    shipped().into_iter().find(|(name, _)| name == "quarto").unwrap().1
}

/// The machines of a conformance file, with their names.
pub fn cases(kind: &str) -> Vec<(String, Chart)> {
    let file = repository().join(format!("crates/chart/tests/cases/charts-{kind}.jsonl"));
    let read = |line: &str| {
        let case: Value = serde_json::from_str(line).unwrap();
        (case["name"].to_string(), machine(&case["machine"]))
    };
    std::fs::read_to_string(file).unwrap().lines().map(read).collect()
}

/// A flat chart in which state `n` has a transition to each of `targets(n)`.
pub fn flat(states: usize, targets: impl Fn(usize) -> Vec<usize>) -> Chart {
    let state = |n| {
        let on: Vec<_> =
            targets(n).iter().map(|to| json!({ "target": format!("s{to}") })).collect();
        (format!("s{n}"), json!({ "on": { "GO": on } }))
    };
    let states: serde_json::Map<_, _> = (0..states).map(state).collect();
    machine(&json!({ "id": "m", "initial": "s0", "states": states }))
}
