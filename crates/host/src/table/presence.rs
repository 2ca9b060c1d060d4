//! Who is at a table, on any server, and who has left it.

use turnchart_game::Seat;
use turnchart_protocol::{Notice, Occupant, Presence, TableInfo};

use super::Table;
use super::audience::notice;
use super::game::Game;
use crate::failure::Failure;
use crate::store::{Phase, Player};

const MINUTE_MS: u64 = 60_000;
const DAY_MS: u64 = 86_400_000;
/// A server that dies says nothing of its sockets, so a table with a page asks this often.
const LOOK_ROUND_MS: u64 = 5_000;

pub struct Company {
    /// The seats of this server's sockets, and of the others'. An onlooker has none.
    here: Vec<Option<Seat>>,
    elsewhere: Vec<Option<Seat>>,
    /// When `elsewhere` is to be read again.
    stale_at: u64,
    /// By seat: since when it has been without a socket, as far as this server knows.
    away_since: Vec<Option<u64>>,
    /// The names, and the players that they were read for.
    occupants: (Vec<Occupant>, Vec<Option<Player>>),
    /// What the pages were last told.
    told: Option<Box<TableInfo>>,
}

fn is_slow(game: &Game) -> bool {
    game.referee.game().time_control().is_none_or(|clock| clock.base_ms >= DAY_MS)
}

impl Company {
    pub fn new(game: &Game, now: u64) -> Self {
        let since = if is_slow(game) { game.changed } else { now };
        Self {
            here: Vec::new(),
            elsewhere: Vec::new(),
            stale_at: 0,
            away_since: vec![Some(since); game.seating.players.len()],
            occupants: Default::default(),
            told: None,
        }
    }

    /// Has the other servers' sockets read again.
    pub fn doubt(&mut self) {
        self.stale_at = 0;
    }

    /// Has everything read and told again.
    pub fn forget(&mut self) {
        (self.stale_at, self.occupants, self.told) = (0, Default::default(), None);
    }
}

impl Table {
    /// When a seat's person will have been away too long. In a slow game that is only in their turn.
    fn leaves_at(&self, seat: Seat) -> Option<u64> {
        self.game.seating.players[seat.index()].filter(|_| self.game.phase() != Phase::Over)?;
        let since = self.audience.company.away_since[seat.index()]?;
        match self.hub.config.absence {
            Some(absence) => Some(since + absence.as_millis() as u64),
            None if !is_slow(&self.game) => Some(since + MINUTE_MS),
            None => (self.game.referee.game().to_act().contains(&seat))
                .then_some(since.max(self.game.changed) + DAY_MS),
        }
    }

    /// When the pages may have something new to be told.
    pub fn next_look_round(&self) -> Option<u64> {
        let company = &self.audience.company;
        let told = company.told.as_ref().filter(|_| self.audience.has_pages())?;
        let seats = self.game.referee.game().seats().zip(&told.seats);
        let leaving = seats.filter(|(_, own)| !own.has_left).map(|(seat, _)| self.leaves_at(seat));
        leaving.flatten().chain((!company.elsewhere.is_empty()).then_some(company.stale_at)).min()
    }

    /// Notes who is connected. The other servers' sockets are read only if `is_thorough`.
    async fn look_round(&mut self, is_thorough: bool) -> Result<u64, Failure> {
        let now = self.hub.uptime.now();
        if !self.audience.seats(&self.game).eq(self.audience.company.here.iter().copied()) {
            self.audience.company.here = self.audience.seats(&self.game).collect();
            self.hub.store.set_present(&self.id, &self.audience.company.here);
        }
        let company = &mut self.audience.company;
        if is_thorough && company.stale_at <= now {
            company.elsewhere = self.hub.store.present_elsewhere(&self.id).await?;
            company.stale_at = now + LOOK_ROUND_MS;
        }
        for (seat, since) in self.game.referee.game().seats().zip(&mut company.away_since) {
            let is_there =
                company.here.iter().chain(&company.elsewhere).any(|&own| own == Some(seat));
            *since = if is_there { None } else { since.or(Some(now)) };
        }
        Ok(now)
    }

    /// Whether a seat's person is known to have been away too long.
    fn has_left(&self, seat: Seat, now: u64) -> bool {
        self.leaves_at(seat).is_some_and(|due| due <= now)
    }

    pub async fn absent(&mut self) -> Result<Vec<Seat>, Failure> {
        self.audience.company.doubt();
        let now = self.look_round(true).await?;
        Ok(self.game.referee.game().seats().filter(|&seat| self.has_left(seat, now)).collect())
    }

    /// Tells the pages who is there, if that has changed.
    pub async fn show_table(&mut self) -> Result<(), Failure> {
        let has_pages = self.audience.has_pages();
        let now = self.look_round(has_pages).await?;
        if !has_pages {
            return Ok(());
        }
        let (game, seating) = (self.game.referee.game(), &self.game.seating);
        if self.audience.company.occupants.1 != seating.players {
            let occupants = self.hub.store.occupants(&self.id).await?;
            self.audience.company.occupants = (occupants, seating.players.clone());
        }
        let company = &self.audience.company;
        let presence = |(seat, occupant): (Seat, &Occupant)| Presence {
            occupant: match game.setup().is_bot(seat) {
                true => Occupant::Bot(game.setup().seats[seat.index()].clone()),
                false => occupant.clone(),
            },
            connected: company.away_since[seat.index()].is_none(),
            has_left: self.has_left(seat, now),
        };
        let table = TableInfo {
            game: game.definition().name().to_owned(),
            seats: game.seats().zip(&company.occupants.0).map(presence).collect(),
            onlookers: company
                .here
                .iter()
                .chain(&company.elsewhere)
                .filter(|own| own.is_none())
                .count(),
            rematch_asked: seating.rematch_asked.clone(),
            rematch: seating.rematch.clone(),
        };
        if company.told.as_deref() != Some(&table) {
            self.audience.company.told = Some(Box::new(table.clone()));
            self.audience
                .send_to_pages(&notice(Notice { table: Some(table), ..Notice::default() }));
        }
        Ok(())
    }
}
