//! A machine with everything that it needs to run on its own.

use crate::program::Signal;
use crate::{Agenda, Effect, Endless, Host, Machine, Program, Rng, Runs, Trace, Trigger, WaitId};

/// A machine, its rules, a generator and a virtual clock. `I` sees the inspection stream.
#[derive(Clone)]
pub struct Actor<P: Program, R, I = ()> {
    pub(crate) machine: Machine<P>,
    pub(crate) rules: R,
    pub(crate) stage: Stage<I>,
}

/// Where an [`Actor`] sends the inspection stream: nowhere (`()`), to a `Vec`, or to a closure.
pub trait Inspector {
    /// Whether it is called at all.
    const ON: bool = true;

    /// Sees one item.
    fn inspect(&mut self, trace: Trace);
}

impl Inspector for () {
    const ON: bool = false;

    fn inspect(&mut self, _: Trace) {}
}

impl Inspector for Vec<Trace> {
    fn inspect(&mut self, trace: Trace) {
        self.push(trace);
    }
}

impl<F: FnMut(Trace)> Inspector for F {
    fn inspect(&mut self, trace: Trace) {
        self(trace);
    }
}

/// An actor's host.
#[derive(Clone)]
pub(crate) struct Stage<I> {
    pub agenda: Agenda,
    pub rng: Rng,
    pub inspector: I,
}

impl<R, I: Inspector> Host<R> for Stage<I> {
    const INSPECTS: bool = I::ON;

    fn rng(&mut self) -> &mut Rng {
        &mut self.rng
    }

    fn effect(&mut self, effect: Effect) {
        self.agenda.apply(effect);
    }

    fn inspect(&mut self, trace: Trace) {
        self.inspector.inspect(trace);
    }
}

impl<P: Runs<R>, R> Actor<P, R> {
    /// Starts the chart, with seed 0 and no inspector.
    pub fn start(program: P, rules: R) -> Result<Self, Endless> {
        Self::start_with(program, rules, Rng::default(), ())
    }
}

impl<P: Runs<R>, R, I: Inspector> Actor<P, R, I> {
    /// Starts the chart.
    pub fn start_with(program: P, mut rules: R, rng: Rng, inspector: I) -> Result<Self, Endless> {
        let mut stage = Stage { agenda: Agenda::default(), rng, inspector };
        Ok(Self { machine: Machine::start(program, &mut rules, &mut stage)?, rules, stage })
    }

    /// Sends an event. Tells whether a transition took it.
    #[inline]
    pub fn send(&mut self, event: P::Event) -> Result<bool, Endless> {
        self.machine.send(event, &mut self.rules, &mut self.stage)
    }

    /// A dry run: whether the event would change the state or run an action.
    pub fn can(&self, event: P::Event) -> bool {
        self.machine.can(event, &self.rules, &mut Rng::default())
    }

    /// Moves time on. Each timer that comes due fires at its own moment.
    pub fn advance(&mut self, ms: u64) -> Result<(), Endless> {
        Agenda::advance(
            self,
            ms,
            |actor| (&mut actor.stage.agenda, actor.machine.outline()),
            |actor, timer| actor.finish(timer).map(drop),
        )
    }

    /// Reports that an invocation has succeeded. Tells whether it was still running.
    pub fn finish(&mut self, wait: WaitId) -> Result<bool, Endless> {
        self.end(wait, Trigger::Finished(wait))
    }

    /// Reports that an invocation has failed. Tells whether it was still running.
    pub fn fail(&mut self, wait: WaitId) -> Result<bool, Endless> {
        self.end(wait, Trigger::Failed(wait))
    }

    fn end(&mut self, wait: WaitId, trigger: Trigger) -> Result<bool, Endless> {
        let was_running = self.stage.agenda.end(wait);
        if was_running {
            self.machine.signal(trigger, &mut self.rules, &mut self.stage)?;
        }
        Ok(was_running)
    }

    /// The active states.
    pub fn machine(&self) -> &Machine<P> {
        &self.machine
    }

    /// The timers and invocations that are running.
    pub fn agenda(&self) -> &Agenda {
        &self.stage.agenda
    }

    /// The rules, which are what XState calls the context.
    pub fn rules(&self) -> &R {
        &self.rules
    }

    /// The rules, to change between events. `always` sees the change after the next event.
    pub fn rules_mut(&mut self) -> &mut R {
        &mut self.rules
    }

    /// The inspector.
    pub fn inspector_mut(&mut self) -> &mut I {
        &mut self.stage.inspector
    }

    /// Sends an event by name, without a payload. It need not be declared: wildcards match it.
    pub fn send_named(&mut self, name: &str) -> Result<bool, Endless> {
        self.machine.signal(
            self.machine.program.trigger_named(name),
            &mut self.rules,
            &mut self.stage,
        )
    }

    /// The dry run of [`send_named`](Self::send_named).
    pub fn can_named(&self, name: &str) -> bool {
        let signal = Signal::Bare(self.machine.program.trigger_named(name));
        self.machine.dry_run(&signal, &self.rules, &mut Rng::default(), |edge| !edge.inert).is_ok()
    }
}
