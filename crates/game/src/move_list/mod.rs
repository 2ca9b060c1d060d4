//! Move lists as people write them.

mod regroup;
mod spelling;
mod title;
mod words;

use spelling::plain_signs;
use turnchart_chart::{limits, text};
use words::Word;

use crate::{Definition, Match, Outcome, Record, ScriptError, Seat, Setup};

const TOO_LONG: &str = "it has more than the limit of 100,000 tokens";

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
    words: Vec<Word>,
    notes: Vec<String>,
}

impl MoveList {
    /// Its tokens, in the letter case that they were written in.
    pub fn tokens(&self) -> impl ExactSizeIterator<Item = &str> {
        self.words.iter().map(|word| word.text.as_str())
    }

    /// Replaces each token with another.
    pub fn rewrite(&mut self, mut convert: impl FnMut(&str) -> String) {
        self.words.iter_mut().for_each(|word| word.text = convert(&word.text));
    }

    /// How many of its tokens can be played before one is refused.
    pub fn playable(&self) -> usize {
        let Ok(mut game) = Match::new(self.definition, self.setup.clone()) else { return 0 };
        self.tokens().take_while(|token| game.apply(token).is_ok()).count()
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

    /// Takes the seed and options from headers of their names, unless they were chosen.
    fn obey(&mut self, tags: &[(String, String)]) {
        for (name, value) in tags {
            let is_named = |other: &str| other.eq_ignore_ascii_case(name);
            let is_option = self.definition.options().iter().any(|option| is_named(option.name));
            let seed = value.parse().ok().filter(|_| is_named("seed") && self.setup.seed == 0);
            if let Some(seed) = seed.filter(|&seed| seed != 0) {
                self.setup.seed = seed;
            } else if is_option && !self.setup.options.keys().any(|key| is_named(key)) {
                self.setup.options.insert(name.to_lowercase(), value.clone());
            } else {
                continue;
            }
            self.note(format!("A header sets {} to {value:.60}.", name.to_lowercase()));
        }
    }

    /// Spells each word as tokens. Tells whether a comma was found to separate moves.
    fn spell(&mut self) -> bool {
        let mut has_parts = false;
        for word in std::mem::take(&mut self.words) {
            let tokens = self.definition.split(&word.text);
            has_parts |= tokens.len() > 1 && word.text.contains(',');
            self.words.extend(tokens.into_iter().map(|text| Word { text, ..word }));
        }
        has_parts
    }
}

/// The outcome that a word such as `1-0` claims; `*` is a result that claims none.
fn result_of(word: &str) -> Option<Option<Outcome>> {
    let won = |seat| Some(Some(Outcome::Won(Seat::new(seat))));
    match plain_signs(word.trim_end_matches('.')).as_str() {
        "1-0" | "1:0" => won(0),
        "0-1" | "0:1" => won(1),
        "1/2-1/2" | "½-½" | "0.5-0.5" => Some(Some(Outcome::Drawn)),
        "*" => Some(None),
        _ => None,
    }
}

fn is_result(word: &str) -> bool {
    result_of(word).is_some()
}

/// A note, if the game did not end as the list says.
fn compare(result: &str, game: &Match) -> Option<String> {
    let claimed = result_of(result)??;
    let actual = match game.outcome() {
        None => "do not end the game".to_owned(),
        Some(actual) if actual == claimed || game.definition().seats() != 2 => return None,
        Some(actual) => format!("end otherwise: {actual}"),
    };
    Some(format!("The list ends in {result}, but its moves {actual}."))
}

pub(crate) fn read(
    definition: Definition,
    setup: Setup,
    name: &str,
    text: &str,
) -> Result<Record, ScriptError> {
    let error = |line: Option<usize>, message: &str| ScriptError::new(name, line, message);
    if text.len() > limits::BYTES {
        return Err(error(None, &text::TextError::TooLarge.to_string()));
    }
    let scan = words::scan(&text::tidy(text)).map_err(|(line, why)| error(Some(line), why))?;
    let mut list = MoveList { definition, setup, words: scan.words, notes: Vec::new() };
    list.obey(&scan.tags);
    list.drop_title();
    list.join_signs();
    let is_result = |word: &Word| is_result(&word.text) && !definition.is_token(&word.text);
    let result = list.words.pop_if(|word| is_result(word));
    list.drop_row_numbers();
    let has_parts = list.spell();
    if let Some(word) = list.words.iter().find(|word| is_result(word)) {
        let why =
            format!("the list goes on after the result `{}`; give one game at a time", word.text);
        return Err(error(Some(word.line), &why));
    }
    match list.words.len() {
        0 => return Err(error(None, "it has no moves")),
        count if count > limits::TOKENS => return Err(error(None, TOO_LONG)),
        _ => (definition.read_list)(&mut list).map_err(|why| error(None, &why))?,
    }
    list.join_parts(has_parts);
    let MoveList { setup, words, mut notes, .. } = list;
    let mut game = Match::new(definition, setup).map_err(|why| error(None, &why.0))?;
    for (at, word) in words.iter().enumerate() {
        if let Err(refused) = game.apply(&word.text) {
            let number = word.number.map(|number| format!(" (under {number}. in the list)"));
            let why = format!("move {}{}: {refused}", at + 1, number.unwrap_or_default());
            // The token may be one that the list was converted to.
            let why = notes.iter().fold(why, |why, note| format!("{why}\nnote: {note}"));
            return Err(error(Some(word.line), &why).showing("", &game));
        }
    }
    notes.extend(result.and_then(|result| compare(&result.text, &game)));
    Ok(Record::of(&game, notes))
}
