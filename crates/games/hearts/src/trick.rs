//! Up to four cards, one from each seat.

use turnchart::prelude::*;

use crate::{Card, Cards, points};

/// The cards of one trick.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Trick {
    leader: Seat,
    /// By seat.
    cards: [Option<Card>; 4],
}

impl Trick {
    #[inline]
    pub(crate) fn add(&mut self, seat: Seat, card: Card) {
        if self.led().is_none() {
            self.leader = seat;
        }
        self.cards[seat.index() % 4] = Some(card);
    }

    /// The card that a seat has played to it.
    #[inline]
    pub fn card(&self, seat: Seat) -> Option<Card> {
        self.cards[seat.index() % 4]
    }

    /// Its first card.
    #[inline]
    pub fn led(&self) -> Option<Card> {
        self.card(self.leader)
    }

    /// Who played what, from the lead on.
    pub fn plays(self) -> impl Iterator<Item = (Seat, Card)> + Clone {
        let seats = std::iter::successors(Some(self.leader), |seat| Some(seat.next(4)));
        seats.take(4).filter_map(move |seat| Some((seat, self.card(seat)?)))
    }

    #[inline]
    pub(crate) fn cards(&self) -> Cards {
        self.cards.into_iter().flatten().collect()
    }

    /// The highest card of the suit that was led.
    #[inline]
    pub(crate) fn best(&self) -> Option<Card> {
        (self.cards() & Cards::of_suit(self.led()?.suit())).highest()
    }

    /// Who takes it, once all four have played.
    #[inline]
    pub fn taker(&self) -> Option<Seat> {
        let best = self.cards.iter().all(Option::is_some).then(|| self.best())?;
        Seat::all(4).find(|&seat| self.card(seat) == best)
    }

    /// What it scores.
    #[inline]
    pub fn points(&self) -> u8 {
        points(self.cards())
    }
}
