//! The program that `cargo xtask conformance` builds, beside a module for each case. It prints one
//! line for each: the case's number, a tab, and what is wrong, if anything.

mod cases;

use serde_json::{Value, json};
use turnchart_machine::simulation::Simulation;
use turnchart_machine::{Actor, Runs, Switches};

type Checked<T = ()> = Result<T, Box<dyn std::error::Error>>;

/// Runs an `Actor`, since without an inspector a step takes the most short cuts.
#[allow(dead_code)]
fn check(chart: impl Runs<Switches>, steps: &str) -> Checked {
    let mut started = None;
    let mut run = |step: &Value| {
        let mut switches = Switches::default();
        switches.guards = serde_json::from_value::<Option<_>>(step["guards"].clone())?.unwrap_or_default();
        if step["start"] == true {
            started = Some(Actor::start(chart.clone(), switches.clone())?);
        }
        let actor = started.as_mut().ok_or("the first step does not start the machine")?;
        if let Some(event) = step["send"].as_str() {
            *actor.rules_mut() = switches;
            actor.send_named(event)?;
        } else if let Some(ms) = step["wait"].as_u64() {
            *actor.rules_mut() = switches;
            actor.advance(ms)?;
        }
        let mut active = actor.machine().paths();
        active.sort();
        Ok(json!({ "active": active, "actions": actor.rules().actions, "done": actor.machine().is_done() }))
    };
    compare(&mut run, steps, &["active", "actions", "done"])
}

#[allow(dead_code)]
fn check_system(chart: impl Runs<Switches>, steps: &str) -> Checked {
    let mut simulation = Simulation::new(chart);
    let mut run = |step: &Value| {
        let answer = simulation.step(&serde_json::from_value(step.clone())?)?;
        Ok(json!({ "active": answer.active, "actions": answer.actions, "children": answer.children }))
    };
    compare(&mut run, steps, &["active", "actions", "children"])
}

/// Not generic, so that it is compiled once.
fn compare(run: &mut dyn FnMut(&Value) -> Checked<Value>, steps: &str, keys: &[&str]) -> Checked {
    for (number, step) in (1..).zip(serde_json::from_str::<Vec<Value>>(steps)?) {
        let answer = run(&step).map_err(|error| format!("step {number}: {error}"))?;
        let recorded = |key: &str| step.get(key).cloned().unwrap_or(json!({}));
        let expected: Value = keys.iter().map(|&key| (key, recorded(key))).collect();
        if answer != expected {
            return Err(format!("step {number}: expected {expected}, got {answer}").into());
        }
    }
    Ok(())
}

fn main() {
    for &(number, case) in cases::ALL {
        let checked = std::panic::catch_unwind(case).unwrap_or_else(|_| Err("it panicked".into()));
        let problem = checked.err().map(|error| error.to_string()).unwrap_or_default();
        println!("{number}\t{}", problem.replace('\n', " "));
    }
}
