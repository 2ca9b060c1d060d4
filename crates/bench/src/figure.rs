//! A measured number, and how times are taken.

use std::time::{Duration, Instant};

/// A number under the name that `--json` gives it. The name ends in its unit.
#[derive(Debug, serde::Serialize)]
pub struct Figure {
    name: String,
    value: f64,
}

impl Figure {
    pub fn new(name: impl Into<String>, value: f64) -> Self {
        Self { name: name.into(), value }
    }
}

/// The seconds that each job takes at best. The jobs take turns for `total`, so that they meet the
/// same machine, and the best run is the one that other programs disturbed least.
pub fn best_seconds<const N: usize>(total: Duration, mut jobs: [&mut dyn FnMut(); N]) -> [f64; N] {
    let (start, mut best) = (Instant::now(), [f64::INFINITY; N]);
    loop {
        for (job, best) in jobs.iter_mut().zip(&mut best) {
            let begun = Instant::now();
            job();
            *best = best.min(begun.elapsed().as_secs_f64());
        }
        if start.elapsed() >= total {
            return best;
        }
    }
}
