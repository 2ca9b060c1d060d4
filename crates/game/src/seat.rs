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

/// Some of the first eight seats. Collect seats into it: `Seat::all(4).filter(…).collect()`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Seat>", into = "Vec<Seat>")]
pub struct Seats(u8);

impl Seats {
    /// The most seats that it holds.
    pub const MOST: u8 = 8;
    /// Nobody.
    pub const NONE: Self = Self(0);

    /// These seats and one more.
    #[inline]
    pub const fn with(self, seat: Seat) -> Self {
        if seat.0 < Self::MOST { Self(self.0 | 1 << seat.0) } else { self }
    }

    /// These seats but one.
    #[inline]
    pub const fn without(self, seat: Seat) -> Self {
        Self(self.0 & !Self::NONE.with(seat).0)
    }

    /// Whether a seat is among them.
    #[inline]
    pub const fn contains(self, seat: Seat) -> bool {
        self.0 & Self::NONE.with(seat).0 != 0
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seats, from the lowest.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Seat> + Clone {
        Seat::all(Self::MOST).filter(move |&seat| self.contains(seat))
    }
}

impl FromIterator<Seat> for Seats {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Seat>>(seats: I) -> Self {
        seats.into_iter().fold(Self::NONE, Self::with)
    }
}

impl From<Vec<Seat>> for Seats {
    fn from(seats: Vec<Seat>) -> Self {
        seats.into_iter().collect()
    }
}

impl From<Seats> for Vec<Seat> {
    fn from(seats: Seats) -> Self {
        seats.iter().collect()
    }
}

impl fmt::Debug for Seats {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter().map(Seat::index)).finish()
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
    /// A team won; or in a game with no rivals, everybody or nobody did.
    Winners(Seats),
}

impl Outcome {
    /// The seat that beat all others, if one did.
    #[inline]
    pub fn winner(self) -> Option<Seat> {
        if let Self::Won(seat) = self { Some(seat) } else { None }
    }

    /// Whether a seat won, alone or with others.
    #[inline]
    pub fn is_won_by(self, seat: Seat) -> bool {
        match self {
            Self::Won(winner) => winner == seat,
            Self::Drawn => false,
            Self::Winners(winners) => winners.contains(seat),
        }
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
            Self::Winners(winners) => {
                let numbers: Vec<String> =
                    winners.iter().map(|seat| (seat.index() + 1).to_string()).collect();
                match &numbers[..] {
                    [] => f.write_str("The game is lost"),
                    [only] => write!(f, "Player {only} wins"),
                    [most @ .., last] => write!(f, "Players {} and {last} win", most.join(", ")),
                }
            }
        }
    }
}
