//! Runs a chart without its rules, a step at a time, as `turnchart simulate` does.
//!
//! ```
//! use turnchart_chart::Chart;
//! use turnchart_machine::Interpreter;
//! use turnchart_machine::simulation::{Input, Simulation, Step};
//!
//! let json = r#"{"initial": "shut", "states": {
//!     "shut": {"on": {"PUSH": {"guard": "unlocked", "target": "open"}}}, "open": {}}}"#;
//! let mut door = Simulation::new(Interpreter::new(Chart::parse("door.json", json)?));
//! door.step(&Step::new(Input::Start, []))?;
//! let answer = door.step(&Step::new(Input::Send("PUSH".into()), ["unlocked"]))?;
//! assert_eq!(answer.active, ["open"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::{Actor, Endless, Program, Runs, Switches, WaitId};

/// What happens in a step.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Input {
    /// The chart starts, or starts again.
    Start,
    /// An event, which need not be declared.
    Send(String),
    /// This many milliseconds pass.
    Wait(u64),
    /// The running invocation with this `id` or `src` succeeds.
    Finish(String),
    /// It fails.
    Fail(String),
}

/// An input, and the guards that pass during it. As JSON: `{"send": "GO", "guards": ["ready"]}`.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Written")]
pub struct Step {
    input: Input,
    guards: BTreeSet<String>,
}

#[derive(Deserialize)]
#[serde(expecting = "a step")]
struct Written {
    start: Option<bool>,
    send: Option<String>,
    wait: Option<f64>,
    finish: Option<String>,
    fail: Option<String>,
    guards: Option<BTreeSet<String>>,
}

impl TryFrom<Written> for Step {
    type Error = &'static str;

    fn try_from(step: Written) -> Result<Self, Self::Error> {
        if step.wait.is_some_and(|ms| ms < 0.0 || ms.fract() != 0.0) {
            return Err("`wait` is a whole number of milliseconds, from 0");
        }
        let inputs = [
            (step.start == Some(true)).then_some(Input::Start),
            step.send.map(Input::Send),
            step.wait.map(|ms| Input::Wait(ms as u64)),
            step.finish.map(Input::Finish),
            step.fail.map(Input::Fail),
        ];
        let mut inputs = inputs.into_iter().flatten();
        match (inputs.next(), inputs.next()) {
            (Some(input), None) => Ok(Self { input, guards: step.guards.unwrap_or_default() }),
            _ => Err("a step has exactly one of `start`, `send`, `wait`, `finish` and `fail`"),
        }
    }
}

impl Step {
    /// A step during which `guards` pass, and all others fail.
    pub fn new<'a>(input: Input, guards: impl IntoIterator<Item = &'a str>) -> Self {
        Self { input, guards: guards.into_iter().map(str::to_owned).collect() }
    }
}

/// Where a step left the chart, and what it ran on the way.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Answer {
    /// The active leaves' paths, sorted.
    pub active: Vec<String>,
    /// The actions that ran, in order.
    pub actions: Vec<String>,
    /// Whether the machine has stopped.
    pub done: bool,
}

/// Why a step could not be taken.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum StepError {
    /// The first step was not [`Input::Start`].
    #[error(r#"the chart has not started: the first step is {{"start":true}}"#)]
    NotStarted,
    /// No active state waits for this invocation.
    #[error("no invocation `{0}` is running")]
    NotRunning(String),
    /// The chart would never come to rest.
    #[error(transparent)]
    Endless(#[from] Endless),
}

/// A chart on either back end, with [`Switches`] for rules.
#[derive(Clone)]
pub struct Simulation<P: Program> {
    program: P,
    actor: Option<Actor<P, Switches>>,
}

impl<P: Runs<Switches>> Simulation<P> {
    /// A simulation that has not started.
    pub fn new(program: P) -> Self {
        Self { program, actor: None }
    }

    /// Takes one step.
    pub fn step(&mut self, step: &Step) -> Result<Answer, StepError> {
        let switches = Switches { guards: step.guards.clone(), actions: Vec::new() };
        let actor = match (&step.input, &mut self.actor) {
            (Input::Start, actor) => actor.insert(Actor::start(self.program.clone(), switches)?),
            (_, None) => return Err(StepError::NotStarted),
            (_, Some(actor)) => {
                *actor.rules_mut() = switches;
                actor
            }
        };
        match &step.input {
            Input::Start => {}
            Input::Send(event) => drop(actor.send_named(event)?),
            Input::Wait(ms) => actor.advance(*ms)?,
            Input::Finish(name) => drop(actor.finish(running(actor, name)?)?),
            Input::Fail(name) => drop(actor.fail(running(actor, name)?)?),
        }
        let mut active = actor.machine().paths();
        active.sort();
        let actions = std::mem::take(&mut actor.rules_mut().actions);
        Ok(Answer { active, actions, done: actor.machine().is_done() })
    }
}

fn running<P: Runs<Switches>>(actor: &Actor<P, Switches>, name: &str) -> Result<WaitId, StepError> {
    let outline = actor.machine().outline();
    let mut waits = actor.agenda().pending().iter().map(|pending| pending.wait);
    let is_named = |&wait: &WaitId| {
        outline
            .invocation_src(wait)
            .is_some_and(|src| src == name || outline.wait_label(wait) == name)
    };
    waits.find(is_named).ok_or_else(|| StepError::NotRunning(name.to_owned()))
}
