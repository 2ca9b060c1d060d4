//! `import`: a move list, as people write it, to a script.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use turnchart_chart::limits;
use turnchart_chart::text;
use turnchart_game::{Definition, Setup};
use turnchart_testing::{Listed, Record, Script};

use crate::games::Games;
use crate::{Failure, OptionArgs, output, saves};

/// Turn a move list, as people write it, into a replay script
///
/// Move numbers, headers, comments, a title and a result are understood, and held against the moves.
/// Whatever is converted or left out is noted on standard error. A file may hold many games.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart import GAME moves.txt -o replays/final.ron
  turnchart import GAME season.txt -o replays/season/
  turnchart import GAME season.txt --number 3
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
    /// Of many games in the file, the one to import, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    number: Option<u32>,
    /// Write the script to this file, or each game's to this folder
    #[arg(short, long, value_name = "PATH")]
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
        let setup = self.options.setup().seed(self.seed);
        if Script::is_script(&text) {
            return write(&Record::read(definition, setup, &name, &text)?, definition, target);
        }
        let all = Listed::split(definition, &name, &text)?;
        let chosen = match self.number {
            Some(number) => all.get(number as usize - 1),
            None => all.first().filter(|_| all.len() == 1),
        };
        match (chosen, target.filter(|path| is_folder(path))) {
            (None, _) if self.number.is_some() => Err(choice(&name, &all)),
            (_, Some(folder)) => self.write_each(&all, definition, &setup, folder),
            (Some(game), None) => write(&game.read(definition, setup)?, definition, target),
            (None, None) => Err(choice(&name, &all)),
        }
    }

    /// A game that cannot be read is reported, and costs only itself.
    fn write_each(
        &self,
        all: &[Listed],
        definition: Definition,
        setup: &Setup,
        folder: &Path,
    ) -> Result<(), Failure> {
        std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        let wanted =
            all.iter().zip(1..).filter(|&(_, own)| self.number.is_none_or(|number| number == own));
        let (mut written, mut failed, digits) = (0, 0, all.len().to_string().len());
        for (game, number) in wanted {
            let file = folder.join(format!("game-{number:0digits$}.ron"));
            let read = game.read(definition, setup.clone()).map_err(Failure::from);
            match read.and_then(|record| write(&record, definition, Some(&file))) {
                Ok(()) => {
                    output::note(format_args!("wrote {}: {}", file.display(), game.title()));
                    written += 1;
                }
                Err(failure) => {
                    output::note(format_args!("game {number} is left out:"));
                    failure.report();
                    failed += 1;
                }
            }
        }
        output::note(format_args!("{written} imported, {failed} failed"));
        if failed == 0 { Ok(()) } else { Err(Failure::reported()) }
    }
}

fn write(record: &Record, definition: Definition, target: Option<&Path>) -> Result<(), Failure> {
    record.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
    let script = Script::of(&record.resume(definition)?);
    match target {
        Some(target) => Ok(saves::write(target, &script)?),
        None => output::text(script),
    }
}

fn is_folder(path: &Path) -> bool {
    path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
}

/// The games of a file, and the ways to choose.
fn choice(name: &str, all: &[Listed]) -> Failure {
    const SHOWN: usize = 50;
    let row = |(game, number): (&Listed, u32)| {
        format!("\n{number:>4}  line {}: {}", game.line(), game.title())
    };
    let rows: String = all.iter().zip(1..).take(SHOWN).map(row).collect();
    let count = if all.len() == 1 { "1 game".to_owned() } else { format!("{} games", all.len()) };
    let more = if all.len() > SHOWN { "\n      …" } else { "" };
    Failure::input(format_args!(
        "{name} holds {count}; choose one with --number N, or import all with -o FOLDER/{rows}{more}"
    ))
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
