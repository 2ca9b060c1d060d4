//! The argument CHART: a file, or the name of a built-in game.

use std::path::Path;

use turnchart_chart::{Chart, Report};

use crate::games::Games;
use crate::{Failure, output};

pub(crate) const HELP: &str = "A .ron, XState .json or .scxml file, or a built-in game's name";

/// Reads a chart. Its errors are printed, and the failure says no more.
pub(crate) fn load(games: Games<'_>, chart: &Path) -> Result<Chart, Failure> {
    let is_bare = chart.extension().is_none() && chart.components().count() == 1;
    let loaded = if is_bare && !chart.is_file() {
        let game = games.named(&chart.to_string_lossy());
        game.map_err(|error| format!("{error}; nor is there a file of that name"))?
            .definition()
            .chart()
    } else {
        Chart::load(chart)
    };
    loaded.map_err(|report| {
        show(&report);
        Failure::reported()
    })
}

/// [`load`], for a command that uses the chart: it also says what an import left behind.
pub(crate) fn open(games: Games<'_>, chart: &Path) -> Result<Chart, Failure> {
    load(games, chart).inspect(|chart| show(&chart.import_warnings()))
}

pub(crate) fn show(report: &Report) {
    if !report.diagnostics().is_empty() {
        output::report(report);
    }
}
