//! How long a chart takes to lay out and draw.

use std::hint::black_box;
use std::path::Path;
use std::time::Duration;

use turnchart_chart::{Chart, Report};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

/// `states` states in groups of ten, with three transitions each. A third of those lead to any
/// state in the chart, so that the arrows are tangled and cross borders.
fn tangle(states: usize) -> Result<Chart, Report> {
    let groups = states / 10;
    let group = |group: usize| {
        let leaf = |leaf: usize| {
            let far = (group * 9 + leaf) * 7919 % (groups * 9);
            let (next, near, far) = ((leaf + 1) % 9, leaf * 4 % 9, (far / 9, far % 9));
            let on =
                format!(r##""A": "S{next}", "B": "S{near}", "C": "#M.G{}.S{}""##, far.0, far.1);
            format!(r#""S{leaf}": {{"entry": ["greet"], "on": {{{on}}}}}"#)
        };
        let leaves = (0..9).map(leaf).collect::<Vec<_>>().join(",");
        format!(r#""G{group}": {{"initial": "S0", "states": {{{leaves}}}}}"#)
    };
    let groups = (0..groups).map(group).collect::<Vec<_>>().join(",");
    Chart::parse("m.json", &format!(r#"{{"id": "M", "initial": "G0", "states": {{{groups}}}}}"#))
}

fn ms(chart: &Chart) -> f64 {
    let draw = &mut || drop(black_box(turnchart_diagram::svg(chart)));
    best_seconds(Duration::from_millis(500), [draw])[0] * 1e3
}

pub fn measure() -> Measured {
    let mut slowest: f64 = 0.0;
    for entry in Path::new(env!("CARGO_MANIFEST_DIR")).join("../../charts").read_dir()? {
        let file = entry?.path();
        if file.extension().is_some_and(|ending| ending == "ron") {
            slowest = slowest.max(ms(&Chart::load(file)?));
        }
    }
    Ok(vec![
        Figure::new("layout_slowest_shipped_chart_ms", slowest),
        Figure::new("layout_200_states_ms", ms(&tangle(200)?)),
        Figure::new("layout_2000_states_ms", ms(&tangle(2_000)?)),
    ])
}
