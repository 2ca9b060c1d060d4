//! What the studio's page asks of its worker.

use std::cell::RefCell;

use leptos::prelude::Owner;
use serde::de::DeserializeOwned;
use turnchart::chart::backend::{Folded, is_source};
use turnchart::chart::formats::{Format, export};
use turnchart::chart::{Chart, Report};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_ui::workers;

use crate::{reading, simulation};

pub const BINARY: &str = "studio";
const PATIENCE_MS: u32 = 20_000;
/// The binary that reads source code. Its time includes its download.
const READER: &str = "reader";
const READER_PATIENCE_MS: u32 = 120_000;

#[derive(Serialize, Deserialize)]
pub enum Task {
    /// Gives a [`reading::Reading`].
    Read(reading::View),
    /// Gives a [`simulation::Standing`].
    Simulate { steps: Vec<simulation::Step>, flipped: Vec<String>, inside: simulation::Inside },
    /// Gives the text in a format, or as SVG, and what could not be carried over.
    Export { format: String },
}

pub fn parse(text: &str) -> Result<Chart, Report> {
    Chart::parse("chart", text)
}

thread_local! {
    /// The last source code that was read, and what the reader made of it.
    static FOLDED: RefCell<(String, String)> = RefCell::default();
}

/// Has a task done on a chart's text. It is cancelled when the reactive owner is cleaned up.
pub fn ask<T: DeserializeOwned>(
    text: &str,
    task: &Task,
    done: impl FnOnce(Result<T, String>) + 'static,
) {
    let known = FOLDED.with_borrow(|(source, folded)| (source == text).then(|| folded.clone()));
    if !is_source("", text) || known.is_some() {
        return workers::ask(BINARY, &(text, known, task), PATIENCE_MS, done);
    }
    let (owner, source, task) = (Owner::current(), text.to_owned(), serde_json::to_value(task));
    workers::ask(READER, &text, READER_PATIENCE_MS, move |folded: Result<String, String>| {
        let folded = match folded {
            Ok(folded) => folded,
            Err(why) => return done(Err(why)),
        };
        let message = (&source, Some(&folded), task.unwrap_or_default());
        owner.unwrap_or_default().with(|| workers::ask(BINARY, &message, PATIENCE_MS, done));
        FOLDED.set((source, folded));
    });
}

/// The worker's reply to a message.
pub fn answer(message: &str) -> String {
    fn reply(done: Result<impl Serialize, String>) -> String {
        serde_json::to_string(&done).unwrap_or_default()
    }
    let (text, folded, task) = match serde_json::from_str::<(String, Option<String>, Task)>(message)
    {
        Ok(job) => job,
        Err(error) => return reply(Err::<(), _>(error.to_string())),
    };
    let read = match folded.map(|folded| serde_json::from_str::<Folded>(&folded)) {
        Some(Ok(folded)) => folded.into_chart(),
        Some(Err(_)) => {
            return reply(Err::<(), _>("the machine is nested too deep for the studio".to_owned()));
        }
        None => parse(&text),
    };
    let chart = |read: Result<Chart, Report>| read.map_err(|report| report.to_string());
    match task {
        Task::Read(view) => reply(Ok(reading::read(read, view))),
        Task::Simulate { steps, flipped, inside } => {
            reply(chart(read).map(|chart| simulation::run(chart, &steps, &flipped, &inside)))
        }
        Task::Export { format } => reply(chart(read).map(|chart| {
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
