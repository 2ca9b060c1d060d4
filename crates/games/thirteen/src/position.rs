//! The bare position, with every hand face up. The rules and the bots share it.

use turnchart::prelude::*;

use crate::combination::each_lead;
use crate::{Cards, Shape};

/// What lies open on the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Table {
    /// The play to beat; no cards when a seat leads.
    pub to_beat: Cards,
    /// Who made the last play.
    pub played_by: Option<Seat>,
    /// Who sits out the rest of the round.
    pub passed: [bool; 4],
    /// Every card that has been played in this game.
    pub played: Cards,
    pub to_act: Seat,
    pub bombs: bool,
    /// How many play. The other seats hold nothing, and sit out every round.
    pub seats: u8,
}

impl Table {
    #[inline]
    fn empty_seats(seats: u8) -> [bool; 4] {
        [false, false, seats < 3, seats < 4]
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub hands: [Cards; 4],
    pub table: Table,
}

impl Position {
    pub fn new(hands: [Cards; 4], bombs: bool, seats: u8) -> Self {
        let table = Table {
            to_beat: Cards::NONE,
            played_by: None,
            passed: Table::empty_seats(seats),
            played: Cards::NONE,
            to_act: Seat::new(0),
            bombs,
            seats,
        };
        Self { hands, table }
    }

    /// The index of the seat to act.
    #[inline]
    pub fn side(&self) -> usize {
        self.table.to_act.index() % 4
    }

    #[inline]
    pub fn hand(&self) -> Cards {
        self.hands[self.side()]
    }

    /// Calls `found` with each combination that the seat to act could play, and with a few that are
    /// too low by their suits.
    #[inline]
    pub fn each_candidate(&self, found: &mut impl FnMut(Cards)) {
        let Table { to_beat, bombs, .. } = self.table;
        let Some(shape) = Shape::of(to_beat) else { return each_lead(self.hand(), bombs, found) };
        let high_enough = u64::MAX << (to_beat.bits().trailing_zeros() & !3);
        shape.each_in(Cards::from_bits(self.hand().bits() & high_enough), found);
        if bombs {
            shape.bombed_by(to_beat).iter().for_each(|bomb| bomb.each_in(self.hand(), found));
        }
    }

    /// Adds `cards` at random to the hands, until each has as many as `counts` says.
    pub fn deal(&mut self, cards: Cards, counts: [u8; 4], rng: &mut Rng) {
        let mut deck = cards.shuffled(rng);
        for (hand, count) in self.hands.iter_mut().zip(counts) {
            let missing = count.saturating_sub(hand.len()).into();
            *hand = *hand | deck.by_ref().take(missing).collect();
        }
    }

    #[inline]
    pub fn lay_down(&mut self, cards: Cards) {
        self.hands[self.side()] = self.hand() - cards;
        self.table.played = self.table.played | cards;
        (self.table.to_beat, self.table.played_by) = (cards, Some(self.table.to_act));
    }

    #[inline]
    pub fn sit_out(&mut self) {
        self.table.passed[self.side()] = true;
    }

    /// Whether only the last to play is still in the round.
    #[inline]
    pub fn others_passed(&self) -> bool {
        self.table.passed.into_iter().map(u8::from).sum::<u8>() >= 3
    }

    /// Gives the turn to the next seat that is still in the round.
    #[inline]
    pub fn next_seat(&mut self) {
        let mut later = (1..4).map(|ahead| (self.side() + ahead) % 4);
        let next = later.find(|&side| !self.table.passed[side]).unwrap_or(self.side());
        self.table.to_act = Seat::new(next as u8);
    }

    /// Starts a round, which the last to play leads.
    #[inline]
    pub fn clear_table(&mut self) {
        let table = &mut self.table;
        (table.to_beat, table.passed) = (Cards::NONE, Table::empty_seats(table.seats));
        table.to_act = table.played_by.unwrap_or(table.to_act);
    }
}
