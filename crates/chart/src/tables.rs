//! The numbers that both back ends step by. Generated code holds them as constants.
//!
//! A configuration is a row of *slots*, each holding an active leaf or nothing. Every state owns
//! a run of slots: a leaf one, a parallel state its regions' runs side by side, and a compound
//! state as many as its widest child, which all its children start at. So the leaves stand in
//! document order, a state's first slot is filled whenever it is active, and a chart without
//! parallel states has one slot. History records are copies of runs, kept after the slots.

use crate::{Chart, Kind, StateId, Transition, Trigger};

/// A state. Its *level* is the number of states from the root down to it: 1 for the root.
#[derive(Clone, Copy, Debug)]
pub struct Node {
    pub kind: Kind,
    pub level: u8,
    /// The level above the highest state that this one is the first slot of.
    pub floor: u8,
    /// The deepest level, from this state up, that has something to do on entry, or 0.
    pub entry_level: u8,
    /// The same for exit.
    pub exit_level: u8,
    /// The deepest level, from this state up, that has a timer or an invocation, or 0.
    pub wait_level: u8,
    /// Whether this state or an ancestor has an `always`.
    pub eventless: bool,
    pub parent: StateId,
    /// One past its last descendant.
    pub end: StateId,
    /// A compound state's initial child, or where a history state leads without a record.
    pub initial: StateId,
    /// Its run of slots.
    pub slots: (u16, u16),
    /// Where its history record starts among the cells, or 0 if it has no history child.
    pub record: u32,
    /// One bit for each event that it or an ancestor names. Bit 63 stands for all later events.
    pub events: u64,
}

/// A transition.
#[derive(Clone, Copy, Debug)]
pub struct Edge {
    pub source: StateId,
    pub reenter: bool,
    /// Whether it is a `*`.
    pub wildcard: bool,
    /// Whether it has neither target nor action.
    pub inert: bool,
    /// Whether a state that it can leave has exit actions.
    pub exits: bool,
    /// Whether a state that it can leave has a timer or an invocation.
    pub cancels: bool,
    /// Whether a target is a history state, so that the domain depends on the record.
    pub recalls: bool,
    /// The state below which everything exits; [`StateId::NONE`] is the root's imaginary parent.
    pub domain: StateId,
    /// The domain's level.
    pub floor: u8,
    /// In a chart with one slot and no history, the leaf that it ends in; none if it is targetless.
    pub leaf: StateId,
    /// Its run in [`Tables::targets`], in document order.
    pub targets: (u32, u32),
}

#[derive(Clone, Debug)]
pub struct Tables {
    pub nodes: Vec<Node>,
    pub edges: Vec<Edge>,
    pub targets: Vec<StateId>,
    /// How many slots a configuration has.
    pub width: usize,
    /// Slots and history records together.
    pub cells: usize,
}

impl Node {
    /// Whether `state` is this node, whose id is `id`, or below it.
    #[inline]
    pub fn holds(&self, id: StateId, state: StateId) -> bool {
        id <= state && state < self.end
    }
}

impl Edge {
    /// Whether taking it makes an event a move: it is there for that event, and does something.
    #[inline]
    pub fn is_move(&self) -> bool {
        !self.inert && !self.wildcard
    }
}

/// The domain of a transition from `source` whose effective targets run from `first` to `last`.
pub fn domain(
    nodes: &[Node],
    source: StateId,
    reenter: bool,
    first: StateId,
    last: StateId,
) -> StateId {
    let node = &nodes[source.index()];
    if !reenter && source <= first && last < node.end {
        return source;
    }
    let mut ancestor = node.parent;
    while ancestor != StateId::NONE && !(ancestor < first && last < nodes[ancestor.index()].end) {
        ancestor = nodes[ancestor.index()].parent;
    }
    ancestor
}

impl Tables {
    pub fn new(chart: &Chart) -> Self {
        let mut widths = vec![0u16; chart.states.len()];
        for id in chart.state_ids().rev() {
            let children = chart[id].children.iter().map(|child| widths[child.index()]);
            widths[id.index()] = match chart[id].kind {
                Kind::Atomic | Kind::Final => 1,
                Kind::Compound => children.max().unwrap_or(1),
                Kind::Parallel => children.sum(),
                Kind::History | Kind::DeepHistory => 0,
            };
        }
        let width = usize::from(widths[0]);
        let mut tables =
            Self { nodes: Vec::new(), edges: Vec::new(), targets: Vec::new(), width, cells: width };
        let mut first_slots = vec![0u16; widths.len()];
        for id in chart.state_ids() {
            let first = first_slots[id.index()];
            let mut next = first;
            for child in &chart[id].children {
                first_slots[child.index()] = next;
                next += if chart[id].kind == Kind::Parallel { widths[child.index()] } else { 0 };
            }
            tables.add_node(chart, id, (first, first + widths[id.index()]));
        }
        // For each state, the deepest `exit_level` and `wait_level` in it or below.
        let mut deepest = vec![[0; 2]; widths.len()];
        for id in chart.state_ids().rev() {
            let node = &tables.nodes[id.index()];
            let below = chart[id].children.iter().map(|child| deepest[child.index()]);
            deepest[id.index()] = below
                .fold([node.exit_level, node.wait_level], |a, b| [a[0].max(b[0]), a[1].max(b[1])]);
        }
        for transition in &chart.transitions {
            tables.add_edge(transition, deepest[transition.source.index()]);
        }
        tables
    }

    fn add_node(&mut self, chart: &Chart, id: StateId, slots: (u16, u16)) {
        let state = &chart[id];
        let parent = state.parent.map(|parent| self.nodes[parent.index()]);
        let level = parent.map_or(1, |parent| parent.level + 1);
        let level_if =
            |busy: bool, above: fn(Node) -> u8| if busy { level } else { parent.map_or(0, above) };
        let triggers = || state.transitions.iter().map(|&transition| chart[transition].trigger);
        let bit = |event: usize| 1u64 << event.min(63);
        let events = triggers().map(|trigger| match trigger {
            Trigger::Event(event) => bit(event.index()),
            Trigger::Family(family) => {
                let first = chart.events.iter().enumerate().take(63);
                let named = first.filter(|(_, event)| chart[family].holds(&event.name));
                named.fold(bit(63), |mask, (event, _)| mask | bit(event))
            }
            _ => 0,
        });
        let mut record = 0;
        if state.children.iter().any(|&child| chart[child].kind.is_history()) {
            record = self.cells as u32;
            self.cells += usize::from(slots.1 - slots.0);
        }
        let fallback = match state.parent {
            Some(id) if state.kind.is_history() => {
                match chart[id].initial {
                    // Its siblings share its record, so the initial history has none either.
                    Some(first) if chart[first].kind.is_history() => {
                        chart[first].initial.unwrap_or(id)
                    }
                    first => first.unwrap_or(id),
                }
            }
            _ => StateId::NONE,
        };
        self.nodes.push(Node {
            kind: state.kind,
            level,
            floor: parent
                .filter(|parent| parent.slots.0 == slots.0)
                .map_or(level - 1, |parent| parent.floor),
            entry_level: level_if(!state.entry.is_empty(), |parent| parent.entry_level),
            exit_level: level_if(!state.exit.is_empty(), |parent| parent.exit_level),
            wait_level: level_if(!state.waits.is_empty(), |parent| parent.wait_level),
            eventless: parent.is_some_and(|parent| parent.eventless)
                || triggers().any(|on| on == Trigger::Always),
            parent: state.parent.unwrap_or(StateId::NONE),
            end: state.end,
            initial: state.initial.unwrap_or(fallback),
            slots,
            record,
            events: events.fold(parent.map_or(0, |parent| parent.events), |mask, bits| mask | bits),
        });
    }

    fn add_edge(&mut self, transition: &Transition, [exit_level, wait_level]: [u8; 2]) {
        let Transition { source, reenter, ref targets, .. } = *transition;
        let first = targets.iter().copied().min().unwrap_or(source);
        let last = targets.iter().copied().max().unwrap_or(source);
        let domain = domain(&self.nodes, source, reenter, first, last);
        let mut leaf = targets.first().copied().unwrap_or(StateId::NONE);
        while let Some(node) =
            self.nodes.get(leaf.index()).filter(|node| node.kind == Kind::Compound)
        {
            leaf = node.initial;
        }
        let floor = self.nodes.get(domain.index()).map_or(0, |node| node.level);
        let start = self.targets.len() as u32;
        self.targets.extend(targets);
        self.targets[start as usize..].sort();
        self.edges.push(Edge {
            source,
            reenter,
            wildcard: transition.trigger == Trigger::Any,
            inert: targets.is_empty() && transition.actions.is_empty(),
            recalls: targets.iter().any(|target| self.nodes[target.index()].kind.is_history()),
            domain,
            floor,
            exits: exit_level > floor,
            cancels: wait_level > floor,
            leaf,
            targets: (start, self.targets.len() as u32),
        });
    }

    /// Whether the configuration is always one leaf, with no region and no record beside it.
    pub fn is_plain(&self) -> bool {
        self.cells == 1 && self.nodes.iter().all(|node| node.kind != Kind::Parallel)
    }
}
