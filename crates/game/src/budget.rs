//! What a bot may spend on a move.

use std::cell::Cell;

use serde::{Deserialize, Serialize};

/// How much a bot may spend on one move. It stops at whichever limit comes first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Budget {
    /// Milliseconds.
    pub ms: Option<u32>,
    /// Iterations. With these alone, a seed gives the same move on any machine.
    pub iterations: Option<u64>,
    /// Mebibytes for its tree or table; with none, 64. A search that fills them goes on without more.
    pub memory_mib: Option<u32>,
}

impl Budget {
    /// This budget with a limit on time.
    pub const fn ms(self, ms: u32) -> Self {
        Self { ms: Some(ms), ..self }
    }

    /// This budget with a limit on iterations.
    pub const fn iterations(self, iterations: u64) -> Self {
        Self { iterations: Some(iterations), ..self }
    }

    /// This budget with another limit on memory.
    pub const fn memory_mib(self, mib: u32) -> Self {
        Self { memory_mib: Some(mib), ..self }
    }
}

/// The time is slow to read in a browser, so it is read about this often, in milliseconds.
const READ_EVERY: f64 = 0.1;
/// But at least once in this many questions, in case the work between them grows.
const LONGEST_STRIDE: u32 = 256;

/// A [`Budget`] that is being spent.
pub struct Clock<'a> {
    budget: Budget,
    now: &'a dyn Fn() -> f64,
    start: f64,
    /// The milliseconds that had been spent at the last reading.
    reading: Cell<f64>,
    stride: Cell<u32>,
    until_reading: Cell<u32>,
}

impl<'a> Clock<'a> {
    /// Starts spending. `now` gives milliseconds since any fixed moment. A budget without limits is one second.
    pub fn start(budget: Budget, now: &'a dyn Fn() -> f64) -> Self {
        let is_endless = budget.ms.is_none() && budget.iterations.is_none();
        Self {
            budget: if is_endless { budget.ms(1_000) } else { budget },
            now,
            start: now(),
            reading: Cell::new(0.0),
            stride: Cell::new(1),
            until_reading: Cell::new(0),
        }
    }

    /// A clock that started with this one, and runs out after `percent` of its time, or after
    /// `iterations` if this one allows as many.
    pub fn part(&self, percent: u8, iterations: u64) -> Self {
        let budget = Budget {
            ms: self.budget.ms.map(|ms| (u64::from(ms) * u64::from(percent.min(100)) / 100) as u32),
            iterations: Some(iterations.min(self.budget.iterations.unwrap_or(u64::MAX))),
            ..self.budget
        };
        Self { start: self.start, ..Self::start(budget, self.now) }
    }

    /// The limits.
    pub fn budget(&self) -> Budget {
        self.budget
    }

    /// How many values of type `T` a search may hold. A sixteenth of the memory is left for the rest.
    pub fn room_for<T>(&self) -> usize {
        let bytes = (u64::from(self.budget.memory_mib.unwrap_or(64).min(2_048)) << 16) * 15;
        bytes as usize / size_of::<T>().max(1)
    }

    /// The milliseconds spent so far.
    pub fn elapsed(&self) -> f64 {
        (self.now)() - self.start
    }

    /// Whether a search that has made this many iterations must stop. It is cheap enough to ask
    /// at every position.
    #[inline]
    pub fn is_spent(&self, iterations: u64) -> bool {
        if self.budget.iterations.is_some_and(|most| iterations >= most) {
            return true;
        }
        let Some(left) = self.until_reading.get().checked_sub(1) else { return self.is_late() };
        self.until_reading.set(left);
        false
    }

    #[cold]
    fn is_late(&self) -> bool {
        let Some(most) = self.budget.ms else {
            self.until_reading.set(u32::MAX);
            return false;
        };
        let elapsed = self.elapsed();
        // The next reading would come too late.
        if elapsed + READ_EVERY >= f64::from(most) {
            return true;
        }
        let stride = self.stride.get();
        let is_quick = elapsed - self.reading.replace(elapsed) < READ_EVERY;
        self.stride.set(if is_quick {
            (stride * 2).min(LONGEST_STRIDE)
        } else {
            stride.div_ceil(2)
        });
        self.until_reading.set(self.stride.get() - 1);
        false
    }
}
