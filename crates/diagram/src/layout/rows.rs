//! Stacks the rows, with a channel between each two, and leads the links through.

use super::channel;
use super::graph::{Graph, Port, Sort};
use crate::geometry::{Point, Px, Side};

/// The room between a state's border and what it holds.
pub(super) const PADDING: Px = 14;
/// The height of a channel that legs cross without turning: an arrowhead and a little line.
const CHANNEL: Px = 18;
/// The room between a row and the nearest track, and between tracks.
const SHOULDER: Px = 14;
const TRACK: Px = 8;
/// The farthest from a corner that a link meets a flank.
const FLANK: Px = 60;

/// The heights of the rows and of the tracks between them.
pub(super) struct Rows {
    pub tops: Vec<Px>,
    pub heights: Vec<Px>,
    /// By link.
    tracks: Vec<Px>,
}

impl Rows {
    pub fn new(graph: &Graph, mut top: Px) -> Self {
        let mut rows = Self { tops: vec![], heights: vec![], tracks: vec![0; graph.links.len()] };
        for (row, nodes) in graph.rows.iter().enumerate() {
            let height = nodes.iter().map(|&node| graph.nodes[node].size.height).max().unwrap_or(0);
            rows.tops.push(top);
            rows.heights.push(height);
            let at_border = row == 0 || row + 2 == graph.rows.len();
            top += height
                + match channel::assign(graph, row, &mut rows.tracks) {
                    0 if at_border && graph.below(row).next().is_none() => PADDING,
                    0 => CHANNEL,
                    tracks => 2 * SHOULDER + (tracks - 1) * TRACK,
                };
        }
        rows
    }

    pub fn bottom(&self) -> Px {
        self.tops.last().copied().unwrap_or(0)
    }

    pub fn top_of(&self, graph: &Graph, node: usize) -> Px {
        let node = &graph.nodes[node];
        let spare = self.heights[node.row] - node.size.height;
        let down = match node.sort {
            Sort::State => 0,
            // An initial dot stays close to the state that it points to.
            _ if node.links[Side::Top as usize].is_empty() && node.size.height < CHANNEL => spare,
            _ => spare / 2,
        };
        self.tops[node.row] + down
    }

    /// A link's way down. A link with fewer corners repeats its points.
    pub fn corners(&self, graph: &Graph, link: usize) -> [Point; 6] {
        let [upper, lower] = graph.links[link].ends;
        let (row, from, to) = (graph.nodes[upper.node].row, graph.x(upper), graph.x(lower));
        let [start, below] = self.approach(graph, upper, Side::Bottom);
        let [end, above] = self.approach(graph, lower, Side::Top);
        let track = self.tops[row] + self.heights[row] + SHOULDER + self.tracks[link] * TRACK;
        let y = if from == to { below.y } else { track };
        [start, below, Point { x: from, y }, Point { x: to, y }, above, end]
    }

    /// Where a link meets a node, and from where it goes straight up or down.
    fn approach(&self, graph: &Graph, port: Port, side: Side) -> [Point; 2] {
        let node = &graph.nodes[port.node];
        let meets = port.offset.clamp(0, node.size.width);
        let depth = if meets == port.offset { 0 } else { FLANK.min(node.size.height / 2) };
        let y = self.top_of(graph, port.node)
            + if side == Side::Top { depth } else { node.size.height - depth };
        [meets, port.offset].map(|offset| Point { x: node.x + offset, y })
    }
}
