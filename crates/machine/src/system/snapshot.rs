//! Saving and restoring a whole system.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};
use turnchart_chart::limits;

use super::member::{Member, Running};
use super::world::{Handle, ROOT, Status, Timer, World};
use super::{Observer, System};
use crate::saved_waits::{SavedWait, WaitFinder};
use crate::{Configuration, Rng, Runs, SnapshotError, WaitId};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// A [`System`], saved: each actor's machine and rules, the generator, timers and invocations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SystemSnapshot<R> {
    format: u32,
    machine: Configuration,
    rules: R,
    numbered: u64,
    /// Each after its parent. Actors go by their place here, counted from 1; the root is 0.
    children: Vec<SavedChild>,
    /// The timers in the order in which they fire, then the invocations.
    pending: Vec<SavedRun>,
    rng: Rng,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedChild {
    parent: usize,
    id: String,
    wait: SavedWait,
    machine: Configuration,
    rules: serde_json::Value,
    numbered: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct SavedRun {
    actor: usize,
    wait: SavedWait,
}

impl<P: Runs<R>, R: 'static, O: Observer> System<P, R, O> {
    /// The system as data that serde can store. It fails if a child's rules cannot be written as JSON.
    pub fn snapshot(&self) -> Result<SystemSnapshot<R>, SnapshotError>
    where
        R: Clone,
    {
        let world = &self.world;
        let actors: Vec<_> = self.actors().collect();
        let places: HashMap<usize, usize> =
            actors.iter().map(|actor| actor.handle.slot).zip(0..).collect();
        let mut children = Vec::new();
        for actor in &actors {
            let node = &world[actor.handle];
            let Some(((parent, wait), child)) = node.parent.zip(node.child.as_ref()) else {
                continue;
            };
            children.push(SavedChild {
                parent: places[&parent.slot],
                id: node.id.clone(),
                wait: SavedWait::new(self.view(parent).outline(), wait, None),
                machine: child.0.save(),
                numbered: node.numbered,
                rules: child.0.save_rules().map_err(|error| misfit(&actor.path(), &error))?,
            });
        }
        // A message whose receiver has stopped would be dropped, and must not find a later one.
        let is_useful =
            |timer: &Timer| timer.route.is_none_or(|(receiver, _)| world.is_alive(receiver));
        let timers = self.timers().zip(world.timers.values()).filter(|(_, timer)| is_useful(timer));
        let pending = timers.map(|(run, _)| run).chain(self.invocations()).map(|run| SavedRun {
            actor: places[&run.actor.handle.slot],
            wait: SavedWait::new(run.actor.outline(), run.wait, run.ms_left),
        });
        Ok(SystemSnapshot {
            format: FORMAT,
            machine: self.root.save(),
            rules: self.root.rules.clone(),
            numbered: world[ROOT].numbered,
            children,
            pending: pending.collect(),
            rng: world.rng.clone(),
        })
    }

    /// The system that was saved. No entry action runs again, and timers have the time that they had left.
    pub fn restore(
        program: P,
        snapshot: SystemSnapshot<R>,
        observer: O,
    ) -> Result<Self, SnapshotError> {
        let SystemSnapshot { format, machine, rules, numbered, children, pending, rng } = snapshot;
        if format != FORMAT {
            return Err(SnapshotError(format!(
                "its format, {format}, is not this turnchart's {FORMAT}"
            )));
        }
        if children.len() > limits::ACTORS {
            return Err(SnapshotError("it has more actors than the limit of 50,000".to_owned()));
        }
        let (mut root, mut world) = (Running::new(program, rules), World::new(rng));
        root.restore(&machine)?;
        (world[ROOT].status, world[ROOT].numbered) = (Status::Idle, numbered);
        let mut saved = vec![Vec::new(); children.len() + 1];
        let waits = children.iter().map(|child| (child.parent, &child.wait));
        for (actor, wait) in waits.chain(pending.iter().map(|run| (run.actor, &run.wait))) {
            saved.get_mut(actor).ok_or_else(|| no_actor(actor))?.push(wait);
        }
        let mut found = vec![(ROOT, find_waits(&root, &saved[0])?)];
        for child in &children {
            let (parent, wait) = next_wait(&mut found, child.parent)?;
            let owner = world.member(&root, parent);
            let src = owner.outline().invocation_src(wait).unwrap_or_default();
            let is_placed = !world[parent].children.contains_key(&child.id)
                && world.lineage(parent).count() <= limits::LEVELS;
            let made = owner.child(src).filter(|_| is_placed);
            let mut made =
                made.ok_or_else(|| misfit(&child.id, &"its parent cannot have that child"))?;
            made.0.restore(&child.machine)?;
            made.0.restore_rules(child.rules.clone()).map_err(|error| misfit(&child.id, &error))?;
            let waits = find_waits(&*made.0, &saved[found.len()])?;
            let handle = world.add_child(parent, wait, child.id.clone(), made);
            (world[handle].status, world[handle].numbered) = (Status::Idle, child.numbered);
            found.push((handle, waits));
        }
        for run in &pending {
            let (owner, wait) = next_wait(&mut found, run.actor)?;
            let Some(ms) = run.wait.ms_left else {
                world.add_invocation(owner, wait);
                continue;
            };
            let message = world.member(&root, owner).outline().waits[wait.index()].message;
            let route = message.and_then(|message| world.route(&root, owner, message));
            world.add_timer(Timer { owner, wait, route }, ms);
        }
        Ok(Self { root, world, observer })
    }
}

type Waits = std::vec::IntoIter<WaitId>;

fn find_waits(member: &dyn Member, saved: &[&SavedWait]) -> Result<Waits, SnapshotError> {
    let mut finder = WaitFinder::new(member.outline(), |state| member.is_in(state));
    saved.iter().map(|wait| finder.find(wait)).collect::<Result<Vec<_>, _>>().map(Vec::into_iter)
}

fn next_wait(
    found: &mut [(Handle, Waits)],
    actor: usize,
) -> Result<(Handle, WaitId), SnapshotError> {
    let next = found.get_mut(actor).and_then(|(handle, waits)| Some((*handle, waits.next()?)));
    next.ok_or_else(|| no_actor(actor))
}

fn no_actor(number: usize) -> SnapshotError {
    SnapshotError(format!("it has no actor {number} at that point"))
}

fn misfit(actor: &str, why: &dyn std::fmt::Display) -> SnapshotError {
    SnapshotError(format!("the actor `{actor}`: {why}"))
}
