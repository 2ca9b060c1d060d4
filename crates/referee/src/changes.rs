//! Numbers each change to a game, and hands it out to be stored and played again.

use serde::{Deserialize, Serialize};
use turnchart_game::{Match, Offer, OfferKind, Seat};

use crate::Referee;

/// One change to a game. A referee that is given them all, in order, is the same referee again.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Change {
    /// Its number, from 1, with none left out.
    pub rev: u64,
    /// How many tokens stay as they were.
    pub from: usize,
    /// The tokens that follow those.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<String>,
    /// The clocks after it.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    left_ms: Vec<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    offer: Option<Offer>,
    /// Who has each seat, if that has changed.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    players: Vec<String>,
    /// Whether the game still waits to begin.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    waits: bool,
}

/// Since which change each thing has been as it is.
pub(crate) struct Ledger {
    pub rev: u64,
    ply: usize,
    log_since: u64,
    decisions_since: Vec<u64>,
    offer: Option<(OfferKind, Seat)>,
    offer_since: u64,
    had_begun: bool,
    players: Vec<String>,
    /// The changes that have yet to be taken, if a driver stores them.
    unstored: Option<Vec<Change>>,
}

impl Ledger {
    pub fn of(game: &Match) -> Self {
        Self {
            rev: 0,
            ply: game.log().len(),
            log_since: 0,
            decisions_since: game.seats().map(|_| 0).collect(),
            offer: None,
            offer_since: 0,
            had_begun: true,
            players: game.setup().seats.clone(),
            unstored: None,
        }
    }

    /// Whether the frame of this `rev` showed the decision that a seat now has.
    pub fn shows_decision(&self, seat: Seat, rev: u64) -> bool {
        (self.decisions_since[seat.index()]..=self.rev).contains(&rev)
    }

    pub fn shows_log(&self, rev: u64) -> bool {
        (self.log_since..=self.rev).contains(&rev)
    }

    pub fn shows_offer(&self, rev: u64) -> bool {
        (self.offer_since..=self.rev).contains(&rev)
    }
}

impl Referee {
    /// Keeps each change until it is [taken](Self::take_changes).
    pub fn with_changes(mut self) -> Self {
        self.ledger.unstored = Some(Vec::new());
        self
    }

    /// Lets nobody move, and no time pass, until the game [begins](Self::begin).
    pub fn waiting(mut self) -> Self {
        (self.has_begun, self.ledger.had_begun) = (false, false);
        self
    }

    /// Begins a game that was [waiting](Self::waiting).
    pub fn begin(&mut self, now: u64) {
        self.skip_to(now);
        self.has_begun = true;
        self.touch();
    }

    /// Whether the game has begun.
    pub fn has_begun(&self) -> bool {
        self.has_begun
    }

    /// Makes a change with nothing in it, to which a driver can tie one of its own.
    pub fn touch(&mut self) {
        self.commit(self.game.log().len());
    }

    /// The number of the latest change.
    pub fn rev(&self) -> u64 {
        self.ledger.rev
    }

    /// The changes since this was last called.
    pub fn take_changes(&mut self) -> Vec<Change> {
        self.ledger.unstored.as_mut().map(std::mem::take).unwrap_or_default()
    }

    /// Plays the next stored change again, as of the moment `at`. After an error, which says why it
    /// does not fit, the referee is of no more use.
    pub fn restore(&mut self, change: &Change, at: u64) -> Result<(), String> {
        if change.rev != self.ledger.rev + 1 || change.from > self.game.log().len() {
            return Err(format!(
                "change {} does not follow change {}",
                change.rev, self.ledger.rev
            ));
        }
        if change.from < self.game.log().len() {
            self.take_back(change.from);
        }
        for (seat, player) in self.game.seats().zip(&change.players) {
            self.watch(|game| game.hand_over(seat, player)).map_err(|why| why.to_string())?;
        }
        for token in &change.tokens {
            let number = self.game.log().len() + 1;
            self.watch(|game| game.apply(token))
                .map_err(|refused| format!("move {number}: {refused}"))?;
        }
        self.add_increments(change.from);
        self.set_time_left(&change.left_ms);
        (self.now, self.offer, self.has_begun) = (at, change.offer, !change.waits);
        self.enter(change.from);
        Ok(())
    }

    /// Numbers a change after which the first `from` tokens are as they were, and keeps it.
    pub(crate) fn commit(&mut self, from: usize) {
        let is_reseated = self.ledger.players != self.game.setup().seats;
        self.enter(from);
        let (rev, left_ms) = (self.ledger.rev, self.clocks.as_ref().map(|clocks| &clocks.left_ms));
        if let Some(unstored) = &mut self.ledger.unstored {
            unstored.push(Change {
                rev,
                from,
                tokens: self.game.log()[from..].iter().map(|entry| entry.token.clone()).collect(),
                left_ms: left_ms.cloned().unwrap_or_default(),
                offer: self.offer,
                players: if is_reseated { self.ledger.players.clone() } else { Vec::new() },
                waits: !self.has_begun,
            });
        }
    }

    fn enter(&mut self, from: usize) {
        let (ledger, ply) = (&mut self.ledger, self.game.log().len());
        ledger.rev += 1;
        let is_anew = from < ledger.ply || ledger.had_begun != self.has_begun;
        if is_anew || ply != ledger.ply {
            ledger.log_since = ledger.rev;
        }
        for (seat, since) in self.game.seats().zip(&mut ledger.decisions_since) {
            if is_anew || self.game.decision_start(seat) > ledger.ply {
                *since = ledger.rev;
            }
        }
        let offer = self.offer.map(|offer| (offer.kind, offer.by));
        if std::mem::replace(&mut ledger.offer, offer) != offer {
            ledger.offer_since = ledger.rev;
        }
        (ledger.ply, ledger.had_begun) = (ply, self.has_begun);
        ledger.players.clone_from(&self.game.setup().seats);
    }
}
