//! Move lists as people write them.

mod regroup;
mod title;
mod words;

use turnchart_chart::{limits, text};
use turnchart_game::plain_signs;
use words::Word;

use crate::{Record, ScriptError};
use turnchart_game::{Definition, Match, Outcome, Seat, Setup};

const TOO_LONG: &str = "it has more than the limit of 100,000 tokens";

/// A move list that is being read.
struct Reader {
    definition: Definition,
    setup: Setup,
    words: Vec<Word>,
    notes: Vec<String>,
}

impl Reader {
    fn note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Lets the game convert the whole list.
    fn convert(&mut self) -> Result<(), String> {
        let tokens = self.words.iter().map(|word| word.text.clone()).collect();
        let (setup, tokens, notes) = self.definition.convert_list(self.setup.clone(), tokens)?;
        self.words.iter_mut().zip(tokens).for_each(|(word, token)| word.text = token);
        self.notes.extend(notes);
        self.setup = setup;
        Ok(())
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
            let tokens = self.definition.split_word(&word.text);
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
        Some(actual) if actual == claimed || game.seats().len() != 2 => return None,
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
    let mut list = Reader { definition, setup, words: scan.words, notes: Vec::new() };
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
        _ => list.convert().map_err(|why| error(None, &why))?,
    }
    list.join_parts(has_parts);
    let Reader { setup, words, mut notes, .. } = list;
    let mut game = Match::new(definition, setup).map_err(|why| error(None, &why.to_string()))?;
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
