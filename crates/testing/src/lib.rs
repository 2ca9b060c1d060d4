//! Tools to test a game with, and to read and write its records.
//!
//! A [`Script`] is a saved match and a test in one, and a [`Record`] is a game that was read from
//! one or from a move list. The [`Explorer`] and [`check_game`] hunt for the cases that no script
//! has, and [`Coverage`] tells which those are.
//!
//! ```
//! use turnchart_testing::Script;
//!
//! assert!(Script::is_script(r#"Replay(format: 1, game: "quarto", steps: [Play("TDRH a1")])"#));
//! ```

mod check;
mod coverage;
mod explore;
mod move_list;
mod record;
mod script;
mod secrecy;

pub use check::{Meaning, check_ends, check_game, check_game_with};
pub use coverage::Coverage;
pub use explore::{Explorer, Run};
pub use move_list::{Listed, write_list};
pub use record::Record;
pub use script::{Script, ScriptError, Thinker};
