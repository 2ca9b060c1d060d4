//! The pictures in the manual.

use turnchart_chart::Chart;
use turnchart_diagram::{Options, draw, svg};

use crate::charts::{repository, shipped};

/// The chart with each state that includes `turn.ron` folded, which leaves the game's own flow.
fn overview(chart: &Chart) -> String {
    let turns =
        chart.state_ids().filter(|&state| ["HumanTurn", "People"].contains(&&*chart[state].name));
    draw(chart, &turns.filter_map(|turn| chart[turn].parent).fold(Options::new(), Options::fold))
}

/// This also holds that a chart gives the same bytes in every run and on every platform.
#[test]
fn the_diagrams_in_the_docs_are_fresh() {
    let folder = repository().join("docs/diagrams");
    for (name, chart) in shipped() {
        let folded = (!["turn", "together"].contains(&&*name))
            .then(|| (format!("{name}-folded.svg"), overview(&chart)));
        for (name, picture) in folded.into_iter().chain([(format!("{name}.svg"), svg(&chart))]) {
            let file = folder.join(&name);
            if std::env::var_os("TURNCHART_UPDATE").is_some() {
                std::fs::write(&file, &picture).unwrap();
            }
            assert!(
                std::fs::read_to_string(&file).is_ok_and(|kept| kept.replace('\r', "") == picture),
                "docs/diagrams/{name} is stale: run `TURNCHART_UPDATE=1 cargo test -p turnchart-diagram`"
            );
        }
    }
}
