//! The sixteen squares.

use std::fmt;
use std::str::FromStr;

/// A square, from `a1` to `d4`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// All sixteen, rank by rank from `a1`.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..16).map(Self)
    }

    /// Its number in that order.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its column: 0 for `a`.
    pub const fn file(self) -> u8 {
        self.0 % 4
    }

    /// Its row: 0 for `1`.
    pub const fn rank(self) -> u8 {
        self.0 / 4
    }

    #[inline]
    pub(crate) const fn bit(self) -> u16 {
        1 << self.0
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), char::from(b'1' + self.rank()))
    }
}

impl FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'd' | b'A'..=b'D'), rank @ b'1'..=b'4'] => {
                Ok(Self((rank - b'1') * 4 + file.to_ascii_lowercase() - b'a'))
            }
            _ => Err("a square is a1 to d4"),
        }
    }
}

turnchart::game::serde_as_text!(Square);
