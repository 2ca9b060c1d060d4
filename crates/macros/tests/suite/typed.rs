//! Payloads, dry runs, the inspection stream, and what a step costs.

use turnchart_chart::Chart;
use turnchart_machine::{
    Actor, Compiled, Interpreter, Machine, Program, Refusal, Rng, Trace, Verdict, require,
};

use self::upload::Event;

mod upload {
    turnchart_macros::chart!("examples/upload.ron", crate = turnchart_machine);
}

#[derive(Clone, Default)]
struct Attempts(u32);

impl upload::Rules for Attempts {
    type Bytes = u64;

    fn fits(&self, bytes: u64) -> Verdict {
        require(bytes < 10, "too large")
    }

    fn may_retry(&self) -> Verdict {
        Ok(())
    }

    fn count_attempt(&mut self) {
        self.0 += 1;
    }

    fn back_off(&self) -> Option<u32> {
        Some(7 * self.0)
    }
}

fn edited(from: &str, to: &str) -> Chart {
    Chart::parse("upload.ron", &upload::Chart::SOURCES[0].1.replace(from, to))
        .expect("a sound chart")
}

#[test]
fn a_dry_run_gives_the_guards_reason_and_changes_nothing() {
    let (mut rules, mut host) = (Attempts::default(), Rng::default());
    let machine = Machine::start(upload::Chart, &mut rules, &mut host).unwrap();
    assert!(machine.can(Event::Begin(1), &rules, &mut host));
    assert_eq!(
        machine.admits(Event::Begin(10), &rules, &mut host),
        Err(Refusal::Guard("too large"))
    );
    assert_eq!(machine.admits(Event::Cancel, &rules, &mut host), Err(Refusal::Unexpected));
    assert_eq!((machine.paths(), rules.0), (vec!["Idle".to_owned()], 0));
}

#[test]
fn the_inspection_stream_is_event_guard_exits_transition_entries() {
    let mut actor =
        Actor::start_with(upload::Chart, Attempts::default(), Rng::default(), Vec::new()).unwrap();
    actor.inspector_mut().clear();
    actor.send(Event::Begin(1)).unwrap();
    let names = upload::Chart.outline();
    let lines = actor.inspector_mut().iter().map(|&trace| match trace {
        Trace::Event(event) => format!("event {}", names.trigger_label(event)),
        Trace::Guard(_, guard, verdict) => format!("{} {verdict:?}", names.guard_name(guard)),
        Trace::Exit(state) => format!("exit {}", names.path(state)),
        Trace::Transition(taken) => names.transition_label(taken).to_owned(),
        Trace::Enter(state) => format!("enter {}", names.path(state)),
        Trace::Action(action) => names.action_name(action).to_owned(),
        other => format!("{other:?}"),
    });
    let expected = [
        "event Begin",
        "fits Ok(())",
        "exit Idle",
        "Begin [fits]",
        "enter Busy",
        "enter Busy.Sending",
        "count_attempt",
    ];
    assert_eq!(lines.collect::<Vec<_>>(), expected);
}

#[test]
fn the_rules_can_give_a_delay_its_length() {
    let mut actor = Actor::start(upload::Chart, Attempts::default()).unwrap();
    actor.send(Event::Begin(1)).unwrap();
    actor.fail(actor.agenda().pending()[0].wait).unwrap();
    assert_eq!(actor.agenda().next_timer().map(|(_, ms)| ms), Some(7));
}

#[test]
fn an_edited_chart_drives_the_compiled_rules() {
    let program =
        Interpreter::<upload::Chart>::bind(edited(r#"guard: "fits""#, r#"guard: "not fits""#))
            .unwrap();
    let actor = Actor::start(program, Attempts::default()).unwrap();
    assert!(actor.can(Event::Begin(10)) && !actor.can(Event::Begin(1)));
    let error = Interpreter::<upload::Chart>::bind(edited("fits", "is_small")).err().unwrap();
    assert_eq!(error.to_string(), "the game has no guard `is_small`; it has fits, may_retry");
}

#[test]
fn no_event_allocates_on_either_back_end() {
    fn allocations(program: impl turnchart_machine::Runs<Attempts, Event = Event<u64>>) -> u64 {
        let (mut rules, mut host) = (Attempts::default(), Rng::default());
        let mut machine = Machine::start(program, &mut rules, &mut host).expect("it rests");
        let counted = allocation_counter::measure(|| {
            for event in
                [Event::Begin(10), Event::Begin(1), Event::Cancel].into_iter().cycle().take(300)
            {
                machine.send(event, &mut rules, &mut host).expect("it rests");
            }
        });
        assert_eq!(rules.0, 100);
        counted.count_total
    }
    let with_regions = edited(r#"tags: ["spinner"]"#, "kind: Parallel");
    assert_eq!(allocations(upload::Chart), 0);
    assert_eq!(allocations(Interpreter::<upload::Chart>::bind(with_regions).unwrap()), 0);
}
