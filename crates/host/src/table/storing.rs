//! Keeps a table in step with the database. Between messages, all that it holds is stored.

use std::sync::Arc;

use axum::http::StatusCode;

use super::audience::Audience;
use super::game::Game;
use super::seats::Refusal;
use super::{Address, Message, Table};
use crate::failure::{Failure, guarded};
use crate::hub::Hub;
use crate::store::{Phase, Player};

/// Notes why a table cannot be played. Its rows stay, and it is tried again when it is asked for.
pub async fn set_aside(hub: &Hub, id: &str, why: &str) -> Failure {
    tracing::error!(table = id, why, "set aside");
    hub.metrics.set_aside.inc();
    let error = format!("this table is set aside: {why}");
    let noted = hub.store.set_aside(id, why).await;
    noted.map_or_else(Failure::from, |()| Failure::new(StatusCode::CONFLICT, "set_aside", error))
}

/// The game as it is stored, and whether the database will hand it to some server.
async fn replay(hub: &Hub, id: &str) -> Result<(Game, bool), Failure> {
    let is_id = id.bytes().all(|byte| byte.is_ascii_alphanumeric());
    let stored = if is_id { hub.store.table(id).await? } else { None };
    let stored = stored.ok_or_else(Failure::no_table)?;
    let changes = hub.store.changes(id, 0).await?;
    let replayed = stored.header.ok_or("its header cannot be read".to_owned()).and_then(|header| {
        let mut game = Game::of(hub.game(&header.game)?, header)?;
        changes.into_iter().try_for_each(|(up, record)| game.restore(up, record))?;
        let is_whole = game.seating.players.len() == game.referee.game().seats().len()
            && (!stored.is_over || game.phase() == Phase::Over);
        is_whole.then_some(game).ok_or("its log does not lead where it did".to_owned())
    });
    let game = match replayed {
        Ok(game) => game,
        Err(why) => return Err(set_aside(hub, id, &why).await),
    };
    if stored.is_set_aside {
        hub.store.reschedule(id, game.referee.rev(), game.due(hub.uptime.now())).await?;
    }
    Ok((game, stored.is_due))
}

impl Table {
    pub async fn load(hub: &Arc<Hub>, id: &str, address: Address) -> Result<Box<Self>, Failure> {
        let (game, is_due) = replay(hub, id).await?;
        Ok(Box::new(Self {
            hub: hub.clone(),
            id: id.to_owned(),
            address,
            audience: Audience::new(&game, hub.uptime.now()),
            game,
            has_duty: !is_due || !hub.store.is_shared(),
            thinking: Vec::new(),
        }))
    }

    /// Forgets what was not stored.
    async fn reload(&mut self) -> Result<(), Failure> {
        self.game = replay(&self.hub, &self.id).await?.0;
        self.audience.keep(0);
        self.show_game();
        Ok(())
    }

    /// Plays what other servers have stored. Tells whether there was any.
    pub async fn catch_up(&mut self) -> Result<bool, Failure> {
        if !self.hub.store.is_shared() {
            return Ok(false);
        }
        let changes = self.hub.store.changes(&self.id, self.game.referee.rev()).await?;
        let was_behind = !changes.is_empty();
        for (up, record) in changes {
            self.audience.keep(record.as_ref().map_or(0, |record| record.change.from));
            if let Err(why) = self.game.restore(up, record) {
                return Err(set_aside(&self.hub, &self.id, &why).await);
            }
            self.has_duty = false;
            self.show_game();
        }
        Ok(was_behind)
    }

    /// Stores what has changed, and only then shows it. Tells whether it stands: if another
    /// server's change came first, the table is now as that one left it.
    pub async fn store(
        &mut self,
        request: Option<&(Player, String)>,
        now: u64,
    ) -> Result<bool, Failure> {
        let Some(entry) = self.game.take_entry(&self.id, request, now) else { return Ok(true) };
        entry.records.iter().for_each(|record| self.audience.keep(record.change.from));
        let (count, opened) = (entry.records.len() as u64, self.game.opened.take());
        let rematch = opened.as_ref().map(|opened| opened.table.clone());
        self.has_duty = self.hub.store.append(entry, opened.map(|opened| *opened)).await?;
        if !self.has_duty {
            self.hub.metrics.conflicts.inc();
            return Box::pin(self.reload()).await.map(|()| false);
        }
        self.hub.metrics.changes.inc_by(count);
        self.show_game();
        if let Some(rematch) = rematch {
            self.hub.send(&rematch, Message::Due);
        }
        Ok(true)
    }

    /// Carries out a request once, however often it is sent and to whichever server.
    pub async fn change(
        &mut self,
        request: Option<&(Player, String)>,
        act: impl Fn(&mut Game, u64) -> Result<(), Refusal>,
    ) -> Result<Result<(), Refusal>, Failure> {
        loop {
            let now = self.tick().await?;
            if request.is_some_and(|request| self.game.has_done(request)) {
                return Ok(Ok(()));
            }
            if self.game.phase() == Phase::Closed {
                return Err(Failure::no_table());
            }
            let rev = self.game.referee.rev();
            let done = match guarded(|| act(&mut self.game, now)) {
                Ok(done) => done,
                Err(why) => {
                    Box::pin(self.reload()).await?;
                    return Ok(Err(Failure::refused(why).into()));
                }
            };
            // What changes nothing meets no unique key, so it may rest on a game that is out of date.
            let stands = if self.game.referee.rev() == rev {
                !self.catch_up().await?
            } else {
                self.store(request.filter(|_| done.is_ok()), now).await?
            };
            if stands {
                return Ok(done);
            }
        }
    }
}
