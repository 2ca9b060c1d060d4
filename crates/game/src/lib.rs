//! Turn-based games on a statechart.
//!
//! An author implements [`Game`]. A [`Position`] is that game's rules and machine, cheap to clone
//! for search. A [`Match`] adds seats, a log and undo, and speaks in tokens, so that whatever is
//! built on it serves every game. A [`Script`] is a saved match and a test in one, and the
//! [`Explorer`] and [`check_game`] hunt for the cases that no script has.
//!
//! ```
//! use turnchart_game::{Seat, Setup};
//!
//! let setup = Setup::default().seed(7).seats(["human", "random"]).option("lines", "quadri");
//! assert!(setup.is_bot(Seat::new(1)));
//! ```

mod bot;
mod budget;
mod check;
mod coverage;
mod definition;
mod desk;
mod erased;
mod evaluation;
mod explore;
mod game;
mod log;
mod matches;
mod move_list;
mod notation;
mod options;
mod picture;
mod playing;
mod position;
mod record;
mod script;
mod seat;
mod token_enum;
mod turns;
mod view;

pub use bot::{Answer, Bot, BotInfo, Proof, Question, Seen, Thought};
pub use budget::{Budget, Clock};
pub use check::{check_game, check_game_with};
pub use coverage::Coverage;
pub use definition::{Definition, Setup, SetupError};
pub use evaluation::Evaluation;
pub use explore::{Explorer, Run};
pub use game::{Game, Kind};
pub use log::Entry;
pub use matches::Match;
pub use move_list::MoveList;
pub use options::{GameOption, Options};
pub use picture::{Colour, Picture, Style};
pub use playing::Refused;
pub use position::Position;
pub use record::Record;
pub use script::{Script, ScriptError, Thinker};
pub use seat::{Outcome, Seat};
pub use turns::Ticket;
pub use view::View;

#[doc(hidden)]
pub use serde;

/// The name of a seat that a person plays.
pub const HUMAN: &str = "human";
