//! `host`: the server for online play.

use std::net::{IpAddr, Ipv4Addr};
use std::path::PathBuf;
use std::time::Duration;

use turnchart_host::{Config, Host};

use crate::games::Games;
use crate::{Failure, output};

/// Host games online, for people and bots
///
/// It prints its address once it is ready, logs to standard error, and stops cleanly on SIGTERM.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart host --site target/site
  turnchart host --behind-proxy --data postgres://games@localhost/games")]
pub(crate) struct Args {
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value_t = Ipv4Addr::LOCALHOST.into())]
    listen: IpAddr,
    /// An SQLite file or a postgres:// URL [default: a file in your data folder]
    #[arg(long, value_name = "PATH|URL")]
    data: Option<String>,
    /// A built site, to serve beside the API
    #[arg(long, value_name = "FOLDER")]
    site: Option<PathBuf>,
    /// Lift the limits on a player's and an address's rates and counts
    #[arg(long)]
    no_rate_limits: bool,
    /// Believe X-Forwarded-For and X-Forwarded-Host, since only a proxy reaches this server
    #[arg(long)]
    behind_proxy: bool,
    /// How long someone may be away before the others can go on [default: 60, or a day in a slow game]
    #[arg(long, value_name = "SECONDS")]
    absence: Option<u32>,
    /// End when standard input does, so that `serve` leaves no host behind however it ends
    #[arg(long, hide = true)]
    with_parent: bool,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let (mut config, has_site) = (Config::default(), self.site.is_some());
        config.address = (self.listen, self.port).into();
        (config.data, config.site) = (self.data, self.site);
        (config.rate_limits, config.behind_proxy) = (!self.no_rate_limits, self.behind_proxy);
        config.absence = self.absence.map(|seconds| Duration::from_secs(seconds.into()));
        let host = Host::open(games.0, config)?;
        if self.with_parent {
            std::thread::spawn(|| {
                let _ = std::io::copy(&mut std::io::stdin(), &mut std::io::sink());
                std::process::exit(0)
            });
        } else if !has_site {
            output::note("There is no --site, so this serves the API alone.");
        }
        output::line(host.url())?;
        Ok(host.run()?)
    }
}
