//! One actor's machine and rules, whatever their types.

use std::any::Any;

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::world::Work;
use crate::program::Signal;
use crate::{
    Configuration, Effect, Endless, Host, Machine, Outline, Program, Rng, Runs, SnapshotError,
    StateId, Trace, Trigger,
};

/// What the rules of a child must be, so that its system can be cloned, saved and shared.
pub trait Context: Clone + Serialize + DeserializeOwned + Send + Sync + 'static {}

impl<R: Clone + Serialize + DeserializeOwned + Send + Sync + 'static> Context for R {}

/// A chart and its rules, for a [`System`](super::System) to run below another.
pub struct Child(pub(super) Box<dyn Boxed>);

impl Child {
    /// The chart, compiled or interpreted, with the rules that it starts with.
    pub fn new<P: Runs<R> + Send + Sync + 'static, R: Context>(program: P, rules: R) -> Self {
        Self(Box::new(Running::new(program, rules)))
    }
}

impl Clone for Child {
    fn clone(&self) -> Self {
        self.0.duplicate()
    }
}

/// The most effects and traces that are kept from the steps whose deferred work is under way.
pub(super) const MOST_WORK: usize = 2_000_000;

/// Which traces are kept.
pub(super) type Filter = fn(&Trace) -> bool;

/// An actor's host. It only notes what is to be done once the step is over.
pub(super) struct Port<'a, const INSPECTS: bool> {
    pub rng: &'a mut Rng,
    pub work: &'a mut Vec<Work>,
    pub wants: Option<Filter>,
}

impl<R, const INSPECTS: bool> Host<R> for Port<'_, INSPECTS> {
    const INSPECTS: bool = INSPECTS;

    fn rng(&mut self) -> &mut Rng {
        self.rng
    }

    #[inline]
    fn effect(&mut self, effect: Effect) {
        if self.work.len() < MOST_WORK {
            self.work.push(Work::Effect(effect));
        }
    }

    fn inspect(&mut self, trace: Trace) {
        if self.work.len() < MOST_WORK && self.wants.is_some_and(|wants| wants(&trace)) {
            self.work.push(Work::Trace(trace));
        }
    }
}

#[derive(Clone)]
pub(super) struct Running<P: Program, R> {
    pub machine: Machine<P>,
    pub rules: R,
}

impl<P: Runs<R>, R> Running<P, R> {
    /// It is in no state until its first step.
    pub fn new(program: P, rules: R) -> Self {
        Self { machine: Machine { cells: program.empty_cells(), program, done: false }, rules }
    }

    /// Without a signal, it starts.
    pub fn take(
        &mut self,
        signal: Option<Signal<P::Event>>,
        mut port: Port<'_, false>,
    ) -> Result<bool, Endless> {
        if port.wants.is_none() {
            return self.take_with(signal, &mut port);
        }
        let Port { rng, work, wants } = port;
        self.take_with(signal, &mut Port::<true> { rng, work, wants })
    }

    fn take_with(
        &mut self,
        signal: Option<Signal<P::Event>>,
        host: &mut impl Host<R>,
    ) -> Result<bool, Endless> {
        match signal {
            Some(signal) => self.machine.macrostep(&signal, &mut self.rules, host),
            None => {
                self.machine = Machine::start(self.machine.program.clone(), &mut self.rules, host)?;
                Ok(true)
            }
        }
    }
}

/// What a system needs of any of its actors.
pub(super) trait Member {
    fn outline(&self) -> &Outline;
    fn trigger_named(&self, name: &str) -> Trigger;
    fn leaves(&self) -> Vec<StateId>;
    fn is_in(&self, state: StateId) -> bool;
    fn is_done(&self) -> bool;
    fn can(&self, trigger: Trigger) -> bool;
    /// Without a trigger, it starts. Tells whether a transition was taken, and whether it is done.
    fn step(
        &mut self,
        trigger: Option<Trigger>,
        port: Port<'_, false>,
    ) -> Result<[bool; 2], Endless>;
    fn child(&self, src: &str) -> Option<Child>;
    fn child_done(&mut self, src: &str, child: &dyn Any);
    fn rules(&self) -> &dyn Any;
    fn rules_mut(&mut self) -> &mut dyn Any;
    fn save(&self) -> Configuration;
    fn restore(&mut self, saved: &Configuration) -> Result<(), SnapshotError>;
}

impl<P: Runs<R>, R: 'static> Member for Running<P, R> {
    fn outline(&self) -> &Outline {
        self.machine.outline()
    }

    fn trigger_named(&self, name: &str) -> Trigger {
        self.machine.program.trigger_named(name)
    }

    fn leaves(&self) -> Vec<StateId> {
        self.machine.leaves().collect()
    }

    fn is_in(&self, state: StateId) -> bool {
        self.machine.is_in(state)
    }

    fn is_done(&self) -> bool {
        self.machine.is_done()
    }

    fn can(&self, trigger: Trigger) -> bool {
        let signal = Signal::Bare(trigger);
        self.machine.dry_run(&signal, &self.rules, &mut Rng::default(), |edge| !edge.inert).is_ok()
    }

    fn step(
        &mut self,
        trigger: Option<Trigger>,
        port: Port<'_, false>,
    ) -> Result<[bool; 2], Endless> {
        Ok([self.take(trigger.map(Signal::Bare), port)?, self.machine.is_done()])
    }

    fn child(&self, src: &str) -> Option<Child> {
        self.machine.program.child(&self.rules, src)
    }

    fn child_done(&mut self, src: &str, child: &dyn Any) {
        self.machine.program.child_done(&mut self.rules, src, child);
    }

    fn rules(&self) -> &dyn Any {
        &self.rules
    }

    fn rules_mut(&mut self) -> &mut dyn Any {
        &mut self.rules
    }

    fn save(&self) -> Configuration {
        self.machine.save()
    }

    fn restore(&mut self, saved: &Configuration) -> Result<(), SnapshotError> {
        self.machine = Machine::restore(self.machine.program.clone(), saved)?;
        Ok(())
    }
}

/// What it also needs of a child, since it cannot name that child's types.
pub(super) trait Boxed: Member + Send + Sync {
    fn duplicate(&self) -> Child;
    fn save_rules(&self) -> serde_json::Result<serde_json::Value>;
    fn restore_rules(&mut self, saved: serde_json::Value) -> serde_json::Result<()>;
}

impl<P: Runs<R> + Send + Sync + 'static, R: Context> Boxed for Running<P, R> {
    fn duplicate(&self) -> Child {
        Child(Box::new(self.clone()))
    }

    fn save_rules(&self) -> serde_json::Result<serde_json::Value> {
        serde_json::to_value(&self.rules)
    }

    fn restore_rules(&mut self, saved: serde_json::Value) -> serde_json::Result<()> {
        self.rules = serde_json::from_value(saved)?;
        Ok(())
    }
}
