//! What exits, actions and entries have to work with during one macrostep.

use std::marker::PhantomData;

use smallvec::SmallVec;

use crate::program::Statig;
use crate::{ActionId, Effect, EventId, Host, Trace, Trigger};

/// statig's shared storage while it exits and enters states.
pub struct Step<'a, P, R, H> {
    pub rules: &'a mut R,
    pub host: &'a mut H,
    queue: SmallVec<[Trigger; 16]>,
    /// How much of the queue has been taken.
    taken: usize,
    /// How many at its end the machine sent itself. What it raises goes before them.
    sent: usize,
    program: PhantomData<P>,
}

impl<'a, P, R, H: Host<R>> Step<'a, P, R, H> {
    #[inline]
    pub(crate) fn new(rules: &'a mut R, host: &'a mut H) -> Self {
        Self { rules, host, queue: SmallVec::new(), taken: 0, sent: 0, program: PhantomData }
    }

    #[inline]
    pub fn trace(&mut self, trace: Trace) {
        if H::INSPECTS {
            self.host.inspect(trace);
        }
    }

    /// Announces an action, which the caller then runs.
    #[inline]
    pub fn action(&mut self, action: ActionId) {
        self.trace(Trace::Action(action));
    }

    #[inline]
    pub fn effect(&mut self, effect: Effect) {
        if H::WAITS {
            self.host.effect(effect);
        }
    }

    #[inline]
    pub fn raise(&mut self, event: EventId) {
        self.trace(Trace::Raise(event));
        self.enqueue(Trigger::Event(event));
    }

    /// Queues an event as one from outside would be: behind all that are raised.
    pub fn post(&mut self, event: EventId) {
        self.trace(Trace::Raise(event));
        if self.make_room() {
            self.queue.push(Trigger::Event(event));
            self.sent += 1;
        }
    }

    pub(crate) fn enqueue(&mut self, trigger: Trigger) {
        if self.make_room() {
            self.queue.insert(self.queue.len() - self.sent, trigger);
        }
    }

    /// Forgets what has been taken. Tells whether the queue is still within the limit on rounds,
    /// past which nothing would be taken.
    fn make_room(&mut self) -> bool {
        self.sent = self.sent.min(self.queue.len() - self.taken);
        if self.taken == self.queue.len() {
            self.queue.clear();
            self.taken = 0;
        }
        self.queue.len() <= turnchart_chart::limits::ROUNDS
    }

    #[inline]
    pub(crate) fn has_queued(&self) -> bool {
        self.taken < self.queue.len()
    }

    #[inline]
    pub(crate) fn dequeue(&mut self) -> Option<Trigger> {
        let trigger = *self.queue.get(self.taken)?;
        self.taken += 1;
        Some(trigger)
    }
}

impl<P: Statig, R, H> statig::blocking::IntoStateMachine for Step<'_, P, R, H> {
    type Event<'e> = ();
    type Context<'c> = ();
    type State = P::Leaf;
    type Superstate<'s> = P::Branch;

    fn initial() -> P::Leaf {
        P::FIRST
    }
}
