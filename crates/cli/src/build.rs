//! `build`: a game's static site.

use std::path::PathBuf;

use turnchart::cli::{Failure, output};

use crate::project;

/// Write your game's static site, and print its folder
///
/// Run it in a project from `turnchart new`. The site works on any static host, under any path,
/// and offline after one visit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart build
  turnchart build --out public")]
pub struct Args {
    /// The folder to write it into; other files there are kept [default: target/site]
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let root = project::root()?;
        let site = project::site(&root, true)?;
        project::check_chart(&root)?;
        let folder = match self.out {
            Some(folder) => site.build_into(&folder).map(|()| folder)?,
            None => site.build()?,
        };
        output::line(folder.display())
    }
}
