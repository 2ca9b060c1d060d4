//! How many draws differ up to symmetry, by Burnside's lemma.

use crate::board::Board;
use crate::{Cell, Piece};

/// Where each cell or piece goes, by its place in their order.
type Permutation = Vec<usize>;

pub(super) struct Symmetries {
    empty: Board,
    cells: Vec<Cell>,
    pieces: Vec<Piece>,
    of_board: Vec<Permutation>,
    of_pieces: Vec<Permutation>,
}

/// The turns and reflections of a square or a cube, of any dimension. The first changes nothing.
fn of_cube(side: usize, dimensions: u32) -> Vec<Permutation> {
    let digits =
        |number: usize, base: usize| (0..dimensions).map(move |at| number / base.pow(at) % base);
    let count = dimensions as usize;
    let is_order = |axes: &Vec<usize>| (0..count).all(|axis| axes.contains(&axis));
    let orders =
        (0..count.pow(dimensions)).map(|number| digits(number, count).collect()).filter(is_order);
    let moved = |point: usize, axes: &[usize], flips: usize| -> usize {
        let flipped =
            digits(point, side).zip(digits(flips, 2)).map(|(at, flip)| [at, side - 1 - at][flip]);
        flipped.zip(axes).map(|(at, &axis)| at * side.pow(axis as u32)).sum()
    };
    let mut all: Vec<Permutation> = Vec::new();
    for axes in orders {
        all.extend((0..1 << count).map(|flips| {
            (0..side.pow(dimensions)).map(|point| moved(point, &axes, flips)).collect()
        }));
    }
    all.sort();
    all
}

/// A board that is being filled.
#[derive(Clone, Copy)]
struct Filling {
    board: Board,
    used: u64,
    /// The attributes that no piece so far tells from the next one.
    tied: u8,
}

impl Filling {
    /// Of the boards that the pieces' symmetries make of one, just one is let through: its first
    /// piece has no bit set, and no attribute is first set before the one below it.
    fn with(mut self, cell: Cell, piece: Piece) -> Option<Self> {
        let (own, next) = (piece.index, piece.index >> 1);
        let is_in_order = if self.used == 0 { own == 0 } else { self.tied & next & !own == 0 };
        (is_in_order && self.used & piece.bit() == 0).then(|| {
            self.board.put(cell, piece);
            Self { used: self.used | piece.bit(), tied: self.tied & !(own ^ next), ..self }
        })
    }
}

impl Symmetries {
    /// Those of a board that is as long in each direction.
    pub fn of(empty: Board) -> Self {
        let size = empty.size;
        Self {
            empty,
            cells: size.cells().collect(),
            pieces: size.pieces().collect(),
            of_board: of_cube(size.side().into(), if size.layers() > 1 { 3 } else { 2 }),
            of_pieces: of_cube(2, size.attributes().into()),
        }
    }

    /// How many the board has, and the pieces.
    pub fn counts(&self) -> [u64; 2] {
        [self.of_board.len() as u64, self.of_pieces.len() as u64]
    }

    /// The pieces' symmetries keep no board as it is, so the draws fall into sets of one size. There
    /// are as many classes as sets that the board's average symmetry keeps.
    pub fn classes(&self, drawn: u64) -> u64 {
        let ([turns, swaps], start) =
            (self.counts(), Filling { board: self.empty, used: 0, tied: u8::MAX });
        let pairs = self.of_board[1..]
            .iter()
            .flat_map(|turn| self.of_pieces.iter().map(move |swap| (turn, swap)));
        let kept =
            drawn / swaps + pairs.map(|(turn, swap)| self.kept(start, turn, swap)).sum::<u64>();
        debug_assert_eq!((drawn % swaps, kept % turns), (0, 0));
        kept / turns
    }

    /// The ways to finish a draw on which `turn` does to the board just what `swap` does.
    fn kept(&self, filling: Filling, turn: &[usize], swap: &[usize]) -> u64 {
        let Some(first) =
            self.cells.iter().position(|&cell| filling.board.free() & cell.bit() != 0)
        else {
            return filling.board.won().next().is_none().into();
        };
        let cycle = |start: usize| {
            let (mut filling, mut at) = (filling, (first, start));
            loop {
                filling = filling.with(self.cells[at.0], self.pieces[at.1])?;
                at = (turn[at.0], swap[at.1]);
                if at.0 == first {
                    return (at.1 == start).then_some(filling);
                }
            }
        };
        (0..self.pieces.len()).filter_map(cycle).map(|filling| self.kept(filling, turn, swap)).sum()
    }
}
