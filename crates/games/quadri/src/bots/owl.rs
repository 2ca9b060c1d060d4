//! Wise Owl looks one placement ahead. The levels play games out as it would.

use turnchart::prelude::*;

use crate::{Move, Quadri};

pub(super) struct Owl;

impl Bot<Quadri> for Owl {
    fn think(
        &mut self,
        seen: &Seen<Quadri>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        wise_move(seen.view(), rng).map(Thought::new)
    }
}

/// A winning cell or a safe piece, and with neither, any.
pub(crate) fn wise_move(game: &Quadri, rng: &mut Rng) -> Option<Move> {
    let (board, size) = (&game.board, game.size());
    let mut any_of = |wise: u64, all: u64| {
        let set = if wise == 0 { all } else { wise };
        (set, rng.below(set.count_ones().max(1) as usize))
    };
    match game.held {
        Some(piece) => {
            let (cells, lot) = any_of(board.winning_cells(piece), board.free());
            size.cells_in(cells).nth(lot).map(Move::Place)
        }
        None => {
            let (pieces, lot) = any_of(game.pool & !board.winning_pieces(), game.pool);
            size.pieces_in(pieces).nth(lot).map(Move::Select)
        }
    }
}
