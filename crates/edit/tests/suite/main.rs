//! Edits, through the crate's public API.

mod completion;
mod random;
mod smallest;

use turnchart_chart::{StateId, TransitionId};
use turnchart_edit::Document;

const QUARTO: &str = include_str!("../charts/quarto.ron");
/// The same few states, in every spelling and layout that RON allows.
const UNTIDY: &str = include_str!("../charts/untidy.ron");
const BLANK: &str = "Chart(\n    format: 1,\n    id: \"Game\",\n    states: [\n        State(id: \"Start\"),\n    ],\n)\n";

fn state(document: &Document, path: &str) -> StateId {
    let chart = document.chart();
    chart.state_ids().find(|&id| chart.path(id) == path).expect(path)
}

fn transition(document: &Document, label: &str) -> TransitionId {
    let chart = document.chart();
    let mut ids = (0..chart.transitions().len()).map(TransitionId::new);
    ids.find(|&id| chart.transition_label(id).starts_with(label)).expect(label)
}
