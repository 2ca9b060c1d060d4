//! Finding one drawn board, an attribute at a time.
//!
//! An attribute splits the cells in two. The pieces all differ if it halves each group of cells that
//! the earlier ones leave alike, and the board is a draw if it also splits each four that they leave
//! one attribute short of a win.

use std::cmp::Ordering;

use turnchart::prelude::Rng;

use crate::bits;
use crate::board::Board;

/// How often the search starts again before it gives up, and its guesses for one attribute.
const TRIES: usize = 2_000;
const GUESSES: u32 = 20_000;

pub(super) fn find(empty: Board) -> Option<Board> {
    let rng = &mut Rng::default();
    (0..TRIES).find_map(|_| attempt(empty, rng))
}

fn attempt(mut board: Board, rng: &mut Rng) -> Option<Board> {
    board.filled = board.free();
    let mut groups = vec![board.filled];
    for attribute in 0..usize::from(board.size.attributes()) {
        let shared = |four: u64| {
            board.attributes[..attribute]
                .iter()
                .filter(move |&&set| [0, four].contains(&(set & four)))
                .count()
        };
        let is_short = |&four: &u64| shared(four) + 1 == usize::from(board.share);
        let fours = board.size.fours().iter().copied().filter(is_short).collect();
        let set = Split { groups: &groups, fours, guesses: GUESSES, rng }.finish([0, 0])?;
        groups = groups.iter().flat_map(|group| [group & set, group & !set]).collect();
        board.attributes[attribute] = set;
    }
    Some(board)
}

struct Split<'a> {
    groups: &'a [u64],
    fours: Vec<u64>,
    guesses: u32,
    rng: &'a mut Rng,
}

impl Split<'_> {
    /// One side of a whole split, given the cells that are known to be on each.
    fn finish(&mut self, sides: [u64; 2]) -> Option<u64> {
        let sides = self.deduce(sides)?;
        let open = self.groups.iter().fold(0, |all, group| all | group) & !(sides[0] | sides[1]);
        let Some(cell) = bits(open).next() else { return Some(sides[0]) };
        self.guesses = self.guesses.checked_sub(1)?;
        let first = self.rng.below(2);
        [first, 1 - first].into_iter().find_map(|side| {
            let mut guess = sides;
            guess[side] |= 1 << cell;
            self.finish(guess)
        })
    }

    /// Once a side has all that it may of a group or a four, the rest go to the other.
    fn deduce(&self, mut sides: [u64; 2]) -> Option<[u64; 2]> {
        let groups = self.groups.iter().map(|&group| (group, group.count_ones() / 2));
        let limits = groups.chain(self.fours.iter().map(|&four| (four, 3)));
        loop {
            let before = sides;
            for (cells, most) in limits.clone() {
                for side in 0..2 {
                    match (cells & sides[side]).count_ones().cmp(&most) {
                        Ordering::Greater => return None,
                        Ordering::Equal => sides[1 - side] |= cells & !sides[side],
                        Ordering::Less => {}
                    }
                }
            }
            if sides == before {
                return Some(sides);
            }
        }
    }
}
