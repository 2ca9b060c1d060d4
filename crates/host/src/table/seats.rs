//! Who sits where: joining, leaving, going on without someone, and a rematch.

use axum::http::StatusCode;
use turnchart_game::{Command, RefusalKind, Refused, Ruling, Seat};
use turnchart_protocol::Replacement;
use turnchart_referee::Viewer;

use super::game::Game;
use crate::failure::Failure;
use crate::store::{Phase, Player};

/// Why a request changed nothing, and what the chart did to find that out.
pub struct Refusal(pub Failure, pub Vec<turnchart_game::Line>);

impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        Self(failure, Vec::new())
    }
}

impl From<Refused> for Refusal {
    fn from(refused: Refused) -> Self {
        let code = match refused.kind {
            RefusalKind::NotYours => "not_yours",
            RefusalKind::Stale => "stale",
            _ => "refused",
        };
        Self(Failure::new(StatusCode::BAD_REQUEST, code, refused.reason), refused.lines)
    }
}

pub fn no_seat() -> Refusal {
    Refused::new(RefusalKind::NotYours, "", "you have no seat at this table").into()
}

fn require(holds: bool, why: &str) -> Result<(), Failure> {
    if holds { Ok(()) } else { Err(Failure::refused(why)) }
}

impl Game {
    pub fn join(&mut self, player: Player, now: u64) -> Result<(), Refusal> {
        if self.seat_of(Some(player)).is_none() {
            let seat = self.open_seats().next().filter(|_| self.phase() == Phase::Open);
            let full = || Failure::new(StatusCode::CONFLICT, "full", "every seat is taken");
            self.seating.players[seat.ok_or_else(full)?.index()] = Some(player);
            self.begin_if_full(now);
        }
        Ok(())
    }

    pub fn leave(&mut self, seat: Seat, now: u64) -> Result<(), Refusal> {
        if self.phase() != Phase::Open {
            return Ok(self.referee.command(Viewer::Seat(seat), Command::Leave, None, now)?);
        }
        self.seating.players[seat.index()] = None;
        self.seating.is_closed = self.seating.players.iter().all(Option::is_none);
        self.referee.touch();
        Ok(())
    }

    /// `absent` are the seats whose people have left.
    pub fn replace(&mut self, how: &Replacement, absent: &[Seat], now: u64) -> Result<(), Refusal> {
        let seat = how.seat;
        require(self.phase() != Phase::Over, "the game is over")?;
        let is_free = absent.contains(&seat) || self.open_seats().any(|open| open == seat);
        require(is_free, "that seat is not open, and its player has not left")?;
        let Some(bot) = &how.bot else { return Ok(self.referee.rule(Ruling::Left(seat))?) };
        let bot = self.playable.definition().bot(bot).map_err(Failure::refused)?;
        let mut players = self.referee.game().setup().seats.clone();
        bot.name.clone_into(&mut players[seat.index()]);
        self.referee.command(Viewer::Device, Command::Reseat(players), None, now)?;
        self.seating.players[seat.index()] = None;
        self.begin_if_full(now);
        Ok(())
    }

    /// A no from anyone ends the asking.
    pub fn rematch(&mut self, seat: Seat, is_wanted: bool, now: u64) -> Result<(), Refusal> {
        require(self.phase() == Phase::Over, "the game is not over")?;
        if self.seating.rematch.is_some() {
            return Ok(require(is_wanted, "the rematch has begun")?);
        }
        let mut asked = self.seating.rematch_asked.clone();
        asked.retain(|&own| is_wanted && own != seat);
        asked.extend(is_wanted.then_some(seat));
        let mut players = self.seating.players.clone();
        if let Some(maker) = players[seat.index()]
            && asked.len() == players.iter().flatten().count()
        {
            let mut setup = self.playable.definition().without_secrets(self.referee.game().setup());
            setup.seats.rotate_right(1);
            players.rotate_right(1);
            let opened = Self::open(self.playable, setup, players, (maker, false), now)?;
            self.seating.rematch = Some(opened.table.clone());
            self.opened = Some(Box::new(opened));
        }
        if asked != self.seating.rematch_asked {
            self.seating.rematch_asked = asked;
            self.referee.touch();
        }
        Ok(())
    }
}
