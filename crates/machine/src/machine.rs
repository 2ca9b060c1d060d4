//! The machine: a chart's active states, and what can be asked of them.

use std::fmt;

use turnchart_chart::Kind;
use turnchart_chart::backend::{Edge, Node};

use crate::program::Signal;
use crate::selection::{Chosen, Selection};
use crate::step::Step;
use crate::{Endless, EventId, Host, Outline, Program, Runs, StateId, Trace, Trigger};

/// A running chart. A compiled one is `Copy`, a few bytes long, and allocates nothing.
pub struct Machine<P: Program> {
    pub(crate) program: P,
    pub(crate) cells: P::Cells,
    pub(crate) done: bool,
}

/// Why the active states do not take an event.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// A guard failed, the last one with this reason.
    Guard(&'static str),
    /// No active state has a use for it, and no guard says why.
    Unexpected,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Guard(reason) => reason,
            Self::Unexpected => "no active state takes that event",
        })
    }
}

impl std::error::Error for Refusal {}

impl<P: Program> Machine<P> {
    /// Enters the chart's initial states.
    pub fn start<R, H: Host<R>>(program: P, rules: &mut R, host: &mut H) -> Result<Self, Endless>
    where
        P: Runs<R>,
    {
        let mut machine = Self { cells: program.empty_cells(), program, done: false };
        let mut step = Step::new(rules, host);
        machine.enter_root(&mut step);
        machine.settle(&mut step)?;
        Ok(machine)
    }

    /// Sends an event and runs until the chart rests. Tells whether a transition took the event.
    /// Even one that none takes lets `always` fire.
    #[inline]
    pub fn send<R, H: Host<R>>(
        &mut self,
        event: P::Event,
        rules: &mut R,
        host: &mut H,
    ) -> Result<bool, Endless>
    where
        P: Runs<R>,
    {
        self.macrostep(&Signal::Event(event), rules, host)
    }

    /// Sends the event if the machine [admits](Self::admits) it, and else changes nothing. Its
    /// guards are asked once.
    #[inline(always)]
    pub fn try_send<R, H: Host<R>>(
        &mut self,
        event: P::Event,
        rules: &mut R,
        host: &mut H,
    ) -> Result<Result<(), Refusal>, Endless>
    where
        P: Runs<R>,
    {
        let signal = Signal::Event(event);
        let mut chosen = Chosen::new();
        if let Err(refusal) = self.choose(&signal, rules, host, Edge::is_move, &mut chosen) {
            return Ok(Err(refusal));
        }
        let mut step = Step::new(rules, host);
        if self.program.is_plain() {
            self.take_one(chosen[0], &signal, &mut step);
        } else {
            self.take_all(&chosen, &signal, &mut step);
        }
        self.settle(&mut step).map(Ok)
    }

    /// As [`send`](Self::send), for what carries no payload: a timer, an invocation's end, an
    /// event by its id, or [`Trigger::Always`] after the host's guards have changed.
    pub fn signal<R, H: Host<R>>(
        &mut self,
        trigger: Trigger,
        rules: &mut R,
        host: &mut H,
    ) -> Result<bool, Endless>
    where
        P: Runs<R>,
    {
        if trigger == Trigger::Always {
            return self.settle(&mut Step::new(rules, host)).map(|()| false);
        }
        self.macrostep(&Signal::Bare(trigger), rules, host)
    }

    /// A dry run: whether the event would change the state or run an action.
    pub fn can<R, H: Host<R>>(&self, event: P::Event, rules: &R, host: &mut H) -> bool
    where
        P: Runs<R>,
    {
        self.dry_run(&Signal::Event(event), rules, host, |edge| !edge.inert).is_ok()
    }

    /// As [`can`](Self::can), but `*` does not count, and a refusal has its reason.
    #[inline]
    pub fn admits<R, H: Host<R>>(
        &self,
        event: P::Event,
        rules: &R,
        host: &mut H,
    ) -> Result<(), Refusal>
    where
        P: Runs<R>,
    {
        self.dry_run(&Signal::Event(event), rules, host, Edge::is_move)
    }

    #[inline(always)]
    pub(crate) fn dry_run<R, H: Host<R>>(
        &self,
        signal: &Signal<P::Event>,
        rules: &R,
        host: &mut H,
        counts: impl Fn(&Edge) -> bool,
    ) -> Result<(), Refusal>
    where
        P: Runs<R>,
    {
        self.choose(signal, rules, host, counts, &mut Chosen::new())
    }

    /// Selects transitions for `signal`, and fails unless one of them `counts`.
    #[inline(always)]
    fn choose<R, H: Host<R>>(
        &self,
        signal: &Signal<P::Event>,
        rules: &R,
        host: &mut H,
        counts: impl Fn(&Edge) -> bool,
        chosen: &mut Chosen,
    ) -> Result<(), Refusal>
    where
        P: Runs<R>,
    {
        if self.done {
            return Err(Refusal::Unexpected);
        }
        self.announce(signal, host);
        let mut selection = Selection::new(self, rules, host);
        if !self.program.is_plain() {
            selection.all(signal, chosen);
        } else if let Some(transition) = selection.one(signal) {
            chosen.push(transition);
        }
        let taken =
            chosen.iter().any(|transition| counts(&self.program.edges()[transition.index()]));
        if taken {
            Ok(())
        } else {
            Err(selection.reason.map_or(Refusal::Unexpected, Refusal::Guard))
        }
    }

    #[inline]
    pub(crate) fn announce<R, H: Host<R>>(&self, signal: &Signal<P::Event>, host: &mut H)
    where
        P: Runs<R>,
    {
        if H::INSPECTS {
            host.inspect(Trace::Event(match signal {
                Signal::Event(event) => self.program.trigger(event),
                Signal::Bare(trigger) => *trigger,
            }));
        }
    }

    /// The back end.
    pub fn program(&self) -> &P {
        &self.program
    }

    /// The names behind the machine's ids.
    pub fn outline(&self) -> &Outline {
        self.program.outline()
    }

    /// The active leaves, in document order.
    #[inline]
    pub fn leaves(&self) -> impl Iterator<Item = StateId> {
        self.slots().iter().copied().filter(|&leaf| leaf != StateId::NONE)
    }

    /// The active leaves' paths, in document order.
    pub fn paths(&self) -> Vec<String> {
        self.leaves().map(|leaf| self.outline().path(leaf)).collect()
    }

    /// Whether a state, leaf or not, is active.
    #[inline]
    pub fn is_in(&self, state: impl Into<StateId>) -> bool {
        let state = state.into();
        let node = self.node(state);
        self.slots().get(usize::from(node.slots.0)).is_some_and(|&leaf| node.holds(state, leaf))
    }

    /// Whether an active state has this tag.
    pub fn has_tag(&self, tag: &str) -> bool {
        let outline = self.outline();
        self.leaves()
            .flat_map(|leaf| outline.lineage(leaf))
            .any(|state| outline.tags(state).any(|own| own == tag))
    }

    /// Whether the root is complete. From then on the machine ignores everything.
    pub fn is_done(&self) -> bool {
        self.done
    }

    /// Whether an active leaf is final.
    #[inline]
    pub fn is_at_final(&self) -> bool {
        self.final_leaves().next().is_some()
    }

    /// The active leaves that are final.
    #[inline]
    pub fn final_leaves(&self) -> impl Iterator<Item = StateId> {
        self.leaves().filter(|&leaf| self.node(leaf).kind == Kind::Final)
    }

    /// The events that the active states have transitions for, by name or prefix, whatever their
    /// guards say. In a chart of more than 63 events, all later ones are given if any of them is.
    #[inline]
    pub fn expected_events(&self) -> impl Iterator<Item = EventId> + use<P> {
        let mut mask = self.leaves().fold(0, |mask, leaf| mask | self.node(leaf).events);
        let late = if mask >> 63 == 1 { self.outline().events.len() } else { 0 };
        mask &= u64::MAX >> 1;
        let mut later = 63..late;
        std::iter::from_fn(move || {
            let next = if mask == 0 { later.next()? } else { mask.trailing_zeros() as usize };
            mask &= mask.wrapping_sub(1);
            Some(EventId::new(next))
        })
    }

    #[inline]
    pub(crate) fn slots(&self) -> &[StateId] {
        &self.cells.as_ref()[..self.program.width()]
    }

    #[inline]
    pub(crate) fn node(&self, state: StateId) -> &Node {
        &self.program.nodes()[state.index()]
    }
}

impl<P: Program> Clone for Machine<P> {
    #[inline]
    fn clone(&self) -> Self {
        Self { program: self.program.clone(), cells: self.cells.clone(), done: self.done }
    }
}

impl<P: Program<Cells: Copy> + Copy> Copy for Machine<P> {}

impl<P: Program> PartialEq for Machine<P> {
    fn eq(&self, other: &Self) -> bool {
        self.cells.as_ref() == other.cells.as_ref() && self.done == other.done
    }
}

impl<P: Program> Eq for Machine<P> {}

impl<P: Program> std::hash::Hash for Machine<P> {
    fn hash<H: std::hash::Hasher>(&self, hasher: &mut H) {
        self.cells.as_ref().hash(hasher);
    }
}

impl<P: Program> fmt::Debug for Machine<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Machine").field("active", &self.paths()).field("done", &self.done).finish()
    }
}
