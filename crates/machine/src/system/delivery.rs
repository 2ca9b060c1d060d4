//! The order of events between actors: a step, then its deferred work, then the actor's mailbox.
//!
//! An idle actor takes an event inside the sender's delivery. Only parents and children send each
//! other events, and no busy actor is entered again, so the calls nest no deeper than the tree.

use turnchart_chart::limits;

use super::member::{Filter, MOST_WORK, Member, Port};
use super::world::{Handle, Status, Timer, Work, World};
use super::{ActorRef, Sent};
use crate::agenda::Firings;
use crate::{Address, Effect, Endless, MessageId, Trace, Trigger, WaitId};

/// The most messages in one stretch of time, and the most timers that run at once.
const MOST: usize = 1_000_000;

/// All that follows from one call of a system.
pub(super) struct Delivery<'a> {
    pub root: &'a mut dyn Member,
    pub world: &'a mut World,
    pub wants: Option<Filter>,
    pub observe: &'a mut dyn FnMut(ActorRef<'_>, Trace),
    /// The messages and starts since the last event from outside, or the last timer.
    pub spent: usize,
}

impl Delivery<'_> {
    fn member(&self, actor: Handle) -> &dyn Member {
        self.world.member(self.root, actor)
    }

    #[cold]
    fn endless(&self, actor: Handle, what: &'static str) -> Endless {
        let member = self.member(actor);
        Endless::new(what, member.outline(), member.leaves())
    }

    /// Tells whether the receiver was idle and a transition took the event.
    pub fn deliver(&mut self, receiver: Handle, trigger: Trigger) -> Result<bool, Endless> {
        if !self.world.is_alive(receiver) {
            return Ok(false);
        }
        if self.world[receiver].status != Status::Idle {
            self.world[receiver].mailbox.push_back(trigger);
            return Ok(false);
        }
        self.run(receiver, Some(trigger))
    }

    /// Has an actor take an event, or start without one, and then take all that is in its mailbox.
    pub fn run(&mut self, actor: Handle, trigger: Option<Trigger>) -> Result<bool, Endless> {
        let from = self.world.work.len();
        let [taken, is_done] = self.step(actor, trigger)?;
        self.follow(actor, from, trigger.is_none(), is_done).map(|()| taken)
    }

    #[inline]
    fn step(&mut self, actor: Handle, trigger: Option<Trigger>) -> Result<[bool; 2], Endless> {
        let World { nodes, rng, work, .. } = self.world;
        let port = Port { rng, work, wants: self.wants };
        match &mut nodes[actor.slot].child {
            Some(child) => child.0.step(trigger, port),
            None => self.root.step(trigger, port),
        }
    }

    /// Goes on from a step of `actor`, whose work starts at `from`.
    pub fn follow(
        &mut self,
        actor: Handle,
        from: usize,
        mut is_start: bool,
        mut is_done: bool,
    ) -> Result<(), Endless> {
        self.world[actor].status = Status::Busy;
        loop {
            if self.world.work.len() > from {
                self.defer(actor, from, is_start)?;
            }
            let node = &mut self.world[actor];
            if node.status == Status::Stopping || (is_done && node.parent.is_some()) {
                return self.retire(actor, is_done);
            }
            let Some(next) = node.mailbox.pop_front() else {
                node.status = Status::Idle;
                return Ok(());
            };
            (is_start, [_, is_done]) = (false, self.step(actor, Some(next))?);
        }
    }

    fn retire(&mut self, actor: Handle, is_done: bool) -> Result<(), Endless> {
        let parent =
            self.world[actor].parent.filter(|&(parent, _)| is_done && self.world.is_alive(parent));
        let Some((parent, wait)) = parent else {
            self.world.remove(actor);
            return Ok(());
        };
        let was_awaited = self.world.end_run(parent, (wait, actor.run)).is_some();
        if let Some(child) = self.world.remove(actor).child.filter(|_| was_awaited) {
            let member = match &mut self.world[parent].child {
                Some(own) => &mut *own.0,
                None => &mut *self.root,
            };
            let src = member.outline().invocation_src(wait).unwrap_or_default().to_owned();
            member.child_done(&src, child.0.rules());
        }
        self.deliver(parent, Trigger::Finished(wait)).map(drop)
    }

    /// Looks up what a step's effects mean, in the order in which it met them, and then does them.
    fn defer(&mut self, actor: Handle, from: usize, is_start: bool) -> Result<(), Endless> {
        let end = self.world.work.len();
        if end >= MOST_WORK {
            return Err(self.endless(actor, "actions in one step than the limit of 2,000,000"));
        }
        // One message alone has no order to keep.
        if let [Work::Effect(Effect::Send(message))] = self.world.work[from..] {
            self.world.work.truncate(from);
            return self.perform(actor, Work::Send(message));
        }
        for index in from..end {
            match self.world.work[index] {
                Work::Effect(effect) => self.resolve(actor, effect)?,
                trace if is_start => self.world.work.push(trace),
                Work::Trace(trace) => self.show(actor, trace),
                _ => {}
            }
        }
        let deferred = end..self.world.work.len();
        // At an actor's start, its first children start before anything of its own is seen.
        for index in if is_start { deferred.clone() } else { 0..0 } {
            if let start @ Work::Start(_) = self.world.work[index] {
                self.world.work[index] = Work::Nothing;
                self.perform(actor, start)?;
            }
        }
        for index in deferred {
            self.perform(actor, self.world.work[index])?;
        }
        self.world.work.truncate(from);
        Ok(())
    }

    fn show(&mut self, actor: Handle, trace: Trace) {
        (self.observe)(ActorRef { world: self.world, root: self.root, handle: actor }, trace);
    }

    #[inline]
    fn resolve(&mut self, actor: Handle, effect: Effect) -> Result<(), Endless> {
        match effect {
            Effect::Send(message) => {
                let route = self.world.route(self.root, actor, message);
                let work =
                    route.map_or(Work::Send(message), |(to, event)| Work::Deliver(to, event));
                self.world.work.push(work);
            }
            Effect::StartTimer(wait, ms) => {
                if self.world.timers.len() >= MOST {
                    return Err(self.endless(actor, "timers at once than the limit of 1,000,000"));
                }
                let message = self.member(actor).outline().waits[wait.index()].message;
                let route = message.and_then(|message| self.world.route(self.root, actor, message));
                self.world.add_timer(Timer { owner: actor, wait, route }, ms);
            }
            Effect::Invoke(wait) => self.invoke(actor, wait)?,
            Effect::Cancel(wait) | Effect::Withdraw(wait) => {
                let all = (wait, 0)..=(wait, u64::MAX);
                while let Some((&key, _)) = self.world[actor].runs.range(all.clone()).next() {
                    self.end(actor, key);
                }
            }
        }
        Ok(())
    }

    fn end(&mut self, actor: Handle, key: (WaitId, u64)) {
        match self.world.end_run(actor, key) {
            Some(child) if self.world[child].status == Status::Unstarted => self.world.stop(child),
            Some(child) => self.world.work.push(Work::Stop(child)),
            None => {}
        }
    }

    fn invoke(&mut self, actor: Handle, wait: WaitId) -> Result<(), Endless> {
        if self.world.actors() + self.world.invocations.len() > limits::ACTORS {
            return Err(self.endless(actor, "actors than the limit of 50,000"));
        }
        let member = self.member(actor);
        let own = &member.outline().waits[wait.index()];
        let Some(child) = member.child(own.src.as_deref().unwrap_or_default()) else {
            self.world.add_invocation(actor, wait);
            return Ok(());
        };
        if self.world.lineage(actor).count() > limits::LEVELS {
            return Err(self.endless(actor, "levels of actors than the limit of 32"));
        }
        let (label, has_id) = (own.label.to_string(), own.has_id);
        let mut id = label.clone();
        while let Some(&other) = self.world[actor].children.get(&id) {
            match self.world[other].parent {
                Some((_, its_wait)) if has_id => self.end(actor, (its_wait, other.run)),
                _ => {
                    let number = &mut self.world[actor].numbered;
                    *number = number.wrapping_add(1).max(2);
                    id = format!("{label}:{number}");
                }
            }
        }
        let child = self.world.add_child(actor, wait, id, child);
        self.world.work.push(Work::Start(child));
        Ok(())
    }

    #[inline]
    fn perform(&mut self, actor: Handle, work: Work) -> Result<(), Endless> {
        if let Work::Start(_) | Work::Deliver(..) | Work::Send(_) = work {
            self.spent += 1;
            if self.spent > limits::MESSAGES {
                let what = "messages and new actors after one event than the limit of 100,000";
                return Err(self.endless(actor, what));
            }
        }
        match work {
            Work::Deliver(receiver, trigger) => return self.deliver(receiver, trigger).map(drop),
            Work::Start(child) if self.world.is_alive(child) => {
                return self.run(child, None).map(drop);
            }
            Work::Send(message) => return self.send(actor, message),
            Work::Stop(child) => self.world.stop(child),
            Work::Trace(trace) => self.show(actor, trace),
            Work::Start(_) | Work::Effect(_) | Work::Nothing => {}
        }
        Ok(())
    }

    /// A message that is for no chart goes to the outbox.
    fn send(&mut self, actor: Handle, message: MessageId) -> Result<(), Endless> {
        if let Some((receiver, trigger)) = self.world.route(self.root, actor, message) {
            return self.deliver(receiver, trigger).map(drop);
        }
        let (to, event) = self.member(actor).outline().message(message);
        let from = ActorRef { world: self.world, root: self.root, handle: actor }.path();
        let sent = Sent { from, to: to.clone(), event: event.to_owned() };
        self.world.outbox.push(sent);
        Ok(())
    }

    /// Moves time on. Each timer that comes due fires at its own moment.
    pub fn advance(&mut self, ms: u64) -> Result<(), Endless> {
        let (mut firings, mut messages) = (Firings::new(self.world.timers.len()), 0);
        let mut left = ms;
        while let Some((&(due, run), &Timer { owner, wait, route })) =
            self.world.timers.first_key_value()
            && due - self.world.now <= left
        {
            let (gap, outline) = (due - self.world.now, self.member(owner).outline());
            firings.count(gap, outline, wait)?;
            let message = outline.waits[wait.index()].message;
            let message = message.filter(|&sent| *outline.message(sent).0 != Address::Itself);
            (self.world.now, left, self.spent) = (due, left - gap, 0);
            self.world.end_run(owner, (wait, run));
            match (route, message) {
                (Some((receiver, trigger)), _) => self.deliver(receiver, trigger).map(drop),
                (None, Some(message)) => self.send(owner, message),
                (None, None) => self.deliver(owner, Trigger::Finished(wait)).map(drop),
            }?;
            messages += self.spent;
            if messages > MOST {
                let what = "messages in one wait than the limit of 1,000,000";
                return Err(self.endless(super::world::ROOT, what));
            }
        }
        // Only timers read the clock, so without any it starts again and cannot run out.
        self.world.now = if self.world.timers.is_empty() { 0 } else { self.world.now + left };
        Ok(())
    }
}
