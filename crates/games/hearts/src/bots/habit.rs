//! A quick, sound way to play that looks only at what its seat can see. The master imagines all
//! four seats playing by it.

use turnchart::prelude::*;

use crate::position::Position;
use crate::{Card, Cards, Hearts, Move, QUEEN, Suit};

/// The king and the ace of spades, which catch the queen.
const CATCHERS: Cards = Cards::above(QUEEN);

pub(super) struct Careful;

impl Bot<Hearts> for Careful {
    fn think(
        &mut self,
        seen: &Seen<Hearts>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let view = seen.view();
        Some(Thought::new(if view.choosing().is_empty() {
            Move::Play(choose(&view.deal(rng))?)
        } else {
            Move::Pass(pass(view.hand()))
        }))
    }
}

/// How much it would like to be rid of a card before play starts.
pub(super) fn danger(card: Card, hand: Cards) -> i32 {
    let suit = hand & Cards::of_suit(card.suit());
    let (rank, length) = (i32::from(card.rank()), i32::from(suit.len()));
    let guards = i32::from((suit - Cards::above(card)).len()) - 1;
    match card.suit() {
        Suit::Spades if card < QUEEN => rank - 40,
        Suit::Spades => 240 - 45 * i32::from((suit - CATCHERS - QUEEN.into()).len()),
        Suit::Hearts => 12 * rank - 12 * guards - 10,
        _ => 8 * rank - 6 * guards - 10 * length + 36,
    }
}

pub(super) fn pass(hand: Cards) -> Cards {
    let worst = |kept: Cards| kept.iter().max_by_key(|&card| danger(card, kept));
    hand - (0..3).fold(hand, |kept, _| worst(kept).map_or(kept, |card| kept.toggled(card)))
}

/// The card that the seat to act likes best, unless it has none.
#[inline]
pub(super) fn choose(position: &Position) -> Option<Card> {
    let (cards, hand) = (position.playable() & position.hand(), position.hand());
    let turn = Turn { position, hand, unseen: Cards::DECK - hand - position.table.played };
    match position.table.trick.best() {
        _ if cards.len() < 2 => cards.lowest(),
        None => cards.iter().min_by_key(|&card| turn.risk_of_lead(card)),
        Some(best) if cards.lowest()?.suit() == best.suit() => turn.follow(cards, best),
        Some(_) => cards.iter().max_by_key(|&card| turn.burden(card)),
    }
}

struct Turn<'a> {
    position: &'a Position,
    hand: Cards,
    unseen: Cards,
}

impl Turn<'_> {
    /// How many unseen cards of its suit are lower, and how many higher.
    #[inline]
    fn rivals(&self, card: Card) -> (i32, i32) {
        let suit = self.unseen & Cards::of_suit(card.suit());
        ((suit - Cards::above(card)).len().into(), (suit & Cards::above(card)).len().into())
    }

    /// Whether a seat that has yet to play is likely to have none of a suit.
    #[inline]
    fn fears_discard(&self, suit: Suit) -> bool {
        let (table, left) = (&self.position.table, self.unseen & Cards::of_suit(suit));
        let is_later = |seat: &Seat| *seat != table.to_act && table.trick.card(*seat).is_none();
        let mut later = Seat::all(4).filter(is_later);
        usize::from(left.len()) < 2 * later.clone().count() + 1
            || later.any(|seat| (left - table.lacks[seat.index()]).is_empty())
    }

    #[inline]
    fn risk_of_lead(&self, card: Card) -> i32 {
        let (lower, higher) = self.rivals(card);
        let is_queen_out = self.unseen.contains(QUEEN);
        let takes = if higher == 0 { 100 } else { 100 * lower / (lower + higher + 1) };
        let cost = match card.suit() {
            Suit::Hearts => 4,
            suit if self.fears_discard(suit) => 3 + 3 * i32::from(is_queen_out),
            _ => 1,
        };
        let spades = match card.suit() {
            Suit::Spades if card == QUEEN && lower == 0 && higher > 0 => -500,
            Suit::Spades if card == QUEEN || card > QUEEN && is_queen_out => 900,
            Suit::Spades if self.hand.contains(QUEEN) => 120,
            Suit::Spades if is_queen_out && (self.hand & CATCHERS).is_empty() => -90,
            Suit::Spades if is_queen_out => 60,
            _ => 0,
        };
        takes * cost + spades + 14 * i32::from((self.hand & Cards::of_suit(card.suit())).len())
    }

    #[inline]
    fn follow(&self, cards: Cards, best: Card) -> Option<Card> {
        let trick = &self.position.table.trick;
        let (under, is_last) = (cards - Cards::above(best), trick.cards().len() == 3);
        if under.contains(QUEEN) {
            return Some(QUEEN);
        }
        let mut safe = cards - QUEEN.into();
        if !is_last && self.unseen.contains(QUEEN) && !(safe - CATCHERS).is_empty() {
            safe = safe - CATCHERS;
        }
        let is_free = trick.points() == 0
            && (is_last || trick.led() == Some(Card::LOWEST) || !self.fears_discard(best.suit()));
        match under.highest() {
            _ if is_free => safe.highest(),
            None if is_last => safe.highest(),
            None => safe.lowest(),
            duck => duck,
        }
    }

    /// How glad it would be to throw a card away.
    #[inline]
    fn burden(&self, card: Card) -> i32 {
        let (lower, higher) = self.rivals(card);
        let suit = self.hand & Cards::of_suit(card.suit());
        let guards = i32::from((suit - Cards::above(card)).len()) - 1;
        let is_queen_live = !self.position.table.played.contains(QUEEN);
        let kind = match card.suit() {
            Suit::Spades if card == QUEEN => 1_000,
            Suit::Spades if card > QUEEN && self.unseen.contains(QUEEN) => 200,
            Suit::Spades if is_queen_live => -80,
            Suit::Hearts => 20,
            _ => 0,
        };
        kind + 100 * lower / (lower + higher + 1) - 10 * guards
    }
}

/// Plays a card, as the chart would.
#[inline]
pub(super) fn play(position: &mut Position, card: Card) {
    position.lay_down(card);
    if position.is_trick_full() {
        position.take_trick();
    } else {
        position.next_seat();
    }
}

/// Plays the hand to its end, and gives what each seat scores.
#[inline]
pub(super) fn play_out(mut position: Position) -> [u8; 4] {
    while let Some(card) = choose(&position) {
        play(&mut position, card);
    }
    if position.table.is_moon_shot() { position.table.moon_scores() } else { position.table.taken }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bare_position_has_the_charts_moves() {
        for seed in 0..20 {
            let setup = Setup::default().seed(seed).option("pass", "none").option("until", "hand");
            let mut game = Match::new(Definition::of::<Hearts>(), setup).unwrap();
            let hand = |seat| game.view::<Hearts>(Some(Seat::new(seat))).unwrap().hand();
            let mut position = Position { hands: [0, 1, 2, 3].map(hand), ..Position::default() };
            position.find_2c();
            let rng = &mut Rng::new(seed);
            while let Some(token) = rng.pick(&game.legal()) {
                assert_eq!(position.playable().to_string(), game.legal().join(","));
                play(&mut position, token.parse().unwrap());
                game.apply(token).unwrap();
            }
            let scores = game.standings().unwrap();
            let scores: Vec<_> = scores.places().iter().map(|place| place.score).collect();
            assert_eq!(scores, play_out(position).map(i32::from));
        }
    }
}
