//! `simulate`: a chart without its rules, one JSON line in and one out.

use std::collections::HashSet;
use std::io::IsTerminal;
use std::path::PathBuf;

use serde_json::Value;
use turnchart_chart::{Chart, Trigger};
use turnchart_machine::Interpreter;
use turnchart_machine::simulation::{Simulation, Step};

use crate::games::Games;
use crate::{Failure, charts, lines, output};

/// A step's own fields, and those of its answer, which a recorded step has too.
const FIELDS: [&str; 11] = [
    "start", "send", "wait", "finish", "fail", "guards", "active", "children", "actions", "done",
    "emitted",
];

/// Run a chart without its rules
///
/// It reads one step a line and answers each with {"active":[...],"actions":[...],"done":false}.
/// While child charts run, the answer has their states under "children".
/// A step may list the "guards" that pass during it; all others fail.
#[derive(clap::Args)]
#[command(after_help = r#"Steps:
  {"start":true}                      Enter the initial states; this comes first
  {"send":"GO","guards":["ready"]}    Send an event
  {"wait":500}                        Let milliseconds pass
  {"finish":"load"}  {"fail":"load"}  End a running invocation, by its id or src

Examples:
  echo '{"start":true}' | turnchart simulate GAME
  turnchart simulate machine.json < steps.jsonl"#)]
pub(crate) struct Args {
    #[arg(help = charts::HELP)]
    chart: PathBuf,
    #[command(flatten)]
    choice: charts::Choice,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let chart = self.choice.open(games, &self.chart)?;
        let mut reader = Reader::new(&chart);
        let mut simulation = Simulation::new(Interpreter::new(chart));
        for (number, line) in (1u64..).zip(lines::stdin()) {
            if line.as_ref().is_ok_and(String::is_empty) {
                continue;
            }
            let step = line.and_then(|line| reader.read(number, &line));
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

/// Reads steps. A name that means nothing is ignored, as in XState, but it is warned of once.
struct Reader {
    /// What sort of name, and the name.
    known: HashSet<(&'static str, String)>,
    has_wildcard: bool,
}

impl Reader {
    fn new(chart: &Chart) -> Self {
        let mut known: HashSet<_> =
            FIELDS.iter().map(|&field| ("field", field.to_owned())).collect();
        known.extend(chart.events().iter().map(|event| ("event", event.name.clone())));
        let guards = chart.with_descendants().flat_map(Chart::guards);
        known.extend(guards.map(|guard| ("guard", guard.name.clone())));
        let mut triggers = chart.transitions().iter().map(|transition| transition.trigger);
        Self {
            known,
            has_wildcard: triggers.any(|on| matches!(on, Trigger::Any | Trigger::Family(_))),
        }
    }

    fn read(&mut self, number: u64, line: &str) -> Result<Step, String> {
        let explain = |error: serde_json::Error| {
            let why = error.to_string().replace(" at line 1 column ", " at column ");
            let why = why.replace("expected f64", "expected a number of milliseconds");
            format!(
                r#"{why:.200}; a step reads {{"start":true}}, {{"send":"GO"}} or {{"wait":500}}"#
            )
        };
        let step: Value = serde_json::from_str(line).map_err(explain)?;
        let fields = step.as_object().into_iter().flatten().map(|(key, _)| ("field", &**key));
        let event =
            step["send"].as_str().filter(|_| !self.has_wildcard).map(|name| ("event", name));
        let guards = step["guards"].as_array().into_iter().flatten().filter_map(Value::as_str);
        for (sort, name) in fields.chain(event).chain(guards.map(|name| ("guard", name))) {
            if self.known.insert((sort, name.to_owned())) {
                let owner = if sort == "field" { "a step" } else { "the chart" };
                let name: String = name.chars().take(60).collect();
                output::note(format_args!(
                    "warning: line {number}: {owner} has no {sort} {name:?}"
                ));
            }
        }
        serde_json::from_value(step).map_err(explain)
    }
}
