//! What one seat knows: its own hand, and what everyone has seen.

use turnchart::prelude::*;

use crate::position::{Position, Table};
use crate::{Card, Cards, Thirteen};

/// The game from one seat, or to an onlooker. It has no room for another seat's cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    seat: Option<Seat>,
    hand: Cards,
    cards_left: [u8; 4],
    pub(crate) table: Table,
    winner: Option<Seat>,
}

impl SeatView {
    /// Whose view it is; nobody's, for an onlooker.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// That seat's cards.
    pub fn hand(&self) -> Cards {
        self.hand
    }

    /// How many cards a seat holds.
    pub fn cards_left(&self, seat: Seat) -> u8 {
        self.cards_left[seat.index() % 4]
    }

    /// Whether a seat sits out the rest of the round.
    pub fn has_passed(&self, seat: Seat) -> bool {
        seat.index() < usize::from(self.seats()) && self.table.passed[seat.index() % 4]
    }

    /// The play on the table; no cards when a seat leads.
    pub fn to_beat(&self) -> Cards {
        self.table.to_beat
    }

    /// Who made the last play.
    pub fn played_by(&self) -> Option<Seat> {
        self.table.played_by
    }

    /// The seat that decides next; none once one has won.
    pub fn to_act(&self) -> Option<Seat> {
        self.winner.is_none().then_some(self.table.to_act)
    }

    /// How many play.
    pub fn seats(&self) -> u8 {
        self.table.seats
    }

    /// A guess at the card that another seat is about to open with.
    fn lowest_dealt(&self, unseen: Cards, rng: &mut Rng) -> Card {
        let dealt = usize::from(13 * self.table.seats - self.hand.len());
        let lower = unseen - self.hand.lowest().map_or(Cards::NONE, Cards::above);
        let mut left = lower.iter().zip((1..=unseen.len().into()).rev());
        let first = left.find(|&(_, left)| left <= dealt || rng.below(left) < dealt);
        first.map(|(card, _)| card).or(lower.highest()).unwrap_or(Card::LOWEST)
    }
}

impl View<Thirteen> for SeatView {
    fn of(game: &Thirteen, seat: Option<Seat>) -> Self {
        let Position { hands, table } = game.position;
        let hand = seat.and_then(|seat| hands.get(seat.index())).copied().unwrap_or_default();
        Self { seat, hand, cards_left: hands.map(Cards::len), table, winner: game.winner }
    }

    fn imagine(&self, rng: &mut Rng) -> Thirteen {
        let mut position = Position { hands: [Cards::NONE; 4], table: self.table };
        if let Some(hand) = self.seat.and_then(|seat| position.hands.get_mut(seat.index())) {
            *hand = self.hand;
        }
        let unseen = Cards::DECK - self.hand - self.table.played;
        // Everyone knows that the first to play was dealt the lowest card.
        let lowest = self.table.played.lowest().or(position.hand().lowest()).unwrap_or_else(|| {
            let lowest = self.lowest_dealt(unseen, rng);
            position.hands[position.side()] = lowest.into();
            lowest
        });
        position.deal(unseen & Cards::above(lowest), self.cards_left, rng);
        Thirteen { position, winner: self.winner }
    }

    fn likelihood(&self, imagined: &Thirteen) -> f32 {
        crate::bots::likelihood(self, &imagined.position)
    }
}
