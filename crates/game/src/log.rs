//! A match's log, and moving about in it.

use turnchart_machine::{EventId, Trigger};

use crate::{Game, Match, Seal, Seat, Seats, Ticket, Token, reading};

/// Undo replays from the nearest copy of the position; one is kept for this many tokens.
const CHECKPOINT_EVERY: usize = 64;

/// One token in the log.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The token, as the game prints it.
    pub token: String,
    /// Who played it; nobody, for a ruling or the end of one of the game's own waits.
    pub seat: Option<Seat>,
    /// None for a resignation too, and for a move that its reader may not read.
    pub(crate) kind: Option<EventId>,
    pub(crate) sealed: Option<Box<Sealed>>,
    /// Whether it opened the sealed moves up to itself.
    pub(crate) reveals: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Sealed {
    pub seal: Seal,
    /// The seats that could not read it, and whose decision is as it was before.
    pub unmoved: Seats,
}

impl Entry {
    pub(crate) fn new(token: String, seat: Option<Seat>, kind: Option<EventId>) -> Self {
        Self { token, seat, kind, sealed: None, reveals: false }
    }

    /// The token as a move of `G`, unless it is a resignation, a timer, or sealed from its reader.
    pub fn as_move<G: Game>(&self) -> Option<G::Move> {
        reading::read_as::<G>(self.kind?, &self.token)
    }

    /// The chart's event that it sent, if it is a move that its reader may read.
    pub fn event(&self) -> Option<EventId> {
        self.kind
    }

    /// Whether it is a move that its reader may not read.
    pub fn is_concealed(&self) -> bool {
        self.kind.is_none() && matches!(Token::parse(&self.token), Token::Move(..))
    }

    fn read_by(&self, viewer: Option<Seat>, is_revealed: bool) -> Self {
        let sealed = self.sealed.as_ref().filter(|_| viewer != self.seat);
        match sealed.filter(|sealed| !sealed.seal.is_open_to(viewer, is_revealed)) {
            None => Self::new(self.token.clone(), self.seat, self.kind),
            Some(sealed) => {
                let shown = Token::Move(Token::parse(&self.token).seat(), sealed.seal.shown);
                Self::new(shown.to_string(), self.seat, None)
            }
        }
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

    /// The [full log](Self::full_log) from a token on, as a seat or an onlooker may read it now.
    pub fn readings(&self, viewer: Option<Seat>, from: usize) -> impl Iterator<Item = Entry> {
        let from = from.min(self.ply);
        let revealed =
            self.log()[from..].iter().rposition(|entry| entry.reveals).map_or(0, |at| at + 1);
        let entries = self.log[from..].iter().enumerate();
        entries.map(move |(at, entry)| entry.read_by(viewer, at < revealed))
    }

    /// From where the log reads otherwise than it did after `ply` tokens: from there, unless a
    /// reveal has since opened earlier moves.
    pub fn changed_since(&self, ply: usize) -> usize {
        let (before, since) = self.log().split_at(ply.min(self.ply));
        if !since.iter().any(|entry| entry.reveals) {
            return before.len();
        }
        let closed = before.iter().enumerate().rev().take_while(|(_, entry)| !entry.reveals);
        closed.filter(|(_, entry)| entry.sealed.is_some()).last().map_or(before.len(), |(at, _)| at)
    }

    /// How many tokens had been played when a seat's present decision began. Another seat's sealed
    /// move, made at the same time, leaves it as it is.
    pub fn decision_start(&self, seat: Seat) -> usize {
        let is_aside =
            |entry: &&Entry| entry.sealed.as_ref().is_some_and(|own| own.unmoved.contains(seat));
        self.ply - self.log().iter().rev().take_while(is_aside).count()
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
            self.checkpoints.push((self.position.clone_box().into(), self.context.rng.clone()));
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
        (self.position, self.context.rng, self.ply) =
            (position.clone_box(), rng.clone(), nearest * CHECKPOINT_EVERY);
        (self.epoch, self.context.ruling) = (Ticket::new_epoch(), None);
        let mut traces = self.context.traces.take();
        if self.reseated {
            // It came to rest when the seat was handed over, so it does again.
            let _ = self.position.signal(Trigger::Always, &mut self.context);
        }
        while self.ply < ply {
            if self.ply + 1 == ply {
                self.context.traces = traces.take();
            }
            // A logged token fails only in a game that is not a function of its log.
            if self.step(Token::parse(&self.log[self.ply].token.clone())).is_err() {
                break;
            }
            self.count_token();
        }
        self.context.traces = self.context.traces.take().or(traces);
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
