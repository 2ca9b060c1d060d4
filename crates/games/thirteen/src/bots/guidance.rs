//! What the generic search learns from the habit.

use turnchart::prelude::*;

use super::habit;
use crate::position::Position;
use crate::{Move, SeatView, Thirteen};

/// How likely a seat is to pass where the habit would play.
const ODD_PASS: f32 = 0.2;

pub(crate) fn policy(game: &Thirteen, _: &mut Rng) -> Option<Move> {
    let cards = habit::choose(&game.position, false);
    Some(if cards.is_empty() { Move::Pass } else { Move::Play(cards) })
}

/// A seat that sits out the round seldom holds a good answer to the table.
pub(crate) fn likelihood(view: &SeatView, deal: &Position) -> f32 {
    let passed = Seat::all(4).filter(|&seat| view.has_passed(seat));
    passed.map(|seat| if habit::would_pass(deal, seat, false) { 1.0 } else { ODD_PASS }).product()
}
