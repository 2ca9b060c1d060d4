//! What a back end is. `chart!` and the interpreter implement these traits; nothing else should.

use turnchart_chart::tables::{Edge, Node};
use turnchart_chart::{Chart, Report, Source};

use crate::selection::Selection;
use crate::step::Step;
use crate::{EventId, Host, Outline, Rng, StateId, TransitionId, Trigger, Verdict};

/// A chart in a form that can run.
pub trait Program: Clone {
    /// The slots and history records: see the chart crate's `tables`.
    #[doc(hidden)]
    type Cells: Clone + Send + Sync + AsRef<[StateId]> + AsMut<[StateId]>;

    /// The names behind its ids.
    fn outline(&self) -> &Outline;

    /// What an event of this name, declared or not, is to the chart.
    fn trigger_named(&self, name: &str) -> Trigger;

    #[doc(hidden)]
    fn empty_cells(&self) -> Self::Cells;
    #[doc(hidden)]
    fn width(&self) -> usize;
    #[doc(hidden)]
    fn is_plain(&self) -> bool;
    #[doc(hidden)]
    fn nodes(&self) -> &[Node];
    #[doc(hidden)]
    fn edges(&self) -> &[Edge];
    #[doc(hidden)]
    fn targets(&self) -> &[StateId];

    /// False if no state is final and no action raises, so that the queue stays empty.
    #[doc(hidden)]
    const QUEUES: bool = true;

    /// Calls `take` with `transition`. A compiled chart has a call for each, with a constant, so
    /// that the optimiser reads the tables instead of the program.
    #[doc(hidden)]
    #[inline(always)]
    fn specialise<T>(
        transition: TransitionId,
        _is_always: bool,
        take: impl FnOnce(TransitionId) -> T,
    ) -> T {
        take(transition)
    }

    /// Whether this leaf or an ancestor has an `always`.
    #[doc(hidden)]
    #[inline(always)]
    fn is_eventless(&self, leaf: StateId) -> bool {
        self.nodes()[leaf.index()].eventless
    }

    /// The id that the compiled chart has for one of this chart's events.
    #[doc(hidden)]
    #[inline]
    fn compiled_event(&self, event: EventId) -> Option<EventId> {
        Some(event)
    }
}

/// A [`Program`] whose guards and actions are those of the rules `R`.
pub trait Runs<R>: Program {
    /// What is sent to it.
    type Event: Copy;

    #[doc(hidden)]
    fn trigger(&self, event: &Self::Event) -> Trigger;
    /// Offers `signal` to `leaf`, then to its ancestors, until one chooses a transition.
    #[doc(hidden)]
    fn offer<H: Host<R>>(
        &self,
        leaf: StateId,
        signal: &Signal<Self::Event>,
        selection: &mut Selection<'_, Self, R, H>,
    );
    /// Leaves `levels` states, from `leaf` up.
    #[doc(hidden)]
    fn exit<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>);
    /// Runs a transition's actions.
    #[doc(hidden)]
    fn act<H: Host<R>>(
        &self,
        transition: TransitionId,
        signal: &Signal<Self::Event>,
        step: &mut Step<'_, Self, R, H>,
    );
    /// Enters `levels` states, down to `leaf`.
    #[doc(hidden)]
    fn enter<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>);
}

/// A chart compiled by `chart!`.
pub trait Compiled: Program + Copy + Default + Send + Sync + 'static {
    /// Its events without their payloads.
    type Kind: Copy + 'static;

    /// Each kind, in the order of the [`EventId`]s.
    const KINDS: &'static [Self::Kind];
    /// The name and text of the chart's file, then of the files that it includes.
    const SOURCES: &'static [(&'static str, &'static str)];

    /// The chart that this was compiled from, read again.
    fn chart() -> Result<Chart, Report> {
        let sources: Vec<Source> =
            Self::SOURCES.iter().map(|(name, text)| Source::new(*name, text)).collect();
        let (name, text) = Self::SOURCES[0];
        Chart::parse_with(name, text, &sources)
    }
}

/// Calls the guards and actions of the rules `R` by number, for the [`Interpreter`](crate::Interpreter).
pub trait Calls<R> {
    /// What is sent to the machine.
    type Event: Copy;

    #[doc(hidden)]
    fn event_id(event: &Self::Event) -> EventId;
    /// None for a guard that the host answers.
    #[doc(hidden)]
    fn guard(rules: &R, index: usize, name: &str, event: Option<&Self::Event>) -> Option<Verdict>;
    #[doc(hidden)]
    fn action(rules: &mut R, index: usize, name: &str, event: Option<&Self::Event>, rng: &mut Rng);
    /// None where the chart's own length holds.
    #[doc(hidden)]
    fn delay(rules: &R, index: usize, name: &str) -> Option<u32>;
}

/// Events as text. An event is written as its payload, or without one as its name in lower case.
/// A compiled chart's events have this when their payloads have `FromStr` and `Display`.
pub trait Notation: Sized + std::fmt::Display {
    /// `text` as an event of this kind, if it is one.
    fn read(kind: EventId, text: &str) -> Option<Self>;

    /// Why `text` is not an event of this kind: its payload's parse error.
    fn explain(kind: EventId, text: &str) -> Option<String>;
}

/// What the active states are offered.
#[derive(Clone, Copy, Debug)]
#[doc(hidden)]
pub enum Signal<E> {
    /// An event from outside, with its payload.
    Event(E),
    /// Anything else.
    Bare(Trigger),
}

impl<E> Signal<E> {
    #[inline]
    pub fn is_always(&self) -> bool {
        matches!(self, Self::Bare(Trigger::Always))
    }

    #[inline]
    pub fn event(&self) -> Option<&E> {
        if let Self::Event(event) = self { Some(event) } else { None }
    }
}

/// A compiled chart's states as statig knows them.
#[doc(hidden)]
pub trait Statig {
    type Leaf: 'static;
    type Branch;

    const FIRST: Self::Leaf;
}
