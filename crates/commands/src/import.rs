//! `import`: a move list, as people write it, to a script.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use turnchart_chart::limits;
use turnchart_chart::text;
use turnchart_testing::{Record, Script};

use crate::games::Games;
use crate::{Failure, OptionArgs, output, saves};

/// Turn a move list, as people write it, into a replay script
///
/// Move numbers, headers, comments, a title and a result are understood. Whatever is converted or
/// left out is noted on standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart import GAME moves.txt -o replays/final.ron
  turnchart import GAME - < moves.txt")]
pub(crate) struct Args {
    /// The game's name
    game: Option<PathBuf>,
    /// The move list, or - for standard input
    file: Option<PathBuf>,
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
        // With one game, a lone argument is the file. clap can be told so, but then it refuses
        // flags between the two.
        let (game, file) = match (&self.game, &self.file) {
            (Some(game), Some(file)) => (Some(game.to_string_lossy()), file),
            (Some(file), None) if games.only().is_ok() => (None, file),
            _ => return Err(Failure::usage("name a game, and a file or - for standard input")),
        };
        let definition = games.find(game.as_deref())?.definition();
        let target = output::named(self.output.as_deref());
        if target.is_some_and(|target| file.is_file() && is_same(target, file)) {
            return Err(Failure::file(file, "it is what is being imported; choose another name"));
        }
        let (name, text) = read(file)?;
        let record = Record::read(definition, self.options.setup().seed(self.seed), &name, &text)?;
        record.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
        let game = record.resume(definition)?;
        match target {
            Some(target) => Ok(saves::write(target, &Script::of(&game))?),
            None => output::text(Script::of(&game)),
        }
    }
}

fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// The name and the text of a file, or of standard input.
pub(crate) fn read(file: &Path) -> Result<(String, String), Failure> {
    let is_piped = file == Path::new("-");
    let name = if is_piped { "standard input".to_owned() } else { file.display().to_string() };
    let mut bytes = Vec::new();
    let mut take =
        |from: &mut dyn Read| from.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes);
    let read = match is_piped {
        true => take(&mut std::io::stdin()),
        false => File::open(file).and_then(|mut file| take(&mut file)),
    };
    read.map_err(|error| format!("{name}: {error}"))?;
    let (text, is_guess) = text::decode_or_guess(&bytes).map_err(|why| format!("{name}: {why}"))?;
    if is_guess {
        output::note(format_args!("note: {name} is not UTF-8, so it was read as Windows-1252."));
    }
    Ok((name, text))
}
