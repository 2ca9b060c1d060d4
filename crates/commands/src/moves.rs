//! `moves`: saved games as move lists.

use std::path::PathBuf;

use turnchart_testing::{Script, write_list};

use crate::games::Games;
use crate::{Failure, output};

/// Write saved games as move lists, with headers, which `import` reads back
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart moves game.ron
  turnchart moves replays/ -o season.txt")]
pub(crate) struct Args {
    /// Scripts, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// Write the lists to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let mut lists = Vec::new();
        for path in &self.paths {
            for file in Script::find(path)? {
                let script = Script::load(&file)?;
                let game =
                    games.named(script.game()).map_err(|why| script.game_error(why))?.definition();
                let record = script.open(game)?;
                for note in &record.notes {
                    output::note(format_args!("note: {}: {note}", file.display()));
                }
                lists.push(write_list(&record.resume(game)?));
            }
        }
        output::to(self.output.as_deref(), &lists.join("\n"))
    }
}
