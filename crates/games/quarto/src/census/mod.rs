//! Counting the full boards that are draws.
//!
//! A full board is four *halves*: for each attribute, the eight squares whose pieces have it. The
//! pieces all differ exactly when each half splits evenly every cell that the others cut out, and the
//! board is a draw exactly when no half holds or misses a whole line.

mod classes;
mod drawn;
#[cfg(test)]
mod tests;

use crate::symmetry::Group;
use crate::{Lines, Piece};

/// How many full boards are draws, under one set of lines.
///
/// ```
/// use turnchart_quarto::Census;
///
/// let census = Census::of(&"quadri".parse()?);
/// assert_eq!(census.board_symmetries, 8);
/// assert!(census.share() < 0.001);
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The full boards on which no line shares an attribute.
    pub drawn: u64,
    /// How many of those differ, when boards that a symmetry turns into each other count as one.
    pub classes: u64,
    /// The rearrangements of the squares that take lines to lines.
    pub board_symmetries: u64,
    /// A drawn board, if there is one, in the order of [`Square::all`](crate::Square::all).
    pub example: Option<[Piece; 16]>,
}

impl Census {
    /// All full boards: 16!.
    pub const BOARDS: u64 = 20_922_789_888_000;
    /// The ways to reorder the four attributes and to swap the two sides of each.
    pub const PIECE_SYMMETRIES: u64 = 384;

    /// Counts, exactly.
    pub fn of(lines: &Lines) -> Self {
        let (halves, group) = (Halves::new(lines.masks()), Group::of(lines.masks()));
        let (drawn, example) = drawn::count(&halves);
        let board_symmetries = group.order();
        // Burnside's lemma: there are as many classes as boards that the average symmetry keeps.
        let kept = if drawn == 0 { 0 } else { classes::kept(lines.masks(), &halves, &group) };
        let (kept, all) = (u128::from(drawn) + kept, board_symmetries * Self::PIECE_SYMMETRIES);
        debug_assert_eq!(kept % u128::from(all), 0);
        let piece = |halves: [u16; 4], square: usize| {
            Piece((0..4).map(|a| ((halves[a] >> square & 1) as u8) << a).sum())
        };
        Self {
            drawn,
            classes: (kept / u128::from(all)) as u64,
            board_symmetries,
            example: example.map(|halves| std::array::from_fn(|square| piece(halves, square))),
        }
    }

    /// The share of all full boards that are draws, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.drawn as f64 / Self::BOARDS as f64
    }
}

/// The halves that can be part of a drawn board.
struct Halves {
    /// One for such a half, and zero for any other set of squares.
    drawing: Box<[u8; 1 << 16]>,
    /// Those without `a1`, in rising order. The rest are their complements.
    list: Vec<u16>,
}

impl Halves {
    fn new(lines: &[u16]) -> Self {
        let draws = |&half: &u16| {
            half.count_ones() == 8 && lines.iter().all(|&line| ![0, line].contains(&(half & line)))
        };
        let list: Vec<u16> = (0..=u16::MAX).step_by(2).filter(draws).collect();
        let mut drawing = Box::new([0; 1 << 16]);
        for half in list.iter().flat_map(|&half| [half, !half]) {
            drawing[usize::from(half)] = 1;
        }
        Self { drawing, list }
    }
}

/// The sets of squares that some halves cut the board into, all of one size.
#[derive(Clone, Copy)]
struct Cells {
    cells: [u16; 16],
    count: usize,
}

impl Cells {
    const WHOLE: Self = Self { cells: [u16::MAX; 16], count: 1 };

    #[inline]
    fn are_split_by(&self, half: u16) -> bool {
        let size = 8 >> self.count.trailing_zeros();
        self.cells[..self.count].iter().all(|cell| (cell & half).count_ones() == size)
    }

    /// The cells after one more cut, if it is even.
    #[inline]
    fn cut(mut self, half: u16) -> Option<Self> {
        self.are_split_by(half).then(|| {
            for at in 0..self.count {
                self.cells[self.count + at] = self.cells[at] & half;
                self.cells[at] &= !half;
            }
            self.count *= 2;
            self
        })
    }
}
