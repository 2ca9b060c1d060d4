//! Builds a game's static site with Cargo and wasm-bindgen alone, and serves it.
//!
//! ```no_run
//! use turnchart_site::{Binary, Server, Site};
//!
//! let site = Site::new(".", "My game").binary(Binary::page("app")).binary(Binary::worker("worker"));
//! let server = Server::bind(8080)?;
//! server.serve(&site.build()?);
//! # Ok::<(), turnchart_site::Error>(())
//! ```

mod bind;
mod cargo;
mod files;
mod hosting;
mod preview;
mod server;
mod shell;
mod site;
mod watcher;

pub use cargo::Binary;
pub use hosting::Hosting;
pub use preview::Preview;
pub use server::Server;
pub use site::Site;
pub use watcher::Watcher;

/// Why a site could not be built or served.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// Says what was being done when an operation failed.
trait Context<T> {
    fn context(self, doing: impl std::fmt::Display) -> Result<T, Error>;
}

impl<T, E: std::fmt::Display> Context<T> for Result<T, E> {
    fn context(self, doing: impl std::fmt::Display) -> Result<T, Error> {
        self.map_err(|error| Error(format!("cannot {doing}: {error:#}")))
    }
}
