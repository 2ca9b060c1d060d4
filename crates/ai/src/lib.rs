//! Opponents for any game.
//!
//! A [`Playable`] answers a match's questions with the generic bots or the game's own. A game that
//! writes an engine of its own can run [`search`] on a bare position.
//!
//! ```
//! use turnchart_ai::Playable;
//! use turnchart_game::{Budget, Match, Setup};
//!
//! /// The token that `mcts` would play first.
//! fn opening(game: Playable) -> Result<String, Box<dyn std::error::Error>> {
//!     let start = Match::new(game.definition(), Setup::default())?;
//!     let question = start.question(Some("mcts"), Budget::default().iterations(1_000))?;
//!     Ok(game.think(&question)?.choice)
//! }
//! ```

mod alphabeta;
mod levels;
mod mcts;
mod playable;
mod search;
#[cfg(not(target_family = "wasm"))]
mod tuned;

pub use playable::{Bots, Playable};
pub use search::{Moves, Searchable, search};
