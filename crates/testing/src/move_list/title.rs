//! Tells the prose above a move list from its first moves.

use super::{Reader, Word};
use turnchart_game::{Definition, Match};

impl Reader {
    /// Leaves out the lines of prose before the first move.
    pub(super) fn drop_title(&mut self) {
        let start = Match::new(self.definition, self.setup.clone());
        let known = start.map(|game| game.candidates()).unwrap_or_default();
        let is_numbered =
            self.words.iter().find_map(|word| word.number).is_some_and(|own| own.value == 1);
        let lines = self.words.chunk_by(|one, next| one.line == next.line);
        let titles = lines.take_while(|line| {
            line[0].number.is_none() && is_title(&self.definition, &known, line, is_numbered)
        });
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

/// Whether most of a line's words are nothing like moves; above a move `1.`, whether any is. A
/// mistyped move counts as a move, so that it is reported and not dropped; a bare number counts half.
pub(super) fn is_title(
    definition: &Definition,
    known: &[String],
    line: &[Word],
    is_numbered: bool,
) -> bool {
    let has_digit = |word: &str| word.contains(|letter: char| letter.is_ascii_digit());
    let is_typo = |word: &str| {
        let near = |token: &String| strsim::osa_distance(&token.to_lowercase(), word) <= 1;
        let mut alike = known.iter().filter(|token| has_digit(token) == has_digit(word));
        let is_code = line.len() == 1 && word.len() <= 4 && has_digit(word);
        (is_code && word.contains(char::is_alphabetic))
            || (2..=32).contains(&word.len()) && alike.any(near)
    };
    let weight = |word: &Word| match definition.spell_word(&word.text) {
        Some(_) if word.text.bytes().all(|byte| byte.is_ascii_digit()) => -1,
        Some(_) => -2,
        None if word.text.split(',').any(|part| definition.spell_word(part).is_some()) => -2,
        None if super::is_result(&word.text) => 0,
        None if is_typo(&word.text.to_lowercase()) => -2,
        None => 2,
    };
    let mut weights = line.iter().take(200).map(weight);
    if is_numbered { weights.any(|weight| weight > 0) } else { weights.sum::<i32>() > 0 }
}
