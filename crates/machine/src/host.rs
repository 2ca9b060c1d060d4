//! What a step needs from outside, and what it tells the outside.

use crate::{ActionId, EventId, GuardId, MessageId, Rng, StateId, TransitionId, Trigger, WaitId};

/// A guard's answer: yes, or the reason why not.
pub type Verdict = Result<(), &'static str>;

/// Passes if `condition` holds, and else fails with `reason`.
#[inline]
pub fn require(condition: bool, reason: &'static str) -> Verdict {
    if condition { Ok(()) } else { Err(reason) }
}

/// Whatever runs a machine whose rules are `R`. It is lent to the machine for each step.
///
/// The simplest host is an [`Rng`], which keeps no time and says no to every host guard.
pub trait Host<R> {
    /// Whether [`inspect`](Self::inspect) is called. While it is false, inspection costs nothing.
    const INSPECTS: bool = false;
    /// Whether [`effect`](Self::effect) is called.
    const WAITS: bool = true;

    /// The generator that actions draw from.
    fn rng(&mut self) -> &mut Rng;

    /// Answers one of the chart's `host_guards`.
    #[inline]
    fn guard(&self, _name: &str, _rules: &R) -> bool {
        false
    }

    /// Starts or cancels a timer or an invocation.
    #[inline]
    fn effect(&mut self, _effect: Effect) {}

    /// Sees each thing that the machine does, in order.
    #[inline]
    fn inspect(&mut self, _trace: Trace) {}
}

impl<R> Host<R> for Rng {
    const WAITS: bool = false;

    #[inline]
    fn rng(&mut self) -> &mut Rng {
        self
    }
}

/// What a step asks its host to do. The host answers with [`Machine::signal`](crate::Machine::signal).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Effect {
    /// Signal [`Trigger::Finished`] in this many milliseconds.
    StartTimer(WaitId, u32),
    /// Do the work, then signal [`Trigger::Finished`] or [`Trigger::Failed`].
    Invoke(WaitId),
    /// Its state was left: stop it, if it still runs.
    Cancel(WaitId),
    /// `cancel` or `stop_child`: stop every run of it. One that an action starts can have several.
    Withdraw(WaitId),
    /// Pass a message on to another actor, or to whoever listens.
    Send(MessageId),
}

/// One item in the inspection stream. It holds no payloads; an [`Outline`](crate::Outline) names its ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Trace {
    /// An event, from outside or from the queue, is offered to the active states.
    Event(Trigger),
    /// A guard of this transition was asked, and gave this answer.
    Guard(TransitionId, GuardId, Verdict),
    /// This transition's condition as a whole does not hold.
    Blocked(TransitionId),
    /// A state is left.
    Exit(StateId),
    /// A transition is taken; its actions follow.
    Transition(TransitionId),
    /// An action runs.
    Action(ActionId),
    /// An event is queued.
    Raise(EventId),
    /// A state is entered.
    Enter(StateId),
    /// The machine has reached its end. The exits of all active states follow.
    Done,
}
