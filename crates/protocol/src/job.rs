//! What the page asks of a worker. Both are built together, so these are no stored format.

use serde::{Deserialize, Serialize};
use turnchart_game::Question;

/// A job. Its reply is a `Result`, of [`Written`] unless it says otherwise.
#[derive(Debug, Serialize, Deserialize)]
pub enum Job {
    /// Lets a bot choose a move, and gives an `Answer`.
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
    /// Finds the [`Places`] of a game's own chart.
    Locate {
        /// The game's name.
        game: String,
    },
    /// Writes a game as a script or a move list.
    Write {
        /// The game.
        link: String,
        /// Whether as a move list.
        is_list: bool,
    },
    /// Reads a script or a file of move lists, and gives each game that was [`Found`].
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

/// A game in a file: its title, and its link or why it has none.
pub type Found = (String, Result<Written, String>);

/// Where a chart's parts are written.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Places {
    /// For each state, the number of its file among the chart's sources, and its line.
    pub states: Vec<(usize, usize)>,
    /// The same for each transition.
    pub transitions: Vec<(usize, usize)>,
}
