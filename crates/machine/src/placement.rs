//! Which leaves a transition ends in: its targets, the defaults around them, and history.

use std::ops::Range;

use turnchart_chart::Kind;
use turnchart_chart::backend::{self, Edge, Node};

use crate::StateId;

/// A state's children, without its history states.
pub(crate) fn children(nodes: &[Node], state: StateId) -> impl Iterator<Item = StateId> {
    let within =
        move |child: StateId| Some(child).filter(|&child| child < nodes[state.index()].end);
    std::iter::successors(within(StateId(state.0 + 1)), move |child| {
        within(nodes[child.index()].end)
    })
    .filter(|child| !nodes[child.index()].kind.is_history())
}

/// The child of `ancestor` that `state` is, or is below.
pub(crate) fn child_towards(nodes: &[Node], ancestor: StateId, mut state: StateId) -> StateId {
    while nodes[state.index()].parent != ancestor {
        state = nodes[state.index()].parent;
    }
    state
}

pub(crate) fn slots_of(node: &Node) -> Range<usize> {
    node.slots.0.into()..node.slots.1.into()
}

pub(crate) fn record_of(node: &Node) -> Range<usize> {
    node.record as usize..node.record as usize + slots_of(node).len()
}

pub(crate) struct Placement<'a> {
    pub nodes: &'a [Node],
    pub cells: &'a mut [StateId],
}

impl Placement<'_> {
    /// Records the history of the states in `slots` below `floor`. Tells whether any has one.
    pub fn record(&mut self, slots: Range<usize>, floor: u8) -> bool {
        let mut recorded = false;
        for slot in slots {
            let Some(mut node) = self.nodes.get(self.cells[slot].index()) else { continue };
            let floor = floor.max(node.floor);
            while let Some(parent) =
                self.nodes.get(node.parent.index()).filter(|parent| parent.level > floor)
            {
                if parent.record != 0 {
                    self.cells.copy_within(slots_of(parent), parent.record as usize);
                    recorded = true;
                }
                node = parent;
            }
        }
        recorded
    }

    /// The first and the last of the states that a target stands for.
    fn effective(&self, target: StateId) -> (StateId, StateId) {
        let node = &self.nodes[target.index()];
        if !node.kind.is_history() {
            return (target, target);
        }
        let record = &self.cells[record_of(&self.nodes[node.parent.index()])];
        match record.iter().rfind(|&&leaf| leaf != StateId::NONE) {
            None => (node.initial, node.initial),
            Some(&last) if node.kind == Kind::DeepHistory => (record[0], last),
            Some(&last) => (
                child_towards(self.nodes, node.parent, record[0]),
                child_towards(self.nodes, node.parent, last),
            ),
        }
    }

    /// The domain of a transition to a history state, which depends on the record.
    pub fn domain(&self, edge: &Edge, targets: &[StateId]) -> StateId {
        let ends = targets.iter().map(|&target| self.effective(target));
        let (first, last) = ends
            .fold((StateId::NONE, StateId::ROOT), |all, one| (all.0.min(one.0), all.1.max(one.1)));
        backend::domain(self.nodes, edge.source, edge.reenter, first, last)
    }

    /// Fills the slots of `top` so that `targets`, in document order, are active.
    pub fn fill(&mut self, top: StateId, targets: &[StateId]) {
        let mut previous = None;
        for &target in targets {
            // A later target replaces the defaults in the region where it parts from the one before.
            let mut region = top;
            while let Some(previous) = previous
                && region != target
                && self.nodes[region.index()].holds(region, previous)
                && self.nodes[region.index()].holds(region, target)
            {
                region = child_towards(self.nodes, region, target);
            }
            if !self.nodes[region.index()].kind.is_history() {
                self.cells[slots_of(&self.nodes[region.index()])].fill(StateId::NONE);
                self.aim(region, target);
            }
            previous = Some(target);
        }
    }

    fn aim(&mut self, top: StateId, target: StateId) {
        let node = &self.nodes[target.index()];
        self.place(top, self.effective(target).0);
        if node.kind == Kind::DeepHistory {
            let (parent, own) = (&self.nodes[node.parent.index()], &self.nodes[top.index()]);
            if self.cells[parent.record as usize] != StateId::NONE {
                let slots = slots_of(if own.level > parent.level { own } else { parent });
                let from = parent.record as usize + slots.start - usize::from(parent.slots.0);
                self.cells.copy_within(from..from + slots.len(), slots.start);
            }
        }
    }

    /// Makes `state` active, with `goal` if that is below it, and with defaults everywhere else.
    fn place(&mut self, state: StateId, goal: StateId) {
        let nodes = self.nodes;
        let node = &nodes[state.index()];
        match node.kind {
            Kind::Parallel => children(nodes, state).for_each(|region| self.place(region, goal)),
            Kind::Compound if goal != state && node.holds(state, goal) => {
                self.place(child_towards(nodes, state, goal), goal)
            }
            Kind::Compound => self.aim(state, node.initial),
            _ => self.cells[usize::from(node.slots.0)] = state,
        }
    }
}
