//! The command line, for any list of games: a game's own binary gets what `turnchart` has.
//!
//! Results go to standard output, messages and progress to standard error. The exit status is 0 for
//! success, 1 for bad input or a failed check, and 2 for wrong usage.
//!
//! ```no_run
//! # const GAMES: &[turnchart_ai::Playable] = &[];
//! fn main() -> std::process::ExitCode {
//!     turnchart_commands::run("my-game", GAMES)
//! }
//! ```

mod arena;
mod charts;
mod check;
mod command;
mod completions;
mod engine;
mod explore;
mod export;
mod failure;
mod games;
mod help;
#[cfg(feature = "host")]
mod host;
mod import;
mod lines;
mod moves;
mod options;
#[doc(hidden)]
pub mod output;
mod play;
mod replay;
mod saves;
mod simulate;
mod tune;
mod weights;

pub use command::run;
// For the subcommands that only the `turnchart` command has.
#[doc(hidden)]
pub use {clap, command::run_with, failure::Failure, options::OptionArgs};
