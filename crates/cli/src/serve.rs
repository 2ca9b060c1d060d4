//! `serve`: a game in the browser, rebuilt at every change.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Instant;

use turnchart::cli::{Failure, output};
use turnchart_site::{Hosting, Preview, Server, Watcher};

use crate::project;

/// Build your game, serve it on 127.0.0.1, and reload it at every change
///
/// Run it in a project from `turnchart new`. Mistakes in the chart or the code are shown in the page.
/// A project with the feature `host` can be played online too, once that is built.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart serve
  turnchart serve --release --port 3000")]
pub struct Args {
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// Optimise as `build` does: the bots are at full strength, and each change takes longer
    #[arg(long)]
    release: bool,
    /// Build no host, and offer no online play
    #[arg(long)]
    no_host: bool,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let root = project::root()?;
        project::site(&root, self.release)?;
        let hosting = project::hosting(&root, self.release)?.filter(|_| !self.no_host);
        let (server, preview) = (Server::bind(self.port)?, Preview::default());
        let url = server.url();
        output::line(format_args!("Play at {url}"))?;
        std::thread::scope(|scope| {
            scope.spawn(|| server.serve_preview(&preview));
            let (built, builds) = mpsc::sync_channel(1);
            if let Some(hosting) = hosting {
                preview.expect_host();
                scope.spawn(|| host(hosting, builds, &server, &preview));
            }
            let mut watcher = Watcher::new(&root);
            loop {
                let start = Instant::now();
                match self.rebuild(&root, &preview) {
                    Ok(()) => {
                        output::note(format_args!("Built in {:.1?}: {url}", start.elapsed()));
                        // If one is waiting already, the host will be built from these files too.
                        let _ = built.try_send(());
                    }
                    Err(why) => output::note(format_args!("error: {why}")),
                }
                watcher.wait();
            }
        })
    }

    fn rebuild(&self, root: &Path, preview: &Preview) -> Result<(), String> {
        let site = project::check_chart(root).and_then(|()| project::site(root, self.release));
        let site = site.inspect_err(|why| preview.fail(why))?;
        preview.build(&site).map_err(|error| error.to_string())
    }
}

/// Builds the host after each build of the page, which does not wait for it.
fn host(mut hosting: Hosting, builds: Receiver<()>, server: &Server, preview: &Preview) {
    for () in builds {
        match preview.host(&mut hosting, server.port()) {
            Ok(()) => output::note(format_args!("Online play is ready: {}", server.url())),
            Err(why) => output::note(format_args!("error: there is no online play: {why}")),
        }
    }
}
