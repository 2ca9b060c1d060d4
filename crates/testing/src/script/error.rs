//! What went wrong in a script or a move list, and where.

use std::fmt;

use turnchart_game::Match;
use turnchart_game::printable;

/// A script or a move list that cannot be read, or a step of it that failed. It displays as
/// `file:line: message`, followed by the details.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct ScriptError {
    /// The file's name.
    pub file: String,
    /// The line, from 1, unless the fault is in the file as a whole.
    pub line: Option<usize>,
    /// What is wrong, in a line.
    pub message: String,
    /// For a failed step: expected beside actual, the active states and the board.
    pub details: String,
}

impl ScriptError {
    pub(crate) fn new(file: &str, line: Option<usize>, message: impl fmt::Display) -> Self {
        let message = message.to_string().chars().take(1_000).map(printable).collect();
        Self { file: file.to_owned(), line, message, details: String::new() }
    }

    /// Adds its line of `text`, or as much of it as fits, with a mark under `column`.
    pub(crate) fn quoting(mut self, text: &str, column: usize) -> Self {
        let line = self.line.and_then(|line| text.lines().nth(line.saturating_sub(1)));
        let before = column.saturating_sub(1);
        let cut = before.saturating_sub(60);
        let letters = line.unwrap_or_default().chars().skip(cut).take(100);
        let shown: String =
            letters.map(|one| if one == '\t' { ' ' } else { printable(one) }).collect();
        if !shown.trim().is_empty() {
            self.details = format!("{shown}\n{}^", " ".repeat(before - cut));
        }
        self
    }

    /// Adds where the game stands.
    pub(crate) fn showing(mut self, comparison: &str, game: &Match) -> Self {
        // The game may have just panicked, and so may its picture.
        let board = super::catch_panic(|| game.draw(game.seat()).to_string()).unwrap_or_default();
        let (moves, states) = (game.log().len(), game.states().join(", "));
        let details = format!("{comparison}active:   {states}\nmoves:    {moves}\n\n{board}");
        self.details = details.trim_end().chars().map(printable).collect();
        self
    }
}

impl fmt::Display for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.line {
            Some(line) => write!(f, "{}:{line}: {}", self.file, self.message)?,
            None => write!(f, "{}: {}", self.file, self.message)?,
        }
        self.details.lines().try_for_each(|line| match line {
            "" => writeln!(f),
            _ => write!(f, "\n  {line}"),
        })
    }
}

/// As it displays, so that `unwrap` and `?` in a test show the board.
impl fmt::Debug for ScriptError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for ScriptError {}
