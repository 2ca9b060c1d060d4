//! From one event to the next rest: the event's microstep, then `always` and the queue.

use std::fmt;

use turnchart_chart::limits;

use crate::program::Signal;
use crate::selection::{Chosen, Selection};
use crate::step::Step;
use crate::{Host, Machine, Outline, Program, Runs, StateId, Trigger};

/// How many of the last rounds before the limit are watched, to name the states in the loop.
const WATCHED: usize = 1_000;

/// The chart would never come to rest. The machine is left somewhere in the loop.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Endless(Box<(&'static str, Vec<String>)>);

impl Endless {
    #[cold]
    pub(crate) fn new(what: &'static str, outline: &Outline, mut states: Vec<StateId>) -> Self {
        states.sort_unstable();
        states.dedup();
        let name = |state| {
            if state == StateId::ROOT { outline.id().to_owned() } else { outline.path(state) }
        };
        Self(Box::new((what, states.into_iter().map(name).collect())))
    }

    /// The paths of the states that the loop goes through.
    pub fn states(&self) -> &[String] {
        &self.0.1
    }
}

impl fmt::Display for Endless {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN: usize = 20;
        let (shown, rest) = self.states().split_at(self.states().len().min(SHOWN));
        let others =
            if rest.is_empty() { String::new() } else { format!(" and {} others", rest.len()) };
        write!(f, "endless loop through `{}`{others}: more {}", shown.join("`, `"), self.0.0)
    }
}

impl std::error::Error for Endless {}

/// What came of offering a signal.
#[derive(Clone, Copy)]
struct Round {
    /// The source of the first transition taken.
    source: Option<StateId>,
    changed: bool,
}

impl<P: Program> Machine<P> {
    #[inline]
    pub(crate) fn macrostep<R, H: Host<R>>(
        &mut self,
        signal: &Signal<P::Event>,
        rules: &mut R,
        host: &mut H,
    ) -> Result<bool, Endless>
    where
        P: Runs<R>,
    {
        if P::QUEUES && self.done {
            return Ok(false);
        }
        self.announce(signal, host);
        let mut step = Step::new(rules, host);
        let round = self.round(signal, &mut step);
        self.settle(&mut step)?;
        Ok(round.source.is_some())
    }

    #[inline(always)]
    fn round<R, H: Host<R>>(
        &mut self,
        signal: &Signal<P::Event>,
        step: &mut Step<'_, P, R, H>,
    ) -> Round
    where
        P: Runs<R>,
    {
        let mut selection = Selection::new(self, step.rules, step.host);
        let (first, changed) = if self.program.is_plain() {
            let choice = selection.one(signal);
            (choice, choice.is_some_and(|transition| self.take_one(transition, signal, step)))
        } else {
            let mut chosen = Chosen::new();
            selection.all(signal, &mut chosen);
            (chosen.first().copied(), !chosen.is_empty() && self.take_all(&chosen, signal, step))
        };
        Round {
            source: first.map(|transition| self.program.edges()[transition.index()].source),
            changed,
        }
    }

    #[inline(always)]
    pub(crate) fn settle<R, H: Host<R>>(
        &mut self,
        step: &mut Step<'_, P, R, H>,
    ) -> Result<(), Endless>
    where
        P: Runs<R>,
    {
        // Nearly every step rests after a few eventless rounds, with nothing queued. That much is
        // inlined into a search.
        let (mut check, mut rounds) = (self.has_always(), 0);
        while check && rounds < WATCHED && !(P::QUEUES && self.done) {
            let round = self.round(&Signal::Bare(Trigger::Always), step);
            check = round.changed && self.has_always();
            rounds += usize::from(round.source.is_some());
        }
        if check || (P::QUEUES && step.has_queued()) {
            self.settle_rest(check, rounds, step)
        } else {
            Ok(())
        }
    }

    #[inline(always)]
    fn has_always(&self) -> bool {
        if self.program.is_plain() {
            return self.program.is_eventless(self.slots()[0]);
        }
        let slots = &self.slots()[self.program.audience(Trigger::Always)];
        slots.iter().any(|&leaf| leaf != StateId::NONE && self.program.is_eventless(leaf))
    }

    #[inline(never)]
    fn settle_rest<R, H: Host<R>>(
        &mut self,
        mut check: bool,
        mut rounds: usize,
        step: &mut Step<'_, P, R, H>,
    ) -> Result<(), Endless>
    where
        P: Runs<R>,
    {
        let mut looping = Vec::new();
        while !self.done {
            let mut source = None;
            if check && self.has_always() {
                let round = self.round(&Signal::Bare(Trigger::Always), step);
                (source, check) = (round.source, round.changed);
            }
            if source.is_none() {
                let Some(trigger) = step.dequeue() else { break };
                (source, check) = (self.queued_round(&Signal::Bare(trigger), step), true);
            }
            rounds += 1;
            if rounds > limits::ROUNDS - WATCHED {
                looping.extend(source);
                if rounds > limits::ROUNDS {
                    return Err(self.endless(looping));
                }
            }
        }
        Ok(())
    }

    /// Out of line, so that charts that raise nothing carry no third copy of their dispatch.
    #[inline(never)]
    fn queued_round<R, H: Host<R>>(
        &mut self,
        signal: &Signal<P::Event>,
        step: &mut Step<'_, P, R, H>,
    ) -> Option<StateId>
    where
        P: Runs<R>,
    {
        self.announce(signal, step.host);
        self.round(signal, step).source
    }

    #[cold]
    fn endless(&self, mut looping: Vec<StateId>) -> Endless {
        if looping.is_empty() {
            looping.extend(self.leaves());
        }
        let what =
            "eventless transitions and raised events after one event than the limit of 10,000";
        Endless::new(what, self.outline(), looping)
    }
}
