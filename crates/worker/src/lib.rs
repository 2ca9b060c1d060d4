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

pub use scope::{answer, serve, serve_bots};
