//! A place for a piece.

use std::fmt;
use std::str::FromStr;

/// A cell, written `a1`, or on a board with layers `a1/2`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cell {
    /// Every board is a corner of the 4×4×4 one, whose cells count along ranks, files and layers.
    pub(crate) index: u8,
    pub(crate) names_layer: bool,
}

impl Cell {
    /// Its column: 0 for `a`.
    pub const fn file(self) -> u8 {
        self.index % 4
    }

    /// Its row: 0 for `1`.
    pub const fn rank(self) -> u8 {
        self.index / 4 % 4
    }

    /// Its layer: 0 for the lowest, or the only one.
    pub const fn layer(self) -> u8 {
        self.index / 16
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)?;
        if self.names_layer { write!(f, "/{}", self.layer() + 1) } else { Ok(()) }
    }
}

impl FromStr for Cell {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (file, rank, layer) = match *text.to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'd', rank @ b'1'..=b'4'] => (file, rank, None),
            [file @ b'a'..=b'd', rank @ b'1'..=b'4', b'/', layer @ b'1'..=b'4'] => {
                (file, rank, Some(layer - b'1'))
            }
            _ => return Err("a cell is a1 to d4, and with its layer, a1/1 to d4/4"),
        };
        let index = 16 * layer.unwrap_or(0) + 4 * (rank - b'1') + (file - b'a');
        Ok(Self { index, names_layer: layer.is_some() })
    }
}

turnchart::game::serde_as_text!(Cell);
