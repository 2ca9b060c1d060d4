//! The master: alpha-beta among the pieces that are safe to hand over. It has no evaluation, so it
//! plays any move that it cannot refute until it sees the end. Quarto's solver plays Quarto's board.

use std::hash::{DefaultHasher, Hash, Hasher};

use turnchart::ai::{Moves, Searchable, search};
use turnchart::prelude::*;
use turnchart_charts::quarto::Rules;
use turnchart_quarto::{Move as QuartoMove, Quarto};

use crate::{Move, Quadri, Size};

pub(super) struct Master;

impl Bot<Quadri> for Master {
    fn think(
        &mut self,
        seen: &Seen<Quadri>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        // Only the chart knows of a resignation.
        seen.legal().first()?;
        match seen.view() {
            game if (game.size(), game.share()) == (Size::FLAT, 1) => as_quarto(game, clock, rng),
            game => look_ahead(game, clock, rng),
        }
    }
}

/// The two games write their positions and their moves alike.
fn as_quarto(game: &Quadri, clock: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Move>> {
    let chosen = [("lines".to_owned(), "quadri".to_owned()), ("position".to_owned(), game.line())];
    let quarto = Quarto::setup(&Options::new(Quarto::OPTIONS, &chosen.into()).ok()?, rng).ok()?;
    let thought = quarto.solve(clock, rng)?;
    let choice = match thought.choice {
        QuartoMove::Select(piece) => Move::Select(piece.to_string().parse().ok()?),
        QuartoMove::Place(square) => Move::Place(square.to_string().parse().ok()?),
        QuartoMove::Resign(_) | QuartoMove::Retry => return None,
    };
    Some(thought.map(|_| choice))
}

pub(crate) fn look_ahead(game: &Quadri, clock: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Move>> {
    let root = Node { game: *game, fatal: game.board.winning_pieces(), has_won: false };
    search(&root, &[], u8::MAX, clock, rng)
}

#[derive(Clone, Copy)]
struct Node {
    game: Quadri,
    /// The pieces that win for whoever is handed one.
    fatal: u64,
    has_won: bool,
}

impl Node {
    #[inline]
    fn holds_winner(&self) -> bool {
        self.game.held.is_some_and(|piece| self.fatal & piece.bit() != 0)
    }
}

impl Searchable for Node {
    type Move = Move;

    #[inline]
    fn side(&self) -> bool {
        self.game.seat.index() == 1
    }

    #[inline]
    fn result(&self) -> Option<Proof> {
        match self.game.held {
            _ if self.has_won || self.holds_winner() => Some(Proof::Win),
            None if self.game.pool == 0 => Some(Proof::Draw),
            None if self.game.pool & !self.fatal == 0 => Some(Proof::Loss),
            _ => None,
        }
    }

    /// A move that misses a win, or that hands one over without need, is never better than the rest.
    #[inline]
    fn moves(&self, _: u8, moves: &mut Moves<Move>) {
        let Quadri { board, pool, held, .. } = self.game;
        if let Some(piece) = held {
            let cells = if self.holds_winner() { board.winning_cells(piece) } else { board.free() };
            board
                .size
                .cells_in(cells)
                .for_each(|cell| moves.add(Move::Place(cell), cell.index.into(), 0));
        } else {
            let pieces = if pool & !self.fatal == 0 { pool } else { pool & !self.fatal };
            let label = |index: u8| 64 + usize::from(index);
            board
                .size
                .pieces_in(pieces)
                .for_each(|piece| moves.add(Move::Select(piece), label(piece.index), 0));
        }
    }

    #[inline]
    fn after(&self, choice: Move) -> Option<Self> {
        let mut next = *self;
        match choice {
            Move::Select(piece) => next.game.hand_over(piece),
            Move::Place(cell) => {
                next.game.put_piece(cell);
                (next.fatal, next.has_won) =
                    (next.game.board.winning_pieces(), self.holds_winner());
            }
            Move::Resign(_) | Move::Retry => return None,
        }
        Some(next)
    }

    #[inline]
    fn score(&self) -> i32 {
        0
    }

    #[inline]
    fn key(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.game.board.filled, self.game.pool, self.game.held.map_or(0, |piece| piece.bit()))
            .hash(&mut hasher);
        self.game.board.attributes.iter().for_each(|&cells| hasher.write_u64(cells));
        hasher.finish()
    }
}
