//! The bots' turns: who is asked, what they are told, and whether an answer is still wanted.

use std::sync::atomic::{AtomicU64, Ordering};

use turnchart_chart::limits;
use turnchart_machine::{Endless, Pending, Trigger};

use crate::host::{RETRY, is_bot_invocation, is_bots};
use crate::{Budget, Match, Question, RefusalKind, Refused, Seat, SetupError, Token};

/// Names one run of one bot's turn. An answer with any other ticket is too late.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Ticket {
    epoch: u64,
    run: u64,
    seat: Seat,
    /// Tells one decision from the next, where the chart stays in its state between them.
    after: Option<usize>,
}

impl Ticket {
    pub(crate) fn new_epoch() -> u64 {
        static EPOCHS: AtomicU64 = AtomicU64::new(0);
        EPOCHS.fetch_add(1, Ordering::Relaxed)
    }

    /// The bot's seat.
    pub fn seat(self) -> Seat {
        self.seat
    }
}

impl Match {
    /// Gives a seat to `human` or to a bot, in the middle of a game too. An answer that is still
    /// on its way is too late.
    pub fn hand_over(&mut self, seat: Seat, player: &str) -> Result<(), SetupError> {
        let player = self.definition().player(player)?;
        let seat = self.known_seat(seat).map_err(|(_, reason)| SetupError(reason))?;
        player.clone_into(&mut self.setup.seats[seat.index()]);
        self.context.bots[seat.index()] = self.setup.is_bot(seat);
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

    fn bot_run(&self) -> Option<Pending> {
        let mut pending = self.position.agenda().pending().iter().copied();
        pending.find(|pending| is_bot_invocation(self.outline(), pending.wait))
    }

    /// The bots' turns that the chart has invoked, from the lowest seat. Each stands until the
    /// chart leaves that state, or its seat's decision is another.
    pub fn tickets(&self) -> Vec<Ticket> {
        let Some(Pending { run, .. }) = self.bot_run() else { return Vec::new() };
        let mut seats = self.to_act();
        // A chart of one's own may invoke the bot for whoever is to act.
        if seats.len() > 1 {
            seats.retain(|&seat| self.setup.is_bot(seat));
        }
        let ticket = |seat| {
            let after = self.log[..self.decision_start(seat)]
                .iter()
                .rposition(|entry| entry.seat.is_some());
            Ticket { epoch: self.epoch, run, seat, after }
        };
        seats.into_iter().map(ticket).collect()
    }

    /// The first of the [tickets](Self::tickets).
    pub fn ticket(&self) -> Option<Ticket> {
        self.tickets().first().copied()
    }

    /// What a bot needs in order to move for the seat to act, which is no more than that seat
    /// knows. With no `bot`, it is the one that has the seat.
    pub fn question(&self, bot: Option<&str>, budget: Budget) -> Result<Question, String> {
        self.question_for(self.seat().ok_or("the game is over")?, bot, budget)
    }

    /// The [question](Self::question) for one of several seats to act. It is asked as of the start
    /// of that seat's decision, so it is the same whoever has chosen since.
    pub fn question_for(
        &self,
        seat: Seat,
        bot: Option<&str>,
        budget: Budget,
    ) -> Result<Question, String> {
        if !self.to_act().contains(&seat) {
            return Err(format!("{} is not to move", seat.label()));
        }
        if self.decision_start(seat) < self.ply {
            let mut earlier = self.clone();
            earlier.seek(self.decision_start(seat));
            // A bot's pause is not in the log, so going back has begun it again.
            let pending = earlier.position.agenda().pending().iter();
            let pause = pending.map(|own| own.wait).find(|&wait| is_bots(self.outline(), wait));
            if let Some(wait) =
                pause.filter(|_| self.bot_run().is_some() && earlier.bot_run().is_none())
            {
                earlier
                    .end_wait(wait, Trigger::Finished(wait))
                    .map_err(|endless| endless.to_string())?;
            }
            return earlier.question_for(seat, bot, budget);
        }
        let seated = self.setup.seats.get(seat.index()).filter(|_| self.setup.is_bot(seat));
        let bot = bot
            .or(seated.map(String::as_str))
            .ok_or_else(|| format!("{} is not a bot", seat.label()))?;
        Ok(Question {
            game: self.definition().name().to_owned(),
            bot: self.definition().bot(bot).map_err(|error| error.to_string())?.name.to_owned(),
            budget,
            // A seed that deals or rolls could be worked back from the bot's.
            seed: self.bot_seed(seat, !self.has_chance()),
            chart: self.edited.as_deref().map(str::to_owned),
            seat: Some((seat, self.seats().len() as u8)),
            view: self.view_json(Some(seat))?,
            machine: self.position.save(),
            waits: self.own_waits().map(|pending| (pending.wait.0, pending.ms_left)).collect(),
        })
    }

    /// The seed of a bot's choice in a replay script. Scripts pin those choices, so in a game with
    /// chance and no secrets it still follows from the match's seed, which the script shows anyway.
    pub fn scripted_seed(&self, seat: Seat) -> u64 {
        self.bot_seed(seat, !self.definition().has_secrets())
    }

    /// Follows from the moves as the seat could read them when its decision began.
    fn bot_seed(&self, seat: Seat, is_salted: bool) -> u64 {
        let salt = if is_salted { self.setup.seed.wrapping_mul(0x9E37_79B9_7F4A_7C15) } else { 0 };
        let ply = self.decision_start(seat);
        let latest: Vec<_> =
            self.readings(Some(seat), ply.saturating_sub(64)).take(ply.min(64)).collect();
        // Seats that decide at once must not all think alike.
        let own = (!self.position.acting_together().is_empty()).then_some(seat.index() as u8);
        let bytes = latest.iter().rev().flat_map(|entry| entry.token.bytes()).chain(own);
        bytes.fold(salt ^ (ply as u64 + 1) << 32, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3)
        })
    }

    /// Plays a bot's answer. If it is illegal, the bot's turn fails. Tells whether it was in time.
    pub fn answer(&mut self, ticket: Ticket, token: &str) -> Result<bool, Refused> {
        if !self.tickets().contains(&ticket) {
            return Ok(false);
        }
        let own = Token::parse(token).or_by(ticket.seat);
        let played = if own.seat() == Some(ticket.seat) {
            self.apply(&own.to_string())
                .map_err(|refused| Refused::new(refused.kind, token, refused.reason))
        } else {
            Err(Refused::new(RefusalKind::NotYours, token, "a bot plays for its own seat only"))
        };
        played.map(|()| true).inspect_err(|_| {
            self.fail(ticket);
        })
    }

    /// Reports that a bot could not answer. Tells whether its turn was still running.
    pub fn fail(&mut self, ticket: Ticket) -> bool {
        let run = self.bot_run().filter(|_| self.tickets().contains(&ticket));
        run.is_some_and(|Pending { wait, .. }| self.end_wait(wait, Trigger::Failed(wait)).is_ok())
    }

    /// Whether a bot has failed, so that the chart waits for a [retry](Self::retry).
    pub fn has_failed_bot(&self) -> bool {
        let retry = self.outline().event(RETRY).filter(|_| self.outcome().is_none());
        retry.is_some_and(|retry| self.position.expects(retry))
    }

    /// Asks a bot that has failed to think again. Tells whether the chart took that.
    pub fn retry(&mut self) -> bool {
        let retry = self.outline().event(RETRY).filter(|_| self.outcome().is_none());
        retry.is_some_and(|retry| self.signal(Trigger::Event(retry)) == Ok(true))
    }

    /// A sentence that names the active state, if it takes moves and yet would never ask a bot.
    pub fn missing_turn(&self) -> Option<String> {
        let (seat, mut trial) = (self.seat().filter(|_| self.legal_count() > 0)?, self.fork());
        trial.hand_over(seat, "random").ok()?;
        let pending = trial.position.agenda().pending();
        let is_asked = pending.iter().any(|pending| is_bots(trial.outline(), pending.wait));
        (!is_asked && !trial.has_failed_bot()).then(|| {
            let state = self.states().join(", ");
            format!(
                "{state} takes moves, but no bot can play there; give it `include: \"turn.ron\"`"
            )
        })
    }
}
