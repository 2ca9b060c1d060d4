//! The 128 places for a fence.

use std::fmt;
use std::str::FromStr;

use crate::Square;

/// A fence, two squares long, written `e3h` or `e3v`: the square nearest `a1` of the four around its
/// centre, and whether it is horizontal or vertical.
///
/// Its number is 8 × that square's rank plus its file, and 64 more if it is vertical.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fence(pub(crate) u8);

impl Fence {
    /// All of them: the horizontal ones, then the vertical ones.
    #[inline]
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (0..128).map(Self)
    }

    /// The fence that is named after a column and a row, each from 0 to 7.
    pub const fn at(file: u8, rank: u8, vertical: bool) -> Option<Self> {
        if file < 8 && rank < 8 { Some(Self(vertical as u8 * 64 + rank * 8 + file)) } else { None }
    }

    /// The square that it is named after.
    #[inline]
    pub const fn square(self) -> Square {
        let centre = self.0 % 64;
        Square(centre + centre / 8)
    }

    /// Whether it stands between two files, not two ranks.
    #[inline]
    pub const fn is_vertical(self) -> bool {
        self.0 >= 64
    }

    #[inline]
    pub(crate) const fn bit(self) -> u128 {
        crate::bit(self.0)
    }
}

impl fmt::Display for Fence {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.square(), if self.is_vertical() { 'v' } else { 'h' })
    }
}

impl FromStr for Fence {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let read = |ends: [char; 2], vertical| {
            let square: Square = text.strip_suffix(ends)?.parse().ok()?;
            Self::at(square.file(), square.rank(), vertical)
        };
        read(['h', 'H'], false)
            .or_else(|| read(['v', 'V'], true))
            .ok_or("a fence is a1 to h8 and then h or v, such as e3h")
    }
}

turnchart::game::serde_as_text!(Fence);
