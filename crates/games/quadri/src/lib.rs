//! Quadri: Quarto's chart under other rules, with three to six attributes and up to four layers.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_quadri::Quadri;
//!
//! let setup = Setup::default().option("board", "2x2x2");
//! let mut game = Match::new(Definition::of::<Quadri>(), setup)?;
//! for token in "TDR a1/1 TDQ b1/1 TLR a1/2 TLQ b1/2".split(' ') {
//!     game.apply(token)?;
//! }
//! assert_eq!(game.outcome(), Some(Outcome::Won(Seat::new(1))));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`Census`] counts the full boards that are draws, or finds one.

mod board;
mod bots;
mod cell;
mod census;
mod four;
mod notation;
mod piece;
mod rules;
mod size;
mod stored;
mod terminal;

pub use cell::Cell;
pub use census::{Census, Count};
pub use four::Four;
pub use piece::Piece;
pub use rules::{Move, Quadri};
pub use size::Size;

/// The positions of the bits that are set, from the lowest.
#[inline]
fn bits(set: u64) -> impl Iterator<Item = u8> + Clone {
    let rests = std::iter::successors(Some(set), |rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as u8)
}
