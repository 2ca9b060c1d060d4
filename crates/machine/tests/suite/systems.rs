//! Systems of actors: their limits, and their stored form.

use turnchart_chart::Chart;
use turnchart_machine::simulation::{Input, Simulation, Step};
use turnchart_machine::{Actor, Endless, Interpreter, Switches, System};

/// A chart with these fields, which can run `kid`. Both declare the event `E`.
fn program(fields: &str, kid: &str) -> Interpreter {
    let head = r#"format: 1, events: {"E": ""}, actions: {"act": ""}"#;
    let text = format!(
        r#"Chart({head}, id: "Root", {fields}, charts: {{"kid": Chart({head}, id: "Kid", {kid})}})"#
    );
    Interpreter::new(Chart::parse("root.ron", &text).unwrap_or_else(|report| panic!("{report}")))
}

fn start(fields: &str, kid: &str) -> Result<System<Interpreter, Switches>, Endless> {
    System::start(program(fields, kid), Switches::default())
}

#[track_caller]
fn assert_limit<T>(result: Result<T, Endless>, limit: &str) {
    let message = result.err().expect("it is past a limit").to_string();
    assert!(message.contains(limit), "{message}");
}

#[test]
fn actors_that_message_each_other_for_ever_meet_a_limit_and_the_system_goes_on() {
    let root = r#"invoke: [(src: "kid")], on: [(event: "E", actions: ["send_to(kid, E)"])]"#;
    let mut system = start(root, r#"on: [(event: "E", actions: ["send_parent(E)"])]"#).unwrap();
    assert_limit(system.send_to("", "E"), "after one event than the limit of 100,000");
    assert_eq!((system.send_to("kid", "Other"), system.actors().count()), (Ok(false), 2));
}

#[test]
fn actors_that_spawn_for_ever_meet_a_limit() {
    let spawn = r#"entry: ["spawn_child(kid)"]"#;
    assert_limit(start(spawn, spawn), "levels of actors than the limit of 32");
    let root = format!(r#"{spawn}, on: [(event: "E", actions: ["spawn_child(kid)"])]"#);
    assert_limit(start(&root, r#"entry: ["send_parent(E)"]"#), "actors than the limit of 50,000");
    let again = r#"invoke: [(src: "kid", on_done: [(target: ".A", reenter: true)])], states: [State(id: "A")]"#;
    assert_limit(start(again, r#"states: [State(id: "End", kind: Final)]"#), "limit of 100,000");
}

#[test]
fn delayed_events_that_breed_meet_a_limit() {
    let root = r#"on: [(event: "E", actions: ["raise(E, delay: 1)", "raise(E, delay: 1)"])]"#;
    let mut system = start(root, "").unwrap();
    system.send_to("", "E").unwrap();
    assert_limit(system.advance(100), "timers at one moment");
}

#[test]
fn a_simulated_step_lists_at_most_a_million_actions() {
    let entry = vec![r#""act""#; 5_000].join(",");
    let state = format!(
        r#"states: [State(id: "A", entry: [{entry}], after: [(delay: 1, target: "A", reenter: true)])]"#
    );
    let mut simulation = Simulation::new(program(&state, ""));
    simulation.step(&Step::new(Input::Start, [])).unwrap();
    let error = simulation.step(&Step::new(Input::Wait(201), [])).unwrap_err();
    assert!(error.to_string().contains("limit of 1,000,000"), "{error}");
}

#[test]
fn children_without_an_id_are_numbered_and_one_with_an_id_replaces_its_namesake() {
    let root = r#"on: [(event: "E", actions: ["spawn_child(kid)", "spawn_child(kid, id: only)"])]"#;
    let mut system = start(root, "").unwrap();
    (0..3).for_each(|_| assert_eq!(system.send_to("", "E"), Ok(true)));
    assert!(system.actors().map(|actor| actor.path()).eq(["", "kid", "kid:2", "kid:3", "only"]));
}

#[test]
fn a_stored_system_still_opens() {
    let root = r#"entry: ["spawn_child(kid, id: one)", "send_to(one, E, delay: 50)"], invoke: [(src: "load")]"#;
    let kid = r#"states: [State(id: "A", on: [(event: "E", target: "B")]), State(id: "B")]"#;
    let stored = serde_json::from_str(include_str!("../system-1.json")).unwrap();
    let mut system = System::<_, Switches>::restore(program(root, kid), stored, ()).unwrap();
    assert_eq!(
        (system.actor("one").unwrap().paths(), system.invocations().len()),
        (vec!["A".into()], 1)
    );
    system.advance(30).unwrap();
    assert_eq!(system.actor("one").unwrap().paths(), ["B"]);
}

#[test]
fn a_stored_timer_opens_as_the_delayed_event_that_scxml_means() {
    let read = |text: &str| Interpreter::new(Chart::parse("chart", text).unwrap());
    let timer = r#"{"id": "m", "initial": "a", "states": {"a": {"after": {"50": "b"}}, "b": {}}}"#;
    let send = r#"<scxml name="m"><state id="a"><onentry><send event="go" delay="50ms"/></onentry>
        <transition event="go" target="b"/></state><state id="b"/></scxml>"#;
    let stored = Actor::start(read(timer), Switches::default()).unwrap().snapshot();
    let mut actor = Actor::restore(read(send), stored, ()).unwrap();
    actor.advance(50).unwrap();
    assert_eq!(actor.machine().paths(), ["b"]);
}
