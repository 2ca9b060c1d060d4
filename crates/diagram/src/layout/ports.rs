//! Slides the ends of links along their boxes' sides, apart and as near to straight as they get.

use super::graph::{Graph, Sort};
use crate::geometry::{Px, Side};

/// The least distance between two ports, and from a port to a corner.
const PITCH: Px = 10;

/// Widens each box that has more ports on a side than fit.
pub(super) fn make_room(graph: &mut Graph) {
    for node in 0..graph.nodes.len() {
        for side in Side::BOTH {
            let free = free_links(graph, node, side).len() as Px;
            let taken = graph.nodes[node].taken[side as usize].len() as Px;
            if free > 0 && free + taken > 1 {
                let width = &mut graph.nodes[node].size.width;
                *width = (*width).max((free + 2 * taken + 1) * PITCH);
            }
        }
    }
    for end in graph.links.iter_mut().flat_map(|link| &mut link.ends).filter(|end| !end.fixed) {
        end.offset = graph.nodes[end.node].size.width / 2;
    }
}

/// The most that a leaf grows on each side to meet a pair of links straight.
const GROWTH: Px = 20;
/// The shortest way from a corner in a link to a flank: an arrowhead and the curve.
const REACH: Px = 16;

pub(super) fn attach(graph: &mut Graph) {
    (0..graph.nodes.len()).for_each(|node| grow(graph, node));
    slide(graph);
    (0..graph.rows.len()).for_each(|row| take_flanks(graph, row));
    slide(graph);
}

/// The free stretch of its row around a node, from its left neighbour to its right one.
fn room(graph: &Graph, node: usize) -> (Px, Px) {
    let (row, place) = (&graph.rows[graph.nodes[node].row], graph.nodes[node].place);
    let left = place.checked_sub(1).map(|place| &graph.nodes[row[place]]);
    let right = row.get(place + 1).map(|&node| &graph.nodes[node]);
    (left.map_or(Px::MIN, |left| left.x + left.size.width), right.map_or(Px::MAX, |right| right.x))
}

/// Widens a leaf whose pair of links, typically there and back, just misses it.
fn grow(graph: &mut Graph, node: usize) {
    let (left, width) = (graph.nodes[node].x, graph.nodes[node].size.width);
    let needs = Side::BOTH.into_iter().filter_map(|side| {
        let &[a, b] = graph.at(node, side) else { return None };
        let [a, b] = [a, b].map(|link| graph.x(graph.far(link, side)) - left);
        Some((PITCH - a.min(b)).max(a.max(b) + PITCH - width)).filter(|&need| need <= GROWTH)
    });
    let (by, (from, to)) = (needs.max().unwrap_or(0), room(graph, node));
    let fits = from < left - by - PITCH && left + width + by + PITCH < to;
    if graph.nodes[node].leaf && by > 0 && fits {
        graph.nodes[node].x -= by;
        graph.nodes[node].size.width += 2 * by;
        for side in Side::BOTH {
            for link in graph.at(node, side).to_vec() {
                graph.links[link].ends[side.opposite() as usize].offset += by;
            }
        }
    }
}

/// Lets a link that comes past a state's corner go on straight and turn once, into the state's
/// flank, where the row is empty that far.
fn take_flanks(graph: &mut Graph, row: usize) {
    let mut used = Px::MIN;
    for node in graph.rows[row].clone() {
        if graph.nodes[node].sort != Sort::State {
            continue;
        }
        let (left, width) = (graph.nodes[node].x, graph.nodes[node].size.width);
        let (from, to) = room(graph, node);
        let stretches = [from.max(used) + PITCH..=left - REACH, left + width + REACH..=to - PITCH];
        for (stretch, outward) in stretches.into_iter().zip([-1, 1]) {
            // Any but the outermost link of its side would cross the others.
            let outermost = Side::BOTH.into_iter().filter_map(|side| {
                let ends =
                    graph.at(node, side).iter().map(|&link| (graph.x(graph.far(link, side)), link));
                let (x, link) = ends.max_by_key(|&(x, _)| x * outward)?;
                (stretch.contains(&x) && !graph.near(link, side).fixed).then_some((x, link, side))
            });
            if let Some((x, link, side)) = outermost.max_by_key(|&(x, ..)| x * outward) {
                let ends = &mut graph.links[link].ends;
                ends[side.opposite() as usize].offset = x - left;
                ends.iter_mut().for_each(|end| end.fixed = true);
                used = used.max(x);
                // The ports beside the far one must keep off it from now on.
                let far = ends[side as usize];
                let taken = &mut graph.nodes[far.node].taken[side.opposite() as usize];
                taken.insert(taken.partition_point(|&other| other < far.offset), far.offset);
            }
        }
    }
}

fn slide(graph: &mut Graph) {
    for sort in [Sort::State, Sort::Hub, Sort::State] {
        for node in 0..graph.nodes.len() {
            if graph.nodes[node].sort == sort {
                Side::BOTH.into_iter().for_each(|side| slide_side(graph, node, side));
            }
        }
    }
}

fn free_links(graph: &Graph, node: usize, side: Side) -> Vec<usize> {
    graph.at(node, side).iter().copied().filter(|&link| !graph.near(link, side).fixed).collect()
}

fn slide_side(graph: &mut Graph, node: usize, side: Side) {
    let (left, width) = (graph.nodes[node].x, graph.nodes[node].size.width);
    if width < 2 * PITCH {
        return;
    }
    let mut links = free_links(graph, node, side);
    let straight = |link| graph.x(graph.far(link, side)) - left;
    links.sort_by_key(|&link| straight(link));
    // A link that must turn anyway leaves from near the middle, where it makes a clear step.
    let count = links.len() as Px;
    let step = (width / (count + 1)).min(2 * PITCH);
    let mut offsets: Vec<Px> = (0..)
        .zip(&links)
        .map(|(place, &link)| match straight(link) {
            offset if (PITCH..=width - PITCH).contains(&offset) => offset,
            offset if graph.nodes[node].sort == Sort::State && width > 16 * PITCH => {
                offset.clamp(3 * PITCH, width - 3 * PITCH)
            }
            _ => width / 2 + (2 * place + 1 - count) * step / 2,
        })
        .collect();
    // Those that are straight already hold their places against those that are not.
    for place in (1..offsets.len()).rev() {
        if offsets[place - 1] != straight(links[place - 1]) {
            offsets[place - 1] = offsets[place - 1].min(offsets[place] - PITCH);
        }
    }
    spread(&mut offsets, &graph.nodes[node].taken[side as usize], width);
    for (link, offset) in links.into_iter().zip(offsets) {
        graph.links[link].ends[side.opposite() as usize].offset = offset;
    }
}

/// Moves `offsets` apart from one another, from those that are `taken`, and from the corners.
fn spread(offsets: &mut [Px], taken: &[Px], width: Px) {
    let clash = |offset: Px| {
        let first = taken.partition_point(|&other| other <= offset - PITCH);
        taken.get(first).copied().filter(|&other| other < offset + PITCH)
    };
    let mut least = PITCH;
    for offset in offsets.iter_mut() {
        *offset = least.max(*offset);
        while let Some(other) = clash(*offset) {
            *offset = other + PITCH;
        }
        least = *offset + PITCH;
    }
    let mut most = width - PITCH;
    for offset in offsets.iter_mut().rev() {
        *offset = most.min(*offset);
        while let Some(other) = clash(*offset) {
            *offset = other - PITCH;
        }
        most = *offset - PITCH;
    }
}
