//! Puts each state's children and hubs in rows.
//!
//! Children take the even rows from 2 on and hubs the odd ones, so a leg always goes up or down.
//! Any choice of rows gives a legible picture; these only make it a good one.

use std::collections::VecDeque;

use turnchart_chart::{Kind, StateId};

use crate::geometry::Side;
use crate::scene::{Purpose, Scene};

/// The rows inside one state.
#[derive(Default)]
pub(super) struct Plan {
    /// By child.
    pub children: Vec<usize>,
    /// By hub that lives here.
    pub hubs: Vec<usize>,
    /// The legs that come in from outside on their way to a state below, in order, and by which
    /// side.
    pub through: Vec<(usize, Side)>,
}

/// More rows of children than this make a strip that nobody can follow.
const TALLEST: usize = 16;
/// About the most rows that the legs in one state may pass in all, beyond a few for each leg.
const SPARE_BENDS: usize = 400;

/// The plans of all states, by state.
pub(super) fn plan(scene: &Scene) -> Vec<Plan> {
    let mut plans: Vec<Plan> = scene.states.iter().map(|_| Plan::default()).collect();
    for (id, shown) in scene.shown().filter(|(_, shown)| shown.open) {
        let mut through = std::mem::take(&mut plans[id.index()].through);
        through.sort_unstable_by_key(|&(leg, _)| leg);
        let child = |leg: usize| scene.child_toward(id, scene.legs[leg].state);
        let children: Vec<usize> =
            ranks(scene, id, &shown.hubs, through.len()).iter().map(|rank| 2 + 2 * rank).collect();
        let mut onward = through.clone();
        let mut hubs = Vec::new();
        for hub in shown.hubs.iter().map(|&hub| &scene.hubs[hub]) {
            let mut rows = hub.legs.clone().map(|leg| child(leg).map(|child| children[child]));
            let source = if hub.purpose == Purpose::Initial { None } else { rows.next().flatten() };
            let row = match (source, rows.flatten().min()) {
                (Some(source), Some(target)) if target < source => source - 1,
                (Some(source), _) => source + 1,
                (None, target) => target.map_or(1, |target| target - 1),
            };
            hubs.push(row);
            onward.extend(hub.legs.clone().filter_map(|leg| {
                Some((leg, if row < children[child(leg)?] { Side::Top } else { Side::Bottom }))
            }));
        }
        for (leg, side) in onward {
            let next = child(leg).map(|child| scene.chart[id].children[child]);
            if let Some(next) = next.filter(|&next| next != scene.legs[leg].state) {
                plans[next.index()].through.push((leg, side));
            }
        }
        plans[id.index()] = Plan { children, hubs, through };
    }
    plans
}

/// The rank of each child of `state`, from 0.
fn ranks(scene: &Scene, state: StateId, hubs: &[usize], through: usize) -> Vec<usize> {
    let children = &scene.chart[state].children;
    let mut next = vec![Vec::new(); children.len()];
    let (mut arrows, mut to_border) = (Vec::new(), through);
    for hub in hubs.iter().map(|&hub| &scene.hubs[hub]) {
        let mut ends = hub.legs.clone().map(|leg| scene.child_toward(state, scene.legs[leg].state));
        let source = ends.next().flatten();
        for target in ends {
            match source.zip(target) {
                Some((from, to)) if from != to => {
                    next[from].push(to);
                    arrows.push((from, to));
                }
                Some(_) => {}
                None => to_border += 1,
            }
        }
    }
    let first = scene.chart[state].initial.and_then(|first| scene.child_toward(state, first));
    let starts: Vec<usize> = first.into_iter().chain(0..children.len()).collect();
    let mut ranks = along_the_flow(&next, &starts);

    let height = ranks.iter().max().map_or(1, |last| last + 1);
    let spans: usize = arrows.iter().map(|&(from, to)| ranks[from].abs_diff(ranks[to])).sum();
    let budget = SPARE_BENDS + 3 * (children.len() + arrows.len() + to_border);
    let tallest = (budget / to_border.max(1)).min(children.len().isqrt() + 2);
    if height > TALLEST || spans + to_border.saturating_mul(height) / 2 > budget {
        ranks = by_distance(next, &arrows, &starts, tallest);
    }

    // Children that no arrow joins would make one endless row.
    let mut alone = vec![true; children.len()];
    for &(from, to) in &arrows {
        (alone[from], alone[to]) = (false, false);
    }
    let loners: Vec<usize> = (0..children.len()).filter(|&child| alone[child]).collect();
    let least = if scene.chart[state].kind == Kind::Parallel { 4 } else { 5 };
    let per_row = least.max(loners.len().isqrt()).max(loners.len().div_ceil(tallest));
    for (place, &child) in loners.iter().enumerate() {
        ranks[child] = place / per_row;
    }
    ranks
}

/// Ranks under which every arrow points down, except those that close a cycle.
fn along_the_flow(next: &[Vec<usize>], starts: &[usize]) -> Vec<usize> {
    let (mut seen, mut finished) = (vec![false; next.len()], Vec::new());
    for &start in starts {
        if std::mem::replace(&mut seen[start], true) {
            continue;
        }
        let mut stack = vec![(start, next[start].iter())];
        while let Some((node, rest)) = stack.last_mut() {
            match rest.find(|&&to| !seen[to]) {
                Some(&to) => {
                    seen[to] = true;
                    stack.push((to, next[to].iter()));
                }
                None => {
                    finished.push(*node);
                    stack.pop();
                }
            }
        }
    }
    let mut time = vec![0; next.len()];
    for (when, &node) in finished.iter().enumerate() {
        time[node] = when;
    }
    let time = &time;
    let forward = |from: usize| next[from].iter().copied().filter(move |&to| time[to] < time[from]);
    let mut ranks = vec![0; next.len()];
    for &from in finished.iter().rev() {
        for to in forward(from) {
            ranks[to] = ranks[to].max(ranks[from] + 1);
        }
    }
    // A state that nothing leads to moves down to what it leads to.
    for &from in &finished {
        if ranks[from] == 0 {
            ranks[from] = forward(from).map(|to| ranks[to] - 1).min().unwrap_or(0);
        }
    }
    ranks
}

/// Ranks under which no arrow passes a row of children: the distance from the start, whichever
/// way the arrows point, folded back and forth to stay below `height`. The work that follows is
/// then in line with the chart's size, however tangled it is.
fn by_distance(
    mut near: Vec<Vec<usize>>,
    arrows: &[(usize, usize)],
    starts: &[usize],
    height: usize,
) -> Vec<usize> {
    for &(from, to) in arrows {
        near[to].push(from);
    }
    let mut distance = vec![None; near.len()];
    for &start in starts {
        let mut queue = VecDeque::from([(start, 0)]);
        while let Some((node, steps)) = queue.pop_front() {
            if distance[node].is_none() {
                distance[node] = Some(steps);
                queue.extend(near[node].iter().map(|&to| (to, steps + 1)));
            }
        }
    }
    let period = (2 * height.saturating_sub(1)).max(1);
    let fold = |steps: usize| (steps % period).min(period - steps % period);
    distance.into_iter().map(|steps| fold(steps.unwrap_or(0))).collect()
}
