//! Why a token or a command was not carried out.

use std::fmt;

use crate::Line;

/// A token or a command that changed nothing.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Refused {
    /// The token, cut short if it is very long. It is empty for a command that has none.
    pub token: String,
    /// Why.
    pub reason: String,
    /// Why, for a program.
    pub kind: RefusalKind,
    /// What the chart did to find that out, where a referee keeps a journal.
    pub lines: Vec<Line>,
}

/// The kinds of refusal, in the order in which they are checked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RefusalKind {
    /// It is not the sender's to do.
    NotYours,
    /// The game has moved on since the sender last saw it.
    Stale,
    /// It is no move of this game.
    Unreadable,
    /// The rules say no.
    Rules,
}

impl Refused {
    /// A refusal of this token.
    pub fn new(kind: RefusalKind, token: &str, reason: impl Into<String>) -> Self {
        let token = &token.trim().chars().take(61).map(printable).collect::<String>();
        let cut = token.floor_char_boundary(60);
        let token =
            if cut < token.len() { format!("{}…", &token[..cut]) } else { token.to_owned() };
        Self { token, reason: reason.into(), kind, lines: Vec::new() }
    }
}

/// A stand-in for a control character, which a terminal would obey.
pub fn printable(letter: char) -> char {
    if letter.is_control() && letter != '\n' { char::REPLACEMENT_CHARACTER } else { letter }
}

impl fmt::Display for Refused {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.token.as_str() {
            "" => f.write_str(&self.reason),
            token => write!(f, "`{token}` is refused: {}", self.reason),
        }
    }
}

impl std::error::Error for Refused {}
