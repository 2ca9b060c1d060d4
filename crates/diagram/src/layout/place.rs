//! Positions the nodes along their rows, apart and in order, with the main lines straight.
//!
//! Nodes that a straight line is to join become one rigid block. The blocks then drift toward
//! their neighbours, and after each drift they are pushed apart again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::Effort;
use super::graph::{Graph, Node, Sort};
use crate::geometry::{Px, Side};

/// Positions are kept in these parts of a pixel while they drift, so that rounding stalls nothing.
const FINE: Px = 16;
/// How much wider than it must be a state may get for the sake of straight lines.
const OVERHANG: Px = 120;

#[derive(Default)]
struct Block {
    /// The blocks to its left and to its right, each with the least distance to it.
    beside: [Vec<(usize, Px)>; 2],
    /// For each link to another block: that block, the distance that would make it straight, and
    /// the link's weight.
    pulls: Vec<(usize, Px, Px)>,
    holds_state: bool,
    /// Its left and right edges, from its position.
    edges: (Px, Px),
}

pub(super) fn place(graph: &mut Graph, effort: Effort) {
    let (members, blocks) = blocks(graph);
    let order = left_to_right(&blocks);
    let mut xs = vec![0; blocks.len()];
    separate(&blocks, &order, &mut xs);
    let (drifts, settlings) = match effort {
        Effort::Thorough => (24, 3),
        Effort::Plain => (8, 2),
        Effort::Hasty => (3, 1),
    };
    for _ in 0..drifts {
        let before = xs.clone();
        for &block in order.iter().chain(order.iter().rev()) {
            let pulls = blocks[block].pulls.iter();
            let weight: Px = pulls.clone().map(|pull| pull.2).sum();
            let sum: Px = pulls.map(|&(other, by, weight)| (xs[other] + by * FINE) * weight).sum();
            // Its own position counts too, or a lone pair would only swap places.
            xs[block] = (sum + xs[block] * (weight + 1)).div_euclid(2 * weight + 1);
        }
        separate(&blocks, &order, &mut xs);
        let moves = || xs.iter().zip(&before).map(|(now, before)| now - before);
        if moves().max().unwrap_or(0) - moves().min().unwrap_or(0) < FINE / 4 {
            break;
        }
    }
    for x in &mut xs {
        *x = x.div_euclid(FINE);
    }
    let (left, right) = squeeze(&blocks, &order, &mut xs);
    for _ in 0..settlings {
        for &block in order.iter().chain(order.iter().rev()) {
            let edges = blocks[block].edges;
            let wish = settle(&blocks[block], xs[block], &xs);
            xs[block] = wish.min(right - edges.1).max(left - edges.0);
        }
    }
    for (node, (block, shift)) in graph.nodes.iter_mut().zip(members) {
        node.x = xs[block] + shift;
    }
}

/// The room to keep between neighbours in a row.
fn gap(left: &Node, right: &Node) -> Px {
    match (left.sort, right.sort) {
        (Sort::State, Sort::State) => 24,
        (Sort::State, _) | (_, Sort::State) => 18,
        _ => 12,
    }
}

/// Each node's block and its distance from the block's position, and the blocks.
fn blocks(graph: &Graph) -> (Vec<(usize, Px)>, Vec<Block>) {
    let mut members = vec![(0, 0); graph.nodes.len()];
    let mut blocks: Vec<Block> = Vec::new();
    for (row, nodes) in graph.rows.iter().enumerate() {
        let straight = row.checked_sub(1).map(|above| straight(graph, above)).unwrap_or_default();
        for (place, &node) in nodes.iter().enumerate() {
            members[node] = match straight.get(&place) {
                Some(&link) => {
                    let [upper, lower] = graph.links[link].ends;
                    let (block, shift) = members[upper.node];
                    (block, shift + upper.offset - lower.offset)
                }
                None => {
                    blocks.push(Block::default());
                    (blocks.len() - 1, 0)
                }
            };
            let (block, shift) = (&mut blocks[members[node].0], members[node].1);
            let right = shift + graph.nodes[node].size.width;
            block.edges = (block.edges.0.min(shift), block.edges.1.max(right));
            block.holds_state |= graph.nodes[node].sort == Sort::State;
        }
        for pair in nodes.windows(2) {
            let ((a, a_shift), (b, b_shift)) = (members[pair[0]], members[pair[1]]);
            let (left, right) = (&graph.nodes[pair[0]], &graph.nodes[pair[1]]);
            let distance = a_shift + left.size.width + gap(left, right) - b_shift;
            blocks[b].beside[0].push((a, distance));
            blocks[a].beside[1].push((b, distance));
        }
    }
    for link in &graph.links {
        let [(a, a_port), (b, b_port)] =
            link.ends.map(|end| (members[end.node].0, members[end.node].1 + end.offset));
        if a != b {
            // An end that can slide along a large state may well come out straight anyway.
            let slides = link.ends.iter().any(|end| {
                let node = &graph.nodes[end.node];
                !end.fixed && node.sort == Sort::State && !node.leaf
            });
            let weight = link.weight * if slides { 1 } else { 2 };
            blocks[a].pulls.push((b, b_port - a_port, weight));
            blocks[b].pulls.push((a, a_port - b_port, weight));
        }
    }
    (members, blocks)
}

/// The links below `row` to keep straight, by their lower node's place. No two cross or share a
/// node, so the blocks that they make can be put in order from left to right.
fn straight(graph: &Graph, row: usize) -> BTreeMap<usize, usize> {
    let main = |node, side| main_link(graph, node, side);
    let below: Vec<_> = graph.rows[row + 1].iter().map(|&node| main(node, Side::Top)).collect();
    let node = |link: usize, end: usize| &graph.nodes[graph.links[link].ends[end].node];
    let mut wanted: Vec<usize> =
        graph.rows[row].iter().filter_map(|&upper| main(upper, Side::Bottom)).collect();
    wanted.retain(|&link| below[node(link, 1).place] == Some(link));
    wanted.sort_by_key(|&link| {
        let long = node(link, 0).sort == Sort::Bend && node(link, 1).sort == Sort::Bend;
        Reverse((long, graph.links[link].weight))
    });
    let mut chosen = BTreeMap::new();
    for link in wanted {
        let (upper, lower) = (node(link, 0).place, node(link, 1).place);
        let upper_of = |(_, &other): (_, &usize)| node(other, 0).place;
        if chosen.range(..lower).next_back().is_none_or(|other| upper_of(other) < upper)
            && chosen.range(lower..).next().is_none_or(|other| upper_of(other) > upper)
        {
            chosen.insert(lower, link);
        }
    }
    chosen
}

/// The middle one of the heaviest links at a node's side. An even number has none, which leaves
/// the node between them, unless they are tied to gates.
fn main_link(graph: &Graph, node: usize, side: Side) -> Option<usize> {
    let links = graph.at(node, side);
    if let [only] = links {
        return Some(*only);
    }
    let most = links.iter().map(|&link| graph.links[link].weight).max()?;
    let mut heaviest: Vec<usize> =
        links.iter().copied().filter(|&link| graph.links[link].weight == most).collect();
    heaviest.sort_by_key(|&link| graph.key(graph.far(link, side)));
    let middle = heaviest[(heaviest.len() - 1) / 2];
    let (port, width) = (graph.near(middle, side), graph.nodes[node].size.width);
    // A line through a gate near the corner would hang one large box off another.
    let central = (port.offset - width / 2).abs() <= OVERHANG;
    (if port.fixed { central } else { heaviest.len() % 2 == 1 }).then_some(middle)
}

/// The blocks, each after all that are to its left.
fn left_to_right(blocks: &[Block]) -> Vec<usize> {
    let mut waiting: Vec<usize> = blocks.iter().map(|block| block.beside[0].len()).collect();
    let mut order: Vec<usize> = (0..blocks.len()).filter(|&block| waiting[block] == 0).collect();
    let mut done = 0;
    while let Some(&block) = order.get(done) {
        for &(right, _) in &blocks[block].beside[1] {
            waiting[right] -= 1;
            if waiting[right] == 0 {
                order.push(right);
            }
        }
        done += 1;
    }
    order
}

/// Moves the blocks apart. Pushing all to the right keeps every distance, and so does pushing all
/// to the left; so, then, does the mean of the two, which favours neither side.
fn separate(blocks: &[Block], order: &[usize], xs: &mut [Px]) {
    let mut pushed = xs.to_vec();
    for &block in order {
        for &(left, distance) in &blocks[block].beside[0] {
            pushed[block] = pushed[block].max(pushed[left] + distance * FINE);
        }
    }
    for &block in order.iter().rev() {
        for &(right, distance) in &blocks[block].beside[1] {
            xs[block] = xs[block].min(xs[right] - distance * FINE);
        }
    }
    for (x, pushed) in xs.iter_mut().zip(pushed) {
        *x = (*x + pushed).div_euclid(2);
    }
}

/// Pulls in what sticks out at the sides, if that saves much room. Returns the bounds to keep.
fn squeeze(blocks: &[Block], order: &[usize], xs: &mut [Px]) -> (Px, Px) {
    let edges = || blocks.iter().map(|block| block.edges);
    // How far each block is from either side, with all packed against that side.
    let mut from_left: Vec<Px> = edges().map(|edges| -edges.0).collect();
    let mut from_right: Vec<Px> = edges().map(|edges| edges.1).collect();
    for (&block, &back) in order.iter().zip(order.iter().rev()) {
        for &(left, distance) in &blocks[block].beside[0] {
            from_left[block] = from_left[block].max(from_left[left] + distance);
        }
        for &(right, distance) in &blocks[back].beside[1] {
            from_right[back] = from_right[back].max(from_right[right] + distance);
        }
    }
    let need = |block: usize| {
        (from_left[block] + from_right[block], blocks[block].edges.1 - blocks[block].edges.0)
    };
    let left = edges().zip(&*xs).map(|(edges, x)| x + edges.0).min().unwrap_or(0);
    let right = edges().zip(&*xs).map(|(edges, x)| x + edges.1).max().unwrap_or(0);
    let tightest = (0..blocks.len()).max_by_key(|&block| need(block));
    let Some(tightest) = tightest.filter(|&block| right - left > need(block).0 + OVERHANG) else {
        return (left - OVERHANG, right + OVERHANG);
    };
    let (left, right) = (xs[tightest] - from_left[tightest], xs[tightest] + from_right[tightest]);
    for (block, x) in xs.iter_mut().enumerate() {
        *x = (*x).min(right - from_right[block]).max(left + from_left[block]);
    }
    (left, right)
}

/// Where a block's links are shortest, as far as its neighbours let it go.
fn settle(block: &Block, x: Px, xs: &[Px]) -> Px {
    let mut wishes: Vec<(Px, Px)> =
        block.pulls.iter().map(|&(other, by, weight)| (xs[other] + by, weight)).collect();
    wishes.sort_unstable();
    let total: Px = wishes.iter().map(|wish| wish.1).sum();
    let median = |half: Px| {
        let mut sum = 0;
        let reached = wishes.iter().find(|wish| {
            sum += 2 * wish.1;
            sum >= half
        });
        reached.map_or(x, |wish| wish.0)
    };
    let (low, high) = (median(total), median(total + 1));
    let least = block.beside[0].iter().map(|&(left, by)| xs[left] + by).max().unwrap_or(Px::MIN);
    let most = block.beside[1].iter().map(|&(right, by)| xs[right] - by).min().unwrap_or(Px::MAX);
    let free = |wish: Px| wish.max(least).min(most);
    if block.holds_state {
        return free(low.midpoint(high));
    }
    // A line with one step in it is better than a line with two.
    let straight = [low, high].into_iter().filter(|&wish| free(wish) == wish);
    straight.min_by_key(|wish| (wish - x).abs()).unwrap_or_else(|| free(x.clamp(low, high)))
}
