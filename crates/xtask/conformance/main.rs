//! The program that `cargo xtask conformance` builds, beside a module for each case. It prints one
//! line for each: the case's number, a tab, and what is wrong, if anything.

mod cases;

use turnchart_machine::simulation::{Answer, Simulation, Step};
use turnchart_machine::{Runs, Switches};

type Checked = Result<(), Box<dyn std::error::Error>>;

fn check(chart: impl Runs<Switches>, steps: &str) -> Checked {
    let mut simulation = Simulation::new(chart);
    compare(&mut |step| Ok(simulation.step(step)?), steps)
}

/// Not generic, so that it is compiled once.
fn compare(
    run: &mut dyn FnMut(&Step) -> Result<Answer, Box<dyn std::error::Error>>,
    steps: &str,
) -> Checked {
    let expected: Vec<Answer> = serde_json::from_str(steps)?;
    let steps: Vec<Step> = serde_json::from_str(steps)?;
    for (number, (step, expected)) in (1..).zip(steps.iter().zip(expected)) {
        let answer = run(step).map_err(|error| format!("step {number}: {error}"))?;
        if answer != expected {
            let [expected, answer] = [expected, answer].map(|one| serde_json::json!(one));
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
