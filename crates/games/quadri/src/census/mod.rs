//! The full boards that are draws: how many, where that can be counted, and one of them.

mod example;
mod faces;
mod symmetry;
#[cfg(test)]
mod tests;

use turnchart::game::Budget;
use turnchart::prelude::*;

use crate::board::Board;
use crate::{Cell, Piece, Quadri, Size, bots};

/// What is known of the draws on one board, under one `share`.
///
/// ```
/// use turnchart::prelude::*;
/// use turnchart_quadri::{Census, Quadri};
///
/// let game = Match::new(Definition::of::<Quadri>(), Setup::default().option("board", "2x2x2"))?;
/// let census = Census::of(&game.view::<Quadri>(None).ok_or("it is no game of Quadri")?);
/// assert_eq!(census.count.map(|count| count.drawn), Some(31_056));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The exact numbers, on a board of up to sixteen cells.
    pub count: Option<Count>,
    /// A drawn board, if one was found. Its pieces can be played in any order.
    pub example: Option<Vec<(Cell, Piece)>>,
    /// How the game ends with perfect play, on a board of up to eight cells.
    pub perfect_play: Option<Outcome>,
}

/// How many full boards are draws.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Count {
    /// All full boards.
    pub boards: u64,
    /// Those on which no four wins.
    pub drawn: u64,
    /// How many of those differ, when boards that a symmetry turns into each other count as one.
    pub classes: u64,
    /// The turns and reflections of the board.
    pub board_symmetries: u64,
    /// The ways to reorder the attributes and to swap the two sides of each.
    pub piece_symmetries: u64,
}

impl Census {
    /// The census of a game's board and `share`, whatever has been played.
    pub fn of(game: &Quadri) -> Self {
        let start = Quadri::new(game.size(), game.share());
        Self {
            count: (game.size().attributes() <= 4).then(|| count(start.board)),
            example: example::find(start.board).map(|board| board.placed().collect()),
            perfect_play: (game.size() == Size::CUBE).then(|| solve(&start)).flatten(),
        }
    }
}

fn count(empty: Board) -> Count {
    let drawn = match "quadri".parse() {
        Ok(lines) if (empty.size, empty.share) == (Size::FLAT, 1) => {
            turnchart_quarto::Census::of(&lines).drawn
        }
        _ => faces::drawn(empty),
    };
    let symmetries = symmetry::Symmetries::of(empty);
    let [board_symmetries, piece_symmetries] = symmetries.counts();
    let boards = factorial(empty.free());
    Count { boards, drawn, classes: symmetries.classes(drawn), board_symmetries, piece_symmetries }
}

/// The ways to order a set.
fn factorial(set: u64) -> u64 {
    (1..=u64::from(set.count_ones())).product()
}

fn solve(start: &Quadri) -> Option<Outcome> {
    let clock = Clock::start(Budget::default().iterations(u64::MAX), &|| 0.0);
    Some(match bots::look_ahead(start, &clock, &mut Rng::default())?.proof? {
        Proof::Win => Outcome::Won(start.seat),
        Proof::Draw => Outcome::Drawn,
        Proof::Loss => Outcome::Won(start.seat.other()),
    })
}
