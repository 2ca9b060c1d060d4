//! Statecharts with no game.

use turnchart::chart::Chart;
use turnchart::machine::simulation::{Input, Simulation, Step};
use turnchart::machine::{
    ActionId, Actor, Agenda, Behaviour, Configuration, Effect, GuardId, Host, Interpreter, Machine,
    Program, Snapshot, Switches, Trace, Trigger,
};
use turnchart::prelude::*;

use crate::Result;

mod upload {
    turnchart::chart!("tests/api/upload.ron");
}

mod switched {
    turnchart::chart!("tests/api/upload.ron", switches);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Job {
    attempts: u32,
}

impl upload::Rules for Job {
    type Bytes = u64;

    fn fits(&self, bytes: u64) -> Verdict {
        require(bytes <= 1 << 20, "the file is over 1 MiB")
    }
    fn may_retry(&self) -> Verdict {
        require(self.attempts < 3, "three attempts have failed")
    }
    fn count_attempt(&mut self) {
        self.attempts += 1;
    }
    fn back_off(&self) -> Option<u32> {
        Some(500 << self.attempts)
    }
}

fn chart() -> Result<Chart> {
    Ok(Chart::load("tests/api/upload.ron")?)
}

#[test]
fn an_actor_waits_and_its_snapshot_moves_to_the_interpreter() -> Result {
    let mut job = Actor::start(upload::Chart, Job::default())?;
    assert!(!job.can(upload::Event::Begin(5_000_000)) && !job.can_named("Cancel"));
    assert!(job.send(upload::Event::Begin(5_000))?);
    assert!(job.machine().is_in(upload::State::BusySending) && job.machine().has_tag("spinner"));
    assert!(job.fail(job.agenda().pending()[0].wait)?);
    job.advance(400)?;
    assert_eq!(job.agenda().next_timer().map(|(_, ms)| ms), Some(600));

    let stored: Snapshot<Job> = serde_json::from_str(&serde_json::to_string(&job.snapshot())?)?;
    let mut job = Actor::restore(Interpreter::<upload::Chart>::bind(chart()?)?, stored, ())?;
    job.rules_mut().attempts += 10;
    job.advance(600)?;
    assert!(job.finish(job.agenda().pending()[0].wait)?);
    assert_eq!((job.machine().paths(), job.rules().attempts), (vec!["Sent".to_owned()], 12));
    assert!(job.machine().is_done());
    Ok(())
}

#[test]
fn an_inspector_is_a_list_or_a_closure() -> Result {
    let mut job =
        Actor::start_with(upload::Chart, Job::default(), Rng::new(1), Vec::<Trace>::new())?;
    job.inspector_mut().clear();
    job.send(upload::Event::Begin(1))?;
    let names = upload::Chart.outline();
    let line = |trace: &Trace| match *trace {
        Trace::Event(Trigger::Event(event)) => names.event_name(event).to_owned(),
        Trace::Guard(_, guard, verdict) => format!("{} {verdict:?}", names.guard_name(guard)),
        Trace::Exit(state) => format!("-{}", names.state_name(state)),
        Trace::Transition(taken) => names.path(names.transition_ends(taken).0),
        Trace::Action(action) => names.action_name(action).to_owned(),
        Trace::Enter(state) => format!("+{}", names.path(state)),
        Trace::Blocked(_) | Trace::Raise(_) | Trace::Done | _ => "?".to_owned(),
    };
    let lines: Vec<String> = job.inspector_mut().iter().map(line).collect();
    assert_eq!(
        lines.join(", "),
        "Begin, fits Ok(()), -Idle, Idle, +Busy, +Busy.Sending, count_attempt"
    );

    let mut seen = 0;
    Actor::start_with(upload::Chart, Job::default(), Rng::default(), |_: Trace| seen += 1)?;
    assert!(seen > 0);
    Ok(())
}

#[derive(Default)]
struct Runtime {
    rng: Rng,
    agenda: Agenda,
    effects: Vec<Effect>,
    traces: usize,
}

impl Host<Job> for Runtime {
    const INSPECTS: bool = true;

    fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }
    fn guard(&self, _: &str, _: &Job) -> bool {
        false
    }
    fn effect(&mut self, effect: Effect) {
        self.agenda.apply(effect);
        self.effects.push(effect);
    }
    fn inspect(&mut self, _: Trace) {
        self.traces += 1;
    }
}

#[test]
fn a_machine_is_a_copy_that_borrows_its_rules_and_host() -> Result {
    let (mut job, mut host) = (Job::default(), Runtime::default());
    let mut machine = Machine::start(upload::Chart, &mut job, &mut host)?;
    let (idle, large) = (machine, upload::Event::Begin(u64::MAX));
    assert_eq!(
        machine.admits(large, &job, &mut host).unwrap_err().to_string(),
        "the file is over 1 MiB"
    );
    assert!(machine.try_send(large, &mut job, &mut host)?.is_err());
    assert!(!machine.can(upload::Event::Cancel, &job, &mut Rng::new(0)));
    assert!(machine.send(upload::Event::Begin(1), &mut job, &mut host)?);
    let [Effect::Invoke(wait)] = host.effects[..] else { panic!("{:?}", host.effects) };
    assert_eq!(machine.outline().invocation_src(wait), Some("send"));

    let saved: Configuration = serde_json::from_value(serde_json::to_value(machine.save())?)?;
    let mut machine = Machine::restore(upload::Chart, &saved)?;
    assert!(machine.signal(Trigger::Finished(wait), &mut job, &mut host)?);
    assert!(machine.is_at_final() && idle.is_in(upload::State::Idle) && host.traces > 0);
    assert_eq!((idle.leaves().count(), idle.expected_events().count()), (1, 1));
    Ok(())
}

struct Named(Vec<String>);

impl Behaviour for Named {
    fn guard(&self, _: GuardId, name: &str) -> Verdict {
        require(name == "fits", "no")
    }
    fn action(&mut self, _: ActionId, name: &str, _: &mut Rng) {
        self.0.push(name.to_owned());
    }
    fn delay(&self, _: &str) -> Option<u32> {
        None
    }
}

#[test]
fn rules_can_be_called_by_name_or_switched() -> Result {
    let mut job = Actor::start(Interpreter::new(chart()?), Named(Vec::new()))?;
    assert!(job.send_named("Begin")?);
    assert_eq!(job.rules().0, ["count_attempt"]);

    let mut job = Actor::start(switched::Chart, Switches::default())?;
    assert!(!job.send(switched::Event::Begin(()))?);
    job.rules_mut().guards.insert("fits".to_owned());
    assert!(job.send(switched::Event::Begin(()))?);
    assert_eq!(job.rules().actions, ["count_attempt"]);

    let mut simulation = Simulation::new(Interpreter::new(chart()?));
    simulation.step(&Step::new(Input::Start, []))?;
    let answer = simulation.step(&Step::new(Input::Send("Begin".to_owned()), ["fits"]))?;
    assert_eq!(
        (answer.active, answer.actions.len(), answer.done),
        (vec!["Busy.Sending".into()], 1, false)
    );
    Ok(())
}

#[test]
fn a_loop_is_an_error_that_names_its_states() -> Result {
    let text = r#"{"initial": "a", "states": {"a": {"always": "b"}, "b": {"always": "a"}}}"#;
    let started =
        Actor::start(Interpreter::new(Chart::parse("loop.json", text)?), Switches::default());
    assert_eq!(started.err().ok_or("it rests")?.states(), ["a", "b"]);
    Ok(())
}

#[test]
fn a_seed_gives_the_same_numbers() {
    let (mut rng, mut cards) = (Rng::new(7), [1, 2, 3, 4, 5]);
    rng.shuffle(&mut cards);
    let drawn = (cards, rng.below(1_000), rng.pick(&cards).copied(), rng.bits());
    assert_eq!(drawn, ([1, 3, 5, 4, 2], 146, Some(5), 8_291_536_637_904_520_708));
}
