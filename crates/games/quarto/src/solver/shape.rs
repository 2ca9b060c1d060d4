//! One name for all the positions that are the same up to symmetry.

use super::position::{Layout, Position};
use crate::bits;
use crate::symmetry::{Group, Permutation, image};

/// A shape has room for this many pieces on the board, and one in hand.
pub(super) const MOST_PLACED: u8 = 7;
/// Some sets of lines have billions of symmetries. With a part of them, positions of one shape are
/// still the same; only some that are the same get different shapes.
const MOST_SYMMETRIES: usize = 128;

/// The filled squares, and below them a byte for each attribute with a bit for each piece. The
/// pieces' 384 symmetries are gone once the first piece has no bit set and the bytes are sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Shape(pub u64);

impl Shape {
    /// A position of this shape, and its piece in hand.
    pub fn example<const W: usize>(self, layout: &Layout<W>) -> (Position<W>, u8) {
        let piece = |nth: u8| (0..4).map(|a| ((self.0 >> (8 * a + nth) & 1) as u8) << a).sum();
        let position = layout.position(bits((self.0 >> 32) as u16).zip((0..).map(piece)));
        (position, piece(position.placed()))
    }
}

pub(super) struct Shapes(Vec<Permutation>);

impl Shapes {
    pub fn new(lines: &[u16]) -> Self {
        let group = Group::of(lines);
        Self(group.completions(&group.open(), MOST_SYMMETRIES))
    }

    pub fn of<const W: usize>(&self, position: &Position<W>, held: Option<u8>) -> Shape {
        let mut least = u64::MAX;
        for symmetry in &self.0 {
            let filled = image(symmetry, !position.free);
            if u64::from(filled) > least >> 32 {
                continue;
            }
            let mut cells = [0; 16];
            for square in bits(!position.free) {
                cells[usize::from(symmetry[usize::from(square)])] = position.piece_on(square);
            }
            let (mut columns, mut first) = ([0u8; 4], None);
            for (nth, piece) in bits(filled).map(|s| cells[usize::from(s)]).chain(held).enumerate()
            {
                let piece = piece ^ *first.get_or_insert(piece);
                for (attribute, column) in columns.iter_mut().enumerate() {
                    *column |= (piece >> attribute & 1) << nth;
                }
            }
            columns.sort_unstable();
            least = least.min(u64::from(filled) << 32 | u64::from(u32::from_be_bytes(columns)));
        }
        Shape(least)
    }
}
