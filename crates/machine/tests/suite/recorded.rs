//! The interpreter gives the traces that were recorded from XState.

use serde::Deserialize;
use serde_json::value::RawValue;
use turnchart_chart::Chart;
use turnchart_machine::Interpreter;
use turnchart_machine::simulation::{Answer, Simulation, Step};

#[derive(Deserialize)]
struct Case<'a> {
    name: &'a str,
    #[serde(borrow)]
    machine: &'a RawValue,
    steps: Vec<serde_json::Value>,
}

fn assert_agrees(file: &str, count: usize) {
    assert_eq!(file.lines().count(), count);
    for line in file.lines() {
        let Case { name, machine, steps } = serde_json::from_str(line).expect("a case");
        let chart = Chart::parse("case.json", machine.get()).expect("a sound machine");
        let mut simulation = Simulation::new(Interpreter::new(chart));
        for (index, step) in steps.iter().enumerate() {
            let answer = simulation.step(&Step::deserialize(step).expect("a step"));
            let expected = Answer::deserialize(step).expect("an answer");
            assert_eq!(answer, Ok(expected), "{name}, step {index}");
        }
    }
}

#[test]
fn flat_machines_give_xstates_traces() {
    assert_agrees(include_str!("../../../chart/tests/cases/charts-flat.jsonl"), 40);
}

#[test]
fn nested_machines_give_xstates_traces() {
    assert_agrees(include_str!("../../../chart/tests/cases/charts-nested.jsonl"), 80);
}

#[test]
fn parallel_machines_with_history_and_timers_give_xstates_traces() {
    assert_agrees(include_str!("../../../chart/tests/cases/charts-full.jsonl"), 80);
}
