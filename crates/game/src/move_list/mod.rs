//! Move lists as people write them.

mod words;

use turnchart_chart::{limits, text};
use words::Word;

use crate::{Definition, Match, Record, ScriptError, Setup};

const TOO_LONG: &str = "it has more than the limit of 100,000 tokens";
const RESULTS: [&str; 8] = ["1-0", "0-1", "1/2-1/2", "½-½", "0.5-0.5", "1:0", "0:1", "*"];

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

    /// Leaves out the lines of prose before the first move.
    fn drop_title(&mut self) {
        let start = Match::new(self.definition, self.setup.clone());
        let known = start.map(|game| game.candidates()).unwrap_or_default();
        let lines = self.words.chunk_by(|one, next| one.line == next.line);
        let titles = lines.take_while(|line| is_title(&self.definition, &known, line));
        let (count, lines) =
            titles.fold((0, 0), |(count, lines), line| (count + line.len(), lines + 1));
        // Without any move after it, it is better told what is wrong with its first word.
        if 0 < count && count < self.words.len() {
            let (first, last) = (self.words[0].line, self.words[count - 1].line);
            self.words.drain(..count);
            self.note(match lines {
                1 => format!("Line {first} was read as a title."),
                _ => format!("Lines {first} to {last} were read as a title."),
            });
        }
    }
}

/// Whether most of a line's words are nothing like moves. A mistyped move counts as a move, so
/// that it is reported and not dropped; a bare number counts half.
fn is_title(definition: &Definition, known: &[String], line: &[Word]) -> bool {
    let has_digit = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let is_typo = |word: &str| {
        let near = |token: &String| strsim::osa_distance(&token.to_lowercase(), word) <= 1;
        let mut alike = known.iter().filter(|token| has_digit(token) == has_digit(word));
        (2..=32).contains(&word.len()) && alike.any(near)
    };
    let weight = |word: &Word| match definition.spell_word(&word.text) {
        Some(_) if word.text.bytes().all(|byte| byte.is_ascii_digit()) => -1,
        Some(_) => -2,
        None if word.text.split(',').any(|part| definition.spell_word(part).is_some()) => -2,
        None if is_typo(&word.text.to_lowercase()) => -2,
        None => 2,
    };
    line[0].number.is_none() && line.iter().take(200).map(weight).sum::<i32>() > 0
}

fn plain_signs(word: &str) -> String {
    word.replace(['‐', '‑', '‒', '–', '—', '−'], "-").replace('×', "x")
}

impl Definition {
    /// The tokens that a person means by a typed line: `E5×F2` may be `e5` and `xf2`. A word that
    /// is no move stays as it is, to be refused with its reason.
    pub fn spell(&self, typed: &str) -> Vec<String> {
        let words = typed.split(|letter: char| letter.is_whitespace() || letter == ';');
        let words = words.map(|word| word.trim_matches(',')).filter(|word| !word.is_empty());
        words.flat_map(|word| self.tokens(word).unwrap_or_else(|_| vec![word.to_owned()])).collect()
    }

    fn is_token(&self, word: &str) -> bool {
        let head = word.split(':').next().unwrap_or(word);
        word.starts_with('@') || head.eq_ignore_ascii_case("resign") || (self.reads)(word)
    }

    /// The tokens that a word stands for, if all of it reads as moves.
    fn spell_word(&self, word: &str) -> Option<Vec<String>> {
        if self.is_token(word) {
            return Some(vec![word.to_owned()]);
        }
        let bare = word.trim_matches(['"', '“', '”']).trim_end_matches(['!', '?', '.']);
        let plain = plain_signs(bare);
        let spelt = if self.is_token(&plain) { plain } else { (self.spell)(&plain) };
        let tokens: Vec<String> = spelt.split_whitespace().map(str::to_owned).collect();
        (!tokens.is_empty() && tokens.iter().all(|token| self.is_token(token))).then_some(tokens)
    }

    /// A word's commas separate moves, unless the word is one move with them.
    fn tokens(&self, word: &str) -> Result<Vec<String>, String> {
        if let Some(tokens) = self.spell_word(word) {
            return Ok(tokens);
        }
        let parts: Vec<&str> = word.split(',').filter(|part| !part.is_empty()).collect();
        let joins =
            |pair: &[&str]| self.spell_word(&pair.join(",")).is_some_and(|one| one.len() == 1);
        let spelt = |part: &&str| self.spell_word(part).unwrap_or_else(|| vec![(*part).to_owned()]);
        if !parts.windows(2).any(joins) {
            return Ok(parts.iter().flat_map(spelt).collect());
        }
        if parts.iter().any(|part| self.spell_word(part).is_none()) {
            return Ok(vec![word.to_owned()]);
        }
        Err(format!(
            "`{word:.60}` is not one move, and in this game commas also join the parts of a move; \
             put a space or a semicolon between moves"
        ))
    }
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
    for word in std::mem::take(&mut list.words) {
        let tokens = definition.tokens(&word.text).map_err(|why| error(Some(word.line), &why))?;
        list.words.extend(tokens.into_iter().map(|text| Word { text, ..word }));
    }
    let is_result = |word: &Word| {
        RESULTS.contains(&plain_signs(word.text.trim_end_matches('.')).as_str())
            && !definition.is_token(&word.text)
    };
    let result = list.words.pop_if(|word| is_result(word));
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
    let MoveList { setup, words, mut notes, .. } = list;
    let mut game = Match::new(definition, setup).map_err(|why| error(None, &why.0))?;
    for (at, word) in words.iter().enumerate() {
        if let Err(refused) = game.apply(&word.text) {
            let number = word.number.map(|number| format!(" (under {number}. in the list)"));
            let why = format!("move {}{}: {refused}", at + 1, number.unwrap_or_default());
            return Err(error(Some(word.line), &why).showing("", &game));
        }
    }
    if let Some(result) = result.filter(|result| result.text != "*" && game.outcome().is_none()) {
        notes.push(format!("The list ends in {}, but its moves do not end the game.", result.text));
    }
    Ok(Record::of(&game, notes))
}
