//! A position as one line: the pieces on their squares, and the one in hand. `TDRHa1,SLQFb2/SDRH`.

use turnchart::prelude::*;
use turnchart_charts::quarto::Rules;

use crate::{Piece, Quarto, Square};

const FORM: &str = "it is the placed pieces/the piece in hand, each or -, as in TDRHa1,SLQFb2/SDRH";

impl Quarto {
    /// Sets up a position on a board that is still empty. The seat to act follows from it.
    pub(crate) fn arrange(&mut self, text: &str) -> Result<(), String> {
        let (placed, held) = text.split_once('/').ok_or(FORM)?;
        for item in placed.split(',').filter(|_| placed != "-") {
            let (piece, square) = item.split_at_checked(4).ok_or(FORM)?;
            self.take(piece)?;
            let square: Square = square.parse().map_err(|why| format!("in `{item:.20}`, {why}"))?;
            if self.piece_on(square).is_some() {
                return Err(format!("{square} has two pieces"));
            }
            self.put_piece(square);
        }
        if held != "-" {
            self.take(held)?;
        }
        Ok(require(self.line_made().is_err() && self.board_full().is_err(), "the game is over")?)
    }

    fn take(&mut self, name: &str) -> Result<(), String> {
        let piece: Piece = name.parse().map_err(|why| format!("in `{name:.20}`, {why}"))?;
        self.in_pool(piece).map_err(|_| format!("{piece} is there twice"))?;
        self.hand_over(piece);
        Ok(())
    }

    pub(crate) fn line(&self) -> String {
        let placed =
            Square::all().filter_map(|square| Some(format!("{}{square}", self.piece_on(square)?)));
        let placed = placed.reduce(|all, more| all + "," + &more).unwrap_or("-".to_owned());
        format!("{placed}/{}", self.held.map_or("-".to_owned(), |piece| piece.to_string()))
    }
}
