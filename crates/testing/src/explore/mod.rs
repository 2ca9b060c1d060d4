//! The explorer: seeded games that hunt for faults and for transitions not yet taken.

mod shrink;
mod steer;
mod sweep;

use std::panic::RefUnwindSafe;

use steer::Steering;
use turnchart_machine::Rng;

use crate::script::{Runner, Step, catch_panic, no_bots};
use crate::{Coverage, Script};
use turnchart_game::{GameOption, Match, Setup};

/// How many of a random game's positions are tried as a start.
const POSITIONS: usize = 100;

/// Looks a position over, beyond what every script checks.
pub(crate) type Examine = Box<dyn Fn(&Match) -> Result<(), String> + Send + Sync + RefUnwindSafe>;

/// Plays seeded games, and finds where one sticks, panics or breaks an invariant. It can be shared
/// between threads, and what it plays follows from its arguments alone.
pub struct Explorer {
    model: Match,
    pub(crate) most_tokens: usize,
    pub(crate) examine: Option<Examine>,
}

/// One game that the [`Explorer`] played.
#[derive(Clone, Debug)]
pub struct Run {
    setup: Setup,
    steps: Vec<Step>,
    /// How many of the steps it takes to reach all of `coverage`.
    useful: usize,
    coverage: Coverage,
    fault: Option<String>,
}

impl Run {
    /// What it reached.
    pub fn coverage(&self) -> &Coverage {
        &self.coverage
    }

    /// What went wrong at its end, if anything did.
    pub fn fault(&self) -> Option<&str> {
        self.fault.as_deref()
    }

    /// How many steps it took.
    pub fn steps(&self) -> usize {
        self.steps.len()
    }
}

impl Explorer {
    /// An explorer of matches like `model`: on its chart, with its options, among people.
    pub fn new(model: Match) -> Self {
        Self { model, most_tokens: 1_000, examine: None }
    }

    fn start(&self, setup: &Setup) -> Result<Match, String> {
        catch_panic(|| self.model.restart(setup.clone()))?.map_err(|error| error.to_string())
    }

    /// Plays the game of this seed, for up to 1,000 steps, steering toward transitions that are
    /// not `known`.
    pub fn play(&self, seed: u64, known: &Coverage) -> Run {
        self.play_from(self.model.setup().clone().seed(seed).seats([""; 0]), Vec::new(), known)
    }

    /// As [`play`](Self::play), but from a position whose start takes a transition that is not
    /// `known`, if a random game of this seed comes by one.
    pub fn play_from_position(&self, seed: u64, known: &Coverage) -> Run {
        let setup = self.model.setup().clone().seed(seed).seats([""; 0]);
        let found = catch_panic(|| self.new_start(&setup, known)).ok().flatten();
        self.play_from(found.unwrap_or(setup), Vec::new(), known)
    }

    /// As [`play`](Self::play), but it first searches many short games side by side for an opening
    /// that takes a transition that is not `known`. That costs as much as a hundred games.
    pub fn play_after_search(&self, seed: u64, known: &Coverage) -> Run {
        let setup = self.model.setup().clone().seed(seed).seats([""; 0]);
        let search = || sweep::opening(self.start(&setup).ok()?, known, &mut Rng::new(!seed));
        let opening = catch_panic(search).ok().flatten().unwrap_or_default();
        self.play_from(setup, opening, known)
    }

    fn new_start(&self, setup: &Setup, known: &Coverage) -> Option<Setup> {
        let (mut game, rng) = (self.start(setup).ok()?, &mut Rng::new(!setup.seed));
        let mut usual = known.clone();
        game.take_traces().into_iter().for_each(|trace| usual.record(trace));
        for _ in 0..POSITIONS {
            game.apply(rng.pick(&game.legal())?).ok()?;
            let there = setup.clone().option(GameOption::POSITION.name, game.position()?);
            let mut taken = Coverage::default();
            self.start(&there)
                .ok()?
                .take_traces()
                .into_iter()
                .for_each(|trace| taken.record(trace));
            if taken.beyond(&usual) > 0 {
                return Some(there);
            }
        }
        None
    }

    fn play_from(&self, setup: Setup, opening: Vec<String>, known: &Coverage) -> Run {
        let mut run =
            Run { setup, steps: Vec::new(), useful: 0, coverage: Coverage::default(), fault: None };
        run.fault = self.play_into(&mut run, opening, known).err();
        run
    }

    fn play_into(
        &self,
        run: &mut Run,
        opening: Vec<String>,
        known: &Coverage,
    ) -> Result<(), String> {
        let Run { setup, steps, useful, coverage, .. } = run;
        let mut runner = Runner::new(self.start(setup)?, &no_bots, Some(coverage), true);
        // The match draws from the plain seed, and its dice should not follow the choices.
        let mut steering = Steering::new(Rng::new(!setup.seed), known);
        let (mut reached, mut opening) = (0, opening.into_iter());
        while self.check(&runner)? && steps.len() < self.most_tokens {
            let given = opening.next().map(|token| Ok(vec![Step::Play(token)]));
            for step in given.unwrap_or_else(|| catch_panic(|| steering.choose(&runner.game)))? {
                let done = runner.step(&step);
                steps.push(step);
                done.map_err(|miss| miss.message)?;
            }
            if let Some(coverage) = runner.coverage.as_deref() {
                let now = coverage.beyond(&Coverage::default());
                if now > reached {
                    (reached, *useful) = (now, steps.len());
                    steering.known.add(coverage);
                }
            }
        }
        Ok(())
    }

    /// Whether the game goes on, or its fault.
    fn check(&self, runner: &Runner<'_>) -> Result<bool, String> {
        runner.check_alive().map_err(|miss| miss.message)?;
        catch_panic(|| {
            // A chart that asks no bot anywhere is a game for people alone.
            if let Some(fault) =
                runner.game.outline().event("Retry").and_then(|_| runner.game.missing_turn())
            {
                return Err(fault);
            }
            self.examine.as_ref().map_or(Ok(()), |examine| examine(&runner.game))?;
            Ok(runner.game.outcome().is_none())
        })?
    }

    /// The script that replays a run.
    pub fn script(&self, run: &Run) -> Script {
        self.write(run, &run.steps)
    }

    fn write(&self, run: &Run, steps: &[Step]) -> Script {
        match self.start(&run.setup) {
            Ok(start) => Script::annotate(start, steps.iter().cloned()),
            Err(_) => Script::bare(self.model.definition(), run.setup.clone()),
        }
    }

    /// A few short scripts that between them take every transition that `runs` took and that is
    /// not `covered` already.
    pub fn cover(&self, runs: &[Run], covered: &Coverage) -> Vec<Script> {
        let sound = || runs.iter().filter(|run| run.fault.is_none());
        let mut covered = covered.clone();
        let mut scripts = Vec::new();
        loop {
            let gain = |run: &Run| run.coverage.beyond(&covered);
            let best = sound().min_by_key(|run| (std::cmp::Reverse(gain(run)), run.useful));
            let Some(best) = best.filter(|run| gain(run) > 0) else { return scripts };
            let (steps, reached) = self.shorten(best, &covered);
            covered.add(&reached);
            scripts.push(self.write(best, &steps));
        }
    }
}
