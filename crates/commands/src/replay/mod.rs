//! `replay`: runs scripts, and reports what they reached.

mod junit;
mod mutate;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use mutate::Passed;
use turnchart_chart::{Chart, TransitionId};
use turnchart_diagram::{Mark, Options};
use turnchart_game::Question;
use turnchart_testing::{Coverage, Script, ScriptError};

use crate::games::Games;
use crate::{Failure, output};

/// Run replay scripts
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart replay replays/
  turnchart replay replays/ --coverage --draw coverage.svg
  turnchart replay replays/ --require-coverage --junit results.xml
  turnchart replay replays/ --mutate")]
pub(crate) struct Args {
    /// Scripts, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    /// List the states and transitions that no script reached
    #[arg(long)]
    coverage: bool,
    /// As --coverage, and fail unless every transition was taken
    #[arg(long)]
    require_coverage: bool,
    /// Draw the coverage on the chart: to FILE.svg, or to a folder with a picture for each game
    #[arg(long, value_name = "PATH")]
    draw: Option<PathBuf>,
    /// Change the chart in one place at a time, and list the changes that no script catches
    #[arg(long)]
    mutate: bool,
    /// Fail a script with a step that checks nothing; with --mutate, also fail if a change is not caught
    #[arg(long)]
    deny_warnings: bool,
    /// Write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Run on this chart in place of the game's own, without compiling it
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
}

/// One script's result.
struct Case {
    name: String,
    time: Duration,
    error: Option<ScriptError>,
}

/// What the scripts share.
struct Suite<'a> {
    games: Games<'a>,
    chart: Option<Chart>,
    /// For each game's name, if it is wanted.
    coverage: Option<BTreeMap<&'static str, Coverage>>,
    /// For each game's name, the scripts that passed, if they are wanted.
    passed: Option<BTreeMap<&'static str, Vec<Passed>>>,
    deny_warnings: bool,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let is_script =
            |file: &&Path| file.extension().is_some_and(|own| own.eq_ignore_ascii_case("ron"));
        if let Some(file) = self.junit.as_deref().filter(is_script) {
            let file = file.display();
            return Err(Failure::usage(format!(
                "--junit names the XML file to write, not the script {file}"
            )));
        }
        let chart = self.chart.as_deref().map(Chart::load).transpose().map_err(Failure::chart)?;
        let wants_coverage = self.coverage || self.require_coverage || self.draw.is_some();
        let mut suite = Suite {
            games,
            chart,
            coverage: wants_coverage.then(BTreeMap::new),
            passed: self.mutate.then(BTreeMap::new),
            deny_warnings: self.deny_warnings,
        };
        let mut cases = Vec::new();
        for path in &self.paths {
            match Script::find(path) {
                Ok(files) => cases.extend(files.iter().map(|file| case(file, || suite.run(file)))),
                Err(error) => cases.push(case(path, || Err(error))),
            }
        }
        let failed = cases.iter().filter(|case| case.error.is_some()).count();
        let covered = self.report_coverage(&suite);
        let mutated = if failed == 0 { suite.report_mutations() } else { Ok(()) };
        let junit = self.junit.as_deref().map(|file| output::to(Some(file), &junit::xml(&cases)));
        // The verdict stands, whether or not anyone still reads.
        let printed =
            output::line(format_args!("{} passed, {failed} failed", cases.len() - failed));
        covered.and(mutated)?;
        junit.transpose()?;
        if failed == 0 { printed } else { Err(Failure::reported()) }
    }

    fn report_coverage(&self, suite: &Suite<'_>) -> Result<(), Failure> {
        let Some(all) = &suite.coverage else { return Ok(()) };
        let mut missed = 0;
        for (&name, coverage) in all {
            let chart = suite.chart_of(name)?;
            let _ = output::line(coverage.report(&chart));
            missed += coverage.missed_transitions(&chart).len();
            if let Some(path) = &self.draw {
                output::to(Some(&picture_path(path, name, all.len())?), &draw(&chart, coverage))?;
            }
        }
        if self.require_coverage && missed > 0 {
            let hint = "`explore --write FOLDER` writes scripts for those that it can reach";
            return Err(format!("transitions that no script takes: {missed}; {hint}").into());
        }
        Ok(())
    }
}

impl Suite<'_> {
    fn chart_of(&self, game: &str) -> Result<Chart, Failure> {
        let own = || self.games.named(game)?.definition().chart().map_err(Failure::chart);
        self.chart.clone().map_or_else(own, Ok)
    }

    fn report_mutations(&self) -> Result<(), Failure> {
        let mut missed = 0;
        for (&name, scripts) in self.passed.iter().flatten() {
            missed += mutate::report(self.games.named(name)?, &self.chart_of(name)?, scripts)?;
        }
        if self.deny_warnings && missed > 0 {
            return Err(format!("changes that no script catches: {missed}").into());
        }
        Ok(())
    }

    fn run(&mut self, file: &Path) -> Result<(), ScriptError> {
        let script = Script::load(file)?;
        let playable = self.games.named(script.game()).map_err(|why| script.game_error(why))?;
        let game = match &self.chart {
            Some(chart) => (playable.on_chart(chart.clone(), script.setup().clone()))
                .map_err(|why| script.game_error(why))?,
            None => script.start(playable.definition())?,
        };
        let name = playable.definition().name();
        let coverage = self.coverage.as_mut().map(|all| all.entry(name).or_default());
        let mut warnings = script.warnings(playable.definition()).into_iter();
        let denied = if self.deny_warnings { warnings.next() } else { None };
        warnings.for_each(|warning| output::note(format_args!("warning: {warning}")));
        let answers = RefCell::new(Vec::new());
        let think = |question: &Question| {
            let answer = playable.think(question);
            answers.borrow_mut().push(answer.clone());
            answer
        };
        script.run_on(game, &think, coverage)?;
        if let Some(all) = &mut self.passed {
            all.entry(name).or_default().push(Passed { script, answers: answers.into_inner() });
        }
        denied.map_or(Ok(()), Err)
    }
}

fn case(path: &Path, run: impl FnOnce() -> Result<(), ScriptError>) -> Case {
    let start = Instant::now();
    let error = run().err();
    let case = Case { name: path.display().to_string(), time: start.elapsed(), error };
    // A closed pipe must not stop the other scripts; the last line reports it.
    let verdict = if case.error.is_some() { "FAIL" } else { "ok  " };
    let _ = output::line(format_args!("{verdict} {}", case.name));
    if let Some(error) = &case.error {
        output::note(format_args!("{error}\n"));
    }
    case
}

fn picture_path(path: &Path, game: &str, games: usize) -> Result<PathBuf, Failure> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("svg")) {
        let several = || format!("the scripts are of {games} games, so give --draw a folder");
        return if games == 1 { Ok(path.to_owned()) } else { Err(Failure::usage(several())) };
    }
    std::fs::create_dir_all(path).map_err(|error| Failure::file(path, error))?;
    Ok(path.join(format!("{game}.svg")))
}

fn draw(chart: &Chart, coverage: &Coverage) -> String {
    let mark = |reached: bool| if reached { Mark::Covered } else { Mark::Missed };
    let states = chart.state_ids().skip(1).filter(|&state| !chart[state].kind.is_history());
    let options = states.fold(Options::new(), |options, state| {
        options.mark_state(state, mark(coverage.has_state(state)))
    });
    let transitions = (0..chart.transitions().len()).map(TransitionId::new);
    let options = transitions.fold(options, |options, transition| {
        options.mark_transition(transition, mark(coverage.has_transition(transition)))
    });
    turnchart_diagram::draw(chart, &options)
}
