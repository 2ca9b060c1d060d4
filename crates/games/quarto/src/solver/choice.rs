//! From the search's answers to a move: hold, then win, then set traps.

use turnchart::prelude::*;

use super::opening;
use super::position::{Aim, Layout, Position};
use super::search::{Search, Spent};
use crate::{Move, Piece, Square, bits};

/// Until this many pieces are placed, counting all of the opponent's mistakes takes a hundred times
/// as long as the proof, so it is cut off after [`EARLY_TRAP_POSITIONS`].
const FULL_COUNT_FROM: u8 = 6;
const EARLY_TRAP_POSITIONS: u64 = 30_000;
/// The share of the time, in percent, after which no more traps are sought.
const TRAP_TIME: u8 = 80;

/// What is left of a turn: a placement if a piece is in hand, and the safe piece to hand over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Turn {
    /// The square, and the piece that goes there.
    pub placement: Option<(u8, u8)>,
    pub gift: u8,
}

impl Turn {
    pub fn all<const W: usize>(
        layout: &Layout<W>,
        position: &Position<W>,
        held: Option<u8>,
    ) -> Vec<Self> {
        let mut turns = Vec::new();
        for square in bits(if held.is_some() { position.free } else { 1 }) {
            let turn = Self { placement: held.map(|piece| (square, piece)), gift: 0 };
            turns.extend(
                bits(turn.after(layout, position).safe()).map(|gift| Self { gift, ..turn }),
            );
        }
        turns
    }

    pub fn after<const W: usize>(self, layout: &Layout<W>, position: &Position<W>) -> Position<W> {
        self.placement.map_or(*position, |(square, piece)| position.put(layout, square, piece))
    }

    /// The lowest is the likeliest to reach `aim`.
    pub fn order<const W: usize>(
        self,
        layout: &Layout<W>,
        position: &Position<W>,
        aim: Aim,
    ) -> (i32, i32) {
        let next = self.after(layout, position);
        (next.placement_order(aim), next.selection_order(self.gift, aim))
    }

    fn thought(self) -> Thought<Move> {
        Thought::new(match self.placement {
            Some((square, _)) => Move::Place(Square(square)),
            None => Move::Select(Piece(self.gift)),
        })
    }
}

/// Which of the opponent's decisions are counted.
#[derive(Clone, Copy, PartialEq)]
enum Replies {
    Placements,
    WholeTurns,
}

impl<const W: usize> Search<'_, W> {
    pub fn choose(
        &mut self,
        position: &Position<W>,
        held: Option<u8>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let layout = self.layout;
        let wins = |&square: &u8| held.is_some_and(|piece| position.wins(layout, square, piece));
        if let Some(square) = bits(position.free).find(wins) {
            return Some(Thought::new(Move::Place(Square(square))).proved(Proof::Win));
        }
        let mut turns = self.distinct_turns(position, held, rng);
        if turns.is_empty() {
            // This is the last piece, or whatever is handed over wins.
            let (any, proof) = match held {
                Some(_) if position.count == 1 => (position.free, Proof::Draw),
                Some(_) => (position.free, Proof::Loss),
                None => (position.left, Proof::Loss),
            };
            let any = *rng.pick(&bits(any).collect::<Vec<_>>())?;
            let turn = Turn { placement: held.map(|piece| (any, piece)), gift: any };
            return Some(turn.thought().proved(proof));
        }

        turns.sort_by_cached_key(|turn| turn.order(layout, position, Aim::Hold));
        let mut holding = self.booked(position, held, &turns);
        let mut losing = 0;
        while holding.is_none() && losing < turns.len() {
            match self.reaches(position, turns[losing], Aim::Hold) {
                Ok(true) => holding = Some(turns[losing]),
                Ok(false) => losing += 1,
                Err(Spent) => return Some(turns[losing].thought()),
            }
        }
        if holding.is_some() {
            turns.drain(..losing);
        }
        turns.sort_by_cached_key(|turn| turn.order(layout, position, Aim::Win));
        let Some(holding) = holding else {
            let trap = self.best_trap(position, turns.clone(), Proof::Loss).unwrap_or(turns[0]);
            return Some(trap.thought().proved(Proof::Loss));
        };
        for &turn in &turns {
            match self.reaches(position, turn, Aim::Win) {
                Ok(true) => return Some(turn.thought().proved(Proof::Win)),
                Ok(false) => {}
                Err(Spent) => return Some(holding.thought().expecting(0.5)),
            }
        }
        let trap = self.best_trap(position, turns, Proof::Draw).unwrap_or(holding);
        Some(trap.thought().proved(Proof::Draw))
    }

    /// The turns in a random order, and only one of those that are symmetric.
    fn distinct_turns(&self, position: &Position<W>, held: Option<u8>, rng: &mut Rng) -> Vec<Turn> {
        let mut turns = Turn::all(self.layout, position, held);
        rng.shuffle(&mut turns);
        if let Some(shapes) = self.shapes {
            let mut seen = Vec::new();
            turns.retain(|turn| {
                let shape = shapes.of(&turn.after(self.layout, position), Some(turn.gift));
                !seen.contains(&shape) && {
                    seen.push(shape);
                    true
                }
            });
        }
        turns
    }

    fn booked(&self, position: &Position<W>, held: Option<u8>, turns: &[Turn]) -> Option<Turn> {
        let shapes = self.shapes.filter(|_| self.knows_opening)?;
        let goals = opening::holding_shapes(self.layout, shapes, position, held);
        turns.iter().copied().find(|turn| {
            goals.contains(&shapes.of(&turn.after(self.layout, position), Some(turn.gift)))
        })
    }

    pub fn reaches(&mut self, position: &Position<W>, turn: Turn, aim: Aim) -> Result<bool, Spent> {
        Ok(!self.by_placing(&turn.after(self.layout, position), turn.gift, aim.opposed())?)
    }

    /// Of the turns that keep `value`, the one that leaves the opponent the fewest right placements,
    /// and then the fewest right turns. If the budget runs out, the best of those that were weighed.
    fn best_trap(
        &mut self,
        position: &Position<W>,
        turns: Vec<Turn>,
        value: Proof,
    ) -> Option<Turn> {
        let more =
            if position.placed() < FULL_COUNT_FROM { EARLY_TRAP_POSITIONS } else { u64::MAX };
        self.clock = self.clock.part(TRAP_TIME, self.positions.saturating_add(more));
        let (mut best, mut sharpest) = (Vec::new(), Vec::new());
        if self.keep_sharpest(position, &turns, value, Replies::Placements, &mut best).is_ok()
            && best.len() > 1
        {
            // What was found before the budget ran out is in `sharpest` either way.
            let _ = self.keep_sharpest(position, &best, value, Replies::WholeTurns, &mut sharpest);
        }
        sharpest.first().or(best.first()).copied()
    }

    fn keep_sharpest(
        &mut self,
        position: &Position<W>,
        turns: &[Turn],
        value: Proof,
        replies: Replies,
        best: &mut Vec<Turn>,
    ) -> Result<(), Spent> {
        let theirs = if value == Proof::Loss { Aim::Win } else { Aim::Hold };
        let mut fewest = u32::MAX;
        for &turn in turns {
            if value == Proof::Draw && !self.reaches(position, turn, Aim::Hold)? {
                continue;
            }
            if best.is_empty() {
                best.push(turn);
            }
            let next = turn.after(self.layout, position);
            let right = self.right_replies(&next, turn.gift, theirs, replies, fewest)?;
            if right < fewest {
                fewest = right;
                best.clear();
            }
            if right == fewest {
                best.push(turn);
            }
        }
        Ok(())
    }

    /// How many replies reach `aim`. The count stops once it is over `most`.
    fn right_replies(
        &mut self,
        position: &Position<W>,
        piece: u8,
        aim: Aim,
        replies: Replies,
        most: u32,
    ) -> Result<u32, Spent> {
        let mut right = 0;
        for square in bits(position.free) {
            let next = position.put(self.layout, square, piece);
            if self.by_selecting(&next, aim)? {
                match replies {
                    Replies::Placements => right += 1,
                    Replies::WholeTurns => {
                        for gift in bits(next.safe()) {
                            right += u32::from(!self.by_placing(&next, gift, aim.opposed())?);
                        }
                    }
                }
            }
            if right > most {
                break;
            }
        }
        Ok(right)
    }
}
