//! Merels, or Nine Men's Morris: line up three men to remove one of your opponent's.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_merels::Merels;
//!
//! let mut game = Match::new(Definition::of::<Merels>(), Setup::default())?;
//! for token in "a1 b2 d1 d2 g1".split(' ') {
//!     game.apply(token)?;
//! }
//! assert_eq!(game.legal(), ["xb2", "xd2"]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod moves;
mod notation;
mod point;
mod position;
mod rules;
mod terminal;

pub use moves::{Removal, Step};
pub use point::Point;
pub use rules::{Merels, Move};
