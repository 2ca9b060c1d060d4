//! Systems of actors, against traces recorded from XState.

use serde_json::Value;
use turnchart_chart::Chart;
use turnchart_chart::formats::{Format, export};
use turnchart_machine::simulation::{Answer, Simulation, Step};
use turnchart_machine::{Interpreter, Switches, System};

use crate::read;

pub fn cases() -> Vec<(String, Vec<Value>)> {
    let case = |line| {
        let case: Value = serde_json::from_str(line).unwrap();
        (case["source"].as_str().unwrap().to_owned(), case["steps"].as_array().unwrap().clone())
    };
    include_str!("../cases/actors.jsonl").lines().map(case).collect()
}

fn assert_traces(convert: impl Fn(Chart) -> Chart) {
    for (source, steps) in cases() {
        let mut simulation = Simulation::new(Interpreter::new(convert(read(&source))));
        for step in steps {
            let answer =
                simulation.step(&serde_json::from_value::<Step>(step.clone()).unwrap()).unwrap();
            let expected: Answer = serde_json::from_value(step).unwrap();
            assert_eq!(
                (answer.active, answer.children, answer.actions),
                (expected.active, expected.children, expected.actions),
                "{source}"
            );
        }
    }
}

#[test]
fn every_recorded_trace_is_given() {
    assert!(cases().len() >= 20);
    assert_traces(|chart| chart);
}

#[test]
fn a_system_reads_back_from_its_exports() {
    for format in [Format::Ron, Format::XState, Format::TypeScript] {
        assert_traces(|chart| {
            turnchart_import::parse("export", &export(&chart, format).text, None).unwrap()
        });
    }
}

#[test]
fn a_system_that_is_restored_after_each_step_goes_on_the_same() {
    for (source, steps) in cases() {
        let program = Interpreter::new(read(&source));
        let mut kept = System::start(program.clone(), Switches::default()).unwrap();
        let mut stored = serde_json::to_string(&kept.snapshot().unwrap()).unwrap();
        for step in &steps[1..] {
            let mut restored =
                System::restore(program.clone(), serde_json::from_str(&stored).unwrap(), ())
                    .unwrap();
            for system in [&mut kept, &mut restored] {
                match step["send"].as_str() {
                    Some(event) => drop(system.send_to("", event).unwrap()),
                    None => system.advance(step["wait"].as_u64().unwrap()).unwrap(),
                }
            }
            assert_eq!(restored.snapshot(), kept.snapshot());
            stored = serde_json::to_string(&restored.snapshot().unwrap()).unwrap();
        }
    }
}
