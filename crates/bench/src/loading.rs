//! What a chart ten times larger costs: to load and check in each format, and for each event.

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use turnchart_chart::formats::{Format, export};
use turnchart_chart::{Chart, Report};
use turnchart_machine::{Actor, EventId, Interpreter, Switches};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

const SMALL: usize = 2_000;
const EVENTS: usize = 20_000;

/// A ring of `states` states in groups of ten. `Next` goes round it.
fn ring(states: usize) -> Result<Chart, Report> {
    let groups = states / 10;
    let group = |group: usize| {
        let leaf = |leaf: usize| {
            let next = match leaf {
                8 => format!("#Ring.G{}", (group + 1) % groups),
                _ => format!("S{}", leaf + 1),
            };
            format!(r#""S{leaf}": {{"on": {{"Next": [{{"guard": "stop"}}, "{next}"]}}}}"#)
        };
        let leaves = (0..9).map(leaf).collect::<Vec<_>>().join(",");
        format!(r#""G{group}": {{"initial": "S0", "states": {{{leaves}}}}}"#)
    };
    let groups = (0..groups).map(group).collect::<Vec<_>>().join(",");
    Chart::parse(
        "ring.json",
        &format!(r#"{{"id": "Ring", "initial": "G0", "states": {{{groups}}}}}"#),
    )
}

fn check(text: &str) {
    black_box(Chart::parse("ring", text).map(|chart| chart.warnings()).ok());
}

fn walker(chart: Chart) -> Result<impl FnMut(), Box<dyn Error>> {
    let mut actor = Actor::start(Interpreter::new(chart), Switches::default())?;
    Ok(move || (0..EVENTS).for_each(|_| drop(black_box(actor.send(black_box(EventId::new(0)))))))
}

pub fn measure() -> Measured {
    let (small, large) = (ring(SMALL)?, ring(10 * SMALL)?);
    let mut figures = Vec::new();
    for format in [Format::Ron, Format::XState, Format::Scxml] {
        // Without its indentation the large chart is within the limit on bytes in every format.
        let texts = [&small, &large].map(|chart| export(chart, format).text.replace("  ", ""));
        Chart::parse("ring", &texts[1])?;
        let jobs: [&mut dyn FnMut(); 2] = [&mut || check(&texts[0]), &mut || check(&texts[1])];
        let [quick, slow] = best_seconds(Duration::from_secs(2), jobs);
        let [few, many] = texts.map(|text| allocation_counter::measure(|| check(&text)).bytes_max);
        let name = format.name();
        figures.extend([
            Figure::new(format!("check_{name}_20000_states_ms"), slow * 1e3),
            Figure::new(format!("check_{name}_time_over_2000_states"), slow / quick),
            Figure::new(format!("check_{name}_memory_over_2000_states"), many as f64 / few as f64),
        ]);
    }
    let jobs: [&mut dyn FnMut(); 2] = [&mut walker(small)?, &mut walker(large)?];
    let [quick, slow] = best_seconds(Duration::from_secs(1), jobs);
    figures.push(Figure::new("event_time_20000_over_2000_states", slow / quick));
    Ok(figures)
}
