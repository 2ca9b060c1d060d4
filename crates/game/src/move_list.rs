//! A move list, as a game is given it to convert.

use crate::{Definition, Match, Setup};

/// A move list on its way to becoming a game, for [`Game::read_list`](crate::Game::read_list).
///
/// ```
/// # use turnchart_game::MoveList;
/// # fn mirror(token: &str) -> String { token.to_owned() }
/// fn read_list(list: &mut MoveList) -> Result<(), String> {
///     let forced = list.take_option("board");
///     let mut mirrored = list.clone();
///     mirrored.rewrite(mirror);
///     if forced.map_or(mirrored.playable() > list.playable(), |board| board == "mirrored") {
///         *list = mirrored;
///         list.note("The board was mirrored.");
///     }
///     Ok(())
/// }
/// ```
#[derive(Clone)]
pub struct MoveList {
    definition: Definition,
    setup: Setup,
    tokens: Vec<String>,
    notes: Vec<String>,
}

impl MoveList {
    /// Its tokens, in the letter case that they were written in.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = &str> {
        self.tokens.iter().map(String::as_str)
    }

    /// Replaces each token with another.
    pub fn rewrite(&mut self, mut convert: impl FnMut(&str) -> String) {
        self.tokens.iter_mut().for_each(|token| *token = convert(token));
    }

    /// How many of its tokens can be played before one is refused.
    pub fn playable(&self) -> usize {
        self.definition.playable(&self.setup, self.tokens())
    }

    /// Takes out an option that is about the list and not about the game, and gives its value in
    /// lower case. Do that before asking what is [`playable`](Self::playable).
    pub fn take_option(&mut self, name: &str) -> Option<String> {
        let key = self.setup.options.keys().find(|key| key.eq_ignore_ascii_case(name))?.clone();
        self.setup.options.remove(&key).map(|value| value.to_lowercase())
    }

    /// Tells the reader, in a sentence, of something that was converted.
    pub fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }
}

impl Definition {
    /// How many of these tokens can be played from a set-up before one is refused.
    pub fn playable<'a>(&self, setup: &Setup, tokens: impl Iterator<Item = &'a str>) -> usize {
        let Ok(mut game) = Match::new(*self, setup.clone()) else { return 0 };
        tokens.take_while(|token| game.apply(token).is_ok()).count()
    }

    /// Lets the game convert a whole move list. Gives its set-up, as many tokens, and the notes.
    pub fn convert_list(
        &self,
        setup: Setup,
        tokens: Vec<String>,
    ) -> Result<(Setup, Vec<String>, Vec<String>), String> {
        let mut list = MoveList { definition: *self, setup, tokens, notes: Vec::new() };
        (self.read_list)(&mut list)?;
        Ok((list.setup, list.tokens, list.notes))
    }
}
