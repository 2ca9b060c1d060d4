//! What the generic search learns from the habit.

use turnchart::prelude::*;

use super::habit;
use crate::position::Position;
use crate::{Hearts, Move, SeatView, Trick};

/// How likely a seat is to play another card than the habit would.
const ODD_CARD: f32 = 0.5;

pub(crate) fn policy(game: &Hearts, _: &mut Rng) -> Option<Move> {
    if game.sheet.choosing.is_empty() {
        habit::choose(&game.position).map(Move::Play)
    } else {
        Some(Move::Pass(habit::pass(game.position.hand())))
    }
}

/// Takes back the cards of the trick on the table, and asks whether their seats would play them
/// again from these hands.
pub(crate) fn likelihood(view: &SeatView, deal: &Position) -> f32 {
    let (trick, mut before) = (view.trick(), *deal);
    // Until the first lead, the trick on the table is the last hand's.
    if view.played().is_empty() {
        return 1.0;
    }
    before.table.trick = Trick::default();
    before.table.played = before.table.played - trick.cards();
    for (seat, card) in trick.plays() {
        before.hands[seat.index()] = before.hands[seat.index()] | card.into();
    }
    let mut likelihood = 1.0;
    for (seat, card) in trick.plays() {
        before.table.to_act = seat;
        if view.seat() != Some(seat) && habit::choose(&before) != Some(card) {
            likelihood *= ODD_CARD;
        }
        before.lay_down(card);
    }
    likelihood
}
