//! Rules for a chart that is only known at run time.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::program::Numbered;
use crate::{ActionId, Calls, EventId, GuardId, Rng, Verdict, require};

/// Guards and actions for an [`Interpreter`](crate::Interpreter). Each call has the name and its
/// id, which is quicker to match on. Host guards are asked here too.
pub trait Behaviour {
    /// Answers a guard.
    fn guard(&self, id: GuardId, name: &str) -> Verdict;

    /// Runs an action.
    fn action(&mut self, id: ActionId, name: &str, rng: &mut Rng);

    /// The length of a named delay, where it is not to be the chart's.
    fn delay(&self, _name: &str) -> Option<u32> {
        None
    }
}

/// The interpreter's way of calling a [`Behaviour`]. Its events are [`EventId`]s, without payloads.
#[derive(Clone, Copy, Debug)]
pub struct ByName;

impl<R: Behaviour> Calls<R> for ByName {
    type Event = EventId;
}

impl<R: Behaviour> Numbered<R, EventId> for ByName {
    #[inline]
    fn event_id(event: &EventId) -> EventId {
        *event
    }

    #[inline]
    fn guard(rules: &R, index: usize, name: &str, _: Option<&EventId>) -> Option<Verdict> {
        Some(rules.guard(GuardId::new(index), name))
    }

    #[inline]
    fn action(rules: &mut R, index: usize, name: &str, _: Option<&EventId>, rng: &mut Rng) {
        rules.action(ActionId::new(index), name, rng);
    }

    fn delay(rules: &R, _: usize, name: &str) -> Option<u32> {
        rules.delay(name)
    }
}

/// A [`Behaviour`] for simulating: guards are switched on by name, and actions are only noted.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Switches {
    /// The guards that pass.
    pub guards: BTreeSet<String>,
    /// The actions that have run, oldest first.
    pub actions: Vec<String>,
}

impl Behaviour for Switches {
    fn guard(&self, _: GuardId, name: &str) -> Verdict {
        require(self.guards.contains(name), "it is switched off")
    }

    fn action(&mut self, _: ActionId, name: &str, _: &mut Rng) {
        self.actions.push(name.to_owned());
    }
}
