//! Quoridor: race your pawn to the far side, and fence your opponent's way.
//!
//! ```
//! use turnchart::prelude::*;
//! use turnchart_quoridor::Quoridor;
//!
//! let mut game = Match::new(Definition::of::<Quoridor>(), Setup::default())?;
//! game.apply("e8h")?;
//! assert_eq!(game.apply("e8").unwrap_err().reason, "a fence is in the way");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod bots;
mod fence;
mod position;
mod ranks;
mod rules;
mod square;
mod terminal;

pub use fence::Fence;
pub use rules::{Move, Quoridor};
pub use square::Square;
