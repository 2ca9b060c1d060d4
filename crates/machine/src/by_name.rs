//! Rules for a chart that is only known at run time.

use std::any::Any;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use crate::program::Numbered;
use crate::{ActionId, Calls, Child, EventId, GuardId, Interpreter, Rng, Verdict, require};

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

    /// In a [`System`](crate::System), the child for a `src` that stands for `chart`. It is
    /// usually `Child::new(chart, rules)`, with rules made from these: the child's input. Without
    /// one, the invocation is work for the host.
    fn child(&self, _src: &str, _chart: Interpreter) -> Option<Child> {
        None
    }

    /// Sees the rules of a child that is done, before its `on_done` is taken: the child's output.
    fn child_done(&mut self, _src: &str, _rules: &dyn Any) {}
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

    fn spawn(rules: &R, src: &str, chart: Interpreter) -> Option<Child> {
        rules.child(src, chart)
    }

    fn output(rules: &mut R, src: &str, child: &dyn Any) {
        rules.child_done(src, child);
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
    /// In a simulation the actions of all actors are listed together, and not here.
    #[serde(skip)]
    pub(crate) is_muted: bool,
}

impl Switches {
    /// The rules for a child: the same guards, and no actions yet.
    pub fn for_child(&self) -> Self {
        Self { guards: self.guards.clone(), actions: Vec::new(), is_muted: self.is_muted }
    }

    /// Notes that an action has run.
    pub fn note(&mut self, action: &str) {
        if !self.is_muted {
            self.actions.push(action.to_owned());
        }
    }
}

impl Behaviour for Switches {
    fn guard(&self, _: GuardId, name: &str) -> Verdict {
        require(self.guards.contains(name), "it is switched off")
    }

    fn action(&mut self, _: ActionId, name: &str, _: &mut Rng) {
        self.note(name);
    }

    fn child(&self, _: &str, chart: Interpreter) -> Option<Child> {
        Some(Child::new(chart, self.for_child()))
    }
}
