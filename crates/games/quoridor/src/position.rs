//! The bare position, which the rules and the bots share.
//!
//! A pawn is indexed by the *side* that it starts on: south, north, west, east. With two seats,
//! sides and seats are the same.

use turnchart::prelude::*;

use crate::grid::{Fences, GOALS, Steps};
use crate::notation::Listed;
use crate::{Fence, Square};

/// The pawns and the fences, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Listed", try_from = "Listed")]
pub(crate) struct Position {
    pub pawns: [Square; 4],
    pub fences: Fences,
    pub fences_left: [u8; 4],
    /// The side to act.
    pub turn: u8,
    pub seats: u8,
}

impl Position {
    pub const START: Self = Self::start(2);

    pub const fn start(seats: u8) -> Self {
        Self {
            pawns: [Square(4), Square(76), Square(36), Square(44)],
            fences: Fences::NONE,
            fences_left: if seats == 4 { [5; 4] } else { [10, 10, 0, 0] },
            turn: 0,
            seats,
        }
    }

    /// Four seats go round the board, so the second and third swap places. It works both ways.
    #[inline]
    pub fn side_of(&self, seat: Seat) -> usize {
        if self.seats == 4 { [0, 2, 1, 3][seat.index() % 4] } else { seat.index() % 2 }
    }

    #[inline]
    pub fn seat(&self) -> Seat {
        Seat::new(self.side_of(Seat::new(self.turn)) as u8)
    }

    /// The side to act.
    #[inline]
    pub fn side(&self) -> usize {
        usize::from(self.turn % 4)
    }

    #[inline]
    pub fn sides(&self) -> std::ops::Range<usize> {
        0..usize::from(self.seats).min(4)
    }

    /// The pawns of all sides but one.
    #[inline]
    pub fn pawns_beside(&self, side: usize) -> impl Iterator<Item = Square> {
        self.sides().filter(move |&other| other != side).map(|other| self.pawns[other])
    }

    /// The other side that is nearest to its goal.
    pub fn rival_of(&self, side: usize) -> usize {
        let others = self.sides().filter(|&other| other != side);
        others.min_by_key(|&other| self.distance(other)).unwrap_or(side ^ 1)
    }

    #[inline]
    pub fn own(&self) -> Square {
        self.pawns[self.side()]
    }

    /// The pawn that started opposite.
    #[inline]
    pub fn opposing(&self) -> Square {
        self.pawns[self.side() ^ 1]
    }

    #[inline]
    pub fn is_taken(&self, square: Square) -> bool {
        self.pawns[self.sides()].contains(&square)
    }

    #[inline]
    pub fn has_fence(&self) -> bool {
        self.fences_left[self.side()] > 0
    }

    /// Whether the pawn of the seat to act stands on its goal.
    #[inline]
    pub fn is_home(&self) -> bool {
        GOALS[self.side()] & self.own().bit() != 0
    }

    /// The fewest steps from a side's pawn to its goal, the other pawns aside.
    #[inline]
    pub fn distance(&self, side: usize) -> Option<u8> {
        self.fences.distance(self.pawns[side], GOALS[side])
    }

    /// Where the pawn of the seat to act may go.
    #[inline(always)]
    pub fn steps(&self) -> Steps {
        let exits = self.fences.exits(self.own());
        if exits.has(self.opposing()) | (self.seats == 4) { self.with_jumps(exits) } else { exits }
    }

    #[inline(always)]
    pub fn reaches(&self, square: Square) -> bool {
        (square != self.own()) & self.steps().has(square)
    }

    #[cold]
    fn with_jumps(&self, exits: Steps) -> Steps {
        let (mut steps, is_free) =
            (Steps::none(self.own()), |square: &Square| !self.is_taken(*square));
        exits.iter().filter(is_free).for_each(|square| steps.add(square));
        for pawn in exits.iter().filter(|square| !is_free(square)) {
            let beyond = self.fences.exits(pawn);
            let straight = Square((2 * pawn.0).wrapping_sub(self.own().0) % 128);
            let jumps = beyond.iter().filter(|&square| square == straight || !beyond.has(straight));
            jumps.filter(is_free).for_each(|square| steps.add(square));
        }
        steps
    }

    /// Whether the seat to act can neither step nor place a fence, which takes four pawns.
    #[inline]
    pub fn is_blocked(&self) -> bool {
        self.seats == 4 && self.steps().count() == 0 && !self.can_fence()
    }

    #[cold]
    fn can_fence(&self) -> bool {
        let fits = |fence: &Fence| !self.fences.overlaps(*fence) && !self.fences.crosses(*fence);
        self.has_fence() && Fence::all().filter(fits).any(|fence| self.leaves_paths(fence))
    }

    /// Whether every pawn would still have a way to its goal.
    #[inline]
    pub fn leaves_paths(&self, fence: Fence) -> bool {
        !self.fences.could_enclose(fence) || self.finds_paths(fence)
    }

    fn finds_paths(&self, fence: Fence) -> bool {
        self.sides()
            .all(|side| self.fences.distance_past(fence, self.pawns[side], GOALS[side]).is_some())
    }

    #[inline]
    pub fn move_pawn(&mut self, square: Square) {
        if square != Square::PASS {
            self.pawns[self.side()] = square;
        }
    }

    #[inline]
    pub fn put_fence(&mut self, fence: Fence) {
        let side = self.side();
        self.fences.put(fence);
        self.fences_left[side] = self.fences_left[side].saturating_sub(1);
    }

    #[inline]
    pub fn pass_turn(&mut self) {
        self.turn = if self.seats == 4 { [2, 3, 1, 0][self.side()] } else { self.turn ^ 1 };
    }
}
