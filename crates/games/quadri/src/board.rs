//! The pieces on the board, as bitboards, and which of them win.

use crate::{Cell, Piece, Size};

/// For each attribute, the pieces that have its bit set.
const HAVING: [u64; 6] = [
    0xAAAA_AAAA_AAAA_AAAA,
    0xCCCC_CCCC_CCCC_CCCC,
    0xF0F0_F0F0_F0F0_F0F0,
    0xFF00_FF00_FF00_FF00,
    0xFFFF_0000_FFFF_0000,
    0xFFFF_FFFF_0000_0000,
];

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Board {
    pub size: Size,
    /// How many attributes a four must have in common.
    pub share: u8,
    pub filled: u64,
    /// For each attribute, the cells whose piece has its bit set.
    pub attributes: [u64; 6],
}

impl Board {
    pub fn empty(size: Size, share: u8) -> Self {
        Self { size, share, filled: 0, attributes: [0; 6] }
    }

    #[inline]
    pub fn put(&mut self, cell: Cell, piece: Piece) {
        self.filled |= cell.bit();
        for (attribute, cells) in self.attributes.iter_mut().enumerate() {
            *cells |= cell.bit() * piece.side(attribute) as u64;
        }
    }

    pub fn get(&self, cell: Cell) -> Option<Piece> {
        let side = |cells: &u64| u8::from(cells & cell.bit() != 0);
        let index = self.attributes.iter().rev().fold(0, |index, cells| index << 1 | side(cells));
        (self.filled & cell.bit() != 0)
            .then_some(Piece { index, attributes: self.size.attributes() })
    }

    /// Each piece on its cell.
    pub fn placed(self) -> impl Iterator<Item = (Cell, Piece)> {
        self.size.cells().filter_map(move |cell| Some((cell, self.get(cell)?)))
    }

    #[inline]
    pub fn free(&self) -> u64 {
        self.size.every_cell() & !self.filled
    }

    /// The pieces that have enough in common with all of those on `cells`.
    #[inline]
    fn matching(&self, cells: u64) -> u64 {
        let (mut once, mut twice) = (0, 0);
        for (&set, having) in self.attributes.iter().zip(HAVING).take(self.size.attributes().into())
        {
            let alike = match set & cells {
                0 => !having,
                own if own == cells => having,
                _ => 0,
            };
            twice |= once & alike;
            once |= alike;
        }
        if self.share == 1 { once } else { twice }
    }

    /// The fours that have won.
    #[inline]
    pub fn won(&self) -> impl Iterator<Item = u64> {
        self.size
            .fours()
            .iter()
            .copied()
            .filter(|&four| four & !self.filled == 0 && self.matching(four) != 0)
    }

    /// For each four that lacks one piece: its free cell, and the pieces that would win there.
    #[inline]
    fn threats(&self) -> impl Iterator<Item = (u64, u64)> {
        let open =
            self.size.fours().iter().filter(|&&four| (four & !self.filled).is_power_of_two());
        open.map(|&four| (four & !self.filled, self.matching(four & self.filled)))
    }

    /// The cells on which a piece would win.
    #[inline]
    pub fn winning_cells(&self, piece: Piece) -> u64 {
        self.threats()
            .filter(|(_, pieces)| pieces & piece.bit() != 0)
            .fold(0, |all, (cell, _)| all | cell)
    }

    /// The pieces that would win somewhere.
    #[inline]
    pub fn winning_pieces(&self) -> u64 {
        self.threats().fold(0, |all, (_, pieces)| all | pieces)
    }
}
