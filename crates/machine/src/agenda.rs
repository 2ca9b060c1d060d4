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
                self.end(wait);
                return;
            }
        };
        self.started += 1;
        self.pending.push(Pending { wait, ms_left, run: self.started });
    }

    /// What is running, in the order in which it was started.
    pub fn pending(&self) -> &[Pending] {
        &self.pending
    }

    /// Takes a timer or an invocation off the list. Tells whether it was running.
    pub fn end(&mut self, wait: WaitId) -> bool {
        let index = self.pending.iter().rposition(|pending| pending.wait == wait);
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
        let at_once = limits::ROUNDS + parts(owner).0.pending.len();
        let (mut fired, mut fired_now) = (0, 0);
        loop {
            let (agenda, outline) = parts(owner);
            let Some((wait, left)) = agenda.next_timer().filter(|&(_, left)| u64::from(left) <= ms)
            else {
                agenda.elapse(ms);
                return Ok(());
            };
            (fired, fired_now) = (fired + 1, if left == 0 { fired_now + 1 } else { 1 });
            if fired > FIRINGS || fired_now > at_once {
                let what = if fired > FIRINGS {
                    "timers in one wait than the limit of 1,000,000"
                } else {
                    "timers at one moment than the limit of 10,000"
                };
                return Err(Endless::new(what, outline, vec![outline.wait_state(wait)]).into());
            }
            agenda.elapse(left.into());
            ms -= u64::from(left);
            fire(owner, wait)?;
        }
    }
}
