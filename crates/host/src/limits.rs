//! The limits on sizes, and on the rates and counts of a player or an address.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use axum::http::StatusCode;

use crate::failure::Failure;
use crate::store::Player;

/// Of a request's body, and of a message on a socket.
pub const MESSAGE_BYTES: usize = 16 * 1024;
/// Of a message's `id`.
pub const ID_BYTES: usize = 256;
/// Of the tables that a player has made or sits at, and that are not over.
const UNFINISHED_TABLES: u64 = 100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Who {
    Player(Player),
    Address(IpAddr),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Rate {
    Requests,
    Players,
    Tables,
    Messages,
    Chat,
}

impl Rate {
    /// What it counts, how many may come at once, and how many milliseconds earn one more.
    fn terms(self, who: Who) -> (&'static str, u32, u64) {
        match (self, who) {
            (Self::Requests, _) => ("requests", 400, 50),
            (Self::Players, _) => ("new players", 100, 10_000),
            (Self::Tables, Who::Player(_)) => ("new tables", 40, 10_000),
            (Self::Tables, Who::Address(_)) => ("new tables", 200, 5_000),
            (Self::Messages, _) => ("messages", 200, 50),
            (Self::Chat, _) => ("lines of chat", 10, 2_000),
        }
    }
}

#[derive(Default)]
struct Usage {
    /// When each allowance will be whole again.
    whole_at: HashMap<(Rate, Who), Instant>,
    sockets: HashMap<Who, u32>,
}

/// With no usage to keep, they are lifted.
#[derive(Clone)]
pub struct Limits(Option<Arc<Mutex<Usage>>>);

/// An open socket, counted until this is dropped.
pub struct Counted(Limits, Who);

fn too_many(error: String) -> Failure {
    Failure::new(StatusCode::TOO_MANY_REQUESTS, "too_many", error)
}

impl Limits {
    pub fn new(are_on: bool) -> Self {
        Self(are_on.then(Arc::default))
    }

    fn usage(&self) -> Option<MutexGuard<'_, Usage>> {
        Some(self.0.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner))
    }

    pub fn spend(&self, rate: Rate, who: Who) -> Result<(), Failure> {
        let Some(mut usage) = self.usage() else { return Ok(()) };
        let ((what, burst, ms), now) = (rate.terms(who), Instant::now());
        let (each, whole_at) =
            (Duration::from_millis(ms), usage.whole_at.entry((rate, who)).or_insert(now));
        let after = now.max(*whole_at) + each;
        if after > now + each * burst {
            let error = format!("too many {what}: {burst} at once, then one in {each:?}");
            return Err(Failure::new(StatusCode::TOO_MANY_REQUESTS, "too_fast", error));
        }
        *whole_at = after;
        Ok(())
    }

    pub fn count_socket(&self, who: Who) -> Result<Counted, Failure> {
        if let Some(mut usage) = self.usage() {
            let (whose, most) = match who {
                Who::Player(_) => ("a player", 32),
                Who::Address(_) => ("an address", 256),
            };
            let open = usage.sockets.entry(who).or_default();
            if *open >= most {
                return Err(too_many(format!("{whose} may have {most} sockets open")));
            }
            *open += 1;
        }
        Ok(Counted(self.clone(), who))
    }

    pub fn are_on(&self) -> bool {
        self.0.is_some()
    }

    /// Whether a player who has so many unfinished tables may have another.
    pub fn check_tables(unfinished: u64) -> Result<(), Failure> {
        if unfinished < UNFINISHED_TABLES {
            return Ok(());
        }
        Err(too_many(format!("a player may have {UNFINISHED_TABLES} unfinished tables")))
    }

    /// Forgets those who have used nothing lately.
    pub fn prune(&self) {
        if let Some(mut usage) = self.usage() {
            let now = Instant::now();
            usage.whole_at.retain(|_, whole_at| *whole_at > now);
            usage.sockets.retain(|_, open| *open > 0);
        }
    }
}

impl Drop for Counted {
    fn drop(&mut self) {
        if let Some(mut usage) = self.0.usage() {
            usage.sockets.entry(self.1).and_modify(|open| *open -= 1);
        }
    }
}

/// A name or a line of chat, without the spaces around it.
pub fn line<'a>(what: &str, text: &'a str, most: usize) -> Result<&'a str, Failure> {
    let text = text.trim();
    if !(1..=most).contains(&text.chars().count()) {
        Err(Failure::refused(format!("{what} has from 1 to {most} characters")))
    } else if text.contains(char::is_control) {
        Err(Failure::refused(format!("{what} is one line, with no control characters")))
    } else {
        Ok(text)
    }
}
