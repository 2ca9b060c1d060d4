//! The threads that bots think on.

use std::sync::Arc;

use prometheus_client::metrics::gauge::Gauge;
use tokio::sync::Semaphore;
use turnchart_ai::Playable;
use turnchart_game::{Answer, Budget, Question};

use crate::failure::PANICKED;
use crate::metrics::Raised;
use crate::secrets;

const THINKING_MS: u32 = 1_000;
const LEAST_MS: u32 = 20;
const MEMORY_MIB: u32 = 32;

pub struct Bots {
    threads: u32,
    free: Arc<Semaphore>,
    asked: Gauge,
}

impl Bots {
    pub fn budget() -> Budget {
        Budget::default().ms(THINKING_MS).memory_mib(MEMORY_MIB)
    }

    pub fn new(asked: Gauge) -> Self {
        let threads = std::thread::available_parallelism().map_or(1, usize::from);
        Self { threads: threads as u32, free: Arc::new(Semaphore::new(threads)), asked }
    }

    /// Bots take turns. While some wait, each thinks for less, so that all answer in about a second.
    pub async fn think(&self, game: Playable, mut question: Question) -> Result<Answer, String> {
        let _asked = Raised::new(&self.asked);
        question.seed = u64::from_le_bytes(secrets::random().map_err(|error| error.0)?);
        let thread = self.free.clone().acquire_owned().await.map_err(|error| error.to_string())?;
        let share = (THINKING_MS * self.threads / self.asked.get().max(1) as u32).max(LEAST_MS);
        let ms = question.budget.ms.unwrap_or(THINKING_MS).min(share);
        question.budget = question.budget.ms(ms);
        let thinking = tokio::task::spawn_blocking(move || {
            let _thread = thread;
            game.think(&question)
        });
        thinking.await.unwrap_or_else(|_| Err(PANICKED.to_owned()))
    }
}
