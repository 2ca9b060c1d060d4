//! What people write: a position as one line, `TDRa1/1,SLQb2/2/SDR`, and a turn as one word.

use turnchart::prelude::*;
use turnchart_charts::quarto::Rules;

use crate::{Cell, Piece, Quadri};

const FORM: &str =
    "it is the placed pieces/the piece in hand, each or -, as in TDRa1/1,SLQb2/2/SDR";

impl Quadri {
    /// Sets up a position on a board that is still empty. The seat to act follows from it.
    pub(crate) fn arrange(&mut self, text: &str) -> Result<(), String> {
        let (placed, held) = text.rsplit_once('/').ok_or(FORM)?;
        for (item, is_held) in placed.split(',').map(|item| (item, false)).chain([(held, true)]) {
            if item.trim() != "-" {
                self.set_up(item.trim(), is_held)
                    .map_err(|why| format!("in `{item:.20}`, {why}"))?;
            }
        }
        Ok(require(self.line_made().is_err() && self.board_full().is_err(), "the game is over")?)
    }

    fn set_up(&mut self, item: &str, is_held: bool) -> Verdict {
        let (piece, cell) = if is_held { (item, "") } else { split(item).ok_or(FORM)? };
        let piece: Piece = piece.parse()?;
        self.in_pool(piece)?;
        self.hand_over(piece);
        if !is_held {
            let cell: Cell = cell.parse()?;
            self.square_free(cell)?;
            self.put_piece(cell);
        }
        Ok(())
    }

    pub(crate) fn line(&self) -> String {
        let placed: Vec<String> =
            self.board.placed().map(|(cell, piece)| format!("{piece}{cell}")).collect();
        let placed = if placed.is_empty() { "-".to_owned() } else { placed.join(",") };
        format!("{placed}/{}", self.held.map_or("-".to_owned(), |piece| piece.to_string()))
    }
}

/// A word before its cell, and from there on. `B` and `D` name attributes as well as files, so the
/// cell starts one letter before the first digit.
fn split(word: &str) -> Option<(&str, &str)> {
    word.split_at_checked(word.find(|letter: char| letter.is_ascii_digit())?.checked_sub(1)?)
}

/// People join a piece to its cell, as in `TDRH-a1`, and name its attributes in any order.
pub(crate) fn spell(word: &str) -> String {
    let (name, cell) = split(word).unwrap_or((word, ""));
    let piece = Piece::with_letters(name.trim_end_matches(['-', '>', '→', '@', ':', '/']));
    piece.map_or_else(|| word.to_owned(), |piece| format!("{piece} {cell}"))
}
