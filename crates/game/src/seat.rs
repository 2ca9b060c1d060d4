//! Seats, and how a game ends for them.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

/// A place at the table. Seats count from 0; people see seat 0 as "Player 1".
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(transparent)]
pub struct Seat(u8);

impl Seat {
    /// Seat number `index`.
    #[inline]
    pub const fn new(index: u8) -> Self {
        Self(index)
    }

    /// The first `count` seats.
    pub fn all(count: u8) -> impl DoubleEndedIterator<Item = Self> + ExactSizeIterator + Clone {
        (0..count).map(Self)
    }

    /// Its number, to index with.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// The other seat at a table of two.
    #[inline]
    pub const fn other(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// The seat after this one at a table of `count`.
    #[inline]
    pub const fn next(self, count: u8) -> Self {
        if self.0 as usize + 1 >= count as usize { Self(0) } else { Self(self.0 + 1) }
    }

    /// The seat as people see it: "Player 1".
    pub fn label(self) -> String {
        format!("Player {}", self.index() + 1)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl FromStr for Seat {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.parse().map(Self).map_err(|_| "a seat is a number, from 0")
    }
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Outcome {
    /// This seat won.
    Won(Seat),
    /// Nobody won.
    Drawn,
}

impl Outcome {
    /// The seat that won, if one did.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }
}

impl From<Option<Seat>> for Outcome {
    /// A win for the seat, or without one a draw.
    #[inline]
    fn from(winner: Option<Seat>) -> Self {
        winner.map_or(Self::Drawn, Self::Won)
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Won(seat) => write!(f, "{} wins", seat.label()),
            Self::Drawn => f.write_str("Draw"),
        }
    }
}
