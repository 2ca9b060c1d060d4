//! One state's inside as rows of nodes, with links only between neighbouring rows.

use crate::geometry::{Px, Side, Size};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Sort {
    State,
    Hub,
    /// The column that a leg keeps through a row that it passes.
    Bend,
    /// Where a leg meets the border.
    Gate,
}

#[derive(Debug)]
pub(super) struct Node {
    pub sort: Sort,
    pub row: usize,
    /// Its place in its row.
    pub place: usize,
    /// Its left edge.
    pub x: Px,
    pub size: Size,
    /// Whether it is a state with nothing laid out inside, which may grow to either side.
    pub leaf: bool,
    /// The links at each side.
    pub links: [Vec<usize>; 2],
    /// The offsets on each side at which its own inside meets the border, in order.
    pub taken: [Vec<Px>; 2],
}

/// One end of a link.
#[derive(Clone, Copy, Debug)]
pub(super) struct Port {
    pub node: usize,
    /// From the node's left edge. Past either edge, the link goes round the corner to the flank.
    pub offset: Px,
    /// Whether the offset is settled, as by a gate of the node's inside.
    pub fixed: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    /// The upper end, then the lower.
    pub ends: [Port; 2],
    /// How much it matters that the link is straight.
    pub weight: Px,
}

#[derive(Default)]
pub(super) struct Graph {
    pub nodes: Vec<Node>,
    pub links: Vec<Link>,
    pub rows: Vec<Vec<usize>>,
}

impl Graph {
    pub fn add(&mut self, sort: Sort, row: usize, size: Size) -> usize {
        let (node, place) = (self.nodes.len(), self.rows[row].len());
        let (links, taken) = Default::default();
        self.nodes.push(Node { sort, row, place, x: 0, size, leaf: false, links, taken });
        self.rows[row].push(node);
        node
    }

    /// A port that may slide along its side.
    pub fn free_port(&self, node: usize) -> Port {
        Port { node, offset: self.nodes[node].size.width / 2, fixed: false }
    }

    /// Joins two ports in different rows, through a bend in each row between them.
    pub fn join(&mut self, a: Port, b: Port, weight: Px) {
        let row = |port: Port| self.nodes[port.node].row;
        let (mut upper, lower) = if row(a) < row(b) { (a, b) } else { (b, a) };
        for row in row(upper) + 1..row(lower) {
            let bend = self.add(Sort::Bend, row, Size::default());
            let bend = self.free_port(bend);
            self.link(upper, bend, weight);
            upper = bend;
        }
        self.link(upper, lower, weight);
    }

    fn link(&mut self, upper: Port, lower: Port, weight: Px) {
        self.nodes[upper.node].links[Side::Bottom as usize].push(self.links.len());
        self.nodes[lower.node].links[Side::Top as usize].push(self.links.len());
        self.links.push(Link { ends: [upper, lower], weight });
    }

    /// The links at one side of a node.
    pub fn at(&self, node: usize, side: Side) -> &[usize] {
        &self.nodes[node].links[side as usize]
    }

    /// The links between a row and the next.
    pub fn below(&self, row: usize) -> impl Iterator<Item = usize> {
        self.rows[row].iter().flat_map(|&node| self.at(node, Side::Bottom)).copied()
    }

    /// The other end of a link that leaves a node by `side`.
    pub fn far(&self, link: usize, side: Side) -> Port {
        self.links[link].ends[side as usize]
    }

    /// The node's own end of a link that leaves it by `side`.
    pub fn near(&self, link: usize, side: Side) -> Port {
        self.far(link, side.opposite())
    }

    pub fn x(&self, port: Port) -> Px {
        self.nodes[port.node].x + port.offset
    }

    /// A number that orders the ports along a row before the nodes have positions.
    pub fn key(&self, port: Port) -> Px {
        let node = &self.nodes[port.node];
        let along = if port.fixed { port.offset * 1023 / node.size.width.max(1) } else { 512 };
        node.place as Px * 1024 + along
    }

    /// Brings the nodes' places in line with their row's list.
    pub fn number(&mut self, row: usize) {
        for (place, &node) in self.rows[row].iter().enumerate() {
            self.nodes[node].place = place;
        }
    }
}
