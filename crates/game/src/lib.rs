//! Turn-based games on a statechart.
//!
//! An author implements [`Game`]. A [`Position`] is that game's rules and machine, cheap to clone
//! for search. A [`Match`] adds seats, a log and undo, and speaks in tokens, so that whatever is
//! built on it serves every game.
//!
//! ```
//! use turnchart_game::{Seat, Setup};
//!
//! let setup = Setup::default().seed(7).seats(["human", "random"]).option("lines", "quadri");
//! assert!(setup.is_bot(Seat::new(1)));
//! ```

mod bot;
mod budget;
mod definition;
mod desk;
mod erased;
mod evaluation;
mod game;
mod matches;
mod notation;
mod options;
mod picture;
mod position;
mod seat;
mod turns;
mod view;

pub use bot::{Answer, Bot, BotInfo, Proof, Question, Seen, Thought};
pub use budget::{Budget, Clock};
pub use definition::{Definition, Setup, SetupError};
pub use evaluation::Evaluation;
pub use game::{Game, Kind};
pub use matches::{Entry, Match, Refused};
pub use options::{GameOption, Options};
pub use picture::{Colour, Picture, Style};
pub use position::Position;
pub use seat::{Outcome, Seat};
pub use turns::Ticket;
pub use view::View;

#[doc(hidden)]
pub use serde;

/// The name of a seat that a person plays.
pub const HUMAN: &str = "human";
