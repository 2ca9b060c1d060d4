//! Taking chosen transitions: exits, actions, entries, and what follows from entering a final state.

use std::ops::Range;

use smallvec::SmallVec;
use turnchart_chart::Kind;

use crate::placement::Placement;
use crate::program::Signal;
use crate::step::Step;
use crate::{Effect, Host, Machine, Program, Runs, StateId, Trace, TransitionId, Trigger};

/// A transition that no other has won against.
struct Kept {
    transition: TransitionId,
    domain: StateId,
    /// The domain's level.
    floor: u8,
    /// The slots that it empties and fills again.
    slots: Range<usize>,
}

impl<P: Program> Machine<P> {
    fn placement(&mut self) -> Placement<'_> {
        Placement { nodes: self.program.nodes(), cells: self.cells.as_mut() }
    }

    pub(crate) fn enter_root<R, H: Host<R>>(&mut self, step: &mut Step<'_, P, R, H>)
    where
        P: Runs<R>,
    {
        self.placement().fill(StateId::ROOT, &[StateId::ROOT]);
        self.enter_slots(0..self.program.width(), 0, step);
        self.stop_if_done(step);
    }

    /// The microstep of a machine with one leaf, where the tables already hold every answer.
    /// Tells whether it changed something.
    #[inline(always)]
    pub(crate) fn take_one<R, H: Host<R>>(
        &mut self,
        transition: TransitionId,
        signal: &Signal<P::Event>,
        step: &mut Step<'_, P, R, H>,
    ) -> bool
    where
        P: Runs<R>,
    {
        P::specialise(
            transition,
            signal.is_always(),
            #[inline(always)]
            |transition| self.take_known(transition, signal, step),
        )
    }

    #[inline(always)]
    fn take_known<R, H: Host<R>>(
        &mut self,
        transition: TransitionId,
        signal: &Signal<P::Event>,
        step: &mut Step<'_, P, R, H>,
    ) -> bool
    where
        P: Runs<R>,
    {
        let edge = &self.program.edges()[transition.index()];
        let (from, to, floor) = (self.slots()[0], edge.leaf, edge.floor);
        if to != StateId::NONE && (H::INSPECTS || edge.exits || (H::WAITS && edge.cancels)) {
            self.exit_leaf(from, floor, step);
        }
        step.trace(Trace::Transition(transition));
        self.program.act(transition, signal, step);
        if to == StateId::NONE {
            return false;
        }
        self.cells.as_mut()[0] = to;
        self.enter_leaf(to, floor, step);
        if self.node(to).kind == Kind::Final && self.node(to).level > floor {
            self.reach_final(to, 0..0, step);
            self.stop_if_done(step);
        }
        from != to
    }

    /// The microstep of any machine. Tells whether it changed something.
    pub(crate) fn take_all<R, H: Host<R>>(
        &mut self,
        chosen: &[TransitionId],
        signal: &Signal<P::Event>,
        step: &mut Step<'_, P, R, H>,
    ) -> bool
    where
        P: Runs<R>,
    {
        let kept = self.settle_conflicts(chosen);
        let mut changed = false;
        let mut before: SmallVec<[StateId; 64]> = SmallVec::new();
        for Kept { floor, slots, .. } in &kept {
            changed |= self.placement().record(slots.clone(), *floor);
            before.extend_from_slice(&self.slots()[slots.clone()]);
        }
        for Kept { floor, slots, .. } in kept.iter().rev() {
            self.exit_slots(slots.clone(), *floor, step);
            self.cells.as_mut()[slots.clone()].fill(StateId::NONE);
        }
        for &Kept { transition, .. } in &kept {
            step.trace(Trace::Transition(transition));
            self.program.act(transition, signal, step);
        }
        for Kept { transition, domain, floor, slots } in
            kept.iter().filter(|kept| !kept.slots.is_empty())
        {
            let (first, end) = self.program.edges()[transition.index()].targets;
            let targets = &self.program.targets()[first as usize..end as usize];
            let top = if *domain == StateId::NONE { StateId::ROOT } else { *domain };
            Placement { nodes: self.program.nodes(), cells: self.cells.as_mut() }
                .fill(top, targets);
            self.enter_slots(slots.clone(), *floor, step);
        }
        self.stop_if_done(step);
        changed || !kept.iter().flat_map(|kept| &self.slots()[kept.slots.clone()]).eq(&before)
    }

    /// Of two transitions that would exit the same state, the deeper wins, or else the earlier.
    fn settle_conflicts(&mut self, chosen: &[TransitionId]) -> SmallVec<[Kept; 16]> {
        let mut kept: SmallVec<[Kept; 16]> = SmallVec::new();
        for &transition in chosen {
            let new = self.scope(transition);
            // Each transition's slots hold the leaf that chose it, and leaves choose in order, so
            // the rivals are the last of those that exit anything.
            let rivals = || {
                let exiting =
                    kept.iter().enumerate().rev().filter(|(_, old)| !old.slots.is_empty());
                exiting.take_while(|(_, old)| old.slots.end > new.slots.start)
            };
            if !new.slots.is_empty() {
                let source = |kept: &Kept| self.program.edges()[kept.transition.index()].source;
                let is_deeper = |old: &Kept| {
                    source(old) < source(&new) && source(&new) < self.node(source(old)).end
                };
                if !rivals().all(|(_, old)| is_deeper(old)) {
                    continue;
                }
                let losers: SmallVec<[usize; 16]> = rivals().map(|(index, _)| index).collect();
                for index in losers {
                    kept.remove(index);
                }
            }
            kept.push(new);
        }
        kept
    }

    fn scope(&mut self, transition: TransitionId) -> Kept {
        let edge = self.program.edges()[transition.index()];
        let targets = &self.program.targets()[edge.targets.0 as usize..edge.targets.1 as usize];
        let placement = Placement { nodes: self.program.nodes(), cells: self.cells.as_mut() };
        let domain = if edge.recalls { placement.domain(&edge, targets) } else { edge.domain };
        let (floor, slots) = match self.program.nodes().get(domain.index()) {
            _ if targets.is_empty() => (0, 0..0),
            Some(node) if node.kind.is_leaf() => (0, 0..0),
            Some(node) => (node.level, node.slots.0.into()..node.slots.1.into()),
            None => (0, 0..self.program.width()),
        };
        Kept { transition, domain, floor, slots }
    }

    /// Leaves the states from `leaf` up to `floor`, if any of them has something to do.
    #[inline(always)]
    fn exit_leaf<R, H: Host<R>>(&self, leaf: StateId, floor: u8, step: &mut Step<'_, P, R, H>)
    where
        P: Runs<R>,
    {
        let node = self.node(leaf);
        if H::INSPECTS || node.exit_level > floor || (H::WAITS && node.wait_level > floor) {
            self.program.exit(leaf, usize::from(node.level - floor), step);
        }
    }

    #[inline(always)]
    fn enter_leaf<R, H: Host<R>>(&self, leaf: StateId, floor: u8, step: &mut Step<'_, P, R, H>)
    where
        P: Runs<R>,
    {
        let node = self.node(leaf);
        if H::INSPECTS || node.entry_level > floor || (H::WAITS && node.wait_level > floor) {
            self.program.enter(leaf, usize::from(node.level - floor), step);
        }
    }

    /// A state that spans several slots is left with its first leaf, which comes last.
    fn exit_slots<R, H: Host<R>>(
        &self,
        slots: Range<usize>,
        floor: u8,
        step: &mut Step<'_, P, R, H>,
    ) where
        P: Runs<R>,
    {
        for &leaf in self.slots()[slots].iter().rev().filter(|&&leaf| leaf != StateId::NONE) {
            self.exit_leaf(leaf, floor.max(self.node(leaf).floor), step);
        }
    }

    fn enter_slots<R, H: Host<R>>(
        &mut self,
        slots: Range<usize>,
        floor: u8,
        step: &mut Step<'_, P, R, H>,
    ) where
        P: Runs<R>,
    {
        for slot in slots.clone() {
            let leaf = self.slots()[slot];
            if leaf != StateId::NONE {
                self.enter_leaf(leaf, floor.max(self.node(leaf).floor), step);
                if self.node(leaf).kind == Kind::Final {
                    self.reach_final(leaf, slot + 1..slots.end, step);
                }
            }
        }
    }

    /// Queues the done events that entering `leaf` brings. The leaves in `unentered` are not active yet.
    #[inline(never)]
    fn reach_final<R, H: Host<R>>(
        &mut self,
        leaf: StateId,
        unentered: Range<usize>,
        step: &mut Step<'_, P, R, H>,
    ) {
        let next = unentered.into_iter().find(|&slot| self.slots()[slot] != StateId::NONE);
        let mut state = self.node(leaf).parent;
        let mut is_parent = true;
        while let Some(node) = self.program.nodes().get(state.index()) {
            let is_complete = match node.kind {
                Kind::Parallel => {
                    next.is_none_or(|slot| slot >= usize::from(node.slots.1))
                        && self.is_complete(state)
                }
                _ => is_parent,
            };
            if !is_complete {
                return;
            }
            if state == StateId::ROOT {
                self.done = true;
            } else {
                step.enqueue(Trigger::Done(state));
            }
            (state, is_parent) = (node.parent, false);
        }
    }

    fn is_complete(&self, state: StateId) -> bool {
        let nodes = self.program.nodes();
        let node = &nodes[state.index()];
        if node.kind == Kind::Parallel {
            return crate::placement::children(nodes, state).all(|region| self.is_complete(region));
        }
        let leaf = self.slots()[usize::from(node.slots.0)];
        nodes.get(leaf.index()).is_some_and(|active| {
            active.kind == Kind::Final && (leaf == state || active.parent == state)
        })
    }

    fn stop_if_done<R, H: Host<R>>(&self, step: &mut Step<'_, P, R, H>)
    where
        P: Runs<R>,
    {
        if self.done {
            step.trace(Trace::Done);
            self.exit_slots(0..self.program.width(), 0, step);
            if H::WAITS {
                self.outline()
                    .detached
                    .iter()
                    .for_each(|&wait| step.effect(Effect::Withdraw(wait)));
            }
        }
    }
}
