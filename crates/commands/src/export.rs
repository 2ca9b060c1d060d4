//! `export`: a chart as a picture, or in another format.

use std::path::PathBuf;

use clap::builder::PossibleValuesParser;
use turnchart_chart::formats::{Format, export};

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
  turnchart export machine.json --to ron")]
pub(crate) struct Args {
    #[arg(help = charts::HELP)]
    chart: PathBuf,
    /// The format to write
    #[arg(long, value_name = "FORMAT", ignore_case = true, value_parser = formats())]
    to: String,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

fn formats() -> PossibleValuesParser {
    PossibleValuesParser::new(
        [SVG].into_iter().chain(Format::ALL.iter().map(|format| format.name())),
    )
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let chart = charts::open(games, &self.chart)?;
        let format = Format::ALL.iter().find(|format| format.name().eq_ignore_ascii_case(&self.to));
        let text = match format {
            Some(&format) => {
                let export = export(&chart, format);
                export.notes.iter().for_each(|note| output::note(format_args!("note: {note}")));
                export.text
            }
            None => turnchart_diagram::svg(&chart),
        };
        output::to(self.output.as_deref(), &text)
    }
}
