//! `tune`: evolves a bot's weights by self-play, on all cores.

mod curve;
mod run;
mod strategy;
#[cfg(test)]
mod tests;
mod trials;
mod verdict;

use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use turnchart_ai::Playable;
use turnchart_game::Weight;

use self::run::{Plan, Run};
use self::strategy::Strategy;
use self::trials::{Purpose, Trials};
use self::verdict::Verdict;
use crate::arena::{self, Duel, Player};
use crate::games::Games;
use crate::{Failure, OptionArgs, output, weights};

const MEASURE_EVERY: u32 = 10;
/// The files in a run's folder.
const RUN: &str = "run.json";
const WEIGHTS: &str = "weights.ron";
const CURVE: &str = "strength.svg";

/// Evolve a bot's weights by self-play
///
/// The run is kept in its folder after each generation: stop it at any time, and give the same
/// command to go on, with more --generations if you like. A seed gives the same weights on any
/// machine. It ends with a match against the starting weights, on fresh openings.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart tune GAME --generations 500
  turnchart tune GAME --bot master --from flat --iterations 300 --seed 7 --out flat/")]
pub(crate) struct Args {
    /// The game's name
    game: Option<String>,
    /// The bot whose weights evolve [default: the game's first that has any]
    #[arg(long, value_name = "NAME")]
    bot: Option<String>,
    /// Start from a file of weights, or with `flat` from zeros [default: the game's own]
    #[arg(long, value_name = "FILE")]
    from: Option<PathBuf>,
    /// Judge mutants by their games against this bot, not against each other
    #[arg(long, value_name = "BOT")]
    against: Option<String>,
    /// Stop after this generation
    #[arg(long, value_name = "N", default_value_t = 200)]
    generations: u32,
    /// Pairs of opposite mutants in a generation
    #[arg(long, value_name = "N", default_value_t = 64, value_parser = value_parser!(u32).range(1..=100_000))]
    pairs: u32,
    /// How far a mutant's weight lies from the mean, in percent of its range
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = value_parser!(u8).range(1..=50))]
    spread: u8,
    /// Iterations for one move
    #[arg(long, value_name = "N", default_value_t = 500)]
    iterations: u64,
    /// Games in the last match
    #[arg(long, value_name = "N", default_value_t = 1_000, value_parser = value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// The seed of all mutations and openings
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Random tokens at the start of each game [default: 4, or 0 if the seed varies the start]
    #[arg(long, value_name = "N")]
    opening: Option<usize>,
    #[command(flatten)]
    options: OptionArgs,
    /// The folder for weights.ron, strength.svg and run.json [default: tune-GAME-BOT]
    #[arg(long, value_name = "FOLDER")]
    out: Option<PathBuf>,
    /// How many games to play at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1_024))]
    threads: Option<u16>,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        output::line(self.tune(games.find(self.game.as_deref())?)?)
    }

    /// Does all of the work, and gives the report.
    fn tune(&self, playable: Playable) -> Result<String, Failure> {
        let (bot, weights) = weights::of(playable, self.bot.as_deref())?;
        let against = self.against.as_deref().map(|name| arena::own_player(playable, name));
        let duel = Duel::new(playable, self.options.setup(), self.iterations, self.opening)?;
        let trials = Trials { duel, bot, weights, against: against.transpose()? };
        let plan = self.plan(playable, &trials)?;
        let folder = self.out.clone().unwrap_or_else(|| format!("tune-{}-{bot}", plan.game).into());
        let mut run = open(&folder, plan, weights)?;

        let pool = rayon::ThreadPoolBuilder::new().num_threads(self.threads.unwrap_or(0).into());
        let verdict = pool.build()?.install(|| {
            self.evolve(&trials, &mut run, &folder)?;
            output::note(format_args!("playing the last match, of {} games", self.games));
            Verdict::reach(&trials, &run, self.games)
        })?;
        self.write(&trials, &run, &folder, &verdict.text())?;
        let [file, curve] = [WEIGHTS, CURVE].map(|name| folder.join(name).display().to_string());
        if !self.json {
            return Ok(format!("{}\nWrote {file} and {curve}.", verdict.text()));
        }
        let mut json = verdict.json();
        json["generations"] = run.strategy.generation.into();
        (json["weights"], json["curve"]) = (file.into(), curve.into());
        Ok(json.to_string())
    }

    fn plan(&self, playable: Playable, trials: &Trials) -> Result<Plan, Failure> {
        let shipped = trials.weights.iter();
        let from = match &self.from {
            None => shipped.clone().map(|&(_, _, value)| value).collect(),
            Some(file) if file.as_os_str() == "flat" => {
                shipped.clone().map(|&(_, (least, most), _)| 0.clamp(least, most)).collect()
            }
            Some(file) => weights::read(file, trials.weights)?,
        };
        Ok(Plan {
            game: playable.definition().name().to_owned(),
            bot: trials.bot.to_owned(),
            options: self.options.setup().options,
            weights: shipped.map(|&(name, range, _)| (name.to_owned(), range)).collect(),
            from,
            against: trials.against.as_ref().map(Player::to_string),
            seed: self.seed,
            iterations: self.iterations,
            opening: self.opening,
            pairs: self.pairs,
            spread: self.spread,
        })
    }

    fn evolve(&self, trials: &Trials, run: &mut Run, folder: &Path) -> Result<(), Failure> {
        let style = ProgressStyle::with_template("{wide_bar} {pos}/{len}, {msg}, {eta} left");
        let bar = ProgressBar::new(self.generations.into())
            .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
            .with_position(run.strategy.generation.into())
            .with_finish(ProgressFinish::AndClear);
        bar.reset_eta();
        let rival = trials.against.clone().unwrap_or(Player::Own(trials.bot));
        loop {
            let generation = run.strategy.generation;
            let is_due = generation.is_multiple_of(MEASURE_EVERY);
            if is_due && run.history.last().is_none_or(|&(last, _)| last < generation) {
                let (values, games) = (run.strategy.values(trials.weights), 2 * self.pairs);
                let score = trials.measure(&run.plan, Purpose::Curve, values, &rival, games)?;
                run.history.push((generation, score));
                self.write(trials, run, folder, "The run is not finished.")?;
                let news = format!("{:.0}% against {rival}", score.share() * 100.0);
                if !std::io::stderr().is_terminal() {
                    output::note(format_args!("generation {generation}: {news}"));
                }
                bar.set_message(output::printable(&news));
            }
            if generation >= self.generations {
                return Ok(());
            }
            trials.breed(run)?;
            run.save(&folder.join(RUN))?;
            bar.inc(1);
        }
    }

    /// Writes the run, its weights under the command that made them, and its curve.
    fn write(&self, trials: &Trials, run: &Run, folder: &Path, end: &str) -> Result<(), Failure> {
        run.save(&folder.join(RUN))?;
        let comment = output::printable(&format!("{}\n{end}", self.command(run)));
        let text = weights::write(&comment, trials.weights, &run.strategy.values(trials.weights));
        output::replace(&folder.join(WEIGHTS), &text)?;
        let Plan { game, bot, against, .. } = &run.plan;
        let rival = against.as_deref().unwrap_or("the game's own weights");
        let title = format!("{game}: {bot}'s score against {rival}, with its 95% interval");
        Ok(output::replace(&folder.join(CURVE), &curve::draw(&title, &run.history))?)
    }

    /// The arguments that would make this run again.
    fn command(&self, Run { plan, strategy, .. }: &Run) -> String {
        let Plan { game, bot, seed, iterations, pairs, spread, .. } = plan;
        let given = [
            self.from.as_ref().map(|file| format!(" --from {}", file.display())),
            plan.against.as_ref().map(|rival| format!(" --against {rival}")),
            plan.opening.map(|tokens| format!(" --opening {tokens}")),
        ];
        let options = plan.options.iter().map(|(key, value)| format!(" --option {key}={value}"));
        format!(
            "tune {game} --bot {bot}{} --generations {} --pairs {pairs} --spread {spread} \
             --iterations {iterations} --seed {seed} --games {}",
            given.into_iter().flatten().chain(options).collect::<String>(),
            strategy.generation,
            self.games,
        )
    }
}

/// The run that the folder holds, or a new one. No file that is not the run's own is replaced.
fn open(folder: &Path, plan: Plan, weights: &[Weight]) -> Result<Run, Failure> {
    if let Some(run) = Run::load(&folder.join(RUN), &plan)? {
        if !run.strategy.fits(weights) {
            return Err(Failure::file(&folder.join(RUN), "it is damaged: weights are missing"));
        }
        output::note(format_args!("going on from generation {}", run.strategy.generation));
        return Ok(run);
    }
    if let Some(file) = [WEIGHTS, CURVE].map(|name| folder.join(name)).iter().find(|f| f.exists()) {
        return Err(Failure::file(file, "it is there already; --out names another folder"));
    }
    std::fs::create_dir_all(folder).map_err(|error| Failure::file(folder, error))?;
    let strategy = Strategy::new(weights, &plan.from);
    Ok(Run::new(plan, strategy))
}
