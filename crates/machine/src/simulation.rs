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

use std::collections::{BTreeMap, BTreeSet};
use std::panic::{RefUnwindSafe, UnwindSafe};

use serde::{Deserialize, Serialize};

use crate::system::{ActorRef, Observer};
use crate::{Endless, Program, Rng, Runs, Switches, System, Trace};

/// The most actions that an answer lists.
const ACTIONS: usize = 1_000_000;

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
    /// The same for each running child chart, by its path: `helper`, or `in_a/helper`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub children: BTreeMap<String, Vec<String>>,
    /// The actions that ran in any actor, in order.
    pub actions: Vec<String>,
    /// Whether the machine has stopped.
    #[serde(default)]
    pub done: bool,
    /// The events that were emitted.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub emitted: Vec<String>,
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
    /// The answer would be too long.
    #[error("more actions in one step than the limit of 1,000,000")]
    TooManyActions,
}

/// The actions of a step, up to the first that is one too many.
#[derive(Clone, Default)]
struct Actions(Vec<String>);

impl Observer for Actions {
    fn wants(trace: &Trace) -> bool {
        matches!(trace, Trace::Action(_))
    }

    fn observe(&mut self, actor: ActorRef<'_>, trace: Trace) {
        if let (Trace::Action(action), ..=ACTIONS) = (trace, self.0.len()) {
            self.0.push(actor.outline().action_name(action).to_owned());
        }
    }
}

/// A chart and its children on either back end, with [`Switches`] for rules.
#[derive(Clone)]
pub struct Simulation<P: Program> {
    program: P,
    system: Option<System<P, Switches, Actions>>,
}

// Its children are boxed, which hides that they too are only machines and `Switches`.
impl<P: Program + UnwindSafe> UnwindSafe for Simulation<P> {}
impl<P: Program + RefUnwindSafe> RefUnwindSafe for Simulation<P> {}

impl<P: Runs<Switches>> Simulation<P> {
    /// A simulation that has not started.
    pub fn new(program: P) -> Self {
        Self { program, system: None }
    }

    /// Takes one step.
    pub fn step(&mut self, step: &Step) -> Result<Answer, StepError> {
        let system = match (&step.input, &mut self.system) {
            (Input::Start, system) => {
                let rules =
                    Switches { guards: step.guards.clone(), actions: Vec::new(), is_muted: true };
                let program = self.program.clone();
                system.insert(System::start_with(
                    program,
                    rules,
                    Rng::default(),
                    Actions::default(),
                )?)
            }
            (_, None) => return Err(StepError::NotStarted),
            (_, Some(system)) => {
                system
                    .all_rules()
                    .for_each(|rules: &mut Switches| rules.guards.clone_from(&step.guards));
                system.observer_mut().0.clear();
                system
            }
        };
        match &step.input {
            Input::Start => {}
            Input::Send(event) => drop(system.send_to("", event)?),
            Input::Wait(ms) => system.advance(*ms)?,
            Input::Finish(name) => drop(system.finish(running(system, name)?)?),
            Input::Fail(name) => drop(system.fail(running(system, name)?)?),
        }
        let actions = std::mem::take(&mut system.observer_mut().0);
        if actions.len() > ACTIONS {
            return Err(StepError::TooManyActions);
        }
        let sorted = |mut paths: Vec<String>| {
            paths.sort();
            paths
        };
        let children = system.actors().skip(1).map(|actor| (actor.path(), sorted(actor.paths())));
        let emitted = system.outbox().iter().filter(|sent| sent.to == crate::Address::Outside);
        Ok(Answer {
            active: sorted(system.machine().paths()),
            children: children.collect(),
            actions,
            done: system.machine().is_done(),
            emitted: emitted.map(|sent| sent.event.clone()).collect(),
        })
    }
}

/// The oldest invocation that has this `id` or `src`, alone or after its actor's path.
fn running<P: Runs<Switches>>(
    system: &System<P, Switches, Actions>,
    name: &str,
) -> Result<u64, StepError> {
    let found = system.invocations().find(|running| {
        let outline = running.actor.outline();
        let own = name.strip_prefix(&(running.actor.path() + "/")).unwrap_or(name);
        outline.invocation_src(running.wait) == Some(own) || outline.wait_label(running.wait) == own
    });
    found.map(|running| running.run).ok_or_else(|| StepError::NotRunning(name.to_owned()))
}
