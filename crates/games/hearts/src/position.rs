//! The play of one hand, with every card face up. The rules and the bots share it.

use turnchart::prelude::*;

use crate::{Card, Cards, Direction, HEARTS, MOON, PENALTIES, Trick};

/// What everyone has seen of this hand.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Table {
    pub trick: Trick,
    /// Every card that has been played, the trick's too.
    pub played: Cards,
    /// The points in each seat's tricks.
    pub taken: [u8; 4],
    /// The cards that each seat's play has shown it not to hold.
    pub lacks: [Cards; 4],
    pub to_act: Seat,
}

impl Table {
    /// What the rules ask of the next card, from the first demand: it must be from each of these
    /// sets, unless the hand has none that is.
    #[inline]
    fn demands(&self) -> [Cards; 2] {
        [self.suit_to_follow(), Cards::DECK - self.held_back()]
    }

    #[inline]
    pub fn suit_to_follow(&self) -> Cards {
        self.trick.led().map_or(Cards::DECK, |led| Cards::of_suit(led.suit()))
    }

    /// The cards that only a hand with nothing else may play now.
    #[inline]
    pub fn held_back(&self) -> Cards {
        match self.trick.led() {
            Some(Card::LOWEST) => PENALTIES,
            None if !self.are_hearts_broken() => HEARTS,
            _ => Cards::NONE,
        }
    }

    #[inline]
    pub fn are_hearts_broken(&self) -> bool {
        !(self.played & PENALTIES).is_empty()
    }

    #[inline]
    pub fn is_moon_shot(&self) -> bool {
        self.taken.contains(&MOON)
    }

    /// What each seat scores when one has taken every point.
    #[inline]
    pub fn moon_scores(&self) -> [u8; 4] {
        self.taken.map(|taken| MOON.saturating_sub(taken))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Position {
    pub hands: [Cards; 4],
    pub table: Table,
}

impl Position {
    /// The index of the seat to act.
    #[inline]
    pub fn side(&self) -> usize {
        self.table.to_act.index() % 4
    }

    #[inline]
    pub fn hand(&self) -> Cards {
        self.hands[self.side()]
    }

    /// Whether the seat to act meets a demand with `card`, or has no card that would.
    #[inline]
    pub fn obeys(&self, card: Card, demand: Cards) -> bool {
        demand.contains(card) || (self.hand() & demand).is_empty()
    }

    /// The cards that the seat to act may play.
    #[inline]
    pub fn playable(&self) -> Cards {
        if self.table.played.is_empty() {
            return Card::LOWEST.into();
        }
        let narrow =
            |cards: Cards, demand| if (cards & demand).is_empty() { cards } else { cards & demand };
        self.table.demands().into_iter().fold(self.hand(), narrow)
    }

    /// Gives each seat's pass to its receiver.
    pub fn exchange(&mut self, passes: [Cards; 4], direction: Direction) {
        for (seat, hand) in Seat::all(4).zip(&mut self.hands) {
            *hand = (*hand - passes[seat.index()]) | passes[direction.giver(seat).index()];
        }
    }

    pub fn find_2c(&mut self) {
        let holds = |seat: &Seat| self.hands[seat.index()].contains(Card::LOWEST);
        self.table.to_act = Seat::all(4).find(holds).unwrap_or_default();
    }

    #[inline]
    pub fn lay_down(&mut self, card: Card) {
        let (side, table) = (self.side(), &mut self.table);
        for demand in table.demands().into_iter().filter(|demand| !demand.contains(card)) {
            table.lacks[side] = table.lacks[side] | demand;
        }
        self.hands[side] = self.hands[side] - card.into();
        table.played = table.played | card.into();
        table.trick.add(table.to_act, card);
    }

    #[inline]
    pub fn is_trick_full(&self) -> bool {
        self.table.trick.card(self.table.to_act.next(4)).is_some()
    }

    #[inline]
    pub fn next_seat(&mut self) {
        self.table.to_act = self.table.to_act.next(4);
    }

    /// Gives the trick and the lead to its taker, and returns it.
    #[inline]
    pub fn take_trick(&mut self) -> Trick {
        let trick = std::mem::take(&mut self.table.trick);
        self.table.to_act = trick.taker().unwrap_or(self.table.to_act);
        self.table.taken[self.side()] += trick.points();
        trick
    }
}
