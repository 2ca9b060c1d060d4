//! The referee of a match: who may do what, what each viewer is told, and when bots and clocks run.
//!
//! It does no I/O and reads no clock. A driver gives it [commands](Referee::command) and the time,
//! shows its [frames](Referee::frame), and does its three duties: to [wake](Referee::wake_at) it,
//! to ask the bots that hold a [ticket](Referee::tickets), and to store its
//! [changes](Referee::take_changes). The page, the terminal and the server are such drivers.
//!
//! ```
//! use turnchart_game::{Command, Match, Seat};
//! use turnchart_referee::{Referee, Viewer};
//!
//! /// Plays the first seat's first legal move, and gives the log as an onlooker reads it.
//! fn open(game: Match) -> Result<Vec<String>, Box<dyn std::error::Error>> {
//!     let (mut referee, first) = (Referee::new(game, 0), Viewer::Seat(Seat::new(0)));
//!     let frame = referee.frame(first, 0);
//!     referee.command(first, Command::Play(frame.legal[0].clone()), Some(frame.rev), 250)?;
//!     Ok(referee.frame(Viewer::Onlooker, 0).log)
//! }
//! ```

mod bots;
mod changes;
mod clocks;
mod commands;
mod device;
mod journal;
mod offers;
mod referee;

pub use changes::Change;
pub use referee::{Referee, Viewer};
