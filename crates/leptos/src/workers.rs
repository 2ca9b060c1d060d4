//! Jobs for the site's workers. A job belongs to the reactive owner that asked for it: when that is
//! cleaned up, the worker is stopped and no answer comes.

use serde::de::DeserializeOwned;
use turnchart_game::{Answer, Question};
use turnchart_protocol::Job;
use turnchart_ui::workers::ask;

use crate::page::Listing;

/// The binary in which bots think.
pub(crate) const WORKER: &str = "worker";
/// How long a worker may take beyond its job's own budget. That includes loading it.
const GRACE_MS: u32 = 20_000;

impl Listing {
    /// Lets a bot think.
    pub fn think(&self, question: Question, done: Box<dyn FnOnce(Result<Answer, String>)>) {
        let binary = if question.chart.is_some() { self.tools } else { WORKER };
        let ms = question.budget.ms.unwrap_or_default().saturating_add(GRACE_MS);
        ask(binary, &Job::Think(question), ms, done);
    }

    /// Runs any other job.
    pub fn run<T: DeserializeOwned + 'static>(
        &self,
        job: &Job,
        done: Box<dyn FnOnce(Result<T, String>)>,
    ) {
        ask(self.tools, job, GRACE_MS, done);
    }
}
