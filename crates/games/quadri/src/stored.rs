//! The game as a view holds it, in the names that people use.

use std::collections::BTreeMap;

use turnchart::prelude::*;

use crate::board::Board;
use crate::{Cell, Piece, Quadri, Size};

#[derive(Serialize, Deserialize)]
pub(crate) struct Stored {
    size: Size,
    share: u8,
    board: BTreeMap<Cell, Piece>,
    pool: Vec<Piece>,
    held: Option<Piece>,
    seat: Seat,
    winner: Option<Seat>,
}

impl From<Quadri> for Stored {
    fn from(game: Quadri) -> Self {
        let Quadri { board: Board { size, share, .. }, held, seat, winner, .. } = game;
        let mut board = BTreeMap::new();
        // `collect` would bring a sort into the page.
        board.extend(game.board.placed());
        Self { size, share, board, pool: game.pool().collect(), held, seat, winner }
    }
}

impl TryFrom<Stored> for Quadri {
    type Error = &'static str;

    fn try_from(
        Stored { size, share, board: placed, pool, held, seat, winner }: Stored,
    ) -> Result<Self, Self::Error> {
        placed.keys().try_for_each(|&cell| size.has_cell(cell))?;
        placed.values().chain(&pool).chain(&held).try_for_each(|&piece| size.has_piece(piece))?;
        let mut board = Board::empty(size, share);
        placed.into_iter().for_each(|(cell, piece)| board.put(cell, piece));
        Ok(Self {
            board,
            pool: pool.iter().fold(0, |all, piece| all | piece.bit()),
            held,
            seat,
            winner,
        })
    }
}
