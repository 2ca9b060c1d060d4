//! A table's socket. It comes back by itself, and sends again what was never answered, under the
//! same `id`, so that nothing is lost or doubled.

use leptos::prelude::*;
use turnchart_game::{Command, Frame, RefusalKind, Refused};
use turnchart_protocol::{Ack, ChatLine, Hello, Notice, Occupant, Request, TableInfo};
use turnchart_ui::browser;
use wasm_bindgen::JsCast;
use web_sys::{Event, MessageEvent, WebSocket};

use super::api;
use crate::page::Listing;
use crate::session::{Role, Session};

/// After this long without a word the host is asked for one, and after as long again it is gone.
const QUIET_MS: u32 = 8_000;
const LONGEST_WAIT_MS: u32 = 5_000;

/// A move that has been sent. Only one is ever on its way, so the board never runs ahead.
#[derive(Clone)]
struct InFlight {
    id: String,
    token: String,
    /// How many tokens the seat had played before it.
    played: usize,
    /// The rest of a typed line.
    then: Vec<String>,
    is_acked: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Connection {
    pub table: StoredValue<String>,
    pub info: RwSignal<TableInfo>,
    pub chat: RwSignal<Vec<ChatLine>>,
    pub is_lost: RwSignal<bool>,
    /// Why the table is no more.
    pub gone: RwSignal<Option<String>>,
    /// The host's latest frame, with the whole log.
    confirmed: RwSignal<Option<Frame>>,
    in_flight: RwSignal<Option<InFlight>>,
    /// The earlier token that the player has stepped back to, and the last such frame that came.
    wanted: StoredValue<Option<usize>>,
    past: RwSignal<Option<Frame>>,
    refusal: RwSignal<Option<Refused>>,
    unanswered: StoredValue<Vec<Request>>,
    socket: StoredValue<Option<WebSocket>, LocalStorage>,
    /// Each change opens a new socket. It counts those that have failed in a row.
    attempt: RwSignal<u32>,
    heard: Trigger,
}

fn own_tokens(frame: &Frame) -> usize {
    frame.entries().filter(|entry| entry.seat == frame.seat).count()
}

impl Connection {
    /// It stays open until the reactive owner is cleaned up.
    pub fn open(table: String) -> Self {
        let own = Self {
            table: StoredValue::new(table),
            info: RwSignal::default(),
            chat: RwSignal::default(),
            is_lost: RwSignal::new(false),
            gone: RwSignal::new(None),
            confirmed: RwSignal::new(None),
            in_flight: RwSignal::new(None),
            wanted: StoredValue::new(None),
            past: RwSignal::new(None),
            refusal: RwSignal::new(None),
            unanswered: StoredValue::default(),
            socket: StoredValue::new_local(None),
            attempt: RwSignal::new(0),
            heard: Trigger::new(),
        };
        Effect::new(move || {
            let failures = own.attempt.get();
            if own.gone.read().is_none() {
                // Some chance in it, so that a host that restarts is not met by all at once.
                let wait = (failures.saturating_sub(1).saturating_mul(500)).min(LONGEST_WAIT_MS);
                browser::after(wait + failures.min(1) * browser::random(8) as u32, move || {
                    own.dial()
                });
            }
        });
        Effect::new(move || {
            own.heard.track();
            own.attempt.track();
            browser::after(QUIET_MS, move || {
                own.transmit(&Request { ping: true, ..Request::default() });
                browser::after(QUIET_MS, move || own.lose());
            });
        });
        browser::listen("offline", move |_: Event| own.lose());
        browser::listen("online", move |_: Event| own.reopen());
        own
    }

    /// Says hello anew, as when the player has taken a seat.
    pub fn reopen(self) {
        self.attempt.try_set(0);
    }

    fn lose(self) {
        self.is_lost.set(true);
        *self.attempt.write() += 1;
    }

    fn dial(self) {
        let address =
            api::address(&format!("tables/{}/socket", self.table.read_value())).unwrap_or_default();
        let Ok(socket) = WebSocket::new(&address.replacen("http", "ws", 1)) else {
            return self.lose();
        };
        let greet = move |_| {
            let hello = Some(Hello { token: api::token(), page: true });
            self.transmit(&Request { hello, ..Request::default() });
            self.unanswered.get_value().iter().for_each(|request| self.transmit(request));
        };
        let hear = move |event: Event| {
            self.hear(
                &event.unchecked_into::<MessageEvent>().data().as_string().unwrap_or_default(),
            )
        };
        browser::listen_to(&socket, "open", Box::new(greet));
        browser::listen_to(&socket, "message", Box::new(hear));
        browser::listen_to(&socket, "close", Box::new(move |_| self.lose()));
        self.socket.set_value(Some(socket));
        on_cleanup(move || {
            _ = self.socket.try_update_value(|socket| socket.take().map(|socket| socket.close()))
        });
    }

    fn transmit(self, request: &Request) {
        if let Some(socket) =
            self.socket.get_value().filter(|socket| socket.ready_state() == WebSocket::OPEN)
        {
            // If it fails, the socket closes, and the next one sends it again.
            let _ = socket.send_with_str(&serde_json::to_string(request).unwrap_or_default());
        }
    }

    /// Sends a request now or as soon as it can, until it is answered. Gives its `id`.
    pub fn request(self, request: Request) -> String {
        let (id, rev) = (
            format!("{:x}", browser::random(52)),
            self.confirmed.read_untracked().as_ref().map(|frame| frame.rev),
        );
        let request = Request { id: Some(id.clone()), rev, ..request };
        self.transmit(&request);
        self.unanswered.write_value().push(request);
        id
    }

    fn hear(self, text: &str) {
        self.heard.notify();
        if let Ok(ack) = serde_json::from_str(text) {
            return self.settle(ack);
        }
        let Ok(Notice { frame, table, chat, past, gone, .. }) = serde_json::from_str(text) else {
            return;
        };
        table.into_iter().for_each(|info| self.info.set(info));
        gone.into_iter().for_each(|why| self.gone.set(Some(why)));
        past.filter(|past| self.wanted.get_value() == Some(past.ply))
            .into_iter()
            .for_each(|past| self.past.set(Some(past)));
        for line in chat {
            if self.chat.read_untracked().last().is_none_or(|last| last.number < line.number) {
                self.chat.write().push(line);
            }
        }
        frame.into_iter().for_each(|frame| self.confirm(frame));
    }

    fn confirm(self, mut frame: Frame) {
        if let Some(earlier) = &*self.confirmed.read_untracked() {
            frame.complete_from(earlier);
            // The inspector keeps the steps that it has seen.
            let first = frame.steps.first().map_or(frame.ply + 1, |step| step.ply);
            let kept =
                earlier.steps.iter().filter(|step| step.ply < first && step.ply + 40 > first);
            frame.steps.splice(..0, kept.cloned());
        }
        let has_landed = |own: &InFlight| {
            own.is_acked || own.played != own_tokens(&frame) || frame.result.is_some()
        };
        let landed = self.in_flight.write().take_if(|own| has_landed(own));
        if self.wanted.get_value().is_some_and(|ply| ply >= frame.ply) {
            self.look(None);
        }
        self.confirmed.set(Some(frame));
        *self.attempt.write_untracked() = 0;
        self.is_lost.set(false);
        landed.into_iter().for_each(|own| _ = self.play(own.then));
    }

    fn settle(self, Ack { id, ok, error, lines, .. }: Ack) {
        let mut unanswered = self.unanswered.write_value();
        let Some(at) = unanswered.iter().position(|request| request.id.as_ref() == Some(&id))
        else {
            return;
        };
        let request = unanswered.remove(at);
        let mut in_flight = self.in_flight.write();
        if let Some(own) = in_flight.as_mut().filter(|own| own.id == id) {
            own.is_acked = true;
        }
        if !ok {
            in_flight.take_if(|own| own.id == id);
            let mut refused = Refused::new(
                RefusalKind::Rules,
                &request.play.unwrap_or_default(),
                error.unwrap_or_default(),
            );
            refused.lines = lines;
            self.refusal.set(Some(refused));
        }
    }

    fn play(self, mut tokens: Vec<String>) -> Result<(), Refused> {
        if self.in_flight.read_untracked().is_some() {
            return Err(Refused::new(
                RefusalKind::NotYours,
                "",
                "your last move is still on its way",
            ));
        }
        if !tokens.is_empty() {
            let (token, played) = (tokens.remove(0), untrack(|| self.live(own_tokens)));
            let id = self.request(Request { play: Some(token.clone()), ..Request::default() });
            self.in_flight.set(Some(InFlight { id, token, played, then: tokens, is_acked: false }));
        }
        Ok(())
    }

    fn look(self, ply: Option<usize>) {
        self.wanted.set_value(ply);
        match ply {
            Some(_) => self.transmit(&Request { look: ply, ..Request::default() }),
            None => self.past.set(None),
        }
    }

    pub fn has_frame(self) -> bool {
        self.confirmed.read().is_some()
    }

    /// Reads the game as it stands, wherever the player has stepped to.
    pub fn live<T: Default>(self, read: impl FnOnce(&Frame) -> T) -> T {
        self.confirmed.read().as_ref().map(read).unwrap_or_default()
    }

    /// The host's frame; or an earlier one; or what a move on its way is bound to make of it.
    fn shown(self, listing: &Listing) -> Frame {
        let mut frame = self.confirmed.get().unwrap_or_default();
        if let Some(mut past) = self.past.get() {
            (past.from, past.clocks, past.steps) =
                (frame.ply, frame.clocks.take(), std::mem::take(&mut frame.steps));
            past.complete_from(&frame);
            return past;
        }
        if let Some(own) = &*self.in_flight.read() {
            let steps = std::mem::take(&mut frame.steps);
            frame = frame.foresee(listing.definition, &own.token).unwrap_or(frame);
            (frame.legal, frame.steps) = (Vec::new(), steps);
        }
        frame
    }

    fn obey(self, command: Command) -> Result<(), Refused> {
        let request = match command {
            Command::Play(_) if self.past.read_untracked().is_some() => {
                return Err(Refused::new(
                    RefusalKind::Stale,
                    "",
                    "this is an earlier move; go back to the game first",
                ));
            }
            Command::Play(line) => {
                return self.play(line.split_whitespace().map(str::to_owned).collect());
            }
            Command::Seek(ply) => {
                self.look(Some(ply).filter(|&ply| ply < untrack(|| self.live(|frame| frame.ply))));
                return Ok(());
            }
            Command::Offer(kind) => Request { offer: Some(kind), ..Request::default() },
            Command::Accept | Command::Decline => {
                Request { accept: Some(command == Command::Accept), ..Request::default() }
            }
            Command::Leave => Request { leave: true, ..Request::default() },
            Command::Retry => Request { retry: true, ..Request::default() },
            _ => {
                return Err(Refused::new(
                    RefusalKind::NotYours,
                    "",
                    "that is for a game on one device",
                ));
            }
        };
        self.request(request);
        Ok(())
    }

    /// The session that shows this table.
    pub fn session(self, listing: &'static Listing) -> Session {
        let (frame, outline) =
            (Box::new(move || self.shown(listing)), listing.definition.outline().clone());
        let session = Session::new(
            listing,
            Role::Live,
            outline,
            frame,
            Callback::new(move |command| self.obey(command)),
        );
        let name = |occupant: &Occupant| {
            if let Occupant::Person(name) = occupant { Some(name.clone()) } else { None }
        };
        let names =
            move || self.info.read().seats.iter().map(|seat| name(&seat.occupant)).collect();
        session.names.set(untrack(names));
        Effect::new(move || session.names.set(names()));
        Effect::new(move || {
            self.refusal.get().into_iter().for_each(|refused| session.refuse(refused))
        });
        session
    }
}
