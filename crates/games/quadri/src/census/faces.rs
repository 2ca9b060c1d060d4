//! Counting draws where four pieces win only if they differ in no more than two attributes.
//!
//! Such pieces are a *face* of the cube whose corners the pieces are, and there are few faces. So the
//! boards can be counted by inclusion and exclusion, over the ways to put faces on fours.

use super::factorial;
use crate::board::Board;

/// The full boards on which no four holds a face.
pub(super) fn drawn(empty: Board) -> u64 {
    let (size, mut faces) = (empty.size, Vec::new());
    for pieces in (0..=size.every_piece()).filter(|set| set.count_ones() == 4) {
        let mut board = empty;
        let placed = size.cells_in(size.fours()[0]).zip(size.pieces_in(pieces));
        placed.for_each(|(cell, piece)| board.put(cell, piece));
        faces.extend(board.won().next().map(|_| pieces));
    }
    let any = Blocks { list: [(size.every_cell(), size.every_piece()); 16], count: 1 };
    // Each face is the image of any other, so the last four that holds one need try only one.
    let first = |at: usize| {
        Some(any.with(size.fours()[at], *faces.first()?)?.avoiding(&size.fours()[at + 1..], &faces))
    };
    any.boards() - faces.len() as u64 * (0..size.fours().len()).filter_map(first).sum::<u64>()
}

/// A set of boards: each block's cells hold that block's pieces, in any order.
#[derive(Clone, Copy)]
struct Blocks {
    list: [(u64, u64); 16],
    count: usize,
}

impl Blocks {
    fn boards(&self) -> u64 {
        self.list[..self.count].iter().map(|&(cells, _)| factorial(cells)).product()
    }

    /// Those of the boards on which `four` holds `face`, if there are any.
    #[inline]
    fn with(&self, four: u64, face: u64) -> Option<Self> {
        let blocks = &self.list[..self.count];
        blocks
            .iter()
            .all(|(cells, pieces)| (cells & four).count_ones() == (pieces & face).count_ones())
            .then(|| {
                let mut finer = Self { count: 0, ..*self };
                let halves = |&(cells, pieces): &(u64, u64)| {
                    [(cells & four, pieces & face), (cells & !four, pieces & !face)]
                };
                for block in blocks.iter().flat_map(halves).filter(|&(cells, _)| cells != 0) {
                    finer.list[finer.count] = block;
                    finer.count += 1;
                }
                finer
            })
    }

    /// How many of the boards have no face on any of `fours`: all, less for each four those on
    /// which it is the last to hold one.
    fn avoiding(&self, fours: &[u64], faces: &[u64]) -> u64 {
        let mut left = self.boards();
        for (at, &four) in fours.iter().enumerate().rev() {
            for finer in faces.iter().filter_map(|&face| self.with(four, face)) {
                if finer.count == self.count {
                    return 0;
                }
                left -= finer.avoiding(&fours[at + 1..], faces);
            }
        }
        left
    }
}
