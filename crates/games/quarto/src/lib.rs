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

mod board;
mod bots;
mod lines;
mod piece;
mod rules;
mod square;
mod terminal;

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
