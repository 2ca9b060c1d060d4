//! What moves a match on when no seat does: time and invocations.

use turnchart_chart::limits;
use turnchart_machine::{Agenda, Effect, Endless, Pending, Refusal, Trigger, WaitId};

use crate::erased::Failure;
use crate::host::is_bots;
use crate::{Entry, Match};

impl Match {
    /// Sets how long bots pause before they think; with none, as the chart says. A pause that has
    /// longer than that to run is cut short.
    pub fn set_pace(&mut self, ms: Option<u32>) {
        self.context.pace = ms;
        let Some(pace) = ms else { return };
        let (agenda, outline) = self.position.timing();
        let is_longer = |pause: &&Pending| is_bots(outline, pause.wait) && pause.ms_left > ms;
        while let Some(&Pending { wait, .. }) = agenda.pending().iter().find(is_longer) {
            agenda.end(wait);
            agenda.apply(Effect::StartTimer(wait, pace));
        }
    }

    /// In how many milliseconds [`advance`](Self::advance) has something to do.
    pub fn next_wake(&self) -> Option<u32> {
        let timer = self.position.agenda().next_timer().map(|(_, ms)| ms);
        self.own_invocation().map(|_| 0).or(timer).filter(|_| self.outcome().is_none())
    }

    /// Lets time pass: runs the game's own invocations, and fires the timers that come due.
    pub fn advance(&mut self, ms: u64) -> Result<(), Endless> {
        self.run_invocations()?;
        Agenda::advance(
            self,
            ms,
            |game| game.position.timing(),
            |game, timer| {
                game.end_wait(timer, Trigger::Finished(timer))?;
                game.run_invocations()
            },
        )
    }

    /// Ends the game's own waits at once, for as long as no seat has a move.
    pub fn skip_waiting(&mut self) -> Result<(), Endless> {
        for _ in 0..limits::ROUNDS {
            let Some((wait, trigger)) = self.position.next_own_wait().filter(|_| self.is_waiting())
            else {
                break;
            };
            self.end_wait(wait, trigger)?;
        }
        Ok(())
    }

    /// Whether no seat has a move, since the game waits for a timer or an invocation of its own.
    pub fn is_waiting(&self) -> bool {
        self.next_own_wait().is_some() && self.position.legal_count() == 0
    }

    /// Whether the game is not over, and yet nothing can move it on.
    pub fn is_stuck(&self) -> bool {
        self.outcome().is_none()
            && self.position.next_own_wait().is_none()
            && self.position.legal_count() == 0
    }

    fn next_own_wait(&self) -> Option<(WaitId, Trigger)> {
        self.position.next_own_wait().filter(|_| self.context.ruling.is_none())
    }

    /// The token that ends the game's own next wait.
    pub fn next_wait_token(&self) -> Option<String> {
        self.next_own_wait().map(|(wait, trigger)| self.wait_token(wait, trigger))
    }

    /// The running timers and invocations that are no part of a bot's turn.
    pub(crate) fn own_waits(&self) -> impl Iterator<Item = &Pending> {
        let pending = self.position.agenda().pending().iter();
        pending.filter(|pending| !is_bots(self.outline(), pending.wait))
    }

    fn own_invocation(&self) -> Option<(WaitId, Trigger)> {
        self.next_own_wait().filter(|&(wait, _)| self.outline().invocation_src(wait).is_some())
    }

    fn run_invocations(&mut self) -> Result<(), Endless> {
        for _ in 0..limits::ROUNDS {
            let Some((wait, trigger)) = self.own_invocation() else { break };
            self.end_wait(wait, trigger)?;
        }
        Ok(())
    }

    /// `@done:Rolling.500` or `@fail:Fetching.load`.
    fn wait_token(&self, wait: WaitId, trigger: Trigger) -> String {
        let outline = self.outline();
        let end = if matches!(trigger, Trigger::Failed(_)) { "fail" } else { "done" };
        let (state, label) =
            (outline.state_name(outline.wait_state(wait)), outline.wait_label(wait));
        format!("@{end}:{state}.{label}").replace(char::is_whitespace, "_")
    }

    pub(crate) fn end_wait(&mut self, wait: WaitId, trigger: Trigger) -> Result<(), Endless> {
        self.position.end_wait(wait);
        if self.outcome().is_some() || self.log().len() >= limits::TOKENS {
            return Ok(());
        }
        self.context.revealed = false;
        self.signal(trigger)?;
        if !is_bots(self.outline(), wait) {
            let entry = Entry::new(self.wait_token(wait, trigger), None, None);
            self.append(Entry { reveals: self.context.revealed, ..entry });
        }
        Ok(())
    }

    pub(crate) fn signal(&mut self, trigger: Trigger) -> Result<bool, Endless> {
        self.position
            .signal(trigger, &mut self.context)
            .inspect_err(|_| self.seek(self.log().len()))
    }

    pub(crate) fn end_logged_wait(&mut self, token: &str) -> Result<Entry, Failure> {
        let ends = self.own_waits().flat_map(|&Pending { wait, ms_left, .. }| {
            [Some(Trigger::Finished(wait)), ms_left.is_none().then_some(Trigger::Failed(wait))]
                .into_iter()
                .flatten()
                .map(move |end| (wait, end))
        });
        let ends: Vec<_> =
            ends.map(|(wait, trigger)| (wait, trigger, self.wait_token(wait, trigger))).collect();
        // A timer is named by its length, which may have been tuned since the token was saved.
        let state = |token: &str| {
            let (state, length) = token.rsplit_once('.')?;
            length.parse::<u64>().ok().map(|_| state.to_lowercase())
        };
        let retuned = || {
            let mut timers =
                ends.iter().filter(|(.., own)| state(own).is_some() && state(own) == state(token));
            timers.next().filter(|_| timers.next().is_none())
        };
        let (wait, trigger, token) = (ends
            .iter()
            .find(|(.., own)| own.eq_ignore_ascii_case(token)))
        .or_else(retuned)
        .cloned()
        .ok_or(Failure::Refused(Refusal::Guard("no such timer or invocation is running")))?;
        self.position.end_wait(wait);
        self.position.signal(trigger, &mut self.context).map_err(Failure::Endless)?;
        Ok(Entry::new(token, None, None))
    }
}
