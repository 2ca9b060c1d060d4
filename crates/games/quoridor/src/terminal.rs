//! The board in text. A pawn is its player's number and a fence a heavy line, so colour only helps.

use turnchart::prelude::*;

use crate::{Fence, Move, Quoridor, Square};

const GROOVE: Style = Style::PLAIN.on(Colour(58, 36, 22));
const TILE: Style = Style::PLAIN.on(Colour(140, 95, 50)).ink(Colour(255, 255, 255));
const FENCE: Style = GROOVE.ink(Colour(255, 214, 90)).bold();
const PAWNS: [Style; 4] = [
    Style::PLAIN.on(Colour(250, 244, 225)).ink(Colour(0, 0, 0)).bold(),
    Style::PLAIN.on(Colour(190, 30, 40)).ink(Colour(255, 255, 255)).bold(),
    Style::PLAIN.on(Colour(255, 170, 50)).ink(Colour(0, 0, 0)).bold(),
    Style::PLAIN.on(Colour(30, 90, 190)).ink(Colour(255, 255, 255)).bold(),
];

/// The fence that covers a place on the grid of 17 × 17 squares and grooves.
fn fence_at(game: &Quoridor, column: u8, row: u8) -> Option<Fence> {
    game.fences().find(|fence| {
        let across = column.abs_diff(2 * fence.square().file() + 1);
        let up = row.abs_diff(2 * fence.square().rank() + 1);
        if fence.is_vertical() { across == 0 && up <= 1 } else { up == 0 && across <= 1 }
    })
}

fn paint_square(picture: &mut Picture, game: &Quoridor, square: Square, last: Option<Move>) {
    match Seat::all(game.seats()).find(|&seat| game.pawn(seat) == square) {
        Some(seat) => {
            let [left, right] = if last == Some(Move::Step(square)) { *b"[]" } else { *b"()" };
            let text = format!("{}{}{}", char::from(left), seat.index() + 1, char::from(right));
            picture.paint(PAWNS[seat.index()], text)
        }
        None => picture.paint(TILE, " · "),
    };
}

pub(crate) fn draw(game: &Quoridor, last: Option<Move>) -> Picture {
    let mut picture = Picture::default();
    picture.write("    a   b   c   d   e   f   g   h   i\n");
    for row in (0..17).rev() {
        picture.write(if row % 2 == 0 { format!(" {} ", row / 2 + 1) } else { "   ".to_owned() });
        for column in 0..17 {
            let width = if column % 2 == 0 { 3 } else { 1 };
            if let Some(fence) = fence_at(game, column, row) {
                let lines =
                    if last == Some(Move::Fence(fence)) { ["═", "║"] } else { ["━", "┃"] };
                picture.paint(FENCE, lines[usize::from(fence.is_vertical())].repeat(width));
            } else if column % 2 == 0 && row % 2 == 0 {
                paint_square(&mut picture, game, Square(row / 2 * 9 + column / 2), last);
            } else {
                picture.paint(GROOVE, " ".repeat(width));
            }
        }
        picture.write("\n");
    }
    picture.write("\n");
    for seat in Seat::all(game.seats()) {
        let goal = ["rank 9", "rank 1", "file i", "file a"][game.position.side_of(seat)];
        picture.paint(PAWNS[seat.index()], format!("({})", seat.index() + 1));
        let left = game.fences_left(seat);
        picture.write(format!(" {}, to {goal}. Fences left: {left}\n", seat.label()));
    }
    picture
}
