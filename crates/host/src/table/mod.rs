//! A table in memory: a task that takes its messages one at a time.

mod audience;
mod duties;
mod game;
mod presence;
mod requests;
mod seats;
mod storing;

use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::Utf8Bytes;
use futures_util::FutureExt;
use tokio::sync::{OwnedSemaphorePermit, mpsc, oneshot};
use tokio::task::AbortHandle;
use turnchart_game::{Answer, Match, Seat, Ticket};
use turnchart_protocol::Request;

use self::audience::Audience;
pub use self::audience::{Watcher, notice};
pub use self::game::Game;
pub use self::requests::refusal;
use crate::failure::{Failure, PANICKED};
use crate::hub::Hub;
use crate::metrics::Raised;
use crate::store::{Phase, Player, Topic};

/// How long a table stays in memory with nobody connected and nothing due.
const IDLE_MS: u64 = 60_000;

/// It needs no bound: a socket has a few requests on their way at most, and HTTP one.
pub type Address = mpsc::UnboundedSender<Message>;
pub type Reply<T> = oneshot::Sender<Result<T, Failure>>;
pub type Outbox = mpsc::Sender<Utf8Bytes>;

pub enum Message {
    Attach(Box<Watcher>),
    Detach(u64),
    /// From the watcher of this number. Its socket reads on once the permit is back.
    Request(u64, Box<Request>, OwnedSemaphorePermit),
    Join(Player, Reply<Seat>),
    /// Asks for the whole match, secrets included.
    Copy(Reply<Match>),
    Answer(Box<(Ticket, Result<Answer, String>)>),
    News(Topic),
    /// This server is to see to the table's clocks and bots.
    Due,
    Close,
}

struct Table {
    hub: Arc<Hub>,
    id: String,
    address: Address,
    game: Game,
    audience: Audience,
    /// Whether this server runs the bots. It is the one that made the last change, or was handed
    /// the table by the database.
    has_duty: bool,
    thinking: Vec<(Ticket, AbortHandle)>,
}

pub fn spawn(hub: Arc<Hub>, id: &str) -> Address {
    let (address, inbox) = mpsc::unbounded_channel();
    tokio::spawn(live(hub, id.to_owned(), address.clone(), inbox));
    address
}

async fn live(
    hub: Arc<Hub>,
    id: String,
    address: Address,
    mut inbox: mpsc::UnboundedReceiver<Message>,
) {
    let _loaded = Raised::new(&hub.metrics.tables);
    // Each step is boxed, so that an idle table does not hold the room that the largest needs.
    let end = match Box::pin(Table::load(&hub, &id, address)).await {
        Ok(mut table) => {
            let end = match AssertUnwindSafe(table.run(&mut inbox)).catch_unwind().await {
                Ok(Err(end)) => end,
                Ok(Ok(())) => Failure::unavailable(),
                Err(_) => Box::pin(storing::set_aside(&hub, &id, PANICKED)).await,
            };
            table.dismiss(&end);
            end
        }
        Err(end) => end,
    };
    hub.forget(&id);
    while let Ok(message) = inbox.try_recv() {
        match message {
            Message::Attach(watcher) => watcher.dismiss(&end),
            Message::Join(_, reply) => _ = reply.send(Err(end.clone())),
            Message::Copy(reply) => _ = reply.send(Err(end.clone())),
            _ => {}
        }
    }
}

impl Table {
    async fn run(&mut self, inbox: &mut mpsc::UnboundedReceiver<Message>) -> Result<(), Failure> {
        loop {
            if self.game.phase() == Phase::Closed {
                return Err(Failure::no_table());
            }
            self.ask_bots();
            let now = self.hub.uptime.now();
            let wait = self.next_wake().map(|due| due.saturating_sub(now));
            let is_idle = self.audience.is_empty()
                && self.thinking.is_empty()
                && wait.is_none_or(|ms| ms > IDLE_MS);
            let message = match if is_idle { Some(IDLE_MS) } else { wait } {
                Some(ms) => {
                    tokio::time::timeout(Duration::from_millis(ms), inbox.recv()).await.ok()
                }
                None => Some(inbox.recv().await),
            };
            match message.flatten() {
                Some(Message::Close) => return Ok(()),
                None if is_idle && inbox.is_empty() => return Ok(()),
                message => Box::pin(self.step(message)).await?,
            }
        }
    }

    /// With no message, it is time for something.
    async fn step(&mut self, message: Option<Message>) -> Result<(), Failure> {
        match message {
            Some(Message::Request(from, request, _permit)) => self.answer(from, *request).await?,
            Some(Message::Attach(watcher)) => self.attach(watcher).await?,
            Some(Message::Detach(number)) => self.audience.remove(number),
            Some(Message::Join(player, reply)) => {
                let joined = self.change(None, |game, now| game.join(player, now)).await;
                let seat = || self.game.seat_of(Some(player)).ok_or_else(Failure::unavailable);
                let _ = reply.send(joined?.map_err(|refusal| refusal.0).and_then(|()| seat()));
            }
            Some(Message::Copy(reply)) => {
                self.refresh().await?;
                let _ = reply.send(Ok(self.game.referee.game().clone()));
            }
            Some(Message::Answer(answer)) => self.play_bot(answer.0, answer.1).await?,
            Some(Message::News(Topic::Game)) => _ = self.catch_up().await?,
            Some(Message::News(Topic::Chat)) => self.pass_on_chat().await?,
            Some(Message::News(Topic::Presence)) => self.audience.company.doubt(),
            Some(Message::News(Topic::Expired)) => return Err(Failure::no_table()),
            Some(Message::Due) => self.take_duty().await?,
            Some(Message::Close) | None => self.pass_time().await?,
        }
        self.show_table().await
    }
}
