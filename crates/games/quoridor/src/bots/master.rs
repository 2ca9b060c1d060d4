//! The master: alpha-beta on the bare position, with only the fences that matter near the leaves.

use turnchart::ai::{Moves, Searchable, search};
use turnchart::prelude::*;

use super::four;
use super::judgement::{self, SHIPPED, Values};
use super::routes::{Places, Route, closing, each};
use crate::grid::GOALS;
use crate::position::Position;
use crate::{Move, Quoridor};

/// For the generic alpha-beta and the levels.
pub(crate) const EVALUATION: Evaluation<Quoridor> = Evaluation::with_key(
    |game, seat| {
        if game.position.seats == 4 {
            return four::score(&game.position, game.position.side_of(seat));
        }
        let score = Node::of(game.position).map_or(0, |node| node.score());
        if seat == game.position.seat() { score } else { -score }
    },
    |game| key(&game.position),
);

pub(super) struct Master(pub Values);

impl Bot<Quoridor> for Master {
    fn think(
        &mut self,
        seen: &Seen<Quoridor>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let time = if seen.legal().len() == 1 { 10 } else { 100 };
        let (position, clock) = (seen.view().position, &clock.part(time, u64::MAX));
        if position.seats == 4 {
            return four::think(&position, seen.legal(), clock, rng);
        }
        search(&Node { values: &self.0, ..Node::of(position)? }, &[], u8::MAX, clock, rng)
    }
}

#[inline]
fn key(position: &Position) -> u64 {
    let Position { pawns, fences, fences_left: left, turn, seats } = position;
    let more = if *seats == 4 { [pawns[2].0, pawns[3].0, left[2] << 4 | left[3]] } else { [0; 3] };
    let rest = [pawns[0].0, pawns[1].0, left[0], left[1], *turn, more[0], more[1], more[2]];
    let words = [fences.placed as u64, (fences.placed >> 64) as u64, u64::from_le_bytes(rest)];
    words.into_iter().fold(0x243F_6A88_85A3_08D3, |key: u64, word| {
        let mixed = (key ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let mixed = (mixed ^ mixed >> 32).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        mixed ^ mixed >> 32
    })
}

#[derive(Clone, Copy)]
struct Node<'a> {
    values: &'a Values,
    position: Position,
    routes: [Route; 2],
}

impl Node<'_> {
    #[inline]
    fn of(position: Position) -> Option<Self> {
        let routes = [Route::of(&position, 0)?, Route::of(&position, 1)?];
        Some(Self { values: &SHIPPED, position, routes })
    }

    /// Calls `found` with each move to try, its label and its promise. Tells whether those were all.
    #[inline]
    fn each_move(&self, depth: u8, mut found: impl FnMut(Move, usize, i32)) -> bool {
        let (position, side) = (&self.position, self.position.side());
        let (own, opposing) = (self.routes[side], self.routes[side ^ 1]);
        for square in position.steps().iter() {
            let left = position.fences.distance(square, GOALS[side]).unwrap_or(own.steps);
            let gain = i32::from(own.steps) - i32::from(left);
            found(Move::Step(square), 128 + square.index(), 40 + 80 * gain);
        }
        if !position.has_fence() {
            return true;
        }
        let Places { free, touching, plugging } = Places::of(&position.fences);
        let around = position.fences.spread(position.opposing().bit());
        let near = closing(around | around >> 9, around | around >> 1);
        let blocking = opposing.crossing & (touching | near);
        let chosen = match depth {
            0..=1 => blocking | plugging,
            2..=4 => opposing.crossing | touching,
            _ => free,
        };
        for fence in each(chosen & free) {
            let has = |set: u128| (set >> fence.0) as i32 & 1;
            let promise = has(opposing.crossing) * (50 + 40 * has(plugging))
                + 20 * has(blocking)
                + 20 * has(plugging)
                + 10 * has(touching)
                - 40 * has(own.crossing);
            found(Move::Fence(fence), fence.0.into(), promise);
        }
        free & !chosen == 0
    }
}

impl Searchable for Node<'_> {
    type Move = Move;

    const MARGIN: Option<i32> = Some(40);

    #[inline]
    fn side(&self) -> bool {
        self.position.side() == 1
    }

    #[inline]
    fn result(&self) -> Option<Proof> {
        (self.routes[self.position.side() ^ 1].steps == 0).then_some(Proof::Loss)
    }

    #[inline]
    fn moves(&self, depth: u8, moves: &mut Moves<Move>) {
        if !self.each_move(depth, |choice, label, promise| moves.add(choice, label, promise)) {
            moves.leave_out_the_rest();
        }
    }

    #[inline]
    fn after(&self, choice: Move) -> Option<Self> {
        let (mut next, side) = (*self, self.position.side());
        match choice {
            Move::Step(square) => {
                next.position.move_pawn(square);
                next.routes[side] = Route::of(&next.position, side)?;
            }
            Move::Fence(fence) => {
                next.position.put_fence(fence);
                for side in (0..2).filter(|&side| self.routes[side].crossing & fence.bit() != 0) {
                    next.routes[side] = Route::of(&next.position, side)?;
                }
            }
            _ => return None,
        }
        next.position.pass_turn();
        Some(next)
    }

    #[inline]
    fn score(&self) -> i32 {
        judgement::score(&self.position, &self.routes, self.values)
    }

    #[inline]
    fn key(&self) -> u64 {
        key(&self.position)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn perft(node: &Node<'_>, depth: usize) -> u64 {
        let mut count = u64::from(depth == 0);
        if depth > 0 && node.result().is_none() {
            assert!(node.each_move(u8::MAX, |choice, _, _| {
                count += node.after(choice).map_or(0, |next| perft(&next, depth - 1));
            }));
        }
        count
    }

    #[test]
    fn the_bare_position_has_the_charts_perft() {
        let quoridor = Playable::of::<Quoridor>();
        for seed in 0..4 {
            let mut game = Match::new(quoridor.definition(), Setup::default().seed(seed)).unwrap();
            while game.outcome().is_none() {
                // Random moves are mostly fences; the runner brings the pawns together, and home.
                let bot = if game.log().len().is_multiple_of(3) { "random" } else { "bot0" };
                let question = game.question(Some(bot), Default::default()).unwrap();
                game.apply(&quoridor.think(&question).unwrap().choice).unwrap();
                let position = game.view::<Quoridor>(None).unwrap().position;
                let depth = if position.fences_left[..2].contains(&0) { 3 } else { 2 };
                if game.outcome().is_none() {
                    let node = Node::of(position).unwrap();
                    assert_eq!(perft(&node, depth), game.perft(depth).unwrap(), "{position:?}");
                }
            }
        }
    }
}
