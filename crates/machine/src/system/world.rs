//! What a system keeps: its actors, what each has started, and the one clock.

use std::collections::{BTreeMap, VecDeque};
use std::ops::{Index, IndexMut};

use super::Sent;
use super::member::{Child, Member};
use crate::{Address, Effect, MessageId, Rng, Trace, Trigger, WaitId};

/// An actor's slot, and the number that tells it from others that have had that slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Handle {
    pub slot: usize,
    pub run: u64,
}

pub(super) const ROOT: Handle = Handle { slot: 0, run: 1 };

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Status {
    #[default]
    Unstarted,
    Idle,
    /// Its step, or that step's deferred work, is under way.
    Busy,
    /// It is busy, and stops after that.
    Stopping,
}

/// What a step leaves to be done.
#[derive(Clone, Copy)]
pub(super) enum Work {
    /// As the step gave it, with nothing looked up yet.
    Effect(Effect),
    Trace(Trace),
    Start(Handle),
    Stop(Handle),
    Deliver(Handle, Trigger),
    /// A message whose receiver did not exist when it was met.
    Send(MessageId),
    Nothing,
}

/// One run of a wait.
#[derive(Clone, Copy)]
pub(super) enum Run {
    /// It is due at this time.
    Timer(u64),
    Child(Handle),
    /// Work that the host does.
    Invocation,
}

#[derive(Clone, Copy)]
pub(super) struct Timer {
    pub owner: Handle,
    pub wait: WaitId,
    /// For a message to another actor, its receiver, if that existed when it was sent.
    pub route: Option<(Handle, Trigger)>,
}

#[derive(Clone, Default)]
pub(super) struct Node {
    /// 0 while the slot is free.
    pub run: u64,
    /// None for the root, whose types the system knows.
    pub child: Option<Child>,
    /// Its parent, and the wait there that it is a run of.
    pub parent: Option<(Handle, WaitId)>,
    pub id: String,
    pub status: Status,
    pub mailbox: VecDeque<Trigger>,
    pub children: BTreeMap<String, Handle>,
    /// The last number that a child was given, since its `src` was taken as an id.
    pub numbered: u64,
    pub runs: BTreeMap<(WaitId, u64), Run>,
    /// Where each of its messages has gone since its children last changed.
    pub routes: Vec<Option<(Handle, Trigger)>>,
}

#[derive(Clone)]
pub(super) struct World {
    pub nodes: Vec<Node>,
    free: Vec<usize>,
    /// By when they are due, and then in the order started.
    pub timers: BTreeMap<(u64, u64), Timer>,
    /// The host's work, in the order started.
    pub invocations: BTreeMap<u64, (Handle, WaitId)>,
    pub now: u64,
    /// The number of the latest run of anything.
    runs: u64,
    pub rng: Rng,
    /// The deferred work of each busy actor, the outermost first.
    pub work: Vec<Work>,
    pub outbox: Vec<Sent>,
}

impl World {
    pub fn new(rng: Rng) -> Self {
        Self {
            nodes: vec![Node { run: ROOT.run, ..Node::default() }],
            free: Vec::new(),
            timers: BTreeMap::new(),
            invocations: BTreeMap::new(),
            now: 0,
            runs: ROOT.run,
            rng,
            work: Vec::new(),
            outbox: Vec::new(),
        }
    }

    pub fn actors(&self) -> usize {
        self.nodes.len() - self.free.len()
    }

    #[inline]
    pub fn is_alive(&self, actor: Handle) -> bool {
        self[actor].run == actor.run
    }

    #[inline]
    pub fn member<'a>(&'a self, root: &'a dyn Member, actor: Handle) -> &'a dyn Member {
        self[actor].child.as_ref().map_or(root, |child| &*child.0)
    }

    /// `actor`, then its parent, and so on for as long as they are alive.
    pub fn lineage(&self, actor: Handle) -> impl Iterator<Item = Handle> {
        let parent = |&actor: &Handle| self[actor].parent.map(|(parent, _)| parent);
        std::iter::successors(Some(actor), parent).take_while(|&actor| self.is_alive(actor))
    }

    /// The actor that a message of `sender` is for, if it has one, and what the event is to that.
    #[inline]
    pub fn route(
        &mut self,
        root: &dyn Member,
        sender: Handle,
        message: MessageId,
    ) -> Option<(Handle, Trigger)> {
        match self[sender].routes.get(message.index()) {
            Some(&Some(known)) => Some(known),
            _ => self.find_route(root, sender, message),
        }
    }

    #[cold]
    fn find_route(
        &mut self,
        root: &dyn Member,
        sender: Handle,
        message: MessageId,
    ) -> Option<(Handle, Trigger)> {
        let (to, event) = self.member(root, sender).outline().message(message);
        let receiver = match to {
            Address::Parent => self[sender].parent?.0,
            Address::Child(id) => *self[sender].children.get(&**id)?,
            _ => return None,
        };
        let trigger = match self.is_alive(receiver) {
            true => self.member(root, receiver).trigger_named(event),
            false => Trigger::Any,
        };
        let routes = &mut self[sender].routes;
        routes.resize(routes.len().max(message.index() + 1), None);
        routes[message.index()] = Some((receiver, trigger));
        Some((receiver, trigger))
    }

    fn add_run(&mut self, owner: Handle, wait: WaitId, run: impl FnOnce(u64) -> Run) -> u64 {
        self.runs += 1;
        let number = self.runs;
        self[owner].runs.insert((wait, number), run(number));
        number
    }

    pub fn add_timer(&mut self, timer: Timer, ms: u32) {
        let due = self.now.saturating_add(ms.into());
        let run = self.add_run(timer.owner, timer.wait, |_| Run::Timer(due));
        self.timers.insert((due, run), timer);
    }

    pub fn add_invocation(&mut self, owner: Handle, wait: WaitId) {
        let run = self.add_run(owner, wait, |_| Run::Invocation);
        self.invocations.insert(run, (owner, wait));
    }

    /// No other child of `parent` may have this `id`.
    pub fn add_child(&mut self, parent: Handle, wait: WaitId, id: String, child: Child) -> Handle {
        let slot = self.free.pop().unwrap_or(self.nodes.len());
        self.nodes.resize_with(self.nodes.len().max(slot + 1), Node::default);
        let run = self.add_run(parent, wait, |run| Run::Child(Handle { slot, run }));
        let handle = Handle { slot, run };
        self[parent].children.insert(id.clone(), handle);
        self[parent].routes.clear();
        self[handle] =
            Node { run, child: Some(child), parent: Some((parent, wait)), id, ..Node::default() };
        handle
    }

    /// Takes a run off the books. If it is a child's, that child is given, and is still to be stopped.
    pub fn end_run(&mut self, owner: Handle, key: (WaitId, u64)) -> Option<Handle> {
        match self[owner].runs.remove(&key)? {
            Run::Timer(due) => self.timers.remove(&(due, key.1)).and(None),
            Run::Invocation => self.invocations.remove(&key.1).and(None),
            Run::Child(child) => {
                let id = self[child].id.clone();
                self[owner].children.remove(&id);
                self[owner].routes.clear();
                Some(child)
            }
        }
    }

    /// Stops an actor that its parent has let go of. One that is busy stops when it is no longer.
    pub fn stop(&mut self, actor: Handle) {
        if !self.is_alive(actor) {
            return;
        }
        match self[actor].status {
            Status::Busy | Status::Stopping => self[actor].status = Status::Stopping,
            Status::Unstarted | Status::Idle => drop(self.remove(actor)),
        }
    }

    /// Ends all that an actor has started, and frees its slot.
    pub fn remove(&mut self, actor: Handle) -> Node {
        while let Some((&key, _)) = self[actor].runs.first_key_value() {
            if let Some(child) = self.end_run(actor, key) {
                self.stop(child);
            }
        }
        self.free.push(actor.slot);
        std::mem::take(&mut self[actor])
    }

    /// After an error: drops what was under way, and the actors that it would have started or stopped.
    pub fn abandon(&mut self) {
        self.work.clear();
        for slot in 0..self.nodes.len() {
            let actor = Handle { slot, run: self.nodes[slot].run };
            let Node { status, parent, .. } = self[actor];
            self[actor].mailbox.clear();
            self[actor].status = Status::Idle;
            if let Some((parent, wait)) = parent {
                let is_owned =
                    self.is_alive(parent) && self[parent].runs.contains_key(&(wait, actor.run));
                if is_owned && status == Status::Unstarted {
                    self.end_run(parent, (wait, actor.run));
                }
                if !is_owned || status == Status::Unstarted {
                    self.work.push(Work::Stop(actor));
                }
            }
        }
        while let Some(Work::Stop(actor)) = self.work.pop() {
            self.stop(actor);
        }
    }
}

impl Index<Handle> for World {
    type Output = Node;

    #[inline]
    fn index(&self, actor: Handle) -> &Node {
        &self.nodes[actor.slot]
    }
}

impl IndexMut<Handle> for World {
    #[inline]
    fn index_mut(&mut self, actor: Handle) -> &mut Node {
        &mut self.nodes[actor.slot]
    }
}
