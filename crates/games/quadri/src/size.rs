//! The boards that the option `board` chooses from.

use std::fmt;
use std::str::FromStr;

use crate::{Cell, Piece, bits, four};

/// A board's size: `2x2x2`, `4x4`, `4x4x2` or `4x4x4`. It has as many pieces as cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Size {
    side: u8,
    layers: u8,
}

impl Size {
    pub(crate) const CUBE: Self = Self { side: 2, layers: 2 };
    pub(crate) const FLAT: Self = Self { side: 4, layers: 1 };
    pub(crate) const DOUBLE: Self = Self { side: 4, layers: 2 };
    pub(crate) const FULL: Self = Self { side: 4, layers: 4 };

    /// How many cells lie along a layer's edge.
    pub const fn side(self) -> u8 {
        self.side
    }

    /// How many layers it has.
    pub const fn layers(self) -> u8 {
        self.layers
    }

    /// How many attributes its pieces have.
    #[inline]
    pub const fn attributes(self) -> u8 {
        (self.side * self.side * self.layers).trailing_zeros() as u8
    }

    /// Its cells: rank by rank from `a1`, and layer by layer from the lowest.
    pub fn cells(self) -> impl Iterator<Item = Cell> + Clone {
        self.cells_in(self.every_cell())
    }

    /// Its pieces.
    pub fn pieces(self) -> impl Iterator<Item = Piece> + Clone {
        self.pieces_in(self.every_piece())
    }

    #[inline]
    pub(crate) fn cells_in(self, set: u64) -> impl Iterator<Item = Cell> + Clone {
        bits(set).map(move |index| Cell { index, names_layer: self.layers > 1 })
    }

    #[inline]
    pub(crate) fn pieces_in(self, set: u64) -> impl Iterator<Item = Piece> + Clone {
        bits(set).map(move |index| Piece { index, attributes: self.attributes() })
    }

    #[inline]
    pub(crate) const fn every_cell(self) -> u64 {
        if self.side == 2 { 0x0033_0033 } else { self.every_piece() }
    }

    #[inline]
    pub(crate) const fn every_piece(self) -> u64 {
        u64::MAX >> (64 - (1 << self.attributes()))
    }

    /// Each four, with one bit for each cell.
    #[inline]
    pub(crate) fn fours(self) -> &'static [u64] {
        match self {
            Self::CUBE => &const { four::within::<6>(Self::CUBE) },
            Self::FLAT => &const { four::within::<24>(Self::FLAT) },
            Self::DOUBLE => &const { four::within::<72>(Self::DOUBLE) },
            _ => &const { four::within::<244>(Self::FULL) },
        }
    }

    /// Whether it has this cell, or else which it has.
    #[inline]
    pub(crate) fn has_cell(self, cell: Cell) -> Result<(), &'static str> {
        match self {
            _ if cell.names_layer == (self.layers > 1) && self.every_cell() & cell.bit() != 0 => {
                Ok(())
            }
            Self::CUBE => Err("this board's cells are a1/1 to b2/2"),
            Self::FLAT => Err("this board has no layers: its cells are a1 to d4"),
            Self::DOUBLE => Err("this board's cells are a1/1 to d4/2"),
            _ => Err("this board's cells are a1/1 to d4/4"),
        }
    }

    /// Whether it has this piece, or else which it has.
    #[inline]
    pub(crate) fn has_piece(self, piece: Piece) -> Result<(), &'static str> {
        match self {
            _ if piece.attributes == self.attributes() => Ok(()),
            Self::CUBE => Err("this board's pieces have three letters, such as TDR"),
            Self::FLAT => Err("this board's pieces have four letters, such as TDRH"),
            Self::DOUBLE => Err("this board's pieces have five letters, such as TDRHM"),
            _ => Err("this board's pieces have six letters, such as TDRHMB"),
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{0}x{0}", self.side)?;
        if self.layers > 1 { write!(f, "x{}", self.layers) } else { Ok(()) }
    }
}

impl FromStr for Size {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut all = [Self::CUBE, Self::FLAT, Self::DOUBLE, Self::FULL].into_iter();
        all.find(|size| size.to_string().eq_ignore_ascii_case(text))
            .ok_or("a board is 2x2x2, 4x4, 4x4x2 or 4x4x4")
    }
}

turnchart::game::serde_as_text!(Size);
