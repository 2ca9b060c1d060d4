//! What can be seen of a system's actors from outside.

use super::member::Member;
use super::world::{Handle, World};
use crate::{Address, Outline, StateId, Trace, WaitId};

/// One actor of a [`System`](super::System).
#[derive(Clone, Copy)]
pub struct ActorRef<'a> {
    pub(super) world: &'a World,
    pub(super) root: &'a dyn Member,
    pub(super) handle: Handle,
}

impl<'a> ActorRef<'a> {
    pub(super) fn member(self) -> &'a dyn Member {
        self.world.member(self.root, self.handle)
    }

    /// The ids from the root's child down to it, joined by `/`. The root's is empty.
    pub fn path(self) -> String {
        let mut ids: Vec<&str> =
            self.ancestry().map(|actor| &*self.world[actor.handle].id).collect();
        ids.reverse();
        ids.join("/")
    }

    /// The `src` that each actor from the root's child down to it was started by.
    pub fn sources(self) -> Vec<&'a str> {
        let src = |actor: Self| {
            let (handle, wait) = self.world[actor.handle].parent?;
            let parent = Some(Self { handle, ..self }).filter(|_| self.world.is_alive(handle))?;
            parent.outline().invocation_src(wait)
        };
        let mut sources: Vec<&str> = self.ancestry().filter_map(src).collect();
        sources.reverse();
        sources
    }

    /// It and its ancestors, without the root.
    fn ancestry(self) -> impl Iterator<Item = Self> {
        let children = self.world.lineage(self.handle).filter(|actor| actor.slot != 0);
        children.map(move |handle| Self { handle, ..self })
    }

    /// The names behind its ids.
    pub fn outline(self) -> &'a Outline {
        self.member().outline()
    }

    /// Its active leaves, in document order.
    pub fn leaves(self) -> Vec<StateId> {
        self.member().leaves()
    }

    /// Its active leaves' paths, in document order.
    pub fn paths(self) -> Vec<String> {
        self.leaves().into_iter().map(|leaf| self.outline().path(leaf)).collect()
    }

    /// Whether one of its states, leaf or not, is active.
    pub fn is_in(self, state: impl Into<StateId>) -> bool {
        let state = state.into();
        state.index() < self.outline().states.len() && self.member().is_in(state)
    }

    /// Whether its chart is complete. Only the root stays in the system after that.
    pub fn is_done(self) -> bool {
        self.member().is_done()
    }

    /// A dry run: whether the event would change its state or run an action.
    pub fn can(self, event: &str) -> bool {
        self.member().can(self.member().trigger_named(event))
    }

    /// Its rules, if they are an `R`.
    pub fn rules<R: 'static>(self) -> Option<&'a R> {
        self.member().rules().downcast_ref()
    }

    /// Its running children, in the order of their ids.
    pub fn children(self) -> impl DoubleEndedIterator<Item = Self> {
        self.world[self.handle].children.values().map(move |&handle| Self { handle, ..self })
    }

    /// The actor at a path that starts from this one. An id may itself hold a `/`.
    pub(super) fn find(self, path: &str) -> Option<Self> {
        if path.is_empty() {
            return Some(self);
        }
        let mut splits = path
            .match_indices('/')
            .map(|(at, _)| (&path[..at], &path[at + 1..]))
            .chain([(path, "")]);
        splits.find_map(|(id, rest)| {
            Self { handle: *self.world[self.handle].children.get(id)?, ..self }.find(rest)
        })
    }
}

/// A timer, or work for the host, that is running in a [`System`](super::System).
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Waiting<'a> {
    /// Who started it.
    pub actor: ActorRef<'a>,
    /// Which of that actor's waits it is.
    pub wait: WaitId,
    /// For a timer, the milliseconds until it fires.
    pub ms_left: Option<u32>,
    /// Tells this run from every other in the system.
    pub run: u64,
}

/// A message that no chart in the system was there to take: one that is emitted, one for the
/// root's parent, or one for a child that is work for the host or is not running.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sent {
    /// The sender's [path](ActorRef::path).
    pub from: String,
    /// Whom it is for.
    pub to: Address,
    /// The event's name.
    pub event: String,
}

/// Where a [`System`](super::System) sends its actors' inspection streams: nowhere (`()`), or to a
/// closure. It sees a step once that step is over.
pub trait Observer {
    /// Whether it is called at all.
    const ON: bool = true;

    /// Whether it is called for this item.
    fn wants(_trace: &Trace) -> bool {
        true
    }

    /// Sees one item.
    fn observe(&mut self, actor: ActorRef<'_>, trace: Trace);
}

impl Observer for () {
    const ON: bool = false;

    fn observe(&mut self, _: ActorRef<'_>, _: Trace) {}
}

impl<F: FnMut(ActorRef<'_>, Trace)> Observer for F {
    fn observe(&mut self, actor: ActorRef<'_>, trace: Trace) {
        self(actor, trace);
    }
}
