//! A game that has been read from a script or a move list.

use crate::{ScriptError, move_list};
use turnchart_game::{Definition, Match, Setup};

/// A set-up and the tokens that were played from it, every one of them legal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// What the game started from.
    pub setup: Setup,
    /// Its tokens, as the game prints them.
    pub tokens: Vec<String>,
    /// What the reader should be told: what was converted, and what was left out.
    pub notes: Vec<String>,
    /// Each seat's time, if the game was saved with its clocks.
    pub time_left_ms: Vec<u64>,
}

impl Record {
    /// Reads a script, or a move list as people write it. `name` is its file's, for messages. A
    /// script has a set-up of its own; a list starts from `setup`. A file of several games is for
    /// [`Listed`](crate::Listed).
    pub fn read(
        definition: Definition,
        setup: Setup,
        name: &str,
        text: &str,
    ) -> Result<Self, ScriptError> {
        move_list::only(definition, setup, name, text)
    }

    /// The match after the last token.
    pub fn resume(&self, definition: Definition) -> Result<Match, String> {
        let mut game = Match::new(definition, self.setup.clone()).map_err(|why| why.to_string())?;
        let played = game.apply_all(self.tokens.iter().map(String::as_str));
        played.map_err(|(at, refused)| format!("move {}: {refused}", at + 1))?;
        Ok(game)
    }

    pub(crate) fn of(game: &Match, notes: Vec<String>) -> Self {
        let tokens = game.log().iter().map(|entry| entry.token.clone()).collect();
        Self { setup: game.setup().clone(), tokens, notes, time_left_ms: Vec::new() }
    }
}
