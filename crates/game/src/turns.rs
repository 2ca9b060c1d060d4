//! What moves a match on when no person does: time, invocations and bots.

use std::sync::atomic::{AtomicU64, Ordering};

use turnchart_chart::limits;
use turnchart_machine::{Agenda, Effect, Endless, Pending, Refusal, Trigger, WaitId};

use crate::desk::{RETRY, is_bot_invocation, is_bots};
use crate::erased::Failure;
use crate::{Budget, Entry, Match, Question, Refused, Seat, SetupError};

/// Names one run of one bot's turn. An answer with any other ticket is too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    epoch: u64,
    run: u64,
}

impl Ticket {
    pub(crate) fn new_epoch() -> u64 {
        static EPOCHS: AtomicU64 = AtomicU64::new(0);
        EPOCHS.fetch_add(1, Ordering::Relaxed)
    }
}

impl Match {
    /// Sets how long bots pause before they think; with none, as the chart says. A pause that has
    /// longer than that to run is cut short.
    pub fn set_pace(&mut self, ms: Option<u32>) {
        self.desk.pace = ms;
        let Some(pace) = ms else { return };
        let (agenda, outline) = self.position.timing();
        let is_longer = |pause: &&Pending| is_bots(outline, pause.wait) && pause.ms_left > ms;
        while let Some(&Pending { wait, .. }) = agenda.pending().iter().find(is_longer) {
            agenda.end(wait);
            agenda.apply(Effect::StartTimer(wait, pace));
        }
    }

    /// Gives a seat to `human` or to a bot, in the middle of a game too. An answer that is still
    /// on its way is too late.
    pub fn hand_over(&mut self, seat: Seat, player: &str) -> Result<(), SetupError> {
        let player = self.definition().player(player)?;
        let last = self.setup.seats.len().saturating_sub(1);
        let name = self.setup.seats.get_mut(seat.index());
        *name.ok_or_else(|| SetupError(format!("the seats are 0 to {last}")))? = player.to_owned();
        self.desk.bots[seat.index()] = self.setup.is_bot(seat);
        (self.reseated, self.epoch) = (true, Ticket::new_epoch());
        self.signal(Trigger::Always).map(drop).map_err(|endless| SetupError(endless.to_string()))
    }

    /// Lets time pass until the chart invokes the bot that is to act, if it is going to.
    pub fn skip_pause(&mut self) -> Result<Option<Ticket>, Endless> {
        for _ in 0..limits::ROUNDS {
            self.skip_waiting()?;
            let is_pause = |pending: &Pending| is_bots(self.outline(), pending.wait);
            let pausing = self.position.agenda().pending().iter().any(is_pause);
            match self.next_wake().filter(|_| pausing && self.ticket().is_none()) {
                Some(ms) => self.advance(ms.into())?,
                None => break,
            }
        }
        Ok(self.ticket())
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

    pub(crate) fn is_waiting(&self) -> bool {
        self.position.next_own_wait().is_some() && self.position.legal_count() == 0
    }

    /// Whether the game is not over, and yet nothing can move it on.
    pub(crate) fn is_stuck(&self) -> bool {
        self.outcome().is_none()
            && self.position.next_own_wait().is_none()
            && self.position.legal_count() == 0
    }

    /// The token that ends the game's own next wait.
    pub(crate) fn next_wait_token(&self) -> Option<String> {
        self.position.next_own_wait().map(|(wait, trigger)| self.wait_token(wait, trigger))
    }

    /// The running timers and invocations that are no part of a bot's turn.
    fn own_waits(&self) -> impl Iterator<Item = &Pending> {
        let pending = self.position.agenda().pending().iter();
        pending.filter(|pending| !is_bots(self.outline(), pending.wait))
    }

    fn own_invocation(&self) -> Option<(WaitId, Trigger)> {
        self.position
            .next_own_wait()
            .filter(|&(wait, _)| self.outline().invocation_src(wait).is_some())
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

    fn end_wait(&mut self, wait: WaitId, trigger: Trigger) -> Result<(), Endless> {
        self.position.end_wait(wait);
        if self.outcome().is_some() || self.log().len() >= limits::TOKENS {
            return Ok(());
        }
        self.signal(trigger)?;
        if !is_bots(self.outline(), wait) {
            self.append(Entry { token: self.wait_token(wait, trigger), seat: None, kind: None });
        }
        Ok(())
    }

    fn signal(&mut self, trigger: Trigger) -> Result<bool, Endless> {
        self.position.signal(trigger, &mut self.desk).inspect_err(|_| self.seek(self.log().len()))
    }

    pub(crate) fn end_logged_wait(&mut self, token: &str) -> Result<Entry, Failure> {
        let ends = self.own_waits().flat_map(|&Pending { wait, ms_left, .. }| {
            [Some(Trigger::Finished(wait)), ms_left.is_none().then_some(Trigger::Failed(wait))]
                .into_iter()
                .flatten()
                .map(move |end| (wait, end))
        });
        let (wait, trigger, token) = ends
            .map(|(wait, trigger)| (wait, trigger, self.wait_token(wait, trigger)))
            .find(|(.., own)| own.eq_ignore_ascii_case(token))
            .ok_or(Failure::Refused(Refusal::Guard("no such timer or invocation is running")))?;
        self.position.end_wait(wait);
        self.position.signal(trigger, &mut self.desk).map_err(Failure::Endless)?;
        Ok(Entry { token, seat: None, kind: None })
    }

    fn bot_run(&self) -> Option<Pending> {
        let mut pending = self.position.agenda().pending().iter().copied();
        pending.find(|pending| is_bot_invocation(self.outline(), pending.wait))
    }

    /// The bot's turn that the chart has invoked, until the chart leaves that state.
    pub fn ticket(&self) -> Option<Ticket> {
        self.bot_run().map(|Pending { run, .. }| Ticket { epoch: self.epoch, run })
    }

    /// What a bot needs in order to move for the seat to act, which is no more than that seat
    /// knows. With no `bot`, it is the one that has the seat.
    pub fn question(&self, bot: Option<&str>, budget: Budget) -> Result<Question, String> {
        let seat = self.seat().ok_or("the game is over")?;
        let seated = self.setup.seats.get(seat.index()).filter(|_| self.setup.is_bot(seat));
        let bot = bot
            .or(seated.map(String::as_str))
            .ok_or_else(|| format!("{} is not a bot", seat.label()))?;
        Ok(Question {
            game: self.definition().name().to_owned(),
            bot: self.definition().bot(bot).map_err(|error| error.to_string())?.name.to_owned(),
            budget,
            seed: self.bot_seed(),
            chart: self.edited.as_deref().map(str::to_owned),
            view: self.view_json(Some(seat))?,
            machine: self.position.save(),
            waits: self.own_waits().map(|pending| (pending.wait.0, pending.ms_left)).collect(),
        })
    }

    /// Follows from the moves, which are public, and from the match's seed only where that deals
    /// no secrets.
    fn bot_seed(&self) -> u64 {
        let salt = if self.definition().has_secrets() {
            0
        } else {
            self.setup.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15)
        };
        let tokens = self.log().iter().rev().take(64).flat_map(|entry| entry.token.bytes());
        tokens.fold(salt ^ (self.log().len() as u64 + 1) << 32, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })
    }

    /// Plays a bot's answer. If it is illegal, the bot's turn fails. Tells whether it was in time.
    pub fn answer(&mut self, ticket: Ticket, token: &str) -> Result<bool, Refused> {
        let Some(seat) = self.seat().filter(|_| self.ticket() == Some(ticket)) else {
            return Ok(false);
        };
        let is_own = !token.trim().starts_with('@')
            && !matches!(self.resigning(token), Ok(Some(resigning)) if resigning != seat);
        let played = if is_own {
            self.apply(token)
        } else {
            Err(Refused::new(token, "a bot plays for its own seat only"))
        };
        played.map(|()| true).inspect_err(|_| {
            self.fail(ticket);
        })
    }

    /// Reports that a bot could not answer. Tells whether its turn was still running.
    pub fn fail(&mut self, ticket: Ticket) -> bool {
        let run = self.bot_run().filter(|_| self.ticket() == Some(ticket));
        run.is_some_and(|Pending { wait, .. }| self.end_wait(wait, Trigger::Failed(wait)).is_ok())
    }

    /// Asks a bot that has failed to think again. Tells whether the chart took that.
    pub fn retry(&mut self) -> bool {
        self.outline()
            .event(RETRY)
            .is_some_and(|retry| self.signal(Trigger::Event(retry)) == Ok(true))
    }
}
