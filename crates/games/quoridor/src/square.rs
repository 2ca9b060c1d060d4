//! The eighty-one squares.

use std::fmt;
use std::str::FromStr;

/// A square, from `a1` to `i9`; or in a move, [`PASS`](Self::PASS).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square(pub(crate) u8);

impl Square {
    /// Where a seat steps that has no move, which takes four pawns. It is off the board, and its token is `pass`.
    pub const PASS: Self = Self(127);

    /// All of them, rank by rank from `a1`.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..81).map(Self)
    }

    /// The square on a column and a row, each from 0 to 8.
    pub const fn at(file: u8, rank: u8) -> Option<Self> {
        if file < 9 && rank < 9 { Some(Self(rank * 9 + file)) } else { None }
    }

    /// Its number in the order of [`all`](Self::all).
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// Its column: 0 for `a`.
    #[inline]
    pub const fn file(self) -> u8 {
        self.0 % 9
    }

    /// Its row: 0 for `1`.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 9
    }

    #[inline]
    pub(crate) const fn bit(self) -> u128 {
        crate::bit(self.0)
    }

    /// How many steps away `other` would be on an empty board.
    pub(crate) const fn distance(self, other: Self) -> u8 {
        self.file().abs_diff(other.file()) + self.rank().abs_diff(other.rank())
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::PASS {
            return f.write_str("pass");
        }
        write!(f, "{}{}", char::from(b'a' + self.file()), char::from(b'1' + self.rank()))
    }
}

impl FromStr for Square {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let square = <[u8; 2]>::try_from(text.as_bytes()).ok().and_then(|[file, rank]| {
            Self::at(file.to_ascii_lowercase().wrapping_sub(b'a'), rank.wrapping_sub(b'1'))
        });
        let pass = text.eq_ignore_ascii_case("pass").then_some(Self::PASS);
        square.or(pass).ok_or("a square is a1 to i9")
    }
}

turnchart::game::serde_as_text!(Square);
