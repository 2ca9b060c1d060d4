//! A table's socket: it reads requests, and writes what its table puts into its outbox.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use axum::Extension;
use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{self, CloseFrame, Utf8Bytes, WebSocket, WebSocketUpgrade, close_code};
use axum::response::Response;
use futures_util::SinkExt;
use serde::Deserialize;
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{Instant, interval_at, timeout};
use turnchart_protocol::{Hello, Notice, Request};

use super::Shared;
use super::guard::TableId;
use crate::failure::Failure;
use crate::hub::Hub;
use crate::limits::{ID_BYTES, MESSAGE_BYTES, Rate, Who};
use crate::metrics::Raised;
use crate::table::{self, Address, Message, Watcher};

/// How long a client has to say hello, to take what is written, and to answer a ping.
const PATIENCE: Duration = Duration::from_secs(30);
/// How many messages a client may fall behind.
const OUTBOX: usize = 1_024;
/// How many of a client's requests may wait at its table.
const IN_FLIGHT: usize = 8;

/// Why a socket is closed.
struct End(u16, Utf8Bytes);

impl End {
    fn fault(why: impl Into<Utf8Bytes>) -> Self {
        Self(close_code::POLICY, why.into())
    }

    fn lost() -> Self {
        Self(close_code::AWAY, Utf8Bytes::default())
    }
}

impl From<Failure> for End {
    fn from(failure: Failure) -> Self {
        Self(close_code::AGAIN, format!("{}: {}", failure.code, failure.error).into())
    }
}

pub async fn upgrade(
    State(hub): Shared,
    Extension(address): Extension<Who>,
    TableId(id): TableId,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Result<Response, Failure> {
    let (upgrade, counted) =
        (upgrade.map_err(Failure::refused)?, hub.limits.count_socket(address)?);
    // The usual buffer of 128 KiB would be most of what a table costs.
    let upgrade = upgrade.read_buffer_size(512);
    let upgrade = upgrade.max_message_size(MESSAGE_BYTES).max_frame_size(MESSAGE_BYTES);
    Ok(upgrade.on_upgrade(async move |mut socket| {
        let _open = (counted, Raised::new(&hub.metrics.sockets));
        let Err(End(code, reason)) = serve(&hub, &id, address, &mut socket).await;
        let farewell = socket.send(ws::Message::Close(Some(CloseFrame { code, reason })));
        let _ = timeout(Duration::from_secs(1), farewell).await;
    }))
}

/// The text of a message, unless it is a ping or a pong.
fn text_of(received: Option<Result<ws::Message, axum::Error>>) -> Result<Option<Utf8Bytes>, End> {
    match received {
        Some(Ok(ws::Message::Text(text))) if text.trim_start().starts_with('{') => Ok(Some(text)),
        Some(Ok(ws::Message::Ping(_) | ws::Message::Pong(_) | ws::Message::Close(_))) => Ok(None),
        None => Err(End::lost()),
        _ => {
            Err(End::fault(format!("a message is a JSON object of at most {MESSAGE_BYTES} bytes")))
        }
    }
}

async fn hello(socket: &mut WebSocket) -> Result<Hello, End> {
    loop {
        if let Some(text) = text_of(socket.recv().await)? {
            let hello = serde_json::from_str(&text).ok().and_then(|first: Request| first.hello);
            return hello.ok_or_else(|| End::fault("the first message is `hello`"));
        }
    }
}

/// A socket's place at its table, until this is dropped.
struct Attached(Address, u64);

impl Drop for Attached {
    fn drop(&mut self) {
        let _ = self.0.send(Message::Detach(self.1));
    }
}

async fn serve(
    hub: &Arc<Hub>,
    id: &str,
    address: Who,
    socket: &mut WebSocket,
) -> Result<std::convert::Infallible, End> {
    static NUMBERS: AtomicU64 = AtomicU64::new(0);
    let Hello { token, page } =
        timeout(PATIENCE, hello(socket)).await.map_err(|_| End::lost())??;
    let player = match token {
        Some(token) => Box::pin(hub.store.player(&token)).await.map_err(Failure::from)?,
        None => None,
    };
    let _counted = player.map(|own| hub.limits.count_socket(Who::Player(own))).transpose()?;
    let (who, number) =
        (player.map_or(address, Who::Player), NUMBERS.fetch_add(1, Ordering::Relaxed));
    let (outbox, mut outgoing) = mpsc::channel(OUTBOX);
    let watcher = Box::new(Watcher::new(number, player, page, outbox));
    let table = Attached(hub.send(id, Message::Attach(watcher)), number);
    let in_flight = Arc::new(Semaphore::new(IN_FLIGHT));
    let (mut pings, mut is_silent) = (interval_at(Instant::now() + PATIENCE, PATIENCE), false);
    pings.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
    loop {
        let next = async { (in_flight.clone().acquire_owned().await, socket.recv().await) };
        let first = tokio::select! {
            biased;
            text = outgoing.recv() => ws::Message::Text(text.ok_or_else(Failure::unavailable)?),
            (permit, received) = next => {
                is_silent = false;
                let Some(text) = text_of(received)? else { continue };
                match read(hub, who, &text)? {
                    Err(answer) => ws::Message::Text(answer),
                    Ok(request) => {
                        let permit = permit.map_err(|_| End::lost())?;
                        let _ = table.0.send(Message::Request(number, request, permit));
                        continue;
                    }
                }
            }
            _ = pings.tick() => {
                // A browser always answers. A program may not, until it next reads.
                if std::mem::replace(&mut is_silent, true) && page {
                    return Err(End::lost());
                }
                ws::Message::Ping(Default::default())
            }
        };
        let written = timeout(PATIENCE, async {
            socket.feed(first).await?;
            while let Ok(text) = outgoing.try_recv() {
                socket.feed(ws::Message::Text(text)).await?;
            }
            socket.flush().await
        });
        written.await.ok().and_then(Result::ok).ok_or_else(End::lost)?;
    }
}

/// A request for the table, or else its answer.
fn read(hub: &Hub, who: Who, text: &str) -> Result<Result<Box<Request>, Utf8Bytes>, End> {
    #[derive(Deserialize)]
    struct Named {
        id: String,
    }
    let checked = hub.limits.spend(Rate::Messages, who).and_then(|()| {
        let request: Request = serde_json::from_str(text)
            .map_err(|error| Failure::refused(format!("it does not read: {error}")))?;
        if request.chat.is_some() {
            hub.limits.spend(Rate::Chat, who)?;
        }
        match &request.id {
            _ if request.ping || request.look.is_some() => Ok(request),
            Some(id) if id.len() <= ID_BYTES => Ok(request),
            _ => Err(Failure::refused(format!("an `id` has at most {ID_BYTES} bytes"))),
        }
    });
    match (checked, || serde_json::from_str::<Named>(text)) {
        (Ok(request), _) if request.ping => {
            Ok(Err(table::notice(Notice { pong: true, ..Notice::default() })))
        }
        (Ok(request), _) => Ok(Ok(Box::new(request))),
        (Err(failure), named) => match named() {
            Ok(Named { id }) => {
                hub.metrics.refusals.inc();
                Ok(Err(table::refusal(id, failure)))
            }
            Err(_) if failure.code == "too_fast" => Err(failure.into()),
            Err(_) => Err(End::fault("a request is a JSON object with an `id`")),
        },
    }
}
