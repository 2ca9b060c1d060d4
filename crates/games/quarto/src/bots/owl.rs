//! Wise Owl looks one placement ahead.

use turnchart::prelude::*;

use crate::{Move, Quarto};

pub(super) struct Owl;

impl Bot<Quarto> for Owl {
    fn think(
        &mut self,
        seen: &Seen<Quarto>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let Quarto { board, lines, held, .. } = seen.view();
        let is_wise = |choice: &Move| match *choice {
            Move::Select(piece) => {
                !board.free().any(|square| board.wins_with(square, piece, lines.masks()))
            }
            Move::Place(square) => {
                held.is_some_and(|piece| board.wins_with(square, piece, lines.masks()))
            }
            Move::Resign(_) | Move::Retry => false,
        };
        let (wise, others): (Vec<Move>, Vec<Move>) = seen.legal().into_iter().partition(is_wise);
        rng.pick(if wise.is_empty() { &others } else { &wise }).copied().map(Thought::new)
    }
}
