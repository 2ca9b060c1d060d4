//! `serve`: a game in the browser, rebuilt at every change.

use std::path::Path;
use std::time::Instant;

use turnchart::cli::{Failure, output};
use turnchart_site::{Preview, Server, Watcher};

use crate::project;

/// Build your game, serve it on 127.0.0.1, and reload it at every change
///
/// Run it in a project from `turnchart new`. Mistakes in the chart or the code are shown in the page.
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
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let root = project::root()?;
        project::site(&root, self.release)?;
        let (server, preview) = (Server::bind(self.port)?, Preview::default());
        let url = server.url();
        output::line(format_args!("Play at {url}"))?;
        std::thread::scope(|scope| {
            scope.spawn(|| server.serve_preview(&preview));
            let mut watcher = Watcher::new(&root);
            loop {
                let start = Instant::now();
                match self.rebuild(&root, &preview) {
                    Ok(()) => output::note(format_args!("Built in {:.1?}: {url}", start.elapsed())),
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
