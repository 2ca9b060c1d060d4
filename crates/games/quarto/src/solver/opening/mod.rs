//! What has been proved of classic Quarto's opening, so that it takes no search.
//!
//! In every position with up to [`LAST`] pieces placed and a safe one in hand, a known turn holds the
//! draw. That is nearly always the turn that the search would try first, so the table lists only
//! the positions where it is another. `generate.rs` proves them all, and writes the table.

#[cfg(test)]
mod generate;
mod table;

use super::choice::Turn;
use super::position::{Aim, Layout, Position};
use super::shape::{Shape, Shapes};
use crate::bits;

const LAST: u8 = 4;

/// Whether a player who is handed a safe piece can force `aim`, if the opening tells.
#[inline]
pub(super) fn answer(placed: u8, aim: Aim) -> Option<bool> {
    match aim {
        Aim::Hold => (placed <= LAST).then_some(true),
        // There is a safe piece to hand back, and whoever gets it holds.
        Aim::Win => (placed < LAST).then_some(false),
    }
}

/// The shapes that the player to act is known to hold the draw by leaving.
pub(super) fn holding_shapes<const W: usize>(
    layout: &Layout<W>,
    shapes: &Shapes,
    position: &Position<W>,
    held: Option<u8>,
) -> Vec<Shape> {
    let successor = |position: &Position<W>, piece: u8| {
        let is_listed = (LAST - 1..=LAST).contains(&position.placed());
        (is_listed && position.safe() >> piece & 1 == 1)
            .then(|| successor(layout, shapes, shapes.of(position, Some(piece))))?
    };
    if let Some(piece) = held {
        return successor(position, piece).into_iter().collect();
    }
    // A bot keeps nothing between its placement and its selection: any piece may have come last.
    let before = |last: u8| {
        let others = bits(!position.free & !(1 << last));
        layout.position(others.map(|square| (square, position.piece_on(square))))
    };
    bits(!position.free)
        .filter_map(|last| successor(&before(last), position.piece_on(last)))
        .collect()
}

/// The shape that the known turn leaves.
fn successor<const W: usize>(layout: &Layout<W>, shapes: &Shapes, shape: Shape) -> Option<Shape> {
    let nth = table::EXCEPTIONS.binary_search(&key(shape)).map_or(0, |at| table::TURNS[at]);
    successors(layout, shapes, shape, nth.into()).next()
}

/// The shapes that the turns leave, in the order in which the search tries them, from the `nth` on.
fn successors<const W: usize>(
    layout: &Layout<W>,
    shapes: &Shapes,
    shape: Shape,
    nth: usize,
) -> impl Iterator<Item = Shape> {
    let (position, held) = shape.example(layout);
    let mut turns = Turn::all(layout, &position, Some(held));
    turns.sort_by_cached_key(|turn| turn.order(layout, &position, Aim::Hold));
    let left = move |turn: Turn| shapes.of(&turn.after(layout, &position), Some(turn.gift));
    turns.into_iter().skip(nth).map(left)
}

/// A shape of at most five pieces, without the bits that are always clear.
fn key(shape: Shape) -> u32 {
    let column = |attribute: u32| (shape.0 >> (8 * attribute + 1) & 15) as u32;
    (0..4).rev().fold((shape.0 >> 32) as u32, |key, attribute| key << 4 | column(attribute))
}
