//! The messages on `tables/ID/socket`.

use serde::{Deserialize, Serialize};
use turnchart_game::{Frame, Line, OfferKind, Seat};

use crate::Occupant;

/// A client's message. It has one of the fields after `id` and `rev`.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Request {
    /// The client's own name for it, which the [`Ack`] repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    /// That of the client's latest frame.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rev: Option<u64>,
    /// The first message. It has no `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hello: Option<Hello>,
    /// A move or a resignation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub play: Option<String>,
    /// Offers a draw or a takeback.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub offer: Option<OfferKind>,
    /// Accepts the offer that stands, or else turns it down or takes it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub accept: Option<bool>,
    /// Gives up a game that runs. Before it begins, frees the seat, and the last to go closes the table.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub leave: bool,
    /// Asks a bot that has failed to think again.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub retry: bool,
    /// Goes on without the person of a seat that is open, or who [has left](Presence::has_left).
    #[serde(skip_serializing_if = "Option::is_none")]
    pub replace: Option<Replacement>,
    /// After the end: asks for a rematch or agrees to one, or else turns it down or takes it back.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub rematch: Option<bool>,
    /// A line of chat.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub chat: Option<String>,
    /// Asks for the [`Notice::past`] after so many tokens. It has no `id`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<usize>,
    /// Asks for a [`Notice::pong`], since a browser cannot see a socket's own. It has no `id`.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ping: bool,
}

/// Who a client is.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Hello {
    /// With none, or one that has no seat, it is an onlooker.
    pub token: Option<String>,
    /// Whether it also wants what a page shows: [`TableInfo`], chat, and `steps` in its frames.
    pub page: bool,
}

/// What becomes of a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Replacement {
    /// Which.
    pub seat: Seat,
    /// The bot that takes it. With none the game ends, and that seat is last.
    #[serde(default)]
    pub bot: Option<String>,
}

/// The answer to a request with an `id`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Ack {
    /// The request's.
    pub id: String,
    /// Whether it was carried out, and stored.
    pub ok: bool,
    /// If not: `too_fast`, `not_yours`, `stale` or `refused`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub code: Option<String>,
    /// That, for people.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// For a page: what the chart did to refuse a move.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lines: Vec<Line>,
}

/// A server's message other than an [`Ack`]. It has one of these fields.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Notice {
    /// After `hello`, and after every change to the game.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub frame: Option<Frame>,
    /// For a page: before its first frame, and whenever any of it changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub table: Option<TableInfo>,
    /// For a page: after `hello` the latest lines, then each new one.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub chat: Vec<ChatLine>,
    /// The frame that this viewer had at an earlier token, with no legal moves and no log.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub past: Option<Frame>,
    /// The answer to a ping.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub pong: bool,
    /// Why the socket is closed for good, as for a table that does not exist or was set aside.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gone: Option<String>,
}

/// What a table has beside its game.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct TableInfo {
    /// The game's name.
    pub game: String,
    /// By seat.
    pub seats: Vec<Presence>,
    /// How many watch.
    pub onlookers: usize,
    /// The seats that have asked for a rematch.
    pub rematch_asked: Vec<Seat>,
    /// The id of the rematch's table, once every person has asked. Each has the next seat there.
    pub rematch: Option<String>,
}

/// A seat's player, and whether they are there.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Presence {
    /// Who.
    pub occupant: Occupant,
    /// Whether that person has a socket open.
    pub connected: bool,
    /// Whether they have been away so long that the others may go on without them.
    pub has_left: bool,
}

/// A line of chat. Only people with a seat write them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ChatLine {
    /// Grows with each line at the table, so that a client can tell those that it has.
    pub number: u64,
    /// Who wrote it.
    pub seat: Seat,
    /// What.
    pub text: String,
}
