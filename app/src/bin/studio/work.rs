//! What the studio's page asks of its worker.

use serde::de::DeserializeOwned;
use turnchart::chart::Chart;
use turnchart::chart::formats::{Format, export};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_ui::workers;

use crate::{reading, simulation};

pub const BINARY: &str = "studio";
const PATIENCE_MS: u32 = 20_000;

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Gives a [`reading::Reading`].
    Read(reading::View),
    /// Gives a [`simulation::Standing`].
    Simulate { steps: Vec<simulation::Step>, flipped: Vec<String> },
    /// Gives the text in a format, or as SVG, and what could not be carried over.
    Export { format: String },
}

pub fn parse(text: &str) -> Result<Chart, turnchart::chart::Report> {
    Chart::parse("chart", text)
}

/// Has a task done on a chart's text. It is cancelled when the reactive owner is cleaned up.
pub fn ask<T: DeserializeOwned>(
    text: &str,
    task: &Task,
    done: impl FnOnce(Result<T, String>) + 'static,
) {
    workers::ask(BINARY, &(text, task), PATIENCE_MS, done);
}

/// The worker's reply to a message.
pub fn answer(message: &str) -> String {
    fn reply(done: Result<impl Serialize, String>) -> String {
        serde_json::to_string(&done).unwrap_or_default()
    }
    let (text, task) = match serde_json::from_str::<(String, Task)>(message) {
        Ok(job) => job,
        Err(error) => return reply(Err::<(), _>(error.to_string())),
    };
    let chart = || parse(&text).map_err(|report| report.to_string());
    match task {
        Task::Read(view) => reply(Ok(reading::read(&text, view))),
        Task::Simulate { steps, flipped } => {
            reply(chart().map(|chart| simulation::run(chart, &steps, &flipped)))
        }
        Task::Export { format } => reply(chart().map(|chart| {
            match Format::ALL
                .iter()
                .find(|own| own.name() == format)
                .map(|&format| export(&chart, format))
            {
                Some(export) => (export.text, export.notes),
                None => (turnchart_diagram::svg(&chart), Vec::new()),
            }
        })),
    }
}
