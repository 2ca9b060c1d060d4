//! Orders each row so that few links cross.

use super::Effort;
use super::graph::Graph;
use crate::geometry::{Px, Side};

/// Rows longer than this are not worth swapping neighbours in.
const SHORT_ROW: usize = 24;

/// Orders the rows. With `pinned`, the first and last rows,
/// which hold the gates, stay as they are.
pub(super) fn untangle(graph: &mut Graph, pinned: bool, effort: Effort) {
    let free = usize::from(pinned)..graph.rows.len() - usize::from(pinned);
    let mut best = (crossings(graph), graph.rows.clone());
    let thorough = effort == Effort::Thorough;
    let starts = if thorough { (400 / graph.links.len().max(1)).clamp(2, 6) } else { 1 };
    let mut seed = 1_u32;
    'search: for start in 0..starts {
        if start > 0 {
            for row in free.clone() {
                shuffle(&mut graph.rows[row], &mut seed);
                graph.number(row);
            }
        }
        for sweep in 0..if effort == Effort::Hasty { 2 } else { 4 } {
            if best.0 == 0 {
                break 'search;
            }
            let side = Side::BOTH[(sweep + start) % 2];
            for step in 0..free.len() {
                let row = if side == Side::Top { free.start + step } else { free.end - 1 - step };
                follow(graph, row, side);
            }
            if thorough {
                for row in free.clone().chain(free.clone().rev()) {
                    swap_neighbours(graph, row);
                }
            }
            let count = crossings(graph);
            if count < best.0 {
                best = (count, graph.rows.clone());
            }
        }
    }
    graph.rows = best.1;
    for row in 0..graph.rows.len() {
        graph.number(row);
    }
}

fn shuffle(row: &mut [usize], seed: &mut u32) {
    for last in 1..row.len() {
        *seed = seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        row.swap(last, (*seed >> 16) as usize % (last + 1));
    }
}

/// Sorts a row by where its links at `side` lead. A node with none keeps its place.
fn follow(graph: &mut Graph, row: usize, side: Side) {
    let mut linked: Vec<(Px, usize, usize)> = Vec::new();
    for (place, &node) in graph.rows[row].iter().enumerate() {
        let links = graph.at(node, side);
        if !links.is_empty() {
            let sum: Px = links.iter().map(|&link| graph.key(graph.far(link, side))).sum();
            linked.push((sum / links.len() as Px, place, node));
        }
    }
    let places: Vec<usize> = linked.iter().map(|&(_, place, _)| place).collect();
    linked.sort_unstable();
    for (place, (.., node)) in places.into_iter().zip(linked) {
        graph.rows[row][place] = node;
    }
    graph.number(row);
}

fn swap_neighbours(graph: &mut Graph, row: usize) {
    if graph.rows[row].len() > SHORT_ROW {
        return;
    }
    for place in 1..graph.rows[row].len() {
        let (left, right) = (graph.rows[row][place - 1], graph.rows[row][place]);
        let mut gain = 0;
        for side in Side::BOTH {
            let keys = |node| graph.at(node, side).iter().map(|&l| graph.key(graph.far(l, side)));
            gain += keys(left).flat_map(|a| keys(right).map(move |b| (a - b).signum())).sum::<Px>();
        }
        if gain > 0 {
            graph.rows[row].swap(place - 1, place);
            graph.number(row);
        }
    }
}

fn crossings(graph: &Graph) -> usize {
    let (mut count, mut pairs, mut lower, mut spare) = (0, Vec::new(), Vec::new(), Vec::new());
    for row in 0..graph.rows.len() {
        pairs.clear();
        pairs.extend(graph.below(row).map(|link| graph.links[link].ends.map(|end| graph.key(end))));
        pairs.sort_unstable();
        lower.clear();
        lower.extend(pairs.iter().map(|pair| pair[1]));
        count = inversions(&mut lower, &mut spare).saturating_add(count);
    }
    count
}

/// Sorts `keys` by merging, and counts the pairs that were out of order.
fn inversions(keys: &mut [Px], spare: &mut Vec<Px>) -> usize {
    if keys.is_sorted() {
        return 0;
    }
    let (left, right) = keys.split_at_mut(keys.len() / 2);
    let mut count = inversions(left, spare).saturating_add(inversions(right, spare));
    spare.clear();
    let mut passed = 0;
    for &key in &*left {
        while passed < right.len() && right[passed] < key {
            spare.push(right[passed]);
            passed += 1;
        }
        spare.push(key);
        count = count.saturating_add(passed);
    }
    keys[..spare.len()].copy_from_slice(spare);
    count
}
