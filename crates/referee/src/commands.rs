//! Who may ask for what.

use turnchart_game::{Command, RefusalKind, Refused, Ruling, Seat, Token};

use crate::{Referee, Viewer};

/// A refusal that names no token.
pub(crate) fn refusal(kind: RefusalKind, reason: impl Into<String>) -> Refused {
    Refused::new(kind, "", reason)
}

impl Referee {
    /// Lets time pass until `now`, then carries out a command, or changes nothing more. `seen` is
    /// the `rev` of the sender's latest frame, if that may be out of date.
    pub fn command(
        &mut self,
        from: Viewer,
        command: Command,
        seen: Option<u64>,
        now: u64,
    ) -> Result<(), Refused> {
        self.tick(now);
        match from {
            Viewer::Device => self.obey_device(command),
            Viewer::Seat(seat) if self.people().any(|own| own == seat) => {
                self.obey_seat(seat, command, seen.unwrap_or(self.ledger.rev))
            }
            _ => Err(refusal(RefusalKind::NotYours, "you have no seat at this table")),
        }
    }

    fn obey_device(&mut self, command: Command) -> Result<(), Refused> {
        let nothing_to =
            |what: &str| refusal(RefusalKind::Rules, format!("There is nothing to {what}"));
        match command {
            Command::Play(line) => self.play_at_device(&line)?,
            Command::Undo => {
                self.seek(self.game.last_decision().ok_or_else(|| nothing_to("undo"))?)
            }
            Command::Redo => {
                self.seek(self.game.next_decision().ok_or_else(|| nothing_to("redo"))?)
            }
            Command::Seek(ply) => self.seek(ply),
            Command::PlayOn => self.play_on(),
            Command::Reseat(players) => self.reseat(&players)?,
            Command::Uncover(seat) => self.uncover(seat)?,
            Command::Retry => self.retry()?,
            _ => {
                return Err(refusal(
                    RefusalKind::NotYours,
                    "that is for people on devices of their own",
                ));
            }
        }
        Ok(())
    }

    fn obey_seat(&mut self, seat: Seat, command: Command, seen: u64) -> Result<(), Refused> {
        match command {
            Command::Play(token) => self.play_for(seat, &token, seen),
            _ if !self.has_begun => Err(not_begun("")),
            Command::Offer(kind) => self.make_offer(seat, kind, seen),
            Command::Accept => self.accept(seat, seen),
            Command::Decline => self.decline(seen),
            Command::Leave => self.rule(Ruling::Left(seat)),
            Command::Retry => self.retry(),
            _ => Err(refusal(RefusalKind::NotYours, "that is for people who share a device")),
        }
    }

    fn play_for(&mut self, seat: Seat, text: &str, seen: u64) -> Result<(), Refused> {
        let refuse = |kind, reason: &str| Err(Refused::new(kind, text, reason));
        let is_to_act =
            self.has_begun && !self.game.is_waiting() && self.game.to_act().contains(&seat);
        match Token::parse(text).or_by(seat) {
            token if token.seat().is_none() => {
                return refuse(RefusalKind::NotYours, "only time and the game itself end a wait");
            }
            token if token.seat() != Some(seat) => {
                return refuse(RefusalKind::NotYours, "that token is another seat's");
            }
            Token::Move(..) if !is_to_act => {
                return refuse(RefusalKind::NotYours, "it is not your turn");
            }
            Token::Move(..) if !self.ledger.shows_decision(seat, seen) => {
                return refuse(RefusalKind::Stale, STALE);
            }
            _ if !self.has_begun => return Err(not_begun(text)),
            _ => {}
        }
        self.act(|game| game.play(seat, text)).map_err(|refused| {
            let traces = self.journal.traces(&mut self.game);
            self.explained(refused, traces)
        })
    }

    fn retry(&mut self) -> Result<(), Refused> {
        self.act(|game| {
            game.retry()
                .then_some(())
                .ok_or_else(|| refusal(RefusalKind::Rules, "No bot has failed"))
        })?;
        self.failure = None;
        Ok(())
    }
}

pub(crate) const STALE: &str = "the game has moved on since you last saw it";

fn not_begun(token: &str) -> Refused {
    Refused::new(RefusalKind::Rules, token, "the game has not begun")
}
