//! Tells the games in one file apart.

use std::sync::Arc;

use turnchart_chart::{limits, text};
use turnchart_game::{Definition, Match, Setup};

use super::title::is_title;
use super::words::{self, Header, Item, Word};
use super::{TOO_LONG, is_result};
use crate::{Record, Script, ScriptError};

/// One game in a file of move lists, before its moves are played.
///
/// A game ends at its result, at the next game's headers, or where the numbers start again.
#[derive(Clone)]
pub struct Listed {
    pub(super) file: Arc<str>,
    /// The whole file's lines.
    pub(super) lines: Arc<[String]>,
    pub(super) headers: Vec<Header>,
    pub(super) words: Vec<Word>,
    pub(super) variation: Option<usize>,
    pub(super) open_comment: Option<usize>,
    /// The first line of prose after the last game.
    pub(super) remark: Option<usize>,
}

impl Listed {
    /// The games in `text`, which are at least one. `name` is its file's, for messages.
    pub fn split(definition: Definition, name: &str, text: &str) -> Result<Vec<Self>, ScriptError> {
        if text.len() > limits::BYTES {
            return Err(ScriptError::new(name, None, text::TextError::TooLarge));
        }
        let text = text::tidy(text);
        let items = words::scan(&definition, &text);
        let items = items.map_err(|line| ScriptError::new(name, Some(line), TOO_LONG))?;
        let empty = Self {
            file: name.into(),
            lines: text.lines().map(str::to_owned).collect(),
            headers: Vec::new(),
            words: Vec::new(),
            variation: None,
            open_comment: None,
            remark: None,
        };
        let known = Match::new(definition, Setup::default()).map(|game| game.candidates());
        let mut splitter = Splitter {
            definition,
            known: known.unwrap_or_default(),
            games: Vec::new(),
            current: empty.clone(),
            empty,
            played: 0,
            seen: 0,
        };
        items.into_iter().for_each(|item| splitter.take(item));
        Ok(splitter.finish())
    }

    /// The line that it starts on.
    pub fn line(&self) -> usize {
        let firsts =
            [self.headers.first().map(|own| own.line), self.words.first().map(|own| own.line)];
        firsts.into_iter().flatten().min().unwrap_or(1)
    }

    /// The value of its header of this name.
    pub fn header(&self, name: &str) -> Option<&str> {
        let found = self.headers.iter().find(|own| own.name.eq_ignore_ascii_case(name));
        found
            .map(|own| own.value.trim())
            .filter(|value| !value.trim_matches(['?', '.', '-']).is_empty())
    }

    /// What tells it from the others: its players, event and date, or else its first words.
    pub fn title(&self) -> String {
        let all =
            |names: &[&str]| names.iter().filter_map(|name| self.header(name)).collect::<Vec<_>>();
        let players = all(&["White", "Black", "Player1", "Player2"]).join(" – ");
        let mut parts = all(&["Event", "Date"]);
        parts.splice(..0, Some(players.as_str()).filter(|names| !names.is_empty()));
        let opening =
            || self.words.iter().take(4).map(|word| &*word.text).collect::<Vec<_>>().join(" ");
        let title = if parts.is_empty() { opening() } else { parts.join(", ") };
        title.chars().take(80).map(turnchart_game::printable).collect()
    }

    /// Plays its moves from `setup`. What that has chosen overrules a header, with a note.
    pub fn read(&self, definition: Definition, setup: Setup) -> Result<Record, ScriptError> {
        super::read(self, definition, setup)
    }

    /// Whether its headers say what it starts from.
    pub fn has_setup(&self, definition: Definition) -> bool {
        super::headers::set_up(&self.headers, definition, Setup::default())
            .is_ok_and(|(setup, _)| setup != Setup::default() || self.header("Game").is_some())
    }
}

/// The one game of a file, be that a script or a move list.
pub(crate) fn only(
    definition: Definition,
    setup: Setup,
    name: &str,
    text: &str,
) -> Result<Record, ScriptError> {
    if Script::is_script(text) {
        return Script::parse(name, text)?.open(definition);
    }
    match &Listed::split(definition, name, text)?[..] {
        [only] => only.read(definition, setup),
        all => {
            let why =
                format!("another game starts here, of {} in all; `import` chooses one", all.len());
            Err(ScriptError::new(name, all.get(1).map(Listed::line), why))
        }
    }
}

struct Splitter {
    definition: Definition,
    known: Vec<String>,
    empty: Listed,
    games: Vec<Listed>,
    current: Listed,
    /// How many of the current game's words lead up to the end of its last line of moves.
    played: usize,
    /// How many of them have been looked at for that.
    seen: usize,
}

impl Splitter {
    fn take(&mut self, item: Item) {
        match item {
            Item::Variation(line) => _ = self.current.variation.get_or_insert(line),
            Item::OpenComment(line) => self.current.open_comment = Some(line),
            Item::Header(header) => {
                if self.has_moves() || self.current.open_comment.is_some() {
                    self.end_game();
                }
                self.current.headers.push(header);
            }
            Item::Word(word) => self.take_word(word),
        }
    }

    fn take_word(&mut self, word: Word) {
        // Some lists give each seat's move a line, and repeat the number.
        if let ([.., before, last], Some(own)) = (&self.current.words[..], word.number)
            && let Some(number) = last.number.filter(|&number| number != own)
            && (own.value, own.has_dots) == (1, false)
            && (number.value > 1 || before.number == last.number)
            && self.has_moves()
        {
            self.end_game();
        }
        let ends = is_result(&word.text) && !self.definition.is_token(&word.text);
        let is_bare =
            self.current.words.is_empty() && !self.current.headers.is_empty() && word.text == "*";
        self.current.words.push(word);
        if ends && (is_bare || self.has_moves()) {
            self.played = self.current.words.len();
            self.end_game();
        }
    }

    fn has_moves(&mut self) -> bool {
        for line in self.current.words[self.seen..].chunk_by(|one, next| one.line == next.line) {
            self.seen += line.len();
            let is_numbered =
                line.iter().any(|word| word.number.is_some_and(|own| own.line == word.line));
            let is_move = |word: &Word| !is_result(&word.text);
            if is_numbered
                || line.iter().any(is_move) && !is_title(&self.definition, &self.known, line, false)
            {
                self.played = self.seen;
            }
        }
        self.played > 0
    }

    /// Prose after a game's moves is the next one's title.
    fn end_game(&mut self) {
        let mut words = self.current.words.split_off(self.played);
        words.iter_mut().for_each(|word| word.number = None);
        self.games
            .push(std::mem::replace(&mut self.current, Listed { words, ..self.empty.clone() }));
        (self.played, self.seen) = (0, 0);
    }

    /// Headers and prose after the last game belong to it, unless they repeat its headers.
    fn finish(mut self) -> Vec<Listed> {
        let is_game = self.has_moves() || self.current.open_comment.is_some();
        let Self { mut games, current, .. } = self;
        let repeats = |game: &Listed| {
            current.headers.iter().take(100).any(|own| game.header(&own.name).is_some())
        };
        match games.last_mut() {
            Some(last) if !is_game && !repeats(last) => {
                last.remark = current.words.first().map(|word| word.line);
                last.headers.extend(current.headers);
            }
            _ => games.push(current),
        }
        games
    }
}
