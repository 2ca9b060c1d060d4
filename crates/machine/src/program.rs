//! What a back end is. `chart!` and the interpreter implement these traits; nothing else should.

use std::any::Any;
use std::ops::Range;

use turnchart_chart::backend::{Edge, Node};
use turnchart_chart::{Chart, Report, Source};

use crate::selection::Selection;
use crate::step::Step;
use crate::{
    Child, EventId, Host, Interpreter, Outline, Rng, StateId, TransitionId, Trigger, Verdict,
};

/// A chart in a form that can run.
pub trait Program: Layout {
    /// The names behind its ids.
    fn outline(&self) -> &Outline;

    /// What an event of this name, declared or not, is to the chart.
    fn trigger_named(&self, name: &str) -> Trigger;
}

/// The numbers that a [`Program`] is stepped by.
pub trait Layout: Clone {
    /// The slots and history records: see the chart crate's `tables`.
    type Cells: Clone + Send + Sync + AsRef<[StateId]> + AsMut<[StateId]>;

    fn empty_cells(&self) -> Self::Cells;
    fn width(&self) -> usize;
    fn is_plain(&self) -> bool;
    fn nodes(&self) -> &[Node];
    fn edges(&self) -> &[Edge];
    fn targets(&self) -> &[StateId];

    /// False if no state is final and no action raises, so that the queue stays empty.
    const QUEUES: bool = true;

    /// Calls `take` with `transition`. A compiled chart has a call for each, with a constant, so
    /// that the optimiser reads the tables instead of the program.
    #[inline(always)]
    fn specialise<T>(
        transition: TransitionId,
        _is_always: bool,
        take: impl FnOnce(TransitionId) -> T,
    ) -> T {
        take(transition)
    }

    /// Whether this leaf or an ancestor has an `always`.
    #[inline(always)]
    fn is_eventless(&self, leaf: StateId) -> bool {
        self.nodes()[leaf.index()].eventless
    }

    /// Slots outside of which no active state has a transition for `trigger`.
    #[inline(always)]
    fn audience(&self, _trigger: Trigger) -> Range<usize> {
        0..self.width()
    }

    /// The id that the compiled chart has for one of this chart's events.
    #[inline]
    fn compiled_event(&self, event: EventId) -> Option<EventId> {
        Some(event)
    }
}

/// A [`Program`] whose guards and actions are those of the rules `R`.
pub trait Runs<R>: Program + Dispatch<R, <Self as Runs<R>>::Event> {
    /// What is sent to it.
    type Event: Copy;
}

/// The parts of a step that call the rules `R`, for events of the type `E`.
pub trait Dispatch<R, E>: Program {
    fn trigger(&self, event: &E) -> Trigger;
    /// Offers `signal` to `leaf`, then to its ancestors, until one chooses a transition.
    fn offer<H: Host<R>>(
        &self,
        leaf: StateId,
        signal: &Signal<E>,
        selection: &mut Selection<'_, Self, R, H>,
    );
    /// Leaves `levels` states, from `leaf` up.
    fn exit<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>);
    /// Runs a transition's actions.
    fn act<H: Host<R>>(
        &self,
        transition: TransitionId,
        signal: &Signal<E>,
        step: &mut Step<'_, Self, R, H>,
    );
    /// Enters `levels` states, down to `leaf`.
    fn enter<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>);
    /// The child that `src` stands for. None if that is work for the host.
    fn child(&self, _rules: &R, _src: &str) -> Option<Child> {
        None
    }
    /// Shows `rules` those of its child `src`, which is done.
    fn child_done(&self, _rules: &mut R, _src: &str, _child: &dyn Any) {}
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
pub trait Calls<R>: Numbered<R, <Self as Calls<R>>::Event> {
    /// What is sent to the machine.
    type Event: Copy;
}

/// The rules `R` and their events `E`, by number.
pub trait Numbered<R, E> {
    fn event_id(event: &E) -> EventId;
    /// None for a guard that the host answers.
    fn guard(rules: &R, index: usize, name: &str, event: Option<&E>) -> Option<Verdict>;
    fn action(rules: &mut R, index: usize, name: &str, event: Option<&E>, rng: &mut Rng);
    /// None where the chart's own length holds.
    fn delay(rules: &R, index: usize, name: &str) -> Option<u32>;
    /// The child for `src`, which stands for `chart`.
    fn spawn(_rules: &R, _src: &str, _chart: Interpreter) -> Option<Child> {
        None
    }
    fn output(_rules: &mut R, _src: &str, _child: &dyn Any) {}
}

/// Events as text. An event is written as its payload, or without one as its name in lower case.
/// A compiled chart's events have this when their payloads have `FromStr` and `Display`.
pub trait Notation: Sized + std::fmt::Display {
    /// `text` as an event of this kind, if it is one.
    fn read(kind: EventId, text: &str) -> Option<Self>;

    /// Why `text` is not an event of this kind: its payload's parse error.
    fn explain(kind: EventId, text: &str) -> Option<String>;
}

/// The events that the chart `P` takes when its rules are `R`.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not the chart's `Event` with the payloads of `{R}`",
    note = "`Event` has a parameter for each payload, in the order in which the chart's `events` first name them"
)]
pub trait EventOf<P, R> {}

#[diagnostic::do_not_recommend]
impl<P: Runs<R, Event = E>, R, E> EventOf<P, R> for E {}

/// What an event carries, where events are read and written as text.
#[diagnostic::on_unimplemented(
    message = "the payload `{Self}` cannot be read and written as text",
    note = "a payload needs `Display` and `FromStr`, and `FromStr::Err` needs `Display`",
    note = "in place of `type Err = ()`, write `type Err = &'static str` and say what is wrong"
)]
pub trait Payload: std::fmt::Display + Sized {
    fn read(text: &str) -> Result<Self, impl std::fmt::Display>;
}

#[diagnostic::do_not_recommend]
impl<T: std::fmt::Display + std::str::FromStr<Err: std::fmt::Display>> Payload for T {
    fn read(text: &str) -> Result<Self, impl std::fmt::Display> {
        text.parse()
    }
}

/// What the active states are offered.
#[derive(Clone, Copy, Debug)]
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
pub trait Statig {
    type Leaf: 'static;
    type Branch;

    const FIRST: Self::Leaf;
}
