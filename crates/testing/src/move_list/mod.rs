//! Move lists as people write them.

mod games;
mod headers;
mod numbers;
mod regroup;
mod title;
mod words;
mod write;

pub use games::Listed;
pub(crate) use games::only;
use turnchart_chart::limits;
use turnchart_game::{Definition, Match, Outcome, Refused, Seat, Setup, Token, plain_signs};
use words::Word;
pub use write::write_list;

use crate::{Record, ScriptError};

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
fn compare(place: &str, result: &str, game: &Match) -> Option<String> {
    let is_borne_out = |actual: Outcome| match result_of(result) {
        Some(claimed) => claimed == Some(actual),
        None => result.eq_ignore_ascii_case(&actual.to_string()),
    };
    let actual = match game.outcome() {
        _ if result_of(result) == Some(None) => return None,
        None => "do not end the game".to_owned(),
        Some(actual) if is_borne_out(actual) => return None,
        Some(actual) => format!("end otherwise: {actual}"),
    };
    Some(format!("The list {place} {result:.60}, but its moves {actual}."))
}

/// The notes on what a list says of its end and its length.
fn compare_all(
    listed: &Listed,
    result: Option<&str>,
    game: &Match,
) -> impl Iterator<Item = String> {
    let header =
        listed.header("Result").filter(|&own| result.map(result_of) != Some(result_of(own)));
    let turns = game.log().chunk_by(|one, next| one.seat == next.seat).count();
    let plies = listed
        .header("PlyCount")
        .filter(|own| own.parse().is_ok_and(|own: usize| own != turns && own != game.log().len()));
    [
        result.and_then(|result| compare("ends in", result, game)),
        header.and_then(|result| compare("is headed", result, game)),
        plies.map(|plies| format!("The list is headed {plies} plies, but it has {turns}.")),
    ]
    .into_iter()
    .flatten()
}

/// Why a token is refused: by which rule the game is over, and which option would let it all be played.
fn explain(refused: &Refused, game: &Match, words: &[Word]) -> String {
    let (definition, setup) = (game.definition(), game.setup().clone().seats([""; 0]));
    let rule = game.outcome().map(|outcome| format!(". {outcome}. {}", game.prompt()));
    let choices = definition
        .options()
        .iter()
        .flat_map(|own| own.choices.iter().map(|(choice, _)| (own.name, *choice)));
    let plays_all = |&(name, choice): &(&str, &str)| {
        let mut other = setup.clone();
        other.options.retain(|own, _| !own.eq_ignore_ascii_case(name));
        definition.playable(&other.option(name, choice), words.iter().map(|word| &*word.text))
            == words.len()
    };
    let way =
        choices.filter(|_| matches!(Token::parse(&refused.token), Token::Move(..))).find(plays_all);
    let way = way.map(|(name, choice)| {
        format!("\nnote: With the option {name}={choice}, the whole list can be played.")
    });
    format!("{refused}{}{}", rule.unwrap_or_default().trim_end(), way.unwrap_or_default())
}

fn read(listed: &Listed, definition: Definition, chosen: Setup) -> Result<Record, ScriptError> {
    let error = |line: Option<usize>, message: &str| ScriptError::new(&listed.file, line, message);
    if listed.open_comment.is_some() {
        return Err(error(listed.open_comment, "this comment has no closing `}`"));
    }
    let (setup, notes) = headers::set_up(&listed.headers, definition, chosen)
        .map_err(|(line, why)| error(Some(line), &why))?;
    let mut list = Reader { definition, setup, words: listed.words.clone(), notes };
    list.drop_title();
    list.join_signs();
    let is_result = |word: &Word| is_result(&word.text) && !definition.is_token(&word.text);
    let result = list.words.pop_if(|word| is_result(word));
    list.drop_row_numbers();
    let has_parts = list.spell();
    if let Some(word) = list.words.iter().find(|word| is_result(word)) {
        let why = format!("the list goes on after the result `{}`", word.text);
        return Err(error(Some(word.line), &why));
    }
    match list.words.len() {
        0 if listed.header("Game").is_none() => return Err(error(None, "it has no moves")),
        count if count > limits::TOKENS => return Err(error(None, TOO_LONG)),
        _ => list.convert().map_err(|why| error(None, &why))?,
    }
    list.join_parts(has_parts);
    let Reader { setup, words, mut notes, .. } = list;
    let mut game = Match::new(definition, setup).map_err(|why| error(None, &why.to_string()))?;
    let refused = words
        .iter()
        .enumerate()
        .find_map(|(at, word)| Some((at, word, game.apply(&word.text).err()?)));
    // A missing move is the cause, and a refusal after it only follows.
    let doubts =
        [numbers::in_numbers(&words, &game), numbers::in_cells(&listed.lines, &words, &game)];
    for doubt in doubts.into_iter().flatten() {
        if doubt.is_grave {
            return Err(error(Some(doubt.line), &doubt.message));
        }
        notes.push(format!("In line {}, {}.", doubt.line, doubt.message));
    }
    if let Some((at, word, refused)) = refused {
        let number = word.number.map(|number| format!(" (under {}. in the list)", number.value));
        let why = format!(
            "move {}{}: {}",
            at + 1,
            number.unwrap_or_default(),
            explain(&refused, &game, &words)
        );
        // The token may be one that the list was converted to.
        let why = notes.iter().fold(why, |why, note| format!("{why}\nnote: {note}"));
        return Err(error(Some(word.line), &why).showing("", &game));
    }
    notes.extend(
        listed
            .variation
            .map(|line| format!("Only the main line was read: line {line} has a variation.")),
    );
    notes.extend(
        listed
            .remark
            .map(|line| format!("From line {line} on, what follows the result was left out.")),
    );
    notes.extend(compare_all(listed, result.as_ref().map(|word| &*word.text), &game));
    Ok(Record::of(&game, notes))
}
