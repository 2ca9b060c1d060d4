//! Moves that others may not read.

use crate::{Seat, Seats};

/// Who may read a move, beside the seat that made it. Everyone else reads `?` in its place.
///
/// ```
/// use turnchart_game::{Seal, Seat};
///
/// const VOTE: Seal = Seal::UNTIL_REVEAL.shown_as("vote");
/// const GIFT: Seal = Seal::FOR_GOOD.revealed_to(Seat::new(2));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seal {
    readers: Seats,
    /// Who may read it after the reveal; with none, everyone.
    later: Option<Seats>,
    pub(crate) shown: &'static str,
}

impl Seal {
    /// Everyone may read it once the chart has entered a state with the tag `reveal`.
    pub const UNTIL_REVEAL: Self = Self { readers: Seats::NONE, later: None, shown: "?" };
    /// Nobody else ever may.
    pub const FOR_GOOD: Self = Self { later: Some(Seats::NONE), ..Self::UNTIL_REVEAL };

    /// Lets another seat read it at once.
    pub const fn read_by(self, seat: Seat) -> Self {
        Self { readers: self.readers.with(seat), ..self }
    }

    /// Lets another seat read it once the chart has entered a state with the tag `reveal`.
    pub const fn revealed_to(self, seat: Seat) -> Self {
        match self.later {
            Some(later) => Self { later: Some(later.with(seat)), ..self },
            None => self,
        }
    }

    /// The word that others read in its place.
    pub const fn shown_as(self, word: &'static str) -> Self {
        Self { shown: word, ..self }
    }

    pub(crate) fn is_open_to(&self, viewer: Option<Seat>, is_revealed: bool) -> bool {
        let is_among = |seats: Seats| viewer.is_some_and(|seat| seats.contains(seat));
        is_among(self.readers) || is_revealed && self.later.is_none_or(is_among)
    }
}
