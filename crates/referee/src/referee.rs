//! The referee's state, the passing of time, and the one function that makes a frame.

use turnchart_game::{Frame, Match, Offer, Picture, Refused, Ruling, Seat, Token};

use crate::changes::Ledger;
use crate::clocks::Clocks;
use crate::journal::{self, Journal};

/// Who is looking, or sends a command.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Viewer {
    /// The one device that all people at the table share. It may undo, and change the seats.
    Device,
    /// The person in a seat, on a device of their own.
    Seat(Seat),
    /// Someone without a seat.
    Onlooker,
}

/// A match, with the rules about seats, covers, bots, clocks and offers. Times are milliseconds
/// since any fixed moment.
pub struct Referee {
    pub(crate) game: Match,
    /// The moment that the match and the clocks have been brought to.
    pub(crate) now: u64,
    pub(crate) has_begun: bool,
    pub(crate) clocks: Option<Clocks>,
    pub(crate) offer: Option<Offer>,
    /// The seat that last took the device, where people hide their hands from each other.
    pub(crate) uncovered: Option<Seat>,
    pub(crate) failure: Option<String>,
    /// Whether timers fired without end. They would only do so again.
    pub(crate) is_halted: bool,
    pub(crate) journal: Journal,
    pub(crate) ledger: Ledger,
}

impl Referee {
    /// Takes over a match where it stands.
    pub fn new(game: Match, now: u64) -> Self {
        Self {
            now,
            has_begun: true,
            clocks: Clocks::of(&game),
            offer: None,
            uncovered: None,
            failure: None,
            is_halted: false,
            journal: Journal::default(),
            ledger: Ledger::of(&game),
            game,
        }
    }

    /// Puts into its frames what the chart did for so many of the latest tokens.
    pub fn with_journal(mut self, tokens: usize) -> Self {
        self.journal = Journal::around(&self.game, tokens);
        self.game.take_traces();
        self
    }

    /// Starts such a journal in the middle of a game, unless one is kept already.
    pub fn keep_journal(&mut self, tokens: usize) {
        if !self.journal.is_kept() {
            self.journal = Journal::around(&self.game, tokens);
            self.game.take_traces();
        }
    }

    /// The whole match, secrets included: for a driver to save, never to show.
    pub fn game(&self) -> &Match {
        &self.game
    }

    /// Sets how long bots pause before they think; with none, as the chart says.
    pub fn set_pace(&mut self, ms: Option<u32>) {
        self.game.set_pace(ms);
    }

    /// The seat whose secrets a viewer may see.
    pub fn seat_of(&self, viewer: Viewer) -> Option<Seat> {
        match viewer {
            Viewer::Device if self.shares_secrets() => self.uncovered,
            Viewer::Device => self.people().next(),
            Viewer::Seat(seat) => Some(seat),
            Viewer::Onlooker => None,
        }
    }

    /// All that a viewer may know now, with the log from the token `from` on.
    pub fn frame(&self, viewer: Viewer, from: usize) -> Frame {
        let (seat, is_device) = (self.seat_of(viewer), viewer == Viewer::Device);
        let mover = if is_device { self.mover_at_device(&self.game) } else { seat };
        let mut frame = self.game.frame(
            seat,
            mover.filter(|&own| self.has_begun && !self.game.setup().is_bot(own)),
            from,
        );
        if !self.is_running() {
            frame.thinking.clear();
        }
        if !self.has_begun {
            frame.to_act.clear();
        }
        frame.rev = self.ledger.rev;
        frame.clocks = self.clock_faces();
        frame.offer = self.offer;
        frame.covered_for = self.covered_for().filter(|_| is_device);
        frame.steps = self.journal.read_by(&self.game, seat);
        frame.may_undo = match viewer {
            Viewer::Device => self.game.last_decision().is_some(),
            _ => seat.is_some_and(|seat| self.takeback_ply(seat).is_ok()),
        };
        frame.may_offer_draw = !is_device && seat.is_some() && self.may_draw().is_ok();
        // A failure's text may be a game's own, and tell of anything.
        let failure = self
            .failure
            .as_deref()
            .map(|why| if is_device { why } else { "The game cannot go on by itself." });
        frame.failure = frame.failure.take().or(failure.map(str::to_owned));
        frame
    }

    /// The board in text, as a viewer sees it.
    pub fn draw(&self, viewer: Viewer) -> Picture {
        self.game.draw(self.seat_of(viewer))
    }

    /// The table as a value for the option `position`, in a game that has one and no secrets.
    pub fn position(&self) -> Option<String> {
        self.game.position().filter(|_| !self.game.definition().has_secrets())
    }

    pub(crate) fn people(&self) -> impl Iterator<Item = Seat> {
        self.game.seats().filter(|&seat| !self.game.setup().is_bot(seat))
    }

    /// Whether time passes. It does not before the end of the log, so no bot moves there.
    pub(crate) fn is_running(&self) -> bool {
        self.has_begun
            && !self.is_halted
            && self.game.log().len() == self.game.full_log().len()
            && self.game.outcome().is_none()
    }

    /// When [`tick`](Self::tick) next has something to do.
    pub fn wake_at(&self) -> Option<u64> {
        let timer = self.game.next_wake().map(u64::from).filter(|_| self.is_running());
        timer.into_iter().chain(self.next_flag()).min().map(|ms| self.now.saturating_add(ms))
    }

    /// Lets time pass: timers fire, bots' pauses end and flags fall.
    pub fn tick(&mut self, now: u64) {
        while let Some(due) = self.wake_at().filter(|&due| due <= now) {
            self.pass(due);
        }
        self.pass(now);
    }

    /// Goes on from this moment, and charges the time since the last one to nobody.
    pub fn skip_to(&mut self, now: u64) {
        self.now = self.now.max(now);
    }

    fn pass(&mut self, until: u64) {
        let ms = until.saturating_sub(self.now);
        self.skip_to(until);
        if let Some(seat) = self.charge(ms) {
            // Only a full log refuses it, and then the fallen flag just stops the clocks.
            let _ = self.rule(Ruling::Flag(seat));
        } else if self.is_running()
            && self.game.next_wake().is_some()
            && let Err(endless) = self.act(|game| game.advance(ms))
        {
            (self.is_halted, self.failure) = (true, Some(endless.to_string()));
        }
    }

    /// Ends the game by the table's word, such as that a seat has left.
    pub fn rule(&mut self, ruling: Ruling) -> Result<(), Refused> {
        self.act(|game| game.apply(&Token::Ruling(ruling).to_string()))
    }

    /// Does something to the match, and if that logged any tokens, all that follows from them.
    pub(crate) fn act<T, E>(
        &mut self,
        act: impl FnOnce(&mut Match) -> Result<T, E>,
    ) -> Result<T, E> {
        let ply = self.game.log().len();
        let done = self.watch(act);
        if self.game.log().len() > ply {
            self.add_increments(ply);
            self.expire_offer(ply);
            self.commit(ply);
        }
        done
    }

    /// Does something to the match, and keeps the journal and the cover up with it.
    pub(crate) fn watch<T, E>(
        &mut self,
        act: impl FnOnce(&mut Match) -> Result<T, E>,
    ) -> Result<T, E> {
        let (ply, before) = (self.game.log().len(), self.journal.before(&self.game));
        let done = act(&mut self.game);
        let has_moved = self.game.log().len() > ply;
        if has_moved {
            self.game.forget_undone();
            self.journal.cut(ply);
            (self.failure, self.is_halted) = (None, false);
        }
        if done.is_ok() || has_moved {
            self.journal.record(&mut self.game, before);
        }
        self.cover();
        done
    }

    /// A refusal, with what the chart did to find it.
    pub(crate) fn explained(
        &self,
        mut refused: Refused,
        traces: Vec<turnchart_machine::Trace>,
    ) -> Refused {
        refused.lines = journal::lines(self.game.outline(), traces);
        refused
    }
}
