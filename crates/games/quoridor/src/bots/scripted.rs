//! `bot0`, `bot1` and `bot2`: each takes the first of its rules that applies.

use std::cmp::Reverse;

use turnchart::prelude::*;

use super::costs::{Costs, TILE};
use crate::grid::GOALS;
use crate::position::Position;
use crate::{Fence, Move, Quoridor, Square};

/// Each opening's two steps, as files to the right and ranks ahead of where the pawn started.
const OPENINGS: [[(i8, u8); 2]; 8] = [
    [(0, 1), (0, 2)],
    [(0, 1), (-1, 1)],
    [(0, 1), (1, 1)],
    [(-1, 0), (-1, 1)],
    [(1, 0), (1, 1)],
    [(-1, 0), (-2, 0)],
    [(1, 0), (2, 0)],
    [(-1, 0), (0, 0)],
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scripted {
    Runner,
    Blocker,
    Tactician,
}

impl Bot<Quoridor> for Scripted {
    fn think(
        &mut self,
        seen: &Seen<Quoridor>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let game = seen.view();
        let (position, wary) = (game.position, *self == Self::Tactician);
        let turn =
            Turn { position, rival: position.rival_of(position.side()), legal: seen.legal(), wary };
        let choice = if *self == Self::Runner {
            turn.cheapest_step(&turn.costs())
        } else {
            (turn.wary.then(|| turn.opening(game.turns / u32::from(position.seats), rng)).flatten())
                .or_else(|| turn.win())
                .or_else(|| turn.long_detour())
                .or_else(|| turn.last_stand())
                .or_else(|| turn.advance())
        };
        choice.or_else(|| rng.pick(&turn.legal).copied()).map(Thought::new)
    }
}

struct Turn {
    position: Position,
    /// The side that it fences.
    rival: usize,
    legal: Vec<Move>,
    wary: bool,
}

impl Turn {
    fn steps(&self) -> impl Iterator<Item = Square> {
        self.legal.iter().filter_map(|&choice| match choice {
            Move::Step(square) => Some(square),
            _ => None,
        })
    }

    fn fences(&self) -> impl Iterator<Item = Fence> {
        self.legal.iter().filter_map(|&choice| match choice {
            Move::Fence(fence) => Some(fence),
            _ => None,
        })
    }

    fn costs(&self) -> Costs {
        Costs::new(&self.position, self.position.side(), self.wary)
    }

    /// A bot keeps nothing between moves. So for its second it draws again, among the lots that
    /// would have led to where it stands, which leaves each opening as likely as it was.
    fn opening(&self, moves_made: u32, rng: &mut Rng) -> Option<Move> {
        let square = |(right, ahead): (i8, u8)| {
            let file = 4u8.wrapping_add_signed(right);
            let (from_e1, from_a5) = (9 * ahead + file, 9 * (8 - file) + ahead);
            Square([from_e1, 80 - from_e1, from_a5, 80 - from_a5][self.position.side()])
        };
        // Three lots for each opening and eight for none: 75% of games have one.
        let lots = (0..32).map(|lot| OPENINGS.get(lot / 3));
        let lots: Vec<_> = match moves_made {
            0 => lots.collect(),
            1 => lots
                .filter(|lot| square(lot.map_or((0, 1), |steps| steps[0])) == self.position.own())
                .collect(),
            _ => return None,
        };
        let opening = (*rng.pick(&lots)?)?;
        Some(Move::Step(square(opening[moves_made as usize])))
            .filter(|step| self.legal.contains(step))
    }

    fn win(&self) -> Option<Move> {
        self.steps().find(|square| GOALS[self.position.side()] & square.bit() != 0).map(Move::Step)
    }

    /// What the opponent's path costs, with one more fence or as it is.
    fn opposing_cost(&self, fence: Option<Fence>) -> u32 {
        let mut position = self.position;
        fence.into_iter().for_each(|fence| position.put_fence(fence));
        Costs::new(&position, self.rival, self.wary).from(position.pawns[self.rival])
    }

    /// The fence among `fences` that costs the opponent most, and that cost.
    fn worst(&self, fences: impl Iterator<Item = Fence>) -> Option<(Fence, u32)> {
        let costed = fences.map(|fence| (fence, self.opposing_cost(Some(fence))));
        costed.min_by_key(|&(_, cost)| Reverse(cost))
    }

    fn long_detour(&self) -> Option<Move> {
        let (fence, cost) = self.worst(self.fences())?;
        (cost >= self.opposing_cost(None).saturating_add(3 * TILE)).then_some(Move::Fence(fence))
    }

    fn last_stand(&self) -> Option<Move> {
        let (side, pawn) = (self.rival, self.position.pawns[self.rival]);
        let ranks_to_go = [8 - pawn.rank(), pawn.rank(), 8 - pawn.file(), pawn.file()][side];
        if ranks_to_go > 3 || self.position.distance(side)? > 4 {
            return None;
        }
        let touching = |fence: &Fence| {
            let corner = fence.square();
            pawn.file().wrapping_sub(corner.file()) < 2
                && pawn.rank().wrapping_sub(corner.rank()) < 2
        };
        let is_across = |fence: &Fence| fence.is_vertical() == (side >= 2);
        let along = |square: Square| if side >= 2 { square.file() } else { square.rank() };
        let in_front = |fence: &Fence| {
            is_across(fence) && along(fence.square()) + side as u8 % 2 == along(pawn)
        };
        let (fence, _) = self
            .worst(self.fences().filter(touching).filter(in_front))
            .or_else(|| self.worst(self.fences().filter(touching).filter(|f| !is_across(f))))?;
        Some(Move::Fence(fence))
    }

    fn cheapest_step(&self, costs: &Costs) -> Option<Move> {
        self.steps().min_by_key(|&square| costs.through(square)).map(Move::Step)
    }

    /// There is no such step when the other pawn plugs the path, and each step leads further away.
    fn advance(&self) -> Option<Move> {
        let costs = self.costs();
        let further = costs.from(self.position.own()).saturating_add(TILE);
        self.cheapest_step(&costs)
            .filter(|&step| matches!(step, Move::Step(square) if costs.from(square) < further))
    }
}

#[cfg(test)]
mod tests;
