//! `export`: a chart as a picture, or in another format.

use std::path::{Path, PathBuf};

use clap::builder::PossibleValuesParser;
use turnchart_chart::formats::{Format, export};
use turnchart_chart::{Chart, Source, text};
use turnchart_diagram::Options;

use crate::games::Games;
use crate::{Failure, charts, output};

const SVG: &str = "svg";

/// Draw a chart, or convert it
///
/// Whatever cannot be carried over is named on standard error.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart export game.ron --to svg -o game.svg
  turnchart export GAME --to svg --fold AiTurn
  turnchart export machine.ts --to ron
  turnchart export game.ron --to typescript")]
pub(crate) struct Args {
    #[arg(help = charts::HELP)]
    chart: PathBuf,
    #[command(flatten)]
    choice: charts::Choice,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: String,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// In the SVG, hide what is inside the states of this name or path
    #[arg(long, value_name = "STATE")]
    fold: Vec<String>,
}

fn formats() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [SVG].into_iter().chain(Format::ALL.iter().map(|format| format.name())),
    )
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let chart = self.choice.open(games, &self.chart)?;
        let replaced = self.output.as_deref().and_then(|file| file.canonicalize().ok());
        let is_replaced = |source: &Source| Path::new(&source.name).canonicalize().ok() == replaced;
        if replaced.is_some() && self.chart.is_file() && chart.sources().iter().any(is_replaced) {
            return Err(Failure::usage(
                "--output is one of the chart's own files; choose another name",
            ));
        }
        let format = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(&self.to));
        let text = match format {
            Some(_) if !self.fold.is_empty() => {
                return Err(Failure::usage("--fold needs --to svg"));
            }
            Some(&format) => {
                let export = export(&chart, format);
                export.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
                export.text
            }
            None if let Some(why) = turnchart_diagram::refusal(&chart) => {
                return Err(Failure::input(why));
            }
            None => turnchart_diagram::draw(&chart, &folding(&chart, &self.fold)?),
        };
        output::to(self.output.as_deref(), &text)
    }
}

/// Folds each state whose path is one of `names`, or ends in it.
fn folding(chart: &Chart, names: &[String]) -> Result<Options, String> {
    let outer = chart.state_ids().skip(1).filter(|&state| !chart[state].children.is_empty());
    let outer: Vec<_> = outer.map(|state| (state, chart.path(state))).collect();
    names.iter().try_fold(Options::new(), |options, name| {
        let ending = format!(".{name}");
        let mut named = outer.iter().filter(|(_, path)| path == name || path.ends_with(&ending));
        let Some(&(first, _)) = named.next() else {
            let known =
                outer.iter().flat_map(|(_, path)| path.rsplit('.').take(1).chain([&**path]));
            let hint = text::nearest(name, known).map(|near| format!("; did you mean `{near}`?"));
            return Err(format!("no state `{name:.60}` holds others{}", hint.unwrap_or_default()));
        };
        Ok(named.fold(options.fold(first), |options, &(state, _)| options.fold(state)))
    })
}
