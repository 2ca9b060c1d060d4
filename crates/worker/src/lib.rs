//! The Web Worker behind a turnchart page. It thinks for the bots, lays out diagrams, and reads
//! and writes scripts, so that the page neither waits for that work nor has to load its code.
//!
//! A site's `worker` binary is one call:
//!
//! ```no_run
//! # const GAMES: &[turnchart_ai::Playable] = &[];
//! turnchart_worker::serve(GAMES);
//! ```

mod job;
mod scope;

#[doc(hidden)]
pub use job::{Job, READY};
#[doc(hidden)]
pub use scope::answer;
pub use scope::serve;
#[doc(hidden)]
pub use turnchart_game::Link;
