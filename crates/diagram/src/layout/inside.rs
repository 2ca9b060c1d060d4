//! Lays out the inside of one state, given its children's sizes and gates.

use std::ops::Range;

use turnchart_chart::{Kind, StateId};

use super::graph::{Graph, Port, Sort};
use super::rank::Plan;
use super::rows::{PADDING, Rows};
use super::{Effort, Insides, order, place, ports};
use crate::Flows;
use crate::geometry::{Flow, Point, Px, Rect, Side, Size};
use crate::scene::{Purpose, Scene};

const LEAST_WIDTH: Px = 64;

/// One attempt at a whole chart.
pub(super) struct Task<'a> {
    pub scene: &'a Scene<'a>,
    pub plans: &'a [Plan],
    /// Where each hub's arrow came from in an earlier attempt, by which to order the gates; or none.
    pub hints: &'a [Point],
    pub effort: Effort,
    /// The flows of an earlier version of the chart.
    pub kept: &'a Flows,
}

/// A state's inside, measured from the state's corner.
#[derive(Default)]
pub(super) struct Inside {
    pub flow: Flow,
    pub size: Size,
    /// Its size without the heading, so that like states are arranged alike.
    pub content: Size,
    pub indent: Px,
    pub children: Vec<Rect>,
    pub hubs: Vec<Rect>,
    pub pieces: Vec<Piece>,
    /// The offset along the border of each leg that comes in, in the plan's order.
    gates: Vec<Px>,
    /// The offsets of all legs that meet each side, in order.
    taken: [Vec<Px>; 2],
}

/// The part of a leg that lies in one state and in none of its children.
pub(super) struct Piece {
    pub leg: usize,
    /// From the hub's end to the state's.
    pub points: Vec<Point>,
    /// The side at which the leg ends, if it ends at this state's own border.
    pub border: Option<Side>,
}

/// A piece while it is still links.
struct Route {
    leg: usize,
    links: Range<usize>,
    upward: bool,
    border: Option<Side>,
}

impl Task<'_> {
    /// The size of a state's box.
    pub fn size(&self, state: StateId, inside: Option<&Inside>) -> Size {
        let heading = self.heading(state);
        let plain = Size { width: heading.width.max(LEAST_WIDTH), height: heading.height + 2 };
        inside.map_or(plain, |inside| inside.size)
    }

    fn heading(&self, state: StateId) -> Size {
        self.scene.states[state.index()].as_ref().map_or_else(Size::default, |s| s.heading.size)
    }

    pub fn lay(&self, state: StateId, flow: Flow, insides: &Insides) -> Inside {
        let (mut graph, routes) = self.graph(state, flow, insides);
        let pinned = !self.hints.is_empty() && !self.plan(state).through.is_empty();
        ports::make_room(&mut graph);
        order::untangle(&mut graph, pinned, self.effort);
        place::place(&mut graph, self.effort);
        ports::attach(&mut graph);
        let mut inside = Inside { flow, ..Inside::default() };
        self.measure(state, &mut graph, &routes, &mut inside);
        inside
    }

    /// The children are the first nodes, the hubs the next, and the gates of legs from outside the
    /// next.
    fn graph(&self, state: StateId, flow: Flow, insides: &Insides) -> (Graph, Vec<Route>) {
        let (scene, plan) = (self.scene, self.plan(state));
        let children = &scene.chart[state].children;
        let hubs = scene.states[state.index()].as_ref().map_or(&[][..], |shown| &shown.hubs);
        let mut used: Vec<usize> = plan.children.iter().chain(&plan.hubs).copied().collect();
        used.sort_unstable();
        used.dedup();
        let row = |planned: usize| 1 + used.partition_point(|&other| other < planned);
        let border = |side| if side == Side::Top { 0 } else { used.len() + 1 };
        let mut graph = Graph { rows: vec![Vec::new(); used.len() + 2], ..Graph::default() };
        for (&child, &planned) in children.iter().zip(&plan.children) {
            let inside = insides.get(child, flow);
            let node =
                graph.add(Sort::State, row(planned), flow.turn_size(self.size(child, inside)));
            graph.nodes[node].leaf = inside.is_none();
            if let Some(inside) = inside.filter(|inside| inside.flow == flow) {
                graph.nodes[node].taken.clone_from(&inside.taken);
            }
        }
        for (&hub, &planned) in hubs.iter().zip(&plan.hubs) {
            graph.add(Sort::Hub, row(planned), flow.turn_size(scene.hubs[hub].size));
        }
        // Each leg with the node that it starts from, its weight, and the border it may end at.
        let mut starts = Vec::new();
        for &(leg, side) in &plan.through {
            starts.push((leg, graph.add(Sort::Gate, border(side), Size::default()), 1, side));
        }
        let mut gate_legs: Vec<usize> = plan.through.iter().map(|&(leg, _)| leg).collect();
        for (place, (&hub, weight)) in hubs.iter().zip(self.weights(state, hubs)).enumerate() {
            let legs = scene.hubs[hub].legs.clone();
            let from_border = scene.legs[legs.start].state == state;
            let side = if from_border { Side::Top } else { Side::Bottom };
            starts.extend(legs.map(|leg| (leg, children.len() + place, weight, side)));
        }
        let first_gate = children.len() + hubs.len();
        let mut ends = Vec::new();
        for &(leg, _, _, side) in &starts {
            let target = scene.legs[leg].state;
            ends.push(match scene.child_toward(state, target) {
                Some(node) if children[node] == target => graph.free_port(node),
                Some(node) => {
                    let through = &self.plan(children[node]).through;
                    let gate = through.partition_point(|&(other, _)| other < leg);
                    let inside = insides.get(children[node], flow);
                    Port {
                        node,
                        offset: inside.map_or(0, |inside| inside.gates[gate]),
                        fixed: true,
                    }
                }
                None => {
                    gate_legs.push(leg);
                    let gate = graph.add(Sort::Gate, border(side), Size::default());
                    graph.free_port(gate)
                }
            });
        }
        let mut routes = Vec::new();
        for ((leg, start, weight, side), end) in starts.into_iter().zip(ends) {
            let first = graph.links.len();
            graph.join(graph.free_port(start), end, weight);
            let upward = graph.nodes[start].row > graph.nodes[end.node].row;
            let border = (end.node >= first_gate).then_some(side);
            routes.push(Route { leg, links: first..graph.links.len(), upward, border });
        }
        if !self.hints.is_empty() {
            for row in Side::BOTH.map(border) {
                let hub = |gate: usize| self.hints[scene.legs[gate_legs[gate - first_gate]].hub];
                graph.rows[row].sort_by_key(|&gate| flow.turn(hub(gate)).x);
                graph.number(row);
            }
        }
        (graph, routes)
    }

    /// How much each hub's legs want to be straight. Most of all the steps from one row to the
    /// next; an arrow straight back counts as much, so that the pair lies side by side.
    fn weights(&self, state: StateId, hubs: &[usize]) -> Vec<Px> {
        let (scene, rows) = (self.scene, &self.plan(state).children);
        let child = |leg: usize| scene.child_toward(state, scene.legs[leg].state);
        let ends = |&hub: &usize| {
            let legs = &scene.hubs[hub].legs;
            child(legs.start).zip(child(legs.end - 1))
        };
        let weight = |hub: &usize| match ends(hub) {
            _ if scene.hubs[*hub].purpose == Purpose::Initial => 4,
            Some((from, to)) if rows[from].abs_diff(rows[to]) == 2 => 3,
            _ => 1,
        };
        hubs.iter().map(weight).collect()
    }

    /// Turns the positioned graph into boxes and lines, around the heading.
    fn measure(&self, state: StateId, graph: &mut Graph, routes: &[Route], inside: &mut Inside) {
        let (flow, heading) = (inside.flow, self.heading(state));
        let (children, plan) = (self.scene.chart[state].children.len(), self.plan(state));
        let rows = Rows::new(graph, flow.turn(Point { x: 0, y: heading.height }).y);
        // A link to a flank comes from a node, so the nodes span all links.
        let left = graph.nodes.iter().map(|node| node.x).min().unwrap_or(0);
        let right = graph.nodes.iter().map(|node| node.x + node.size.width).max().unwrap_or(0);
        let breadth = right - left + 2 * PADDING;
        inside.content =
            flow.turn_size(Size { width: breadth, height: rows.bottom() - rows.tops[0] });

        let gates = children + plan.hubs.len()..children + plan.hubs.len() + plan.through.len();
        let mut shift = PADDING - left;
        if flow == Flow::Down {
            shift += (heading.width - breadth).max(0) / 2;
            let entering = graph.rows[0].iter().filter(|&gate| gates.contains(gate));
            let entering: Vec<Px> = entering.map(|&gate| graph.nodes[gate].x + shift).collect();
            let (indent, aside) = clear_heading(heading.width, &entering);
            (inside.indent, shift) = (indent, shift + aside);
            let width = (right + shift + PADDING).max(indent + heading.width);
            inside.size = Size { width, height: rows.bottom() };
        } else {
            shift += heading.height;
            let width = rows.bottom().max(heading.width);
            inside.size = Size { width, height: heading.height + breadth };
        }
        for node in &mut graph.nodes {
            node.x += shift;
        }

        // Regions stand side by side as equals.
        let regions = self.scene.chart[state].kind == Kind::Parallel;
        for (node, child) in graph.nodes.iter_mut().zip(&self.scene.chart[state].children) {
            if regions && !self.scene.chart[*child].children.is_empty() {
                node.size.height = rows.heights[node.row];
            }
        }
        let rect = |node: usize| {
            let corner = flow.turn(Point { x: graph.nodes[node].x, y: rows.top_of(graph, node) });
            Rect { corner, size: flow.turn_size(graph.nodes[node].size) }
        };
        inside.children = (0..children).map(rect).collect();
        inside.hubs = (children..gates.start).map(rect).collect();
        inside.gates = gates.map(|gate| graph.nodes[gate].x).collect();
        inside.taken = [0, graph.rows.len() - 1]
            .map(|row| graph.rows[row].iter().map(|&gate| graph.nodes[gate].x).collect());
        for route in routes {
            let corners = route.links.clone().flat_map(|link| rows.corners(graph, link));
            let mut points: Vec<Point> = corners.map(|point| flow.turn(point)).collect();
            if route.upward {
                points.reverse();
            }
            inside.pieces.push(Piece { leg: route.leg, points, border: route.border });
        }
    }
}

/// Keeps a heading clear of the legs that come in through the top at `entering`. Returns how far
/// the heading moves right, and how far everything else does.
fn clear_heading(width: Px, entering: &[Px]) -> (Px, Px) {
    let overlap = entering.first().map_or(0, |first| width - first);
    if overlap <= 80 {
        return (0, overlap.max(0));
    }
    let roomy = entering.windows(2).find(|pair| pair[1] - pair[0] >= width).map(|pair| pair[0]);
    match roomy.or(entering.last().copied()) {
        Some(indent) if roomy.is_some() || indent < overlap => (indent, 0),
        _ => (0, overlap),
    }
}
