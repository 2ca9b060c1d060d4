//! Turn-based games on a statechart.
//!
//! An author implements [`Game`]. A [`Position`] is that game's rules and machine, cheap to clone
//! for search. A [`Match`] adds seats, a log and undo, and speaks in tokens, so that whatever is
//! built on it serves every game. A [`Frame`] is what one viewer may know of a match, a [`Command`]
//! what a person asks of it, and a [`Link`] all of it in a line.
//!
//! ```
//! use turnchart_game::{Seat, Setup};
//!
//! let setup = Setup::default().seed(7).seats(["human", "random"]).option("lines", "quadri");
//! assert!(setup.is_bot(Seat::new(1)));
//! ```

mod bot;
mod budget;
mod command;
mod definition;
mod erased;
mod evaluation;
mod foresight;
mod frame;
mod game;
mod host;
mod journal;
mod link;
mod log;
mod matches;
mod move_list;
mod notation;
mod options;
mod payload;
mod picture;
mod playing;
mod position;
mod reading;
mod refused;
mod seal;
mod seat;
mod setup;
mod spelling;
mod standings;
mod tickets;
mod time_control;
mod token;
mod token_enum;
mod tuning;
mod view;
mod waits;

pub use bot::{Answer, Bot, BotInfo, Proof, Question, Seen, Thought};
pub use budget::{Budget, Clock};
pub use command::{Command, Offer, OfferKind};
pub use definition::Definition;
pub use evaluation::Evaluation;
pub use frame::{ClockFaces, Frame, GameResult};
pub use game::{Game, Kind, Policy};
pub use journal::{Line, Step};
pub use link::Link;
pub use log::Entry;
pub use matches::Match;
pub use move_list::MoveList;
pub use options::{GameOption, Options};
pub use payload::{List, Word};
pub use picture::{Colour, Picture, Style};
pub use position::Position;
pub use refused::{RefusalKind, Refused, printable};
pub use seal::Seal;
pub use seat::{Outcome, Seat, Seats};
pub use serde;
pub use setup::{Setup, SetupError};
pub use spelling::plain_signs;
pub use standings::{Standing, Standings};
pub use tickets::Ticket;
pub use time_control::TimeControl;
pub use token::{Ending, Ruling, Token};
pub use tuning::{Tuning, Weight, Weights};
pub use view::View;

/// The name of a seat that a person plays.
pub const HUMAN: &str = "human";
