//! `bot0` to `bot3`: each takes the first of its rules that applies.

use std::cmp::Reverse;

use turnchart::prelude::*;

use super::costs::{self, Costs, TILE};
use super::numbers::Numbers;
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

#[derive(Clone, Copy)]
pub(super) enum Scripted {
    Runner,
    Ruled(Numbers),
}

impl Bot<Quoridor> for Scripted {
    fn think(
        &mut self,
        seen: &Seen<Quoridor>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let game = seen.view();
        let position = game.position;
        let numbers = if let Self::Ruled(numbers) = *self { numbers } else { Numbers::BOT1 };
        let turn = Turn {
            position,
            rival: position.rival_of(position.side()),
            legal: seen.legal(),
            numbers,
        };
        let choice = if matches!(self, Self::Runner) {
            turn.cheapest_step(&turn.costs())
        } else {
            turn.opening(game.turns / u32::from(position.seats), rng)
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
    numbers: Numbers,
}

impl Turn {
    fn steps(&self) -> impl Iterator<Item = Square> {
        self.legal.iter().filter_map(|&choice| match choice {
            Move::Step(square) if square != Square::PASS => Some(square),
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
        Costs::new(&self.position, self.position.side(), &self.numbers)
    }

    /// A bot keeps nothing between moves. So for its second it draws again, among the lots that
    /// would have led to where it stands, which leaves each opening as likely as it was.
    fn opening(&self, moves_made: u32, rng: &mut Rng) -> Option<Move> {
        let square = |(right, ahead): (i8, u8)| {
            let file = 4u8.wrapping_add_signed(right);
            let (from_e1, from_a5) = (9 * ahead + file, 9 * (8 - file) + ahead);
            Square([from_e1, 80 - from_e1, from_a5, 80 - from_a5][self.position.side()])
        };
        let each = Some(self.numbers.opening_lots).filter(|&each| each > 0)?;
        let lots = (0..32).map(|lot| OPENINGS.get(lot / each));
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

    /// What a side's path costs, with one more fence or as it is.
    fn cost(&self, side: usize, fence: Option<Fence>) -> u32 {
        let mut position = self.position;
        fence.into_iter().for_each(|fence| position.put_fence(fence));
        Costs::new(&position, side, &self.numbers).from(position.pawns[side])
    }

    /// The fence among `fences` that gains most, if that is `least` or more.
    fn best(&self, fences: impl Iterator<Item = Fence>, least: u32) -> Option<Fence> {
        let (own, rival) = (self.position.side(), self.rival);
        let (costs, pawn) =
            (Costs::new(&self.position, rival, &self.numbers), self.position.pawns[rival]);
        let (own_cost, rival_cost, path) =
            (self.cost(own, None), costs.from(pawn), costs.path(&self.position, pawn));
        let may_gain = |&fence: &Fence| {
            let mut position = self.position;
            position.put_fence(fence);
            costs::along(&path, &position, rival, &self.numbers)
                .is_none_or(|most| most.saturating_sub(rival_cost) >= least)
        };
        let gain = |fence| {
            let detour = self.cost(rival, Some(fence)).saturating_sub(rival_cost);
            let share = if detour < least { 0 } else { self.numbers.own_detour };
            let harm =
                if share == 0 { 0 } else { self.cost(own, Some(fence)).saturating_sub(own_cost) };
            Some((fence, detour.saturating_sub(harm.saturating_mul(share) / 100)))
                .filter(|&(_, gain)| gain >= least)
        };
        fences
            .filter(may_gain)
            .filter_map(gain)
            .min_by_key(|&(_, gain)| Reverse(gain))
            .map(|(fence, _)| fence)
    }

    fn long_detour(&self) -> Option<Move> {
        let lead =
            self.cost(self.rival, None).saturating_sub(self.cost(self.position.side(), None));
        let least = self.numbers.detour + lead.saturating_mul(self.numbers.lead) / 100;
        self.best(self.fences(), least).map(Move::Fence)
    }

    fn last_stand(&self) -> Option<Move> {
        let (side, pawn) = (self.rival, self.position.pawns[self.rival]);
        let ranks_to_go = [8 - pawn.rank(), pawn.rank(), 8 - pawn.file(), pawn.file()][side];
        if ranks_to_go > self.numbers.alarm_ranks
            || self.position.distance(side)? > self.numbers.alarm_steps
        {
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
        let (near, least) = (|| self.fences().filter(touching), self.numbers.alarm_detour);
        let beside = || self.best(near().filter(|fence| !is_across(fence)), least);
        self.best(near().filter(in_front), least).or_else(beside).map(Move::Fence)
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
