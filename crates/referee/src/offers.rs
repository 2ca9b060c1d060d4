//! Offers of a draw and of a takeback, among people on devices of their own.

use turnchart_game::{Offer, OfferKind, RefusalKind, Refused, Ruling, Seat, Seats};

use crate::Referee;
use crate::commands::{STALE, refusal};

fn require(holds: bool, reason: &str) -> Result<(), Refused> {
    if holds { Ok(()) } else { Err(refusal(RefusalKind::Rules, reason)) }
}

fn require_seen(is_seen: bool) -> Result<(), Refused> {
    if is_seen { Ok(()) } else { Err(refusal(RefusalKind::Stale, STALE)) }
}

impl Referee {
    fn may_offer(&self) -> bool {
        self.is_running() && self.game.seats().len() <= Seats::MOST.into()
    }

    pub(crate) fn may_draw(&self) -> Result<(), &'static str> {
        let seats = self.game.seats().len();
        match () {
            () if !self.may_offer() => Err("the game is not running"),
            () if seats < 2 || self.people().count() < seats => {
                Err("only people can agree to a draw")
            }
            () => Ok(()),
        }
    }

    /// How many tokens would be left after a takeback of this seat's last move.
    pub(crate) fn takeback_ply(&self, seat: Seat) -> Result<usize, &'static str> {
        match () {
            () if !self.may_offer() => Err("the game is not running"),
            () if self.game.definition().has_secrets() || self.game.has_chance() => {
                Err("a takeback would tell of secrets, or of chance to come")
            }
            () => self
                .game
                .log()
                .iter()
                .rposition(|entry| entry.seat == Some(seat))
                .ok_or("you have not moved yet"),
        }
    }

    pub(crate) fn make_offer(
        &mut self,
        seat: Seat,
        kind: OfferKind,
        seen: u64,
    ) -> Result<(), Refused> {
        let allowed = match kind {
            OfferKind::Takeback => self.takeback_ply(seat).map(drop),
            _ => self.may_draw(),
        };
        allowed.map_err(|reason| refusal(RefusalKind::Rules, reason))?;
        // A move that crossed it on the wire would be taken back too.
        require_seen(kind != OfferKind::Takeback || self.ledger.shows_log(seen))?;
        match self.offer {
            Some(offer)
                if offer.kind == OfferKind::Draw
                    && kind == offer.kind
                    && offer.awaits.contains(seat) =>
            {
                self.agree(offer, seat)
            }
            Some(_) => require(false, "another offer waits for its answer"),
            None => self.agree(Offer::new(kind, seat, self.people().collect()), seat),
        }
    }

    pub(crate) fn accept(&mut self, seat: Seat, seen: u64) -> Result<(), Refused> {
        let offer = self.offer.filter(|offer| offer.awaits.contains(seat));
        let offer =
            offer.ok_or_else(|| refusal(RefusalKind::Rules, "no offer waits for your answer"))?;
        require_seen(self.ledger.shows_offer(seen))?;
        self.agree(offer, seat)
    }

    pub(crate) fn decline(&mut self, seen: u64) -> Result<(), Refused> {
        require(self.offer.is_some(), "no offer stands")?;
        require_seen(self.ledger.shows_offer(seen))?;
        self.offer = None;
        self.commit(self.game.log().len());
        Ok(())
    }

    fn agree(&mut self, mut offer: Offer, seat: Seat) -> Result<(), Refused> {
        offer.awaits = offer.awaits.without(seat);
        self.offer = Some(offer).filter(|offer| !offer.awaits.is_empty());
        match offer.kind {
            _ if self.offer.is_some() => self.commit(self.game.log().len()),
            OfferKind::Takeback => {
                let ply = self
                    .takeback_ply(offer.by)
                    .map_err(|reason| refusal(RefusalKind::Rules, reason))?;
                self.take_back(ply);
                self.commit(ply);
            }
            _ => self.rule(Ruling::Draw)?,
        }
        Ok(())
    }

    pub(crate) fn take_back(&mut self, ply: usize) {
        self.game.seek(ply);
        self.play_on();
        self.journal.follow(&mut self.game);
    }

    /// Any token ends an offer of a takeback. One of a draw ends when another seat plays on.
    pub(crate) fn expire_offer(&mut self, from: usize) {
        let played = &self.game.log()[from..];
        let stands = |offer: &Offer| {
            offer.kind == OfferKind::Draw
                && played
                    .iter()
                    .filter_map(|entry| entry.seat)
                    .all(|seat| !offer.awaits.contains(seat))
        };
        self.offer = self.offer.filter(|offer| stands(offer) && self.game.outcome().is_none());
    }
}
