//! The cheapest paths to a goal, by Dijkstra's method.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Square;
use crate::grid::GOALS;
use crate::position::Position;

/// The weight of a plain tile. Weights are in hundredths, so that sums are exact.
pub(super) const TILE: u32 = 100;
/// What a tile weighs more at 0, 1, 2 and 3 tiles from a fence.
const NEAR_FENCE: [u32; 4] = [10, 5, 3, 1];
const BESIDE_OPPONENT: u32 = 10;

/// What it costs one side to enter each tile, and to reach its goal from there.
pub(super) struct Costs {
    weights: [u32; 81],
    onward: [u32; 81],
}

impl Costs {
    /// Unless the side is `wary` of fences and of the other pawn, all tiles weigh the same.
    pub fn new(position: &Position, side: usize, wary: bool) -> Self {
        let weights = if wary { wary_weights(position, side) } else { [TILE; 81] };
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
}

fn wary_weights(position: &Position, side: usize) -> [u32; 81] {
    let open = Position::START.fences;
    let (north, east) = (open.north & !position.fences.north, open.east & !position.fences.east);
    let mut near = north | north << 9 | east | east << 1;
    let rings = NEAR_FENCE.map(|extra| {
        let ring = (near, extra);
        near = open.spread(near);
        ring
    });
    std::array::from_fn(|index| {
        let square = Square(index as u8);
        let fence = rings.iter().find(|(ring, _)| ring & square.bit() != 0);
        let is_beside = position.pawns_beside(side).any(|pawn| square.distance(pawn) == 1);
        TILE + fence.map_or(0, |&(_, extra)| extra) + u32::from(is_beside) * BESIDE_OPPONENT
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tile_weighs_more_near_a_fence_and_beside_the_opponent() {
        let mut position = Position::START;
        position.put_fence("e3h".parse().unwrap());
        let weights = wary_weights(&position, 0);
        let weight = |name: &str| weights[name.parse::<Square>().unwrap().index()];
        assert_eq!(
            ["f3", "e4", "e5", "e6", "e7", "a1", "e8"].map(weight),
            [110, 110, 105, 103, 101, 100, 110]
        );
    }
}
