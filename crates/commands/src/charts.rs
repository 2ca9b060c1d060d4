//! The argument CHART: a file, or the name of a built-in game.

use std::path::Path;

use turnchart_chart::{Chart, Report};

use crate::games::Games;
use crate::{Failure, output};

pub(crate) const HELP: &str =
    "A .ron, .scxml or XState file (.json, .ts, .js and the like), or a built-in game's name";

/// What goes with CHART.
#[derive(clap::Args)]
pub(crate) struct Choice {
    /// Of several machines in a file, the one with this name or id [default: the last exported]
    #[arg(long, value_name = "NAME")]
    machine: Option<String>,
}

impl Choice {
    /// Reads a chart. Its errors are printed, and the failure says no more.
    pub fn load(&self, games: Games<'_>, chart: &Path) -> Result<Chart, Failure> {
        let is_bare = chart.extension().is_none() && chart.components().count() == 1;
        let is_game = is_bare && !chart.is_file();
        if self.machine.is_some() && (is_game || !cfg!(feature = "import")) {
            return Err(Failure::usage(
                "--machine needs a file, and a build with the `import` feature",
            ));
        }
        let loaded = if is_game {
            let game = games.named(&chart.to_string_lossy());
            game.map_err(|error| format!("{error}; nor is there a file of that name"))?
                .definition()
                .chart()
        } else {
            self.read(chart)
        };
        loaded.map_err(|report| {
            show(&report);
            Failure::reported()
        })
    }

    fn read(&self, file: &Path) -> Result<Chart, Report> {
        #[cfg(feature = "import")]
        return turnchart_import::load(file, self.machine.as_deref());
        #[cfg(not(feature = "import"))]
        Chart::load(file)
    }

    /// [`load`](Self::load), for a command that uses the chart: it also says what an import left behind.
    pub fn open(&self, games: Games<'_>, chart: &Path) -> Result<Chart, Failure> {
        self.load(games, chart).inspect(|chart| show(&chart.import_warnings()))
    }
}

pub(crate) fn show(report: &Report) {
    if !report.diagnostics().is_empty() {
        output::report(report);
    }
}
