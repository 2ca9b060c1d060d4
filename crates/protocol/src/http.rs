//! The bodies of requests and answers. Paths are below the API's address.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use turnchart_game::{GameResult, Seat, TimeControl};

/// The answer to any request that fails.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// Why, for people.
    pub error: String,
    /// Why, for programs. A token that is not known has `unknown_player`.
    pub code: String,
}

/// `POST players`, which answers with [`Credentials`]. `POST me` takes a new name the same way,
/// and answers with [`Me`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewPlayer {
    /// The name of a new player.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// Or the code of a [`Handoff`], for another token of the player who made it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub handoff: Option<String>,
}

/// What a player is known by.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Credentials {
    /// It goes in `Authorization: Bearer`, and in a socket's `hello`.
    pub token: String,
}

/// The answer to `POST me/handoff`: a way to go on from another device.
#[derive(Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Handoff {
    /// It works once, for ten minutes.
    pub code: String,
}

/// The answer to `GET me`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Me {
    /// The player's name.
    pub name: String,
    /// The player's tables: those that are not over, then the latest that are.
    pub tables: Vec<Summary>,
}

/// `POST tables`, which answers with [`Opened`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct NewTable {
    /// The game's name.
    pub game: String,
    /// For each seat, [`ME`](crate::ME), [`OPEN`](crate::OPEN) or a bot's name.
    pub seats: Vec<String>,
    /// The game's options.
    #[serde(default)]
    pub options: BTreeMap<String, String>,
    /// With none, the game is a slow one.
    #[serde(default)]
    pub clock: Option<TimeControl>,
    /// Whether the lobby shows it.
    #[serde(default)]
    pub listed: bool,
}

/// A new table.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Opened {
    /// Its id.
    pub table: String,
}

/// The answer to `POST tables/ID/join`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Joined {
    /// The player's seat.
    pub seat: Seat,
}

/// The answer to `GET lobby`: the latest listed tables.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lobby {
    /// Those with an open seat.
    pub open: Vec<Summary>,
    /// Those being played.
    pub playing: Vec<Summary>,
}

/// Who has a seat: `"open"`, `{"person":"Ada"}` or `{"bot":"casual"}`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    /// Nobody yet.
    Open,
    /// A person of this name.
    Person(String),
    /// The bot of this name.
    Bot(String),
}

/// A table in a list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Summary {
    /// Its id.
    pub table: String,
    /// The game's name.
    pub game: String,
    /// As a frame has them, with the clock among them.
    pub options: BTreeMap<String, String>,
    /// Who has each seat.
    pub seats: Vec<Occupant>,
    /// The seat of the player who asks.
    pub seat: Option<Seat>,
    /// The seats that may move.
    pub to_act: Vec<Seat>,
    /// The number of tokens played.
    pub ply: usize,
    /// How it ended.
    pub result: Option<GameResult>,
    /// When it last changed, in milliseconds since 1970.
    pub changed_at: u64,
}
