//! The search: whether the player to act can force an aim, yes or no.

use turnchart::prelude::*;

use super::opening;
use super::position::{Aim, Layout, Position, mix};
use super::shape::{self, Shapes};
use crate::bits;

/// With this many pieces left or fewer, trying every move is quicker than choosing among them.
const ENDGAME: u8 = 4;

/// The budget ran out before the answer was found.
#[derive(Debug)]
pub(super) struct Spent;

pub(super) struct Search<'a, const W: usize> {
    pub layout: &'a Layout<W>,
    pub shapes: Option<&'a Shapes>,
    /// Whether what [`opening`] has proved may be taken as known.
    pub knows_opening: bool,
    pub clock: Clock<'a>,
    pub positions: u64,
    /// Each entry is a hash whose lowest bit is the answer. Its length is a power of two.
    pub table: Vec<u64>,
}

/// Squares or pieces in the order in which to try them.
#[derive(Default)]
struct Queue {
    entries: [i32; 16],
    length: usize,
}

impl Queue {
    #[inline]
    fn insert(&mut self, order: i32, choice: u8) {
        let (entry, mut at) = (order << 4 | i32::from(choice), self.length);
        while at > 0 && self.entries[at - 1] > entry {
            self.entries[at] = self.entries[at - 1];
            at -= 1;
        }
        self.entries[at] = entry;
        self.length += 1;
    }

    #[inline]
    fn choices(&self) -> impl Iterator<Item = u8> {
        self.entries[..self.length].iter().map(|&entry| entry as u8 & 15)
    }
}

/// The answer for the player who is to select, if it takes no search.
#[inline]
fn evident<const W: usize>(position: &Position<W>, aim: Aim) -> Option<bool> {
    if position.is_dead() {
        Some(aim == Aim::Hold)
    } else if position.safe() == 0 {
        Some(false)
    } else if position.count == 1 || position.count == 2 && aim == Aim::Hold {
        // The opponent's last piece is one that does not win.
        Some(aim == Aim::Hold)
    } else {
        None
    }
}

impl<const W: usize> Search<'_, W> {
    /// Whether the player who is to select can force `aim`.
    pub fn by_selecting(&mut self, position: &Position<W>, aim: Aim) -> Result<bool, Spent> {
        if position.count <= ENDGAME {
            return Ok(self.endgame(position, aim));
        }
        if let Some(answer) = evident(position, aim) {
            return Ok(answer);
        }
        let live = position.live_squares(self.layout);
        let (mut hash, pieces) = position.essence(live, position.safe());
        if position.placed() <= shape::MOST_PLACED
            && let Some(shapes) = self.shapes
        {
            hash = mix(mix(shapes.of(position, None).0 + 1));
        }
        let hash = if aim == Aim::Win { !hash } else { hash } & !1;
        let slot = (hash >> 32) as usize & (self.table.len() - 1);
        if self.table[slot] & !1 == hash {
            return Ok(self.table[slot] & 1 == 1);
        }
        // One of the squares that no longer matter stands for them all.
        let dead = position.free & !live;
        let squares = live | dead & dead.wrapping_neg();
        let mut queue = Queue::default();
        bits(pieces).for_each(|piece| queue.insert(position.selection_order(piece, aim), piece));
        let mut answer = false;
        for piece in queue.choices() {
            if !self.by_placing_on(squares, position, piece, aim.opposed())? {
                answer = true;
                break;
            }
        }
        self.table[slot] = hash | u64::from(answer);
        Ok(answer)
    }

    /// Whether the player who is handed `piece`, a safe one, can force `aim`.
    pub fn by_placing(
        &mut self,
        position: &Position<W>,
        piece: u8,
        aim: Aim,
    ) -> Result<bool, Spent> {
        self.by_placing_on(position.free, position, piece, aim)
    }

    fn by_placing_on(
        &mut self,
        squares: u16,
        position: &Position<W>,
        piece: u8,
        aim: Aim,
    ) -> Result<bool, Spent> {
        if self.knows_opening
            && let Some(answer) = opening::answer(position.placed(), aim)
        {
            return Ok(answer);
        }
        if self.clock.is_spent(self.positions) {
            return Err(Spent);
        }
        self.positions += 1;
        let mut queue = Queue::default();
        for square in bits(squares) {
            let next = position.put(self.layout, square, piece);
            match evident(&next, aim) {
                Some(true) => return Ok(true),
                Some(false) => {}
                None => queue.insert(next.placement_order(aim), square),
            }
        }
        for square in queue.choices() {
            if self.by_selecting(&position.put(self.layout, square, piece), aim)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    #[inline]
    fn endgame(&self, position: &Position<W>, aim: Aim) -> bool {
        evident(position, aim).unwrap_or_else(|| self.every_move(position, aim))
    }

    fn every_move(&self, position: &Position<W>, aim: Aim) -> bool {
        bits(position.safe()).any(|piece| {
            !bits(position.free).any(|square| {
                self.endgame(&position.put(self.layout, square, piece), aim.opposed())
            })
        })
    }
}
