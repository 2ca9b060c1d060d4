//! The server for online play: HTTP, sockets and storage around a referee for each table.
//!
//! One thread runs every table and socket, each as a task. A table tells nobody of a change until
//! the database has it, and the database alone orders the changes of several servers.
//!
//! ```no_run
//! # const GAMES: &[turnchart_ai::Playable] = &[];
//! let host = turnchart_host::Host::open(GAMES, turnchart_host::Config::default())?;
//! println!("{}", host.url());
//! host.run()?;
//! # Ok::<(), turnchart_host::Error>(())
//! ```

mod api;
mod bots;
mod config;
mod failure;
mod host;
mod hub;
mod limits;
mod metrics;
mod secrets;
mod store;
mod table;
mod uptime;

pub use config::Config;
pub use failure::Error;
pub use host::Host;
