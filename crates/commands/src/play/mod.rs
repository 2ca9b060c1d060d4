//! `play`: a game in the terminal, a line at a time.

mod colours;
mod orders;
mod screen;
mod table;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use table::Table;
use turnchart_ai::Playable;
use turnchart_game::{Budget, Match, Setup};
use turnchart_referee::Referee;
use turnchart_testing::{Record, Script};

use crate::games::Games;
use crate::{Failure, OptionArgs, output, saves};

/// Play in the terminal, against people or bots
///
/// Type a move, or `help` for undo, hints and saving. Colours follow NO_COLOR, COLORTERM and TERM.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart play GAME --seats human,master --save saved.ron
  turnchart play GAME --seats mcts,random --ms 200
  turnchart play GAME --option clock=5+3
  turnchart play --resume saved.ron --save saved.ron")]
pub(crate) struct Args {
    /// The game's name
    game: Option<String>,
    /// For each seat, `human` or a bot's name [default: all human]
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    seats: Vec<String>,
    #[command(flatten)]
    options: OptionArgs,
    /// The seed of all chance [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// The milliseconds that a bot may think about a move
    #[arg(long, value_name = "N", default_value_t = 1_000)]
    ms: u32,
    /// The milliseconds that a bot pauses before it thinks [default: as the chart says]
    #[arg(long, value_name = "N")]
    pause: Option<u32>,
    /// Go on from a saved game or a move list
    #[arg(long, value_name = "FILE")]
    resume: Option<PathBuf>,
    /// Save the game to this file after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let (playable, mut referee) = match &self.resume {
            Some(file) => self.resume(games, file)?,
            None => {
                let playable = games.find(self.game.as_deref())?;
                let seed =
                    self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
                let setup = self.options.setup().seed(seed).seats(&self.seats);
                (playable, Referee::new(Match::new(playable.definition(), setup)?, 0))
            }
        };
        if let Some(file) = &self.save {
            saves::write(file, &script_of(&referee))?;
        }
        referee.set_pace(self.pause);
        Table::new(playable, referee, Budget::default().ms(self.ms), self.save).run()
    }

    fn resume(&self, games: Games<'_>, file: &Path) -> Result<(Playable, Referee), Failure> {
        let (name, text) = crate::import::read(file)?;
        let playable = match &self.game {
            None if Script::is_script(&text) => games.named(Script::parse(&name, &text)?.game())?,
            game => games.find(game.as_deref())?,
        };
        if Script::is_script(&text)
            && (self.seed.is_some() || self.options.setup() != Setup::default())
        {
            return Err(Failure::usage("a saved game has its own seed and options"));
        }
        let setup = self.options.setup().seed(self.seed.unwrap_or_default());
        let mut record = Record::read(playable.definition(), setup, &name, &text)?;
        record.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
        if !self.seats.is_empty() {
            record.setup.seats.clone_from(&self.seats);
        }
        let mut referee = Referee::new(record.resume(playable.definition())?, 0);
        referee.set_time_left(&record.time_left_ms);
        Ok((playable, referee))
    }
}

fn script_of(referee: &Referee) -> Script {
    Script::of(referee.game()).with_time_left(referee.time_left())
}
