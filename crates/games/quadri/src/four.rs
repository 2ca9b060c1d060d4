//! The sets of four cells that can win: straight lines, and the corners of upright squares.

use std::fmt;

use crate::{Cell, Piece, Size};

/// Four pieces that have won. It displays as what they share: `all red and hollow`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Four {
    pub(crate) cells: [Cell; 4],
    pub(crate) pieces: [Piece; 4],
}

impl Four {
    /// Its cells, in order along its line or around its square.
    pub fn cells(&self) -> [Cell; 4] {
        let [a, b, c, d] = self.cells;
        if self.is_square() { [a, b, d, c] } else { self.cells }
    }

    /// Whether it is the corners of a square, and no line.
    pub fn is_square(&self) -> bool {
        let [a, b, c, _] = self.cells.map(|cell| [cell.file(), cell.rank(), cell.layer()]);
        (0..3).any(|axis| a[axis] + c[axis] != 2 * b[axis])
    }

    /// The words for what its pieces have in common.
    pub fn shared(&self) -> impl Iterator<Item = &'static str> {
        let is_shared =
            |word: &&str| self.pieces.iter().all(|piece| piece.words().any(|own| own == *word));
        self.pieces[0].words().filter(is_shared)
    }
}

impl fmt::Display for Four {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.shared().collect::<Vec<_>>()[..] {
            [others @ .., last] if !others.is_empty() => {
                write!(f, "all {} and {last}", others.join(", "))
            }
            words => write!(f, "all {}", words.concat()),
        }
    }
}

/// A file, a rank and a layer, or a step along each.
type Place = [i32; 3];

const AXES: [Place; 3] = [[1, 0, 0], [0, 1, 0], [0, 0, 1]];

/// A board's `N` fours, each with one bit for each cell.
pub(crate) const fn within<const N: usize>(size: Size) -> [u64; N] {
    // Each cell starts up to 13 lines, and up to 3 squares in each of 3 planes.
    const SHAPES: i32 = 13 + 9;
    let (mut fours, mut found, mut tried) = ([0; N], 0, 0);
    while tried < 64 * SHAPES {
        let (cell, shape) = (tried / SHAPES, tried % SHAPES);
        let start = [cell % 4, cell / 4 % 4, cell / 16];
        let four = if shape < 13 { line(start, shape + 14) } else { square(start, shape - 13) };
        if (four & size.every_cell()).count_ones() == 4 {
            fours[found] = four;
            found += 1;
        }
        tried += 1;
    }
    assert!(found == N);
    fours
}

/// `way` is a step in base 3. Those from 14 to 26 are one of each two opposite steps.
const fn line(start: Place, way: i32) -> u64 {
    let step = [way % 3 - 1, way / 3 % 3 - 1, way / 9 - 1];
    bit(start)
        | bit(moved(start, step, 1))
        | bit(moved(start, step, 2))
        | bit(moved(start, step, 3))
}

const fn square(start: Place, shape: i32) -> u64 {
    let (plane, side) = (shape as usize / 3, shape % 3 + 1);
    let (next, across) = (moved(start, AXES[plane], side), AXES[(plane + 1) % 3]);
    bit(start) | bit(next) | bit(moved(start, across, side)) | bit(moved(next, across, side))
}

const fn moved([x, y, z]: Place, [right, back, up]: Place, times: i32) -> Place {
    [x + times * right, y + times * back, z + times * up]
}

/// None, for a place that no board has.
const fn bit(place: Place) -> u64 {
    match place {
        [x @ 0..4, y @ 0..4, z @ 0..4] => 1 << (x + 4 * y + 16 * z),
        _ => 0,
    }
}
