//! Gives each link that steps sideways between two rows a track to do it on.

use std::collections::BTreeMap;

use super::graph::Graph;
use crate::geometry::Px;

/// Lines nearer than this look like one.
const CLEAR: Px = 5;

/// Writes the track of each link below `row`, from 0 at the top, and returns how many there are.
pub(super) fn assign(graph: &Graph, row: usize, tracks: &mut [Px]) -> Px {
    let ends = |link: usize| graph.links[link].ends.map(|end| graph.x(end));
    let mut steps: Vec<([Px; 2], usize)> =
        graph.below(row).map(|link| (ends(link), link)).filter(|([a, b], _)| a != b).collect();
    // Of two that step the same way, the one in front goes first, and then they do not cross.
    steps.sort_by_key(|&([from, to], _)| if from < to { (0, -from) } else { (1, from) });
    let mut waiting: BTreeMap<Px, usize> =
        steps.iter().enumerate().map(|(step, &([from, _], _))| (from, step)).collect();
    let mut begun = vec![false; steps.len()];
    let mut skyline = Skyline::default();
    let mut count = 0;
    for first in 0..steps.len() {
        // A link that comes down where this one will go on must be out of the way before.
        let mut chain = Vec::new();
        let mut next = Some(first);
        while let Some(step) = next.filter(|&step| !std::mem::replace(&mut begun[step], true)) {
            let [from, to] = steps[step].0;
            waiting.remove(&from);
            chain.push(step);
            next = waiting.range(to - CLEAR..=to + CLEAR).next().map(|(_, &step)| step);
        }
        for &step in chain.iter().rev() {
            let ([from, to], link) = steps[step];
            tracks[link] = skyline.stack(from.min(to) - CLEAR / 2, from.max(to) + CLEAR);
            count = count.max(tracks[link] + 1);
        }
    }
    count
}

/// How many tracks are used up, from each position to the next.
#[derive(Default)]
struct Skyline(BTreeMap<Px, Px>);

impl Skyline {
    fn at(&self, x: Px) -> Px {
        self.0.range(..=x).next_back().map_or(0, |(_, &used)| used)
    }

    /// Uses the first track that is past all others from `left` to `right`.
    fn stack(&mut self, left: Px, right: Px) -> Px {
        let (mut track, beyond) = (self.at(left), self.at(right));
        while let Some((&x, &used)) = self.0.range(left..right).next() {
            track = track.max(used);
            self.0.remove(&x);
        }
        self.0.insert(left, track + 1);
        self.0.insert(right, beyond);
        track
    }
}
