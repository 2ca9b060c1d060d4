//! Where a hand's passes go.

use turnchart::prelude::*;

/// Where a hand's passes go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    /// To the next seat.
    Left,
    /// To the seat before.
    Right,
    /// To the seat opposite.
    Across,
    /// Everyone keeps their cards.
    None,
}

impl Direction {
    const ALL: [Self; 4] = [Self::Left, Self::Right, Self::Across, Self::None];

    pub(crate) fn named(name: &str) -> Self {
        Self::ALL.into_iter().find(|direction| direction.name() == name).unwrap_or(Self::Left)
    }

    /// Its name in the option `pass`.
    pub const fn name(self) -> &'static str {
        ["left", "right", "across", "none"][self as usize]
    }

    /// The next hand's.
    pub(crate) const fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % 4]
    }

    /// Who gets a seat's cards.
    pub const fn receiver(self, giver: Seat) -> Seat {
        Seat::new(((giver.index() + [1, 3, 2, 0][self as usize]) % 4) as u8)
    }

    /// Whose cards a seat gets.
    pub const fn giver(self, receiver: Seat) -> Seat {
        Seat::new(((receiver.index() + [3, 1, 2, 0][self as usize]) % 4) as u8)
    }
}
