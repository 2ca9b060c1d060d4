//! Finds the moves where a list's spaces and commas do not fall between them.

use super::words::Number;
use super::{Reader, Word, is_result};
use turnchart_game::Match;
use turnchart_game::plain_signs;

/// No move is tried with more parts than this.
const MOST_PARTS: usize = 32;

impl Reader {
    /// Closes the gaps around a sign: `d2 - d3`, `g7 x b6`, `1 - 0`.
    pub(super) fn join_signs(&mut self) {
        let definition = self.definition;
        let mut joined: Vec<Word> = Vec::with_capacity(self.words.len());
        for word in std::mem::take(&mut self.words) {
            if let [.., before, sign] = &mut joined[..]
                && matches!(plain_signs(&sign.text).as_str(), "-" | "x" | "X")
                && before.line == word.line
                && !definition.is_token(&sign.text)
                && let whole = format!("{}{}{}", before.text, sign.text, word.text)
                && (definition.spell_word(&whole).is_some() || is_result(&whole))
            {
                before.text = whole;
                joined.pop();
            } else {
                joined.push(word);
            }
        }
        self.words = joined;
    }

    /// Leaves out a table's first column, if it counts the rows from 1.
    pub(super) fn drop_row_numbers(&mut self) {
        let rows = || self.words.chunk_by(|one, next| one.line == next.line);
        // Where no move is a number, a row that skips one or has no moves is still a row.
        let is_plain = self.definition.spell_word("1").is_none();
        let (mut moves, mut has_numbers) = (Vec::new(), false);
        for (row, count) in rows().zip(1..) {
            let (first, second) = row[0].text.split_once(',').unwrap_or((&row[0].text, ""));
            let rest = row[1..].iter().map(|word| word.text.as_str());
            let rest: Vec<&str> =
                [second].into_iter().chain(rest).filter(|text| !text.is_empty()).collect();
            let value =
                first.trim_matches(['"', ':']).parse().ok().filter(|_| !first.contains('+'));
            let fits = |&value: &u32| is_plain || value == count && !rest.is_empty();
            let Some(value) = value.filter(fits).filter(|_| row[0].number.is_none()) else {
                return;
            };
            let number = Some(Number { value, line: row[0].line, offset: 0, has_dots: false });
            let mut cells = rest.iter().flat_map(|text| text.split(','));
            has_numbers |= cells.any(|cell| cell.trim_matches('"').starts_with(char::is_numeric));
            let word = |text: &str| Word { text: text.to_owned(), number, ..row[0] };
            moves.extend(rest.into_iter().map(word));
        }
        // Where points have numbers, a row may well start with one; but not rows of three that count.
        let cells = |row: &[Word]| row.iter().flat_map(|word| word.text.split(',')).count();
        let is_table = rows().count() > 1 && rows().next().is_some_and(|row| cells(row) == 3);
        if is_plain {
            self.words = moves;
        } else if is_table || !has_numbers && !moves.is_empty() {
            self.words = moves;
            self.note("The number that starts each line was read as a move number.");
        }
    }

    /// Where a move has parts, joins the longest run of words on a line that can be played as one.
    /// With `has_parts`, commas are known to separate moves too, so every word is taken apart first.
    pub(super) fn join_parts(&mut self, has_parts: bool) {
        let as_written =
            self.definition.playable(&self.setup, self.words.iter().map(|word| word.text.as_str()));
        let Ok(mut game) = Match::new(self.definition, self.setup.clone()) else { return };
        if as_written == self.words.len() {
            return;
        }
        let apart = |word: &Word| -> Vec<Word> {
            let parts = word.text.split(|letter| has_parts && letter == ',');
            parts.map(|part| Word { text: part.to_owned(), ..*word }).collect()
        };
        let parts: Vec<Word> = self.words.iter().flat_map(apart).collect();
        let (mut moves, mut at) = (Vec::new(), 0);
        while let Some(first) = parts.get(at) {
            let mut runs = vec![first.text.clone()];
            for next in parts[at + 1..].iter().take(MOST_PARTS - 1) {
                let longer = format!("{},{}", runs[runs.len() - 1], next.text);
                if next.line != first.line || !self.definition.is_token(&longer) {
                    break;
                }
                runs.push(longer);
            }
            let Some(last) = runs.iter().rposition(|run| game.apply(run).is_ok()) else { break };
            moves.push(Word { text: runs.swap_remove(last), ..*first });
            at += last + 1;
        }
        if at > self.words[..as_written].iter().flat_map(apart).count() {
            moves.extend_from_slice(&parts[at..]);
            self.words = moves;
            self.note("Where one move ends and the next starts was worked out by playing them.");
        }
    }
}
