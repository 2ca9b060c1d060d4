//! Both back ends do the same with every feature, and it is what XState does.

use turnchart_machine::simulation::{Input, Simulation, Step};
use turnchart_machine::{Actor, Compiled, Interpreter, Rng, Runs, Switches, Trace};

mod player {
    turnchart_macros::chart!("tests/charts/player.ron", crate = turnchart_machine, switches);
}

/// It compiles, whatever its names are.
mod hostile {
    turnchart_macros::chart!(
        "../chart/tests/charts/hostile.ron",
        crate = turnchart_machine,
        switches
    );
}

/// A step such as `Play +disc`, `500`, `sync ok` or `sync failed`: the input, then passing guards.
fn step(text: &str) -> Step {
    let mut parts = text.split(" +");
    let input = parts.next().unwrap_or_default();
    let input = match (input.parse(), input.rsplit_once(' ')) {
        _ if input == "start" => Input::Start,
        (Ok(ms), _) => Input::Wait(ms),
        (_, Some((name, "ok"))) => Input::Finish(name.to_owned()),
        (_, Some((name, "failed"))) => Input::Fail(name.to_owned()),
        _ => Input::Send(input.to_owned()),
    };
    Step::new(input, parts)
}

/// The answer to the last step, as `active states / actions`.
fn outcome(program: impl Runs<Switches>, steps: &[&str]) -> String {
    let mut simulation = Simulation::new(program);
    let answers = ["start"].iter().chain(steps).map(|text| simulation.step(&step(text)));
    match answers.collect::<Result<Vec<_>, _>>().map(|mut all| all.remove(steps.len())) {
        Ok(last) => format!("{} / {}", last.active.join(" "), last.actions.join(" ")),
        Err(error) => error.to_string(),
    }
}

#[track_caller]
pub fn assert_both<C: Compiled + Runs<Switches>>(steps: &[&str], expected: &str) {
    let interpreter = Interpreter::new(C::chart().expect("it compiled"));
    assert_eq!(outcome(interpreter, steps).trim_end(), expected, "interpreted");
    assert_eq!(outcome(C::default(), steps).trim_end(), expected, "compiled");
}

#[track_caller]
fn assert_player(steps: &[&str], expected: &str) {
    assert_both::<player::Chart>(steps, expected);
}

#[test]
fn several_targets_are_entered_in_document_order() {
    assert_player(&["Both"], "On.Deck.Playing On.Net.Syncing / light spin dial");
}

#[test]
fn an_invocation_ends_by_its_done_or_error_transition_and_only_while_it_runs() {
    assert_player(&["Both", "sync ok"], "On.Deck.Playing On.Net.Synced /");
    assert_player(&["Both", "library failed"], "On.Deck.Playing On.Net.Offline / beep");
    assert_player(&["Both", "Sleep", "sync ok"], "no invocation `sync` is running");
}

#[test]
fn a_named_delay_has_its_declared_length() {
    assert_player(&["Wake", "29999"], "On.Deck.Stopped On.Net.Offline /");
    assert_player(&["Wake", "30000"], "Asleep / dim");
}

#[test]
fn guards_combine_with_not_and_or_and_in() {
    let stopped = "On.Deck.Stopped On.Net.Offline /";
    assert_player(&["Wake", "Play"], stopped);
    assert_player(&["Wake", "Play +disc +muted"], stopped);
    assert_player(&["Wake", "Play +disc"], "On.Deck.Playing On.Net.Offline / spin");
    assert_player(&["Both", "Stop", "Play +disc"], "On.Deck.Stopped On.Net.Syncing /");
}

#[test]
fn the_exact_list_goes_first_then_the_longest_prefix_then_the_star() {
    assert_player(&["key.up.long +disc"], "Asleep / spin");
    assert_player(&["key.up.long"], "Asleep / light");
    assert_player(&["key.up.undeclared"], "Asleep / light");
    assert_player(&["key.down"], "Asleep / dim");
    assert_player(&["keyboard"], "Asleep / beep");
}

#[test]
fn deep_history_brings_back_every_region() {
    assert_player(&["Both", "Sleep", "Wake"], "On.Deck.Playing On.Net.Syncing / light spin dial");
}

#[test]
fn a_parallel_state_is_done_when_all_regions_are() {
    assert_player(&["Both", "Eject"], "On.Deck.Ejected On.Net.Syncing /");
    assert_player(&["Both", "Eject", "sync ok"], "Off / dim");
}

#[test]
fn a_raised_event_is_taken_in_the_same_step() {
    assert_player(&["Both", "500"], "On.Deck.Stopped On.Net.Syncing /");
}

#[test]
fn an_endless_loop_is_an_error_that_names_its_states() {
    let limit = "eventless transitions and raised events after one event than the limit of 10,000";
    assert_player(
        &["Both +jammed"],
        &format!("endless loop through `On.Deck.Stopped`, `On.Deck.Playing`: more {limit}"),
    );
}

#[test]
fn names_may_be_any_text() {
    assert_both::<hostile::Chart>(&["a --> b +a && b"], r"v1.2.state / back\slash\");
}

#[test]
fn a_tag_holds_while_its_state_is_active() {
    let mut actor = Actor::start(player::Chart, Switches::default()).unwrap();
    assert!(!actor.machine().has_tag("lit"));
    actor.send(player::Event::Wake).unwrap();
    assert!(actor.machine().has_tag("lit") && actor.machine().is_in(player::State::OnDeck));
}

#[test]
fn both_back_ends_give_one_inspection_stream_and_one_snapshot() {
    fn walk(program: impl Runs<Switches>, seed: u64) -> (Vec<Trace>, String) {
        let mut rng = Rng::new(seed);
        let mut actor = Actor::start_with(program, Switches::default(), rng.clone(), Vec::new())
            .expect("it rests");
        for _ in 0..30 {
            actor.rules_mut().guards =
                rng.pick(&["disc", "muted"]).map(|&name| name.to_owned()).into_iter().collect();
            let events = ["Both", "Wake", "Sleep", "Play", "Stop", "Eject", "key.up.long", "other"];
            actor.send_named(events[rng.below(events.len())]).expect("it rests");
            actor.advance(rng.below(400) as u64).expect("it rests");
        }
        (std::mem::take(actor.inspector_mut()), format!("{:?}", actor.snapshot()))
    }
    let interpreter = Interpreter::new(player::Chart::chart().unwrap());
    (0..50).for_each(|seed| assert_eq!(walk(player::Chart, seed), walk(interpreter.clone(), seed)));
}
