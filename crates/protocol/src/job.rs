//! What the page asks of a worker. Both are built together, so these are no stored format.

use serde::{Deserialize, Serialize};
use turnchart_game::Question;

/// A job. Its reply is a `Result`, of an `Answer` for a bot's move and else of [`Written`].
#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    /// Lets a bot choose a move.
    Think(Question),
    /// Lays out a chart.
    Draw {
        /// The game's name.
        game: String,
        /// The chart's text, unless it is the game's own.
        edited: Option<String>,
        /// The states that are folded.
        folded: Vec<usize>,
        /// The proportions to fit.
        frame: (u16, u16),
    },
    /// Writes a game as a script.
    Write {
        /// The game.
        link: String,
    },
    /// Reads a script or a move list, and gives its link.
    Read {
        /// The set-up that a move list starts from.
        link: String,
        /// The file's name, for messages.
        name: String,
        /// What it holds.
        content: Content,
    },
}

/// Text that was pasted, or a file in any encoding.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Content {
    /// Text.
    Text(String),
    /// A file's bytes. The tables to decode them with are too large for the page.
    Bytes(Vec<u8>),
}

/// A picture, a script or a link, and what its reader should be told.
pub type Written = (String, Vec<String>);
