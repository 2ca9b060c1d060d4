//! Child charts with rules of their own, delayed events, and real time.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use turnchart_machine::runner::{RunError, Runner};
use turnchart_machine::{Actor, Address, Compiled, Interpreter, Runs, Switches, System};

use crate::features::assert_both;

mod kitchen {
    turnchart_macros::chart!("tests/charts/kitchen.ron", crate = turnchart_machine);
}

mod signals {
    turnchart_macros::chart!("tests/charts/signals.ron", crate = turnchart_machine, switches);
}

#[derive(Clone, Default, Serialize, Deserialize)]
struct Kitchen {
    ordered: u8,
    served: Vec<String>,
    bills: Vec<Result<u8, String>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Cook {
    dish: u8,
    plate: String,
}

impl kitchen::Rules for Kitchen {
    type Dish = u8;
    type Cook = Cook;

    fn note(&mut self, dish: u8) {
        self.ordered = dish;
    }
    fn cook(&self) -> Cook {
        Cook { dish: self.ordered, plate: String::new() }
    }
    fn cook_done(&mut self, cook: &Cook) {
        self.served.push(cook.plate.clone());
    }
}

impl kitchen::actors::cook::Rules for Cook {
    fn plate(&mut self) {
        self.plate = format!("dish {}", self.dish);
    }
}

#[test]
fn a_child_gets_its_input_and_gives_its_output_on_both_back_ends_and_through_a_snapshot() {
    fn serve(program: impl Runs<Kitchen, Event = kitchen::Event<u8>>) {
        let mut system = System::start(program.clone(), Kitchen::default()).unwrap();
        system.send(kitchen::Event::Order(7)).unwrap();
        system.advance(29).unwrap();
        let stored = serde_json::to_string(&system.snapshot().unwrap()).unwrap();
        let mut system =
            System::<_, Kitchen>::restore(program, serde_json::from_str(&stored).unwrap(), ())
                .unwrap();
        let cook = system.actor("cook").unwrap();
        assert!(cook.is_in(kitchen::actors::cook::State::Stirring));
        assert_eq!(cook.rules::<Cook>().unwrap().dish, 7);
        system.advance(1).unwrap();
        assert_eq!(system.rules().served, ["dish 7"]);
        assert!(
            matches!(system.outbox(), [sent] if sent.to == Address::Outside && sent.event == "Served")
        );
    }
    serve(kitchen::Chart);
    serve(Interpreter::<kitchen::Chart>::bind(kitchen::Chart::chart().unwrap()).unwrap());
}

#[test]
fn each_delayed_event_outlives_its_state_until_it_is_cancelled() {
    assert_both::<signals::Chart>(&["Later", "50", "Later", "50"], "Away / raised");
    assert_both::<signals::Chart>(&["Later", "50", "Later", "100"], "Away / raised raised");
    assert_both::<signals::Chart>(&["Later", "Later", "Undo", "500"], "Away /");
}

#[test]
fn an_actor_without_a_system_has_delayed_events_too_until_it_is_done() {
    let mut actor = Actor::start(signals::Chart, Switches::default()).unwrap();
    for _ in 0..2 {
        actor.send(signals::Event::Later).unwrap();
        actor.advance(60).unwrap();
    }
    assert_eq!(actor.rules().actions, ["born", "raised"]);
    assert_eq!(actor.agenda().next_timer().map(|(_, ms)| ms), Some(40));
    actor.send(signals::Event::End).unwrap();
    assert_eq!(actor.agenda().pending(), []);
}

#[test]
fn what_is_raised_goes_before_what_a_chart_sends_itself() {
    assert_both::<signals::Chart>(&["Both"], "Home / raised sent");
}

#[test]
fn the_end_of_an_invocation_is_heard_by_its_name_or_a_prefix() {
    assert_both::<signals::Chart>(&["load ok"], "Home / loaded");
    assert_both::<signals::Chart>(&["load failed"], "Home / heard");
}

#[test]
fn a_chart_can_spawn_itself() {
    assert_both::<signals::Chart>(&["Grow"], "Home / born sent");
}

fn on_tokio<T: Send + 'static>(job: impl Future<Output = T> + Send + 'static) -> T {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_time().build().unwrap();
    runtime.block_on(runtime.spawn(job)).unwrap()
}

async fn charge(dish: u8) -> Result<u8, String> {
    tokio::time::sleep(Duration::from_millis(if dish == 9 { u32::MAX.into() } else { 1 })).await;
    if dish == 0 { Err("nothing to pay".to_owned()) } else { Ok(dish * 2) }
}

#[test]
fn the_manuals_kitchen_cooks_and_is_paid() -> Result<(), Box<dyn std::error::Error>> {
    let mut system = System::start(kitchen::Chart, Kitchen::default())?;
    system.send(kitchen::Event::Order(7))?;
    assert_eq!(system.actor("cook").unwrap().paths(), ["Stirring"]);

    let system = System::start(kitchen::Chart, Kitchen::default())?;
    let (mut runner, sender) = Runner::new(system);
    let pay = |kitchen: &Kitchen| charge(kitchen.ordered);
    runner.invoke("charge", pay, |kitchen, bill| kitchen.bills.push(bill));
    sender.send(kitchen::Event::Order(4));
    drop(sender);
    let bills = on_tokio(async {
        let system = runner.run().await?;
        Ok::<_, RunError>(system.rules().bills.clone())
    });
    assert_eq!(bills?, [Ok(8)]);
    Ok(())
}

fn runner()
-> (Runner<kitchen::Chart, Kitchen>, turnchart_machine::runner::Sender<kitchen::Event<u8>>) {
    let (mut runner, sender) =
        Runner::new(System::start(kitchen::Chart, Kitchen::default()).unwrap());
    let pay = |kitchen: &Kitchen| charge(kitchen.ordered);
    runner.invoke("charge", pay, |kitchen, bill| kitchen.bills.push(bill));
    (runner, sender)
}

#[test]
fn a_runner_waits_for_timers_and_futures_and_hands_their_results_to_the_rules() {
    for (dish, bill, state) in [(4, Ok(8), "Paid"), (0, Err("nothing to pay".to_owned()), "Idle")] {
        let (runner, sender) = runner();
        sender.send(kitchen::Event::Order(dish));
        drop(sender);
        let system = on_tokio(runner.run()).unwrap();
        assert_eq!(
            (&system.rules().bills[..], system.machine().paths()),
            (&[bill][..], vec![state.to_owned()])
        );
    }
}

#[test]
fn a_runner_drops_the_future_of_a_state_that_is_left() {
    let (mut runner, sender) = runner();
    sender.send(kitchen::Event::Order(9));
    let system = on_tokio(async move {
        while !runner.system().machine().is_in(kitchen::State::Billing) {
            runner.step().await?;
        }
        sender.send_to("", "Close");
        drop(sender);
        runner.run().await
    });
    assert_eq!(system.unwrap().machine().paths(), ["Idle"]);
}

#[test]
fn a_runner_names_an_invocation_that_it_has_no_future_for() {
    let (runner, _sender) =
        Runner::new(System::start(signals::Chart, Switches::default()).unwrap());
    assert_eq!(on_tokio(runner.run()).err(), Some(RunError::NoFuture("load".into())));
}
