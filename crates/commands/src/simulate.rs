//! `simulate`: a chart without its rules, one JSON line in and one out.

use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::{Map, Value};
use turnchart_machine::Interpreter;
use turnchart_machine::simulation::{Simulation, Step};

use crate::games::Games;
use crate::{Failure, charts, lines, output};

/// A step's own fields, and those of its answer, which a recorded step has too.
const FIELDS: [&str; 9] =
    ["start", "send", "wait", "finish", "fail", "guards", "active", "actions", "done"];

/// Run a chart without its rules
///
/// It reads one step a line and answers each with {"active":[...],"actions":[...],"done":false}.
/// A step may list the "guards" that pass during it; all others fail.
#[derive(clap::Args)]
#[command(after_help = r#"Steps:
  {"start":true}                      Enter the initial states; this comes first
  {"send":"GO","guards":["ready"]}    Send an event
  {"wait":500}                        Let milliseconds pass
  {"finish":"load"}  {"fail":"load"}  End a running invocation, by its id or src"#)]
pub(crate) struct Args {
    #[arg(help = charts::HELP)]
    chart: PathBuf,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let mut simulation = Simulation::new(Interpreter::new(charts::open(games, &self.chart)?));
        for (number, line) in (1u64..).zip(lines::stdin()) {
            if line.as_ref().is_ok_and(String::is_empty) {
                continue;
            }
            let step = line.and_then(|line| read(number, &line));
            match step.and_then(|step| simulation.step(&step).map_err(|error| error.to_string())) {
                Ok(answer) => output::line(serde_json::to_string(&answer)?)?,
                // A person can try again. A program would take the next answer for this one.
                Err(why) if std::io::stdin().is_terminal() => {
                    output::note(format_args!("error: {why}"))
                }
                Err(why) => return Err(Failure::input(format_args!("line {number}: {why}"))),
            }
        }
        Ok(())
    }
}

fn read(number: u64, line: &str) -> Result<Step, String> {
    let explain = |error: serde_json::Error| {
        let why = error.to_string().replace(" at line 1 column ", " at column ");
        format!(r#"{why:.200}; a step reads {{"start":true}}, {{"send":"GO"}} or {{"wait":500}}"#)
    };
    let fields: Map<String, Value> = serde_json::from_str(line).map_err(explain)?;
    if let Some(unknown) = fields.keys().find(|key| !FIELDS.contains(&key.as_str())) {
        let unknown: String = unknown.chars().take(60).collect();
        output::note(format_args!("warning: line {number}: the field {unknown:?} is not read"));
    }
    serde_json::from_value(fields.into()).map_err(explain)
}
