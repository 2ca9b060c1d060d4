//! The board in text. A piece is its four letters, so colour only helps.

use turnchart::prelude::*;

use crate::{Move, Piece, Quarto, Square};

const WOOD: Style = Style::PLAIN.on(Colour(140, 95, 50)).ink(Colour(255, 255, 255));
const DARK: Style = Style::PLAIN.on(Colour(35, 22, 12)).ink(Colour(255, 255, 255));
const LIGHT: Style = Style::PLAIN.on(Colour(245, 228, 190)).ink(Colour(0, 0, 0));

fn paint_piece(picture: &mut Picture, piece: Piece) {
    let style = if piece.is_dark() { DARK } else { LIGHT };
    let shape =
        [['■', '□'], ['●', '○']][usize::from(piece.is_round())][usize::from(piece.is_hollow())];
    picture.paint(if piece.is_tall() { style.bold() } else { style }, format!("{shape} {piece}"));
}

pub(crate) fn draw(game: &Quarto, last: Option<Move>) -> Picture {
    let mut picture = Picture::default();
    let winning: Vec<Square> = game.completed_lines().flatten().collect();
    let gap = " ".repeat(32);
    picture.write("      a       b       c       d\n");
    for rank in (0..4).rev() {
        picture.write("   ").paint(WOOD, &gap).write(format!("\n {} ", rank + 1));
        for square in Square::all().filter(|square| square.rank() == rank) {
            let [left, right] = match () {
                () if winning.contains(&square) => ["*", "*"],
                () if last == Some(Move::Place(square)) => ["[", "]"],
                () => [" ", " "],
            };
            picture.paint(WOOD.bold(), left);
            match game.piece_on(square) {
                Some(piece) => paint_piece(&mut picture, piece),
                None => drop(picture.paint(WOOD, "  ·   ")),
            }
            picture.paint(WOOD.bold(), right);
        }
        picture.write("\n");
    }
    picture.write("   ").paint(WOOD, gap).write("\n");
    for (index, piece) in game.pool().enumerate() {
        picture.write(match index {
            0 => "\nPool:     ",
            8 => "\n          ",
            _ => " ",
        });
        paint_piece(&mut picture, piece);
    }
    if let Some(piece) = game.held() {
        paint_piece(picture.write("\nTo place: "), piece);
    }
    picture.write("\nTall/Short, Dark/Light, Round/sQuare, Hollow/Full\n");
    picture
}
