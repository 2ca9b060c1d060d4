//! What one seat knows: its own hand, what it passed and was passed, and what everyone has seen.

use turnchart::prelude::*;

use crate::position::{Position, Table};
use crate::sheet::Sheet;
use crate::{Card, Cards, Direction, Hearts, Trick, dealing};

/// The game from one seat, or to an onlooker. It has no room for another seat's cards.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatView {
    seat: Option<Seat>,
    hand: Cards,
    given: Cards,
    received: Cards,
    table: Table,
    pub(crate) sheet: Sheet,
}

impl SeatView {
    /// Whose view it is; nobody's, for an onlooker.
    pub fn seat(&self) -> Option<Seat> {
        self.seat
    }

    /// That seat's cards. Those that it has chosen to pass are among them until all have chosen.
    pub fn hand(&self) -> Cards {
        self.hand
    }

    /// The cards that it chose to pass in this hand.
    pub fn given(&self) -> Cards {
        self.given
    }

    /// The cards that it was passed in this hand.
    pub fn received(&self) -> Cards {
        self.received
    }

    /// Where this hand's passes go.
    pub fn direction(&self) -> Direction {
        self.sheet.direction
    }

    /// The seats that have yet to choose their pass.
    pub fn choosing(&self) -> Seats {
        self.sheet.choosing
    }

    /// The trick that is being played; or until the next lead, the one before.
    pub fn trick(&self) -> Trick {
        if self.table.trick.led().is_some() { self.table.trick } else { self.sheet.last_trick }
    }

    /// Every card that has been played in this hand.
    pub fn played(&self) -> Cards {
        self.table.played
    }

    /// Whether anyone may lead a heart.
    pub fn are_hearts_broken(&self) -> bool {
        self.table.are_hearts_broken()
    }

    /// How many cards a seat holds.
    pub fn cards_left(&self, seat: Seat) -> u8 {
        13u8.saturating_sub(
            self.table.played.len() / 4 + u8::from(self.table.trick.card(seat).is_some()),
        )
    }

    /// The points in a seat's tricks, in this hand.
    pub fn taken(&self, seat: Seat) -> u8 {
        self.table.taken[seat.index() % 4]
    }

    /// A seat's score, from the hands that are over.
    pub fn score(&self, seat: Seat) -> u16 {
        self.sheet.scores[seat.index() % 4]
    }

    /// What a seat scored in the latest hand that is over.
    pub fn latest_score(&self, seat: Seat) -> Option<u8> {
        Some(self.sheet.latest?[seat.index() % 4])
    }

    /// Whether a seat may move.
    pub fn is_to_act(&self, seat: Seat) -> bool {
        let is_playing = self.choosing().is_empty() && self.table.played != Cards::DECK;
        self.choosing().contains(seat) || is_playing && self.table.to_act == seat
    }

    /// The cards that this viewer knows each seat to hold.
    fn known(&self) -> [Cards; 4] {
        let mut known = [Cards::NONE; 4];
        if self.choosing().is_empty() {
            known[self.table.to_act.index() % 4] = Card::LOWEST.into();
            if let Some(seat) = self.seat {
                let receiver = &mut known[self.direction().receiver(seat).index()];
                *receiver = *receiver | self.given;
            }
        }
        if let Some(seat) = self.seat {
            known[seat.index() % 4] = self.hand;
        }
        known.map(|cards| cards - self.table.played)
    }

    /// Hands that agree with all that this viewer has seen.
    pub(crate) fn deal(&self, rng: &mut Rng) -> Position {
        let known = self.known();
        let unseen = known.into_iter().fold(Cards::DECK - self.table.played, |all, own| all - own);
        let needs = [0, 1, 2, 3]
            .map(|side| self.cards_left(Seat::new(side as u8)).saturating_sub(known[side].len()));
        let dealt = dealing::deal(unseen, needs, self.table.lacks, rng);
        Position { hands: [0, 1, 2, 3].map(|side| known[side] | dealt[side]), table: self.table }
    }
}

impl View<Hearts> for SeatView {
    fn of(game: &Hearts, seat: Option<Seat>) -> Self {
        let Hearts { position: Position { hands, table }, passes, sheet } = *game;
        let seat = seat.filter(|seat| seat.index() < 4);
        let own = |all: [Cards; 4], seat: Option<Seat>| {
            seat.map_or(Cards::NONE, |seat| all[seat.index()])
        };
        let giver =
            seat.filter(|_| sheet.choosing.is_empty()).map(|seat| sheet.direction.giver(seat));
        let (hand, given, received) = (own(hands, seat), own(passes, seat), own(passes, giver));
        Self { seat, hand, given, received, table, sheet }
    }

    fn imagine(&self, rng: &mut Rng) -> Hearts {
        let (position, mut passes) = (self.deal(rng), [Cards::NONE; 4]);
        let is_passing = !self.choosing().is_empty();
        for seat in Seat::all(4).filter(|&seat| is_passing && !self.choosing().contains(seat)) {
            passes[seat.index()] = position.hands[seat.index()].shuffled(rng).take(3).collect();
        }
        if let Some(seat) = self.seat {
            if !is_passing {
                passes[self.direction().giver(seat).index()] = self.received;
            }
            passes[seat.index() % 4] = self.given;
        }
        Hearts { position, passes, sheet: self.sheet }
    }

    fn likelihood(&self, imagined: &Hearts) -> f32 {
        crate::bots::likelihood(self, &imagined.position)
    }
}
