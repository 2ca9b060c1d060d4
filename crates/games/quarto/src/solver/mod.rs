//! `master`: the exact solver. The crate's documentation tells how it works.

mod choice;
mod opening;
mod position;
mod search;
mod shape;
#[cfg(test)]
mod tests;

use turnchart::prelude::*;

use self::position::{Layout, Position};
use self::search::Search;
use self::shape::Shapes;
use crate::{Move, Quarto, Square};

/// With more pieces placed, too few positions are symmetric to repay finding the symmetries.
const SYMMETRIC_UNTIL: u8 = 5;

/// The best move of a game that is not over.
pub(crate) fn think(game: &Quarto, clock: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Move>> {
    match game.lines.masks().len() {
        ..=16 => think_in::<2>(game, clock, rng),
        17..=24 => think_in::<3>(game, clock, rng),
        25..=128 => think_in::<16>(game, clock, rng),
        // Sixteen squares make 1,820 sets of four.
        _ => think_in::<228>(game, clock, rng),
    }
}

fn think_in<const W: usize>(
    game: &Quarto,
    clock: &Clock<'_>,
    rng: &mut Rng,
) -> Option<Thought<Move>> {
    let layout = Layout::<W>::new(game.lines.masks());
    let position = position_of(game, &layout);
    let shapes = (position.placed() <= SYMMETRIC_UNTIL).then(|| Shapes::new(game.lines.masks()));
    let mut search = Search {
        layout: &layout,
        shapes: shapes.as_ref(),
        knows_opening: game.lines.is_classic(),
        clock: clock.part(100, u64::MAX),
        positions: 0,
        table: vec![0; table_length(position.count, clock)],
    };
    let thought = search.choose(&position, game.held.map(|piece| piece.0), rng)?;
    Some(thought.counted(search.positions))
}

fn position_of<const W: usize>(game: &Quarto, layout: &Layout<W>) -> Position<W> {
    layout.position(Square::all().filter_map(|square| Some((square.0, game.piece_on(square)?.0))))
}

/// No longer than the search can fill, since clearing a table takes time too.
fn table_length(pieces_left: u8, clock: &Clock<'_>) -> usize {
    let budget = clock.budget();
    let limits = [
        Some(1 << (2 * pieces_left).saturating_sub(if pieces_left > 10 { 5 } else { 2 })),
        Some(clock.room_for::<u64>() as u64),
        budget.ms.map(|ms| u64::from(ms) * 4_000),
        budget.iterations.map(|iterations| iterations.saturating_mul(4)),
    ];
    1 << limits.into_iter().flatten().min().and_then(u64::checked_ilog2).unwrap_or(0)
}
