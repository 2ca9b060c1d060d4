//! Quarto's pieces off the board.

use turnchart::prelude::*;
use turnchart_quarto::{Move, Piece, Quarto};

use super::camera::Camera;
use super::piece::{self, Look};
use crate::supply::{Shelf, Stock};

#[derive(Clone, Copy)]
pub struct Pieces {
    look: Memo<Look>,
    /// The pool does not turn with the board.
    shelved: Memo<Look>,
}

impl Pieces {
    pub fn new(look: Memo<Look>) -> Self {
        Self { look, shelved: Memo::new(move |_| seen_from(look.get(), |_| Camera::SHELF)) }
    }
}

fn seen_from(look: Look, moved: fn(Camera) -> Camera) -> Look {
    if let Look::Solid(camera) = look { Look::Solid(moved(camera)) } else { look }
}

/// A piece off the board, around the origin.
fn shelved(piece: Piece, look: Look) -> String {
    let place =
        if matches!(look, Look::Solid(_)) { "translate(0 26) scale(.7)" } else { "scale(.8)" };
    format!("<g transform='{place}'>{}</g>", piece::markup(piece, look))
}

impl Stock for Pieces {
    type Game = Quarto;
    type Piece = Piece;

    fn shelf(self) -> Shelf {
        Shelf { corner: (2, 592), size: (596, 190), place: (70, 90) }
    }

    /// The light ones above the dark, the tall ones to the left.
    fn places(self) -> Vec<(Piece, (i32, i32))> {
        let place = |piece: Piece| {
            let bits =
                [piece.is_tall(), piece.is_round(), piece.is_hollow()].map(|has| i32::from(!has));
            (
                48 + 72 * (4 * bits[0] + 2 * bits[1] + bits[2]),
                if piece.is_dark() { 734 } else { 642 },
            )
        };
        Piece::all().map(|piece| (piece, place(piece))).collect()
    }

    fn held(game: &Quarto) -> Option<Piece> {
        game.held()
    }

    fn is_in_pool(game: &Quarto, piece: Piece) -> bool {
        game.pool().any(|own| own == piece)
    }

    fn select(piece: Piece) -> Move {
        Move::Select(piece)
    }

    fn name(self, piece: Piece) -> String {
        piece::name(piece, self.look.get_untracked() == Look::Quadri)
    }

    fn in_pool(self, piece: Piece) -> String {
        shelved(piece, self.shelved.get())
    }

    fn in_tray(self, piece: Piece) -> String {
        shelved(piece, seen_from(self.look.get(), Camera::lowered))
    }

    fn carried(self, piece: Piece) -> String {
        piece::markup(piece, self.look.get())
    }
}
