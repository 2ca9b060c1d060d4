//! The cheapest paths to a goal, by Dijkstra's method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::numbers::Numbers;
use crate::Square;
use crate::grid::GOALS;
use crate::position::Position;

/// The weight of a plain tile. Weights are in hundredths, so that sums are exact.
pub(super) const TILE: u32 = 100;

/// What it costs one side to enter each tile, and to reach its goal from there.
pub(super) struct Costs {
    weights: [u32; 81],
    onward: [u32; 81],
}

impl Costs {
    pub fn new(position: &Position, side: usize, numbers: &Numbers) -> Self {
        let weight = tile_weights(position, side, numbers);
        let weights: [u32; 81] = std::array::from_fn(|index| weight(Square(index as u8)));
        let mut onward = [u32::MAX; 81];
        let goal = Square::all().filter(|square| GOALS[side] & square.bit() != 0);
        let mut frontier: BinaryHeap<_> = goal.map(|square| Reverse((0, square))).collect();
        while let Some(Reverse((cost, square))) = frontier.pop() {
            if cost < onward[square.index()] {
                onward[square.index()] = cost;
                let cost = cost + weights[square.index()];
                let exits = position.fences.exits(square);
                let unsettled = exits.iter().filter(|next| cost < onward[next.index()]);
                frontier.extend(unsettled.map(|next| Reverse((cost, next))));
            }
        }
        Self { weights, onward }
    }

    /// The cost of the cheapest path that starts on `square`.
    pub fn from(&self, square: Square) -> u32 {
        self.onward[square.index()]
    }

    /// The cost of the cheapest path whose first step is to `square`.
    pub fn through(&self, square: Square) -> u32 {
        self.from(square).saturating_add(self.weights[square.index()])
    }

    /// The squares of the cheapest path from `start`, with that one.
    pub fn path(&self, position: &Position, start: Square) -> Vec<Square> {
        let next = |&square: &Square| {
            let exits = position.fences.exits(square).iter();
            exits
                .min_by_key(|&next| self.through(next))
                .filter(|&next| self.from(next) < self.from(square))
        };
        std::iter::successors(Some(start), next).collect()
    }
}

/// What a path costs, unless it is fenced. The cheapest costs no more, and takes far longer to find.
pub(super) fn along(
    path: &[Square],
    position: &Position,
    side: usize,
    numbers: &Numbers,
) -> Option<u32> {
    let weight = tile_weights(position, side, numbers);
    path.windows(2)
        .map(|step| position.fences.exits(step[0]).has(step[1]).then(|| weight(step[1])))
        .sum()
}

fn tile_weights(
    position: &Position,
    side: usize,
    numbers: &Numbers,
) -> impl Fn(Square) -> u32 + use<> {
    let open = Position::START.fences;
    let (north, east) = (open.north & !position.fences.north, open.east & !position.fences.east);
    let mut near = north | north << 9 | east | east << 1;
    let rings = numbers.near_fence.map(|extra| {
        let ring = (near, extra);
        near = open.spread(near);
        ring
    });
    let beside = position
        .pawns_beside(side)
        .fold(0, |all, pawn| all | open.spread(pawn.bit()) & !pawn.bit());
    let beside_pawn = numbers.beside_pawn;
    move |square| {
        let fence = rings.iter().find(|(ring, _)| ring & square.bit() != 0);
        TILE + fence.map_or(0, |&(_, extra)| extra)
            + u32::from(beside & square.bit() != 0) * beside_pawn
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_weighs_more_near_a_fence_and_beside_the_opponent() {
        let mut position = Position::START;
        position.put_fence("e3h".parse().unwrap());
        let weights = tile_weights(&position, 0, &Numbers::BOT2);
        let weight = |name: &str| weights(name.parse().unwrap());
        assert_eq!(
            ["f3", "e4", "e5", "e6", "e7", "a1", "e8"].map(weight),
            [110, 110, 105, 103, 101, 100, 110]
        );
    }
}
