//! What a socket asks of its table.

use axum::extract::ws::Utf8Bytes;
use turnchart_game::{Command, Frame, Seat};
use turnchart_protocol::{Ack, CHAT_LIMIT, ChatLine, Notice, Request};
use turnchart_referee::{Referee, Viewer};

use super::Table;
use super::audience::{json, notice};
use super::game::Game;
use super::seats::{Refusal, no_seat};
use crate::failure::Failure;
use crate::limits;
use crate::store::{Player, Said};

fn ack(id: String, done: Result<(), Refusal>) -> Utf8Bytes {
    json(&match done {
        Ok(()) => Ack { id, ok: true, ..Ack::default() },
        Err(Refusal(Failure { code, error, .. }, lines)) => {
            Ack { id, ok: false, code: Some(code.to_owned()), error: Some(error), lines }
        }
    })
}

/// The answer to a request that never reached its table.
pub fn refusal(id: String, failure: Failure) -> Utf8Bytes {
    ack(id, Err(failure.into()))
}

impl Game {
    fn obey(
        &mut self,
        seat: Seat,
        request: &Request,
        absent: &[Seat],
        now: u64,
    ) -> Result<(), Refusal> {
        let command = match request {
            Request { play: Some(token), .. } => Command::Play(token.clone()),
            Request { offer: Some(kind), .. } => Command::Offer(*kind),
            Request { accept: Some(true), .. } => Command::Accept,
            Request { accept: Some(false), .. } => Command::Decline,
            Request { retry: true, .. } => Command::Retry,
            Request { leave: true, .. } => return self.leave(seat, now),
            Request { replace: Some(how), .. } => return self.replace(how, absent, now),
            Request { rematch: Some(wanted), .. } => return self.rematch(seat, *wanted, now),
            _ => return Err(Failure::refused("it asks for nothing that this server knows").into()),
        };
        // No frame has this `rev`, so a move without one is stale.
        let seen = request.rev.unwrap_or(u64::MAX);
        Ok(self.referee.command(Viewer::Seat(seat), command, Some(seen), now)?)
    }

    fn past(&self, viewer: Viewer, ply: usize) -> Frame {
        let mut earlier = self.referee.game().clone();
        earlier.seek(ply);
        earlier.forget_undone();
        let mut frame = Referee::new(earlier, 0).with_journal(2).frame(viewer, ply);
        (frame.rev, frame.clocks) = (self.referee.rev(), None);
        (frame.legal, frame.thinking) = (Vec::new(), Vec::new());
        (frame.may_undo, frame.may_offer_draw) = (false, false);
        frame
    }
}

impl Table {
    pub async fn answer(&mut self, from: u64, mut request: Request) -> Result<(), Failure> {
        let Some((player, is_page)) = self.audience.who(from) else { return Ok(()) };
        if let Some(ply) = request.look {
            let past = Some(self.game.past(self.game.viewer(player), ply));
            self.audience.send(from, notice(Notice { past, ..Notice::default() }));
            return Ok(());
        }
        let id = request.id.take().unwrap_or_default();
        let mut done = match (player, &request.chat) {
            (None, _) => Err(no_seat()),
            (Some(player), Some(text)) => Box::pin(self.say(player, &id, text)).await?,
            (Some(player), None) => self.obey(&(player, id.clone()), &request).await?,
        };
        if let Err(Refusal(_, lines)) = &mut done {
            self.hub.metrics.refusals.inc();
            lines.retain(|_| is_page);
        }
        self.audience.send(from, ack(id, done));
        Ok(())
    }

    async fn obey(
        &mut self,
        name: &(Player, String),
        request: &Request,
    ) -> Result<Result<(), Refusal>, Failure> {
        let absent = match request.replace {
            Some(_) => Box::pin(self.absent()).await?,
            None => Vec::new(),
        };
        let act = |game: &mut Game, now| {
            game.obey(game.seat_of(Some(name.0)).ok_or_else(no_seat)?, request, &absent, now)
        };
        let done = self.change(Some(name), act).await?;
        if request.retry && done.is_ok() {
            self.show_pages();
        }
        Ok(done)
    }

    async fn say(
        &mut self,
        player: Player,
        id: &str,
        text: &str,
    ) -> Result<Result<(), Refusal>, Failure> {
        self.catch_up().await?;
        let Some(seat) = self.game.seat_of(Some(player)) else { return Ok(Err(no_seat())) };
        let text = match limits::line("a line of chat", text, CHAT_LIMIT) {
            Ok(text) => text,
            Err(failure) => return Ok(Err(failure.into())),
        };
        loop {
            let earlier = self.hub.store.chat(&self.id, 0).await?;
            let number = earlier.last().map_or(0, |said| said.line.number) + 1;
            let line = ChatLine { number, seat, text: text.to_owned() };
            if earlier.iter().any(|said| said.line.seat == seat && said.id == id)
                || self.hub.store.say(&self.id, &Said { line, id: id.to_owned() }).await?
            {
                return self.pass_on_chat().await.map(Ok);
            }
        }
    }
}
