//! The four that won, in words and in the place of the trays.

use turnchart_quadri::{Four, Quadri};

use super::layout::scaled;
use crate::verdict::plates;

fn shape(four: Four) -> &'static str {
    if four.is_square() { "A square" } else { "A line" }
}

pub fn words(four: Four) -> String {
    let [a, b, c, d] = four.cells();
    format!("{} on {a}, {b}, {c} and {d}: {four}", shape(four))
}

pub fn markup(game: &Quadri, four: Four) -> String {
    let pieces = four.cells().into_iter().filter_map(|cell| game.piece_on(cell));
    plates(pieces.map(|piece| scaled(piece, 70)), &format!("{}, {four}", shape(four)))
}
