//! A match's log, and moving about in it.

use turnchart_machine::{EventId, Notation, Trigger};

use crate::{Game, Match, Seat, Ticket};

/// Undo replays from the nearest copy of the position; one is kept for this many tokens.
const CHECKPOINT_EVERY: usize = 64;

/// One token in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The token, as the game prints it.
    pub token: String,
    /// Who played it; nobody, for the end of one of the game's own timers or invocations.
    pub seat: Option<Seat>,
    /// None for a resignation too.
    pub(crate) kind: Option<EventId>,
}

impl Entry {
    /// The token as a move of `G`, unless it is a resignation or a timer.
    pub fn as_move<G: Game>(&self) -> Option<G::Move> {
        G::Move::read(self.kind?, &self.token)
    }
}

impl Match {
    /// The tokens that led here.
    pub fn log(&self) -> &[Entry] {
        &self.log[..self.ply]
    }

    /// The [log](Self::log), followed by the tokens that were undone and can be redone.
    pub fn full_log(&self) -> &[Entry] {
        &self.log
    }

    /// Logs a token. What was undone can still be redone if the token is the same as before.
    pub(crate) fn append(&mut self, entry: Entry) {
        if self.log.get(self.ply) != Some(&entry) {
            self.forget_undone();
            self.log.push(entry);
        }
        self.count_token();
    }

    fn count_token(&mut self) {
        self.ply += 1;
        if self.ply == self.checkpoints.len() * CHECKPOINT_EVERY {
            self.checkpoints.push((self.position.clone_box().into(), self.desk.rng.clone()));
        }
    }

    /// Drops the tokens that were undone.
    pub fn forget_undone(&mut self) {
        self.log.truncate(self.ply);
        self.checkpoints.truncate(self.ply / CHECKPOINT_EVERY + 1);
    }

    /// Goes to the moment after `ply` tokens of the [full log](Self::full_log), with chance as it
    /// was then. The inspection stream gets the last of those tokens.
    pub fn seek(&mut self, ply: usize) {
        let ply = ply.min(self.log.len());
        let nearest = (ply.saturating_sub(1) / CHECKPOINT_EVERY).min(self.checkpoints.len() - 1);
        let (position, rng) = &self.checkpoints[nearest];
        (self.position, self.desk.rng, self.ply) =
            (position.clone_box(), rng.clone(), nearest * CHECKPOINT_EVERY);
        self.epoch = Ticket::new_epoch();
        let mut traces = self.desk.traces.take();
        if self.reseated {
            // It came to rest when the seat was handed over, so it does again.
            let _ = self.position.signal(Trigger::Always, &mut self.desk);
        }
        while self.ply < ply {
            if self.ply + 1 == ply {
                self.desk.traces = traces.take();
            }
            // A logged token fails only in a game that is not a function of its log.
            if self.step(&self.log[self.ply].token.clone()).is_err() {
                break;
            }
            self.count_token();
        }
        self.desk.traces = self.desk.traces.take().or(traces);
    }

    /// Takes back one token, also after the end. Tells whether there was one.
    pub fn undo(&mut self) -> bool {
        self.ply.checked_sub(1).map(|ply| self.seek(ply)).is_some()
    }

    /// Where undo takes a person: to just before the last decision that a person made.
    pub fn last_decision(&self) -> Option<usize> {
        self.log().iter().rposition(|entry| entry.seat.is_some_and(|seat| !self.setup.is_bot(seat)))
    }

    /// Where redo takes a person: to the next decision that is a person's, or to the log's end.
    pub fn next_decision(&self) -> Option<usize> {
        let later = self.log.get(self.ply + 1..)?;
        Some(
            self.ply
                + 1
                + later
                    .iter()
                    .take_while(|entry| entry.seat.is_none_or(|seat| self.setup.is_bot(seat)))
                    .count(),
        )
    }
}
