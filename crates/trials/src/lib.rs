//! A host as a process on 127.0.0.1, its databases, and clients of it: for the host's tests and for
//! its benchmark. Whatever goes wrong is a panic.
//!
//! ```no_run
//! use turnchart_trials::{Data, Server};
//!
//! let server = Server::start("turnchart".as_ref(), &Data::sqlite(), &[]);
//! assert_eq!(server.call("GET /api/health", "", "").0, 200);
//! ```

mod client;
mod data;
mod server;

pub use client::Client;
pub use data::{Data, postgres_processes};
pub use server::Server;

/// The token at a ply of a game of Merels that, with `draws` off, never ends.
pub fn endless_merels(ply: usize) -> &'static str {
    const PLACING: [&str; 18] = [
        "g4", "f6", "d1", "e5", "d2", "d3", "e3", "b2", "d5", "a1", "f2", "e4", "a4", "g7", "d6",
        "f4", "c4", "g1",
    ];
    const SLIDING: [&str; 4] = ["a4-a7", "g7-d7", "a7-a4", "d7-g7"];
    PLACING.get(ply).unwrap_or_else(|| &SLIDING[(ply - PLACING.len()) % SLIDING.len()])
}
