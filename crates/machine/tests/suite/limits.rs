//! A chart that never rests is an error, and one that takes long to rest is not.

use turnchart_chart::{Chart, limits};
use turnchart_machine::{Actor, Endless, Interpreter, Switches};

fn start(states: &str) -> Result<Actor<Interpreter, Switches>, Endless> {
    let chart =
        Chart::parse("chart.json", &format!(r#"{{"initial": "s0", "states": {{{states}}}}}"#));
    Actor::start(Interpreter::new(chart.expect("a sound chart")), Switches::default())
}

#[test]
fn ten_thousand_eventless_transitions_are_taken_and_one_more_is_refused() {
    let chain = |length: usize| {
        let links =
            (0..length).map(|index| format!(r#""s{index}": {{"always": "s{}"}},"#, index + 1));
        start(&format!(r#"{} "s{length}": {{}}"#, links.collect::<String>()))
    };
    assert_eq!(chain(limits::ROUNDS).unwrap().machine().paths(), ["s10000"]);
    let message = chain(limits::ROUNDS + 1).err().unwrap().to_string();
    assert!(message.contains("limit of 10,000") && message.len() < 400, "{message}");
}

#[test]
fn an_endless_loop_names_its_states_and_not_the_way_in() {
    let error = start(r#""s0": {"always": "a"}, "a": {"always": "b"}, "b": {"always": "a"}"#)
        .err()
        .unwrap();
    assert_eq!(error.states(), ["a", "b"]);
}

#[test]
fn events_that_raise_more_events_are_an_endless_loop() {
    let raise = r#"{"type": "raise", "params": {"event": "E"}}"#;
    let mut actor =
        start(&format!(r#""s0": {{"on": {{"E": {{"actions": [{raise}, {raise}]}}}}}}"#)).unwrap();
    assert_eq!(actor.send_named("E").unwrap_err().states(), ["s0"]);
}

#[test]
fn timers_without_a_delay_are_an_endless_loop() {
    let mut actor = start(r#""s0": {"after": {"0": {"target": "s0", "reenter": true}}}"#).unwrap();
    assert!(actor.advance(1).unwrap_err().to_string().contains("timers at one moment"));
}
