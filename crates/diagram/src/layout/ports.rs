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

pub(super) fn slide(graph: &mut Graph) {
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
