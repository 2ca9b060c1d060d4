//! Events a second on one chart: compiled, interpreted, and written by hand in statig.

mod by_hand;
mod counters;

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use turnchart_chart::formats::{Format, export};
use turnchart_machine::{Actor, Compiled, Endless, EventId, Interpreter, Program, Rng, Runs};

use self::counters::Counters;
use self::duel::Event;
use crate::Measured;
use crate::figure::{Figure, best_seconds};

mod duel {
    turnchart_macros::chart!("charts/duel.ron", crate = turnchart_machine);
}

const EVENTS: usize = 20_000;
const ALL: [Event; 3] = [Event::Give, Event::Place, Event::Reset];

/// Games as people play them, by [`EventId`]: the event that is due, but one in eight at random.
fn script() -> Result<Vec<EventId>, Endless> {
    let (mut rng, mut actor) = (Rng::new(1), Actor::start(duel::Chart, Counters::default())?);
    let next = |_| {
        let due = actor.machine().expected_events().next().filter(|_| rng.below(8) != 0);
        let event = due.unwrap_or_else(|| EventId::new(rng.below(ALL.len())));
        actor.send(ALL[event.index()]).map(|_| event)
    };
    (0..EVENTS).map(next).collect()
}

#[inline(never)]
fn run<P: Runs<Counters>>(program: P, events: &[P::Event]) -> Result<Counters, Endless> {
    let mut actor = Actor::start(program, Counters::default())?;
    for &event in events {
        actor.send(event)?;
    }
    Ok(*actor.rules())
}

pub fn measure() -> Measured {
    let ids = script()?;
    let events: Vec<Event> = ids.iter().map(|id| ALL[id.index()]).collect();
    let interpreter = Interpreter::new(duel::Chart::chart()?);
    let compiled = || run(duel::Chart, black_box(&events));
    let interpreted = || run(interpreter.clone(), black_box(&ids));
    let by_hand = || by_hand::run(black_box(&events));
    if compiled()? != by_hand() || interpreted()? != by_hand() {
        return Err("the three machines do not end with the same counters".into());
    }
    let jobs: [&mut dyn FnMut(); 3] =
        [&mut || drop(black_box(compiled())), &mut || drop(black_box(interpreted())), &mut || {
            _ = black_box(by_hand())
        }];
    let [fast, slow, statig] = best_seconds(Duration::from_secs(2), jobs);
    let allocations = |job: &dyn Fn() -> Result<Counters, Endless>| {
        allocation_counter::measure(|| drop(black_box(job()))).count_total as f64 / EVENTS as f64
    };
    Ok(vec![
        Figure::new("compiled_events_per_s", EVENTS as f64 / fast),
        Figure::new("interpreted_events_per_s", EVENTS as f64 / slow),
        Figure::new("statig_events_per_s", EVENTS as f64 / statig),
        Figure::new("compiled_time_over_statig", fast / statig),
        Figure::new("compiled_allocations_per_event", allocations(&compiled)),
        Figure::new("interpreted_allocations_per_event", allocations(&interpreted)),
    ])
}

/// For XState: the same chart, the same events, and the counters that it must end with.
pub fn xstate_job() -> Result<serde_json::Value, Box<dyn Error>> {
    let (chart, ids) = (duel::Chart::chart()?, script()?);
    let events: Vec<&str> = ids.iter().map(|&id| duel::Chart.outline().event_name(id)).collect();
    let machine = export(&chart, Format::XState).text;
    let counters = run(Interpreter::new(chart), &ids)?;
    Ok(serde_json::json!({ "machine": machine, "events": events, "counters": counters }))
}

#[test]
fn all_three_machines_play_the_same_games() {
    let ids = script().unwrap();
    let events: Vec<Event> = ids.iter().map(|id| ALL[id.index()]).collect();
    let expected = by_hand::run(&events);
    assert_ne!(expected, Counters::default());
    assert_eq!(run(duel::Chart, &events), Ok(expected));
    assert_eq!(run(Interpreter::new(duel::Chart::chart().unwrap()), &ids), Ok(expected));
}
