//! Quarto: give your opponent a piece to place, and be the one who lines up four that are alike.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_quarto::Quarto;
//!
//! let mut game = Match::new(Definition::of::<Quarto>(), Setup::default())?;
//! for token in "TDRH a1 TDRF b1 TDQH c1 TDQF d1".split(' ') {
//!     game.apply(token)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Won(Seat::new(1))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Census`] counts the full boards that are draws.
//!
//! # How the solver works
//!
//! The bot `master` solves the game exactly, for any [`Lines`]. It asks two questions with a yes or
//! no answer: can I hold the draw, and can I win? The first is far cheaper, so a budget that is too
//! short for the proof still gives a sound move. Its [`Thought`](turnchart::prelude::Thought) has a
//! proof whenever both were answered.
//!
//! - **Positions.** A line is one byte: the traits that its pieces share, without those that too
//!   few of the remaining pieces have. Squares on no live line are tried once, and so are pieces
//!   that differ only in dead traits. The table of answers is keyed by a 63-bit hash of just this.
//! - **Symmetry.** Early positions are reduced by the pieces' 384 symmetries and by the board's,
//!   which are derived from the lines: 32 for `classic`, 8 for `squares` and `quadri`.
//! - **Traps.** Among moves of equal value it takes the one that leaves the opponent the fewest
//!   right placements, and then the fewest right pairs of placement and selection. With fewer than
//!   six pieces placed, it weighs only the most promising moves.
//! - **The opening.** With the classic lines, a move that holds the draw is known without search in
//!   every position with up to four pieces placed and a safe one in hand. The table behind that
//!   lists only where the solver's first guess is wrong. This proves it anew, which takes minutes:
//!
//! ```sh
//! cargo test --release -p turnchart-quarto --lib -- --ignored prove_the_opening
//! ```

mod board;
mod bots;
mod census;
mod lines;
mod notation;
mod piece;
mod rules;
mod solver;
mod square;
mod symmetry;
mod terminal;

pub use census::Census;
pub use lines::Lines;
pub use piece::Piece;
pub use rules::{Move, Quarto};
pub use square::Square;

/// The positions of the bits that are set, from the lowest.
#[inline]
fn bits(mut set: u16) -> impl Iterator<Item = u8> + Clone {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| set.trailing_zeros() as u8);
        set &= set.wrapping_sub(1);
        lowest
    })
}
