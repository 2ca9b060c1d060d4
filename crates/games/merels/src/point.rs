//! The twenty-four points, and sets of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// A point, from `a1` to `g7`.
///
/// Its number is 8 × its ring, from the outer one, plus its place on the ring, anticlockwise from
/// the corner nearest `a1`. So corners are even, and a line between rings joins numbers 8 apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(pub(crate) u8);

impl Point {
    /// All twenty-four, in reading order from `a7`.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        [6, 5, 4, 14, 13, 12, 22, 21, 20, 7, 15, 23, 19, 11, 3, 16, 17, 18, 8, 9, 10, 0, 1, 2]
            .into_iter()
            .map(Self)
    }

    /// The point on a column and a row, each from 0 to 6, if there is one.
    pub fn at(file: u8, rank: u8) -> Option<Self> {
        const GRID: [[Option<Point>; 7]; 7] = {
            let (mut grid, mut point) = ([[None; 7]; 7], Point(0));
            while point.0 < 24 {
                grid[point.file() as usize][point.rank() as usize] = Some(point);
                point.0 += 1;
            }
            grid
        };
        *GRID.get(usize::from(file))?.get(usize::from(rank))?
    }

    /// Its column: 0 for `a`.
    pub const fn file(self) -> u8 {
        self.coordinate(0)
    }

    /// Its row: 0 for `1`.
    pub const fn rank(self) -> u8 {
        self.coordinate(6)
    }

    const fn coordinate(self, turn: u8) -> u8 {
        let ring = self.0 / 8;
        ring + (3 - ring) * [0, 1, 2, 2, 2, 1, 0, 0][(self.0 + turn) as usize % 8]
    }

    #[inline]
    pub(crate) const fn bit(self) -> u32 {
        1 << self.0
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char((b'a' + self.file()).into())?;
        f.write_char((b'1' + self.rank()).into())
    }
}

impl FromStr for Point {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match *text.as_bytes() {
            [file @ (b'a'..=b'g' | b'A'..=b'G'), rank @ b'1'..=b'7'] => {
                Self::at(file.to_ascii_lowercase() - b'a', rank - b'1')
                    .ok_or("the board has no point there")
            }
            _ => Err("a point is written as a1 to g7"),
        }
    }
}

turnchart::game::serde_as_text!(Point);

/// The points whose bits are set, from the lowest.
#[inline]
pub(crate) fn points(mut set: u32) -> impl ExactSizeIterator<Item = Point> + Clone {
    // Counting first lets a `Vec` that is extended with these check its room only once.
    (0..set.count_ones()).map(move |_| {
        let lowest = Point(set.trailing_zeros() as u8);
        set &= set - 1;
        lowest
    })
}

/// Stores a set of points as a list of their names.
pub(crate) mod listed {
    use super::*;

    pub fn serialize<S: Serializer>(set: &u32, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(Point::all().filter(|point| set & point.bit() != 0))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u32, D::Error> {
        Ok(Vec::<Point>::deserialize(deserializer)?.iter().fold(0, |set, point| set | point.bit()))
    }
}

/// Stores each side's men as a list of points.
pub(crate) mod by_side {
    use super::*;

    #[derive(Serialize, Deserialize)]
    struct Sides {
        #[serde(with = "listed")]
        white: u32,
        #[serde(with = "listed")]
        black: u32,
    }

    pub fn serialize<S: Serializer>(men: &[u32; 2], serializer: S) -> Result<S::Ok, S::Error> {
        Sides { white: men[0], black: men[1] }.serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<[u32; 2], D::Error> {
        Sides::deserialize(deserializer).map(|sides| [sides.white, sides.black])
    }
}
