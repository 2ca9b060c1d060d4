//! The timers and invocations that a machine is waiting for, on a virtual clock.

use turnchart_chart::limits;

use crate::{Effect, Endless, Outline, WaitId};

/// The most timers that may fire in one stretch of time.
const FIRINGS: usize = 1_000_000;

/// A host's list of what has been started and has not ended. Time only moves when it is told to.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Agenda {
    pending: Vec<Pending>,
    started: u64,
}

/// A timer or an invocation that is running.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pending {
    /// Which.
    pub wait: WaitId,
    /// For a timer, the milliseconds until it fires.
    pub ms_left: Option<u32>,
    /// Tells this run from every other that the agenda has started.
    pub run: u64,
}

impl Agenda {
    /// Carries out a machine's effect.
    pub fn apply(&mut self, effect: Effect) {
        let (wait, ms_left) = match effect {
            Effect::StartTimer(wait, ms) => (wait, Some(ms)),
            Effect::Invoke(wait) => (wait, None),
            Effect::Cancel(wait) => {
                // States are left in the reverse of the order in which they were entered.
                let index = self.pending.iter().rposition(|pending| pending.wait == wait);
                if let Some(index) = index {
                    self.pending.remove(index);
                }
                return;
            }
            Effect::Withdraw(wait) => return self.pending.retain(|pending| pending.wait != wait),
            Effect::Send(_) => return,
        };
        self.started += 1;
        self.pending.push(Pending { wait, ms_left, run: self.started });
    }

    /// What is running, in the order in which it was started.
    pub fn pending(&self) -> &[Pending] {
        &self.pending
    }

    /// Takes a timer or an invocation off the list: of several runs, the one that is due first.
    /// Tells whether it was running.
    pub fn end(&mut self, wait: WaitId) -> bool {
        let runs = self.pending.iter().enumerate().filter(|(_, pending)| pending.wait == wait);
        let index = runs.min_by_key(|(_, pending)| pending.ms_left).map(|(index, _)| index);
        index.map(|index| self.pending.remove(index)).is_some()
    }

    /// The timer that fires next, and in how many milliseconds.
    pub fn next_timer(&self) -> Option<(WaitId, u32)> {
        let timers =
            self.pending.iter().filter_map(|pending| Some((pending.wait, pending.ms_left?)));
        timers.min_by_key(|&(_, ms)| ms)
    }

    /// Moves time on without firing anything. A timer that is overtaken is due at once.
    pub fn elapse(&mut self, ms: u64) {
        let ms = u32::try_from(ms).unwrap_or(u32::MAX);
        for left in self.pending.iter_mut().filter_map(|pending| pending.ms_left.as_mut()) {
            *left = left.saturating_sub(ms);
        }
    }

    /// Moves the time of `owner`'s agenda on by `ms`. For each timer that comes due, time is brought
    /// to its moment and `fire` is called, which must [`end`](Self::end) it and signal it.
    pub fn advance<T, E: From<Endless>>(
        owner: &mut T,
        mut ms: u64,
        parts: impl Fn(&mut T) -> (&mut Self, &Outline),
        mut fire: impl FnMut(&mut T, WaitId) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut firings = Firings::new(parts(owner).0.pending.len());
        loop {
            let (agenda, outline) = parts(owner);
            let Some((wait, left)) = agenda.next_timer().filter(|&(_, left)| u64::from(left) <= ms)
            else {
                agenda.elapse(ms);
                return Ok(());
            };
            firings.count(left.into(), outline, wait)?;
            agenda.elapse(left.into());
            ms -= u64::from(left);
            fire(owner, wait)?;
        }
    }
}

/// Holds the timers that fire in one stretch of time to their limits.
pub(crate) struct Firings {
    all: usize,
    at_this_moment: usize,
    most_at_once: usize,
}

impl Firings {
    /// Those that are `pending` at the start may all be due at once.
    pub fn new(pending: usize) -> Self {
        Self { all: 0, at_this_moment: 0, most_at_once: limits::ROUNDS + pending }
    }

    /// Counts a timer that fires `ms` after the last one.
    pub fn count(&mut self, ms: u64, outline: &Outline, wait: WaitId) -> Result<(), Endless> {
        self.all += 1;
        self.at_this_moment = if ms == 0 { self.at_this_moment + 1 } else { 1 };
        let what = if self.all > FIRINGS {
            "timers in one wait than the limit of 1,000,000"
        } else if self.at_this_moment > self.most_at_once {
            "timers at one moment than the limit of 10,000"
        } else {
            return Ok(());
        };
        Err(Endless::new(what, outline, vec![outline.wait_state(wait)]))
    }
}
