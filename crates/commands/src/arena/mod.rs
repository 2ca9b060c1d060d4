//! `arena`: bots against each other, on all cores.

mod bout;
mod duel;
mod outside;
mod result;
mod standings;
mod table;
#[cfg(test)]
mod tests;

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;
use turnchart_ai::Playable;
use turnchart_game::{Budget, Definition, HUMAN, Match, Setup};

use self::bout::Arena;
pub(crate) use self::bout::Player;
pub(crate) use self::duel::{Duel, Score};
use self::outside::Outside;
use self::standings::Standings;
use crate::explore::{asks_bots, warn_without_turns};
use crate::games::Games;
use crate::{Failure, OptionArgs, output, weights};

const OUTSIDE: &str = "engine:";
const DEFAULT_MS: u32 = 50;
const DEFAULT_OPENING: usize = 2;
const DEFAULT_TOKENS: u32 = 1_000;

/// Match bots against each other
///
/// Each opening is played once for each seat, with the bots moved round by one. A game that reaches
/// --tokens is a draw. A bot that crashes or answers with an illegal move forfeits that game,
/// the others are still played, and the exit status is 1.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart arena GAME --bots master,mcts --games 200 --ms 50
  turnchart arena GAME --bots club,casual --iterations 5000 --seed 7 --save games/
  turnchart arena GAME --bots master,engine:master -- ./older-turnchart engine")]
pub(crate) struct Args {
    /// The game's name
    game: Option<String>,
    /// One bot for each seat; NAME@FILE plays by the weights in FILE; engine:NAME is a bot of the outside program
    #[arg(long, value_name = "A,B", value_delimiter = ',', required = true)]
    bots: Vec<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = clap::value_parser!(u32).range(1..))]
    games: u32,
    /// Milliseconds for one move [default: 50, unless --iterations or --option clock=… is given]
    #[arg(long, value_name = "N")]
    ms: Option<u32>,
    /// Iterations for one move; without --ms, a seed always gives the same games
    #[arg(long, value_name = "N")]
    iterations: Option<u64>,
    /// The first opening's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Random tokens at the start of each game [default: 2, or 0 if the seed varies the start]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    /// Cut a game short once it has this many tokens
    #[arg(long, value_name = "N", default_value_t = DEFAULT_TOKENS, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    tokens: u32,
    #[command(flatten)]
    options: OptionArgs,
    /// Write each game to this folder as a script
    #[arg(long, value_name = "FOLDER")]
    save: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Milliseconds beyond --ms after which the outside program is stopped, and forfeits
    #[arg(long, value_name = "N", default_value_t = 5_000)]
    grace: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// The outside program and its arguments; it speaks the protocol of `engine`
    #[arg(last = true, value_name = "PROGRAM")]
    program: Vec<OsString>,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let arena = self.arena(games.find(self.game.as_deref())?)?;
        let standings = self.play_all(&arena)?;
        standings.notes(&arena).iter().for_each(output::note);
        output::line(if self.json { standings.json(&arena) } else { standings.table(&arena) })?;
        if standings.is_clean() { Ok(()) } else { Err(Failure::reported()) }
    }

    fn arena(&self, playable: Playable) -> Result<Arena, Failure> {
        let (definition, setup) = (playable.definition(), self.options.setup().seed(self.seed));
        let players = self.players(playable)?;
        let start = Match::new(definition, setup.seats(vec![HUMAN; players.len()]))?;
        let clock = start.time_control();
        let mut budget = Budget::default();
        budget.iterations = self.iterations;
        budget.ms =
            self.ms.or((self.iterations.is_none() && clock.is_none()).then_some(DEFAULT_MS));
        let longest =
            budget.ms.map(u64::from).or(clock.map(|clock| clock.base_ms + clock.increment_ms));
        let patience = longest.unwrap_or(0) + u64::from(self.grace);
        let outside = Outside::new(&self.program, Duration::from_millis(patience));
        if !self.program.is_empty() {
            outside.try_out()?;
        }
        self.prepare_folder(definition)?;
        let opening = self.opening.unwrap_or(if is_dealt(&start) { 0 } else { DEFAULT_OPENING });
        warn_without_turns(&start);
        let (tokens, asks_bots) = (self.tokens as usize, asks_bots(&start));
        Ok(Arena { playable, start, players, budget, opening, tokens, asks_bots, outside })
    }

    fn players(&self, playable: Playable) -> Result<Vec<Player>, Failure> {
        let definition = playable.definition();
        let player = |name: &String| match name.trim().split_at_checked(OUTSIDE.len()) {
            Some((prefix, bot)) if prefix.eq_ignore_ascii_case(OUTSIDE) => {
                if bot.is_empty() || bot.contains(char::is_whitespace) {
                    return Err(Failure::input(
                        "write an outside bot as `engine:NAME`, in one word",
                    ));
                }
                Ok(Player::Outside(bot.to_owned()))
            }
            _ => own_player(playable, name),
        };
        let players = self.bots.iter().map(player).collect::<Result<Vec<_>, _>>()?;
        let (name, usual, given) = (definition.name(), [definition.seats()], players.len());
        let counts =
            if definition.seat_counts().is_empty() { &usual } else { definition.seat_counts() };
        if counts.iter().all(|&seats| usize::from(seats) != given) {
            let seats = counts.iter().map(u8::to_string).collect::<Vec<_>>().join(" or ");
            return Err(Failure::input(format_args!(
                "{name} has {seats} seats, so --bots takes {seats} names, not {given}"
            )));
        }
        let has_outsider = players.iter().any(|player| matches!(player, Player::Outside(_)));
        match (has_outsider, self.program.is_empty()) {
            (true, true) => {
                Err(Failure::usage("name the outside program last: `-- PROGRAM ARGUMENT...`"))
            }
            (false, false) => {
                Err(Failure::usage("the program has no seat: put `engine:NAME` in --bots"))
            }
            _ => Ok(players),
        }
    }

    fn file(&self, folder: &Path, definition: Definition, index: u32) -> PathBuf {
        let width = self.games.to_string().len();
        folder.join(format!("{}-{}-{:0width$}.ron", definition.name(), self.seed, index + 1))
    }

    /// No file is replaced, and that is known before the first game.
    fn prepare_folder(&self, definition: Definition) -> Result<(), Failure> {
        let Some(folder) = &self.save else { return Ok(()) };
        std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
        let is_own = |file: &PathBuf| {
            let number =
                file.file_stem().and_then(|stem| stem.to_str()?.rsplit('-').next()?.parse().ok());
            let number = number.filter(|number| (1..=self.games).contains(number));
            number.is_some_and(|number| *file == self.file(folder, definition, number - 1))
        };
        let files = folder.read_dir().map_err(|error| Failure::file(folder, error))?;
        files.flatten().map(|entry| entry.path()).filter(is_own).min().map_or(Ok(()), |file| {
            Err(Failure::file(&file, "it is there already; choose another folder or another seed"))
        })
    }

    fn play_all(&self, arena: &Arena) -> Result<Standings, Failure> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::new(self.games.into())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(ProgressFinish::AndClear);
        bar.tick();
        let play = |index: u32| {
            let bout = arena.play(index)?;
            if let Some(folder) = &self.save {
                let file = self.file(folder, arena.playable.definition(), index);
                output::to(Some(&file), &bout.script(arena))?;
            }
            bar.inc(1);
            Ok(Standings::of(&bout))
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        pool.build()?.install(|| {
            let games = (0..self.games).into_par_iter().with_max_len(1);
            games.map(play).try_reduce(Standings::default, |all, more| Ok(all.and(more)))
        })
    }
}

/// A bot of this binary: `NAME`, or `NAME@FILE` for one that plays by a file's weights.
pub(crate) fn own_player(playable: Playable, name: &str) -> Result<Player, Failure> {
    let Some((bot, file)) = name.split_once('@') else {
        return Ok(Player::Own(playable.definition().bot(name)?.name));
    };
    let (bot, shipped) = weights::of(playable, Some(bot))?;
    let values = weights::read(Path::new(file.trim()), shipped)?;
    Ok(Player::Weighted { bot, values, name: name.trim().to_owned() })
}

/// Whether the seed changes what the seat to act sees at the start, as a deal of cards does.
fn is_dealt(start: &Match) -> bool {
    let sight = |seed| {
        let game = start.restart(Setup::seed(start.setup().clone(), seed)).ok()?;
        game.view_json(game.seat()).ok()
    };
    (1..8).any(|seed| sight(seed) != sight(0))
}
