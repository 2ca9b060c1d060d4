//! `import`: a move list, as people write it, to a script.

use std::io::Read;
use std::path::{Path, PathBuf};

use turnchart_chart::{limits, text};
use turnchart_game::{Record, Script};

use crate::games::Games;
use crate::{Failure, OptionArgs, output};

/// Turn a move list, as people write it, into a replay script
///
/// Move numbers, headers, comments, a title and a result are understood. Whatever is converted or
/// left out is noted on standard error.
#[derive(clap::Args)]
#[command(
    allow_missing_positional = true,
    after_help = "\
Examples:
  turnchart import GAME moves.txt -o replays/final.ron
  turnchart import GAME - < moves.txt"
)]
pub(crate) struct Args {
    /// The game's name
    game: Option<String>,
    /// The move list, or - for standard input
    file: PathBuf,
    #[command(flatten)]
    options: OptionArgs,
    /// The seed that the game was played with, if it has chance
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Write the script to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let definition = games.find(self.game.as_deref())?.definition();
        let (name, text) = read(&self.file)?;
        let record = Record::read(definition, self.options.setup().seed(self.seed), &name, &text)?;
        record.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
        output::to(self.output.as_deref(), &Script::of(&record.resume(definition)?).to_string())
    }
}

/// The name and the text of a file, or of standard input.
pub(crate) fn read(file: &Path) -> Result<(String, String), Failure> {
    if file != Path::new("-") {
        let text = text::read(file).map_err(|error| Failure::file(file, error))?;
        return Ok((file.display().to_string(), text));
    }
    let mut bytes = Vec::new();
    std::io::stdin().take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    let text = text::decode(&bytes).map_err(|error| format!("standard input: {error}"))?;
    Ok(("standard input".to_owned(), text))
}
