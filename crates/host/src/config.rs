//! What whoever runs a host can choose.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::time::Duration;

/// How a [`Host`](crate::Host) runs. The default is SQLite, the API alone, and 127.0.0.1:8080.
#[derive(Clone)]
#[non_exhaustive]
pub struct Config {
    /// Where it listens. Port 0 takes a free one.
    pub address: SocketAddr,
    /// An SQLite file or a `postgres://` URL; with none, a file in the user's data folder.
    pub data: Option<String>,
    /// The folder of a built site, to serve beside the API.
    pub site: Option<PathBuf>,
    /// Whether a player's and an address's rates and counts are limited.
    pub rate_limits: bool,
    /// Whether every request comes through a proxy, whose `X-Forwarded-` headers can be believed.
    pub behind_proxy: bool,
    /// How long a person may be away from any game before the others can go on without them. With
    /// none it is a minute, or a day in a slow game.
    pub absence: Option<Duration>,
}

impl Default for Config {
    fn default() -> Self {
        Self {
            address: (Ipv4Addr::LOCALHOST, 8080).into(),
            data: None,
            site: None,
            rate_limits: true,
            behind_proxy: false,
            absence: None,
        }
    }
}
