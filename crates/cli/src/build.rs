//! `build`: a game's static site.

use std::path::{Path, PathBuf};

use turnchart::cli::{Failure, output};

use crate::project;

const NO_FEATURE: &str =
    r#"Cargo.toml has no feature `host`; add `host = ["turnchart/host"]` under [features]"#;

/// Write your game's static site, and print its folder
///
/// Run it in a project from `turnchart new`. The site works on any static host, under any path,
/// and offline after one visit.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart build
  turnchart build --out public
  turnchart build --host deploy")]
pub struct Args {
    /// The folder to write it into; other files there are kept [default: target/site]
    #[arg(short, long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// Write a folder to deploy for online play: the site as `site`, and your game's command
    #[arg(long, value_name = "FOLDER", conflicts_with = "out")]
    host: Option<PathBuf>,
}

impl Args {
    pub fn run(self) -> Result<(), Failure> {
        let root = project::root()?;
        let site = project::site(&root, true)?;
        project::check_chart(&root)?;
        if let Some(folder) = self.host {
            let hosting = project::hosting(&root, true)?.ok_or(NO_FEATURE)?;
            site.build_into(&folder.join("site"))?;
            let name = copy_into(&folder, &hosting.build()?)?;
            output::note(format_args!("In that folder, run: ./{name} host --site site"));
            return output::line(folder.display());
        }
        let folder = match self.out {
            Some(folder) => site.build_into(&folder).map(|()| folder)?,
            None => site.build()?,
        };
        output::line(folder.display())
    }
}

/// Gives the program's name. One that is running there is replaced, and not written over.
fn copy_into(folder: &Path, program: &Path) -> Result<String, Failure> {
    let name = program.file_name().unwrap_or_default();
    let copy = folder.join(name);
    let copied = std::fs::read(program).and_then(|bytes| turnchart_file::replace(&copy, &bytes));
    let runnable =
        copied.and_then(|()| std::fs::set_permissions(&copy, program.metadata()?.permissions()));
    runnable.map_err(|error| Failure::file(&copy, error))?;
    Ok(name.display().to_string())
}
