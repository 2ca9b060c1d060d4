//! `explore`: seeded games on all cores, in search of faults and of transitions that no script takes.

use std::path::{Path, PathBuf};
use std::sync::Mutex;

use indicatif::{ProgressBar, ProgressStyle};
use rayon::prelude::*;
use turnchart_ai::Playable;
use turnchart_chart::Chart;
use turnchart_game::Match;
use turnchart_testing::{Coverage, Explorer, Run, Script};

use crate::games::Games;
use crate::{Failure, OptionArgs, output};

/// Games learn from those of earlier batches only, so any number of cores gives the same result.
const LARGEST_BATCH: u64 = 128;

/// Where the game last panicked. The explorer meets a panic many times, and it is told once.
static PANIC_PLACE: Mutex<Option<String>> = Mutex::new(None);

/// Hunt for dead ends, panics and broken invariants
///
/// It plays seeded games, steering toward transitions not yet taken, with each number of seats
/// in turn unless --option players=N is given. A fault is printed as a short
/// script that `replay` fails on.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart explore GAME --games 5000 --seed 7 > fault.ron
  turnchart explore GAME --write replays/")]
pub(crate) struct Args {
    /// The game's name
    game: Option<String>,
    /// How many games to play
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = clap::value_parser!(u64).range(1..))]
    games: u64,
    /// The first game's seed
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    options: OptionArgs,
    /// Add scripts to this folder for the transitions that its scripts do not take yet
    #[arg(long, value_name = "FOLDER")]
    write: Option<PathBuf>,
    /// Run on this chart in place of the game's own, without compiling it
    #[arg(long, value_name = "FILE", conflicts_with = "write")]
    chart: Option<PathBuf>,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let playable = games.find(self.game.as_deref())?;
        let (definition, setup) = (playable.definition(), self.options.setup().seed(self.seed));
        let chart = self.chart.as_deref().map_or_else(|| definition.chart(), Chart::load);
        let chart = chart.map_err(Failure::chart)?;
        let model = match self.chart {
            Some(_) => playable.on_chart(chart.clone(), setup)?,
            None => Match::new(definition, setup)?,
        };
        warn_without_turns(&model);
        let explorers: Vec<Explorer> = tables(model).into_iter().map(Explorer::new).collect();
        // A run holds its own set-up, so any of them can replay it.
        let explorer = &explorers[0];
        let had =
            self.write.as_deref().map(|folder| coverage_in(folder, playable)).unwrap_or_default();
        std::panic::set_hook(Box::new(|panic| {
            if let Ok(mut place) = PANIC_PLACE.lock() {
                *place = panic.location().map(ToString::to_string);
            }
        }));
        let (known, finds) =
            self.hunt(&explorers, had.clone()).map_err(|run| report(explorer, &run))?;
        if let Some(folder) = &self.write {
            write(folder, &explorer.cover(&finds, &had))?;
        }
        output::line(known.report(&chart))?;
        output::line(format_args!("{} games, no faults", self.games))
    }

    /// All that was reached and the runs that added to it, or the shortest faulty run of a batch.
    fn hunt(
        &self,
        explorers: &[Explorer],
        mut known: Coverage,
    ) -> Result<(Coverage, Vec<Run>), Box<Run>> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} games, {eta} left");
        let bar = ProgressBar::new(self.games)
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_finish(indicatif::ProgressFinish::AndClear);
        let (mut played, mut finds) = (0, Vec::new());
        while played < self.games {
            let end = self.games.min(played + played.clamp(1, LARGEST_BATCH));
            let play = |game: u64| {
                let explorer = &explorers[(game % explorers.len() as u64) as usize];
                let play = match game {
                    _ if game % 101 == 100 => Explorer::play_after_search,
                    _ if game % 7 == 6 => Explorer::play_from_position,
                    _ => Explorer::play,
                };
                let run = play(explorer, self.seed.wrapping_add(game), &known);
                bar.inc(1);
                run
            };
            let mut runs: Vec<Run> = (played..end).into_par_iter().map(play).collect();
            let faulty = runs.iter().filter(|run| run.fault().is_some());
            if let Some(run) = faulty.min_by_key(|run| run.steps()) {
                return Err(Box::new(run.clone()));
            }
            runs.retain(|run| run.coverage().beyond(&known) > 0);
            runs.iter().for_each(|run| known.add(run.coverage()));
            finds.extend(runs);
            played = end;
        }
        Ok((known, finds))
    }
}

/// The match, and one like it for each other number of seats that its options allow.
fn tables(model: Match) -> Vec<Match> {
    let setup = model.setup().clone().seats([""; 0]);
    let is_other = |seats: &&u8| usize::from(**seats) != model.seats().len();
    let counts = model.definition().seat_counts().iter().filter(is_other);
    let others: Vec<Match> = counts
        .filter(|_| !setup.options.contains_key("players"))
        .filter_map(|seats| model.restart(setup.clone().option("players", seats.to_string())).ok())
        .collect();
    [model].into_iter().chain(others).collect()
}

/// Whether a chart includes `turn.ron` or `together.ron` anywhere.
pub(crate) fn asks_bots(game: &Match) -> bool {
    game.outline().event("Retry").is_some()
}

/// A chart that asks no bot anywhere may be meant for people alone, so that is no fault.
pub(crate) fn warn_without_turns(start: &Match) {
    if let Some(fault) = start.missing_turn().filter(|_| !asks_bots(start)) {
        output::note(format_args!("warning: {fault}"));
    }
}

fn report(explorer: &Explorer, run: &Run) -> Failure {
    let short = explorer.shrink(run);
    let take_place = || PANIC_PLACE.lock().ok().and_then(|mut place| place.take());
    take_place();
    let (script, fault) = (explorer.script(&short), short.fault().unwrap_or_default());
    let place = take_place().map(|place| format!(" (at {place})")).unwrap_or_default();
    let comment: String = fault.lines().map(|line| format!("// {line}\n")).collect();
    // The fault sets the exit status, whether or not anyone reads its script.
    let _ = output::text(format_args!("{comment}{script}"));
    let (from, to) = (run.steps(), short.steps());
    Failure::input(format_args!("{fault}{place}\nIts script was shrunk from {from} steps to {to}."))
}

/// What the folder's passing scripts of this game reach.
fn coverage_in(folder: &Path, playable: Playable) -> Coverage {
    let mut all = Coverage::default();
    for file in Script::find(folder).unwrap_or_default() {
        let mut own = Coverage::default();
        let ran = Script::load(&file).and_then(|script| {
            let game = script.start(playable.definition())?;
            script.run_on(game, &|question| playable.think(question), Some(&mut own))
        });
        if ran.is_ok() {
            all.add(&own);
        }
    }
    all
}

/// No file is replaced: someone may have added to it.
fn write(folder: &Path, scripts: &[Script]) -> Result<(), Failure> {
    std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
    let names = (1..).map(|number| folder.join(format!("cover-{number}.ron")));
    for (script, file) in scripts.iter().zip(names.filter(|file| !file.exists())) {
        output::to(Some(&file), &script.to_string())?;
        output::note(format_args!("wrote {}", file.display()));
    }
    Ok(())
}
