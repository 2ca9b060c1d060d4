//! `check`: every mistake in some charts.

use std::path::PathBuf;

use crate::games::Games;
use crate::{Failure, charts, output};

/// Find the mistakes in charts
///
/// Errors stop a chart from loading. Warnings name what is probably not meant: unreachable states,
/// dead ends, transitions that are never taken, eventless loops, unused names, and whatever an
/// import leaves behind.
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  turnchart check game.ron machine.ts
  turnchart check GAME --deny-warnings")]
pub(crate) struct Args {
    #[arg(value_name = "CHART", required = true, help = charts::HELP)]
    charts: Vec<PathBuf>,
    #[command(flatten)]
    choice: charts::Choice,
    /// Fail on warnings too
    #[arg(long)]
    deny_warnings: bool,
}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let (mut failed, mut printed) = (false, Ok(()));
        for path in &self.charts {
            let warnings = self.choice.load(games, path).map(|chart| chart.warnings());
            let count = warnings.map(|report| {
                charts::show(&report);
                report.diagnostics().len()
            });
            let verdict = match count.map_err(Failure::report) {
                Err(_) => "failed".to_owned(),
                Ok(0) => "ok".to_owned(),
                Ok(count) => format!(
                    "{}, with {count} warning{}",
                    if self.deny_warnings { "failed" } else { "ok" },
                    if count == 1 { "" } else { "s" }
                ),
            };
            failed |= verdict.starts_with("failed");
            // A closed pipe must not turn a failed check into a success.
            printed = printed.and(output::line(format_args!("{}: {verdict}", path.display())));
        }
        if failed { Err(Failure::reported()) } else { printed }
    }
}
