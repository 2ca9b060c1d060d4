//! Choosing transitions. This half of a step asks guards and changes nothing.

use smallvec::SmallVec;
use statig::Outcome;

use crate::program::{Signal, Statig};
use crate::{GuardId, Host, Machine, Program, Runs, StateId, Trace, TransitionId, Verdict};

/// The transitions chosen for one microstep, in the order of the leaves that chose them.
pub(crate) type Chosen = SmallVec<[TransitionId; 16]>;

/// statig's shared storage while it dispatches an event.
pub struct Selection<'a, P: Program, R, H> {
    pub rules: &'a R,
    machine: &'a Machine<P>,
    host: &'a mut H,
    choice: Option<TransitionId>,
    /// The slot of the next active leaf after the one that is being asked.
    next_slot: usize,
    /// One past the last slot whose leaf chose something.
    taken_until: usize,
    /// What the last guard to fail said.
    pub(crate) reason: Option<&'static str>,
}

impl<'a, P: Runs<R>, R, H: Host<R>> Selection<'a, P, R, H> {
    #[inline]
    pub(crate) fn new(machine: &'a Machine<P>, rules: &'a R, host: &'a mut H) -> Self {
        Self {
            rules,
            machine,
            host,
            choice: None,
            next_slot: usize::MAX,
            taken_until: 0,
            reason: None,
        }
    }

    /// What a machine with one leaf chooses.
    #[inline(always)]
    pub(crate) fn one(&mut self, signal: &Signal<P::Event>) -> Option<TransitionId> {
        let machine = self.machine;
        machine.program.offer(machine.slots()[0], signal, self);
        self.choice
    }

    /// What all active leaves choose.
    pub(crate) fn all(&mut self, signal: &Signal<P::Event>, chosen: &mut Chosen) {
        let Machine { program, .. } = self.machine;
        let slots = self.machine.slots();
        let audience = program.audience(match signal {
            Signal::Event(event) => program.trigger(event),
            Signal::Bare(trigger) => *trigger,
        });
        let first = audience.clone().find(|&slot| slots[slot] != StateId::NONE);
        let mut slot = first.unwrap_or(audience.end);
        while let Some(&leaf) = slots[..audience.end].get(slot) {
            let gap = slots[slot + 1..].iter().take_while(|&&leaf| leaf == StateId::NONE).count();
            self.next_slot = slot + 1 + gap;
            if !signal.is_always() || program.nodes()[leaf.index()].eventless {
                program.offer(leaf, signal, self);
            }
            if let Some(choice) = self.choice.take() {
                // Several regions can climb to the same `always`.
                let source = program.edges()[choice.index()].source;
                let is_shared =
                    usize::from(program.nodes()[source.index()].slots.0) < self.taken_until;
                if !(is_shared && chosen.contains(&choice)) {
                    chosen.push(choice);
                }
                self.taken_until = slot + 1;
            }
            slot = self.next_slot;
        }
    }

    /// Whether a parallel state must leave the event alone: a region took it, or still may.
    #[inline]
    pub fn belongs_to_regions(&self, parallel: StateId, signal: &Signal<P::Event>) -> bool {
        let (first, end) = self.machine.program.nodes()[parallel.index()].slots;
        !signal.is_always()
            && (self.next_slot < usize::from(end) || self.taken_until > usize::from(first))
    }

    #[inline]
    pub fn guard(&mut self, transition: TransitionId, guard: GuardId, verdict: Verdict) -> bool {
        if H::INSPECTS {
            self.host.inspect(Trace::Guard(transition, guard, verdict));
        }
        if let Err(reason) = verdict {
            self.reason = Some(reason);
        }
        verdict.is_ok()
    }

    #[inline]
    pub fn host_guard(&mut self, transition: TransitionId, guard: GuardId, name: &str) -> bool {
        let passes = self.host.guard(name, self.rules);
        if H::INSPECTS {
            self.host.inspect(Trace::Guard(transition, guard, crate::require(passes, "")));
        }
        passes
    }

    #[inline]
    pub fn is_in(&self, state: StateId) -> bool {
        self.machine.is_in(state)
    }

    #[inline]
    pub fn blocked(&mut self, transition: TransitionId) {
        if H::INSPECTS {
            self.host.inspect(Trace::Blocked(transition));
        }
    }

    /// Notes the transition, to be taken once statig's dispatch has returned: a handler's own code
    /// would otherwise run before the exit actions.
    #[inline]
    pub fn choose<S>(&mut self, transition: TransitionId) -> Outcome<S> {
        self.choice = Some(transition);
        Outcome::Handled
    }
}

impl<P: Runs<R> + Statig, R, H> statig::blocking::IntoStateMachine for Selection<'_, P, R, H> {
    type Event<'e> = Signal<P::Event>;
    type Context<'c> = ();
    type State = P::Leaf;
    type Superstate<'s> = P::Branch;

    fn initial() -> P::Leaf {
        P::FIRST
    }
}
