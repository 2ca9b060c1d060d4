//! The time that games run on. It passes only while some server is up and reaches the database, so
//! an outage is charged to nobody and no table needs mending after one.

use std::sync::{Mutex, PoisonError};
use std::time::{Instant, SystemTime};

use crate::Error;
use crate::store::Store;

/// The most that one beat adds. A longer silence was an outage.
const LONGEST_STEP_MS: u64 = 3_000;

pub struct Uptime(Mutex<Reading>);

struct Reading {
    stored: u64,
    taken: Instant,
    /// The latest time that was told, so that none is earlier.
    told: u64,
}

impl Uptime {
    pub async fn start(store: &Store) -> Result<Self, Error> {
        let stored = store.beat(LONGEST_STEP_MS).await?;
        Ok(Self(Mutex::new(Reading { stored, taken: Instant::now(), told: stored })))
    }

    pub async fn beat(&self, store: &Store) -> Result<(), Error> {
        let stored = store.beat(LONGEST_STEP_MS).await?;
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        (reading.stored, reading.taken) = (stored, Instant::now());
        Ok(())
    }

    pub fn now(&self) -> u64 {
        let mut reading = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let since = (reading.taken.elapsed().as_millis() as u64).min(LONGEST_STEP_MS);
        reading.told = reading.told.max(reading.stored + since);
        reading.told
    }
}

/// Milliseconds since 1970, for people to read.
pub fn wall() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |since| since.as_millis() as u64)
}
