//! The benchmark's chart as a user of statig would write it. statig has no eventless transitions,
//! so Checking is the tail of a handler, and this machine takes one transition fewer for each move.

use statig::prelude::*;

use super::counters::Counters;
use super::duel::{Event, Rules};

#[derive(Default)]
pub struct ByHand(Counters);

#[state_machine(initial = "State::giving()")]
impl ByHand {
    #[superstate]
    fn playing() -> Outcome<State> {
        Super
    }

    #[state(superstate = "playing")]
    fn giving(&mut self, event: &Event) -> Outcome<State> {
        if *event != Event::Give {
            return Super;
        }
        self.0.give();
        Transition(State::placing())
    }

    #[state(superstate = "playing")]
    fn placing(&mut self, event: &Event) -> Outcome<State> {
        if *event != Event::Place {
            return Super;
        }
        self.0.place();
        let is_over = self.0.won().is_ok() || self.0.full().is_ok();
        Transition(if is_over { State::over() } else { State::giving() })
    }

    #[state]
    fn over(&mut self, event: &Event) -> Outcome<State> {
        if *event != Event::Reset {
            return Super;
        }
        self.0.reset();
        Transition(State::giving())
    }
}

#[inline(never)]
pub fn run(events: &[Event]) -> Counters {
    let mut machine = ByHand::default().uninitialized_state_machine().init();
    for event in events {
        machine.handle(event);
    }
    machine.inner().0
}
