//! The sixteen pieces.

use std::fmt::{self, Write};
use std::str::FromStr;

/// For each attribute, its letter when its bit is clear and when it is set.
const LETTERS: [[u8; 2]; 4] = [*b"ST", *b"LD", *b"QR", *b"FH"];

/// A piece, written `TDRH`: tall or short, dark or light, round or square, hollow or full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece(pub(crate) u8);

impl Piece {
    /// All sixteen.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..16).map(Self)
    }

    /// Its number, from 0 to 15, with one bit for each attribute.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Whether it is tall, not short.
    pub const fn is_tall(self) -> bool {
        self.0 & 1 != 0
    }

    /// Whether it is dark, not light.
    pub const fn is_dark(self) -> bool {
        self.0 & 2 != 0
    }

    /// Whether it is round, not square.
    pub const fn is_round(self) -> bool {
        self.0 & 4 != 0
    }

    /// Whether it is hollow, not full.
    pub const fn is_hollow(self) -> bool {
        self.0 & 8 != 0
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (0..4).try_for_each(|attribute| {
            f.write_char(LETTERS[attribute][self.index() >> attribute & 1].into())
        })
    }
}

impl FromStr for Piece {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a piece is four letters, T or S, D or L, R or Q, H or F, such as TDRH";
        let letters: [u8; 4] = text.as_bytes().try_into().map_err(|_| FORM)?;
        (0..4).try_fold(Self(0), |piece, attribute| {
            let bit = LETTERS[attribute]
                .iter()
                .position(|letter| letter.eq_ignore_ascii_case(&letters[attribute]));
            Ok(Self(piece.0 | (bit.ok_or(FORM)? as u8) << attribute))
        })
    }
}

turnchart::game::serde_as_text!(Piece);

/// Stores a set of pieces as a list of their names.
pub(crate) mod listed {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::Piece;

    pub fn serialize<S: Serializer>(set: &u16, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(crate::bits(*set).map(Piece))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u16, D::Error> {
        let pieces = Vec::<Piece>::deserialize(deserializer)?;
        Ok(pieces.iter().fold(0, |set, piece| set | 1 << piece.0))
    }
}
