//! Cuts a file of move lists into words and headers, leaving out comments and variations.

use turnchart_chart::limits;
use turnchart_game::Definition;

/// A word, and where it stands.
#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    pub line: usize,
    /// The last move number before it.
    pub number: Option<Number>,
}

/// A move number, as it is written in one place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Number {
    pub value: u32,
    pub line: usize,
    /// Tells it from the same number in another place.
    pub offset: usize,
    /// Whether dots stand for a move before the next: `1... b2`.
    pub has_dots: bool,
}

/// `[Name "value"]`.
#[derive(Clone)]
pub(super) struct Header {
    pub name: String,
    pub value: String,
    pub line: usize,
}

pub(super) enum Item {
    Word(Word),
    Header(Header),
    /// A variation, on this line.
    Variation(usize),
    /// A comment without an end, on this line.
    OpenComment(usize),
}

/// The items of `text`, or the line at which they are too many. Commas inside a word stay, since
/// some games' tokens have them.
pub(super) fn scan(definition: &Definition, text: &str) -> Result<Vec<Item>, usize> {
    let (mut items, mut rest, mut line) = (Vec::new(), text, 1);
    let mut number = None::<Number>;
    // Up to here, a `(` is known to have no `)`.
    let mut unclosed_until = 0;
    while let Some(first) = rest.chars().next() {
        let offset = text.len() - rest.len();
        let starts_line = || offset == 0 || text[..offset].ends_with('\n');
        let is_move = || definition.spell_word(&rest[..word_length(rest)]).is_some();
        let mut variation = || match first == '(' && offset >= unclosed_until && !is_move() {
            true => enclosed(rest).inspect_err(|end| unclosed_until = offset + end).ok(),
            false => None,
        };
        let length = if is_gap(first) || first == ',' {
            first.len_utf8()
        } else if first == '{' {
            enclosed(rest).unwrap_or_else(|length| {
                items.push(Item::OpenComment(line));
                length
            })
        } else if let Some(length) = variation() {
            let has_moves = |word: &str| definition.spell_word(word).is_some();
            let is_play = rest[1..length - 1].split([' ', '.']).take(8).any(has_moves);
            items.extend(is_play.then_some(Item::Variation(line)));
            length
        } else if ["//", "# ", "##", "```"].iter().any(|mark| rest.starts_with(mark)) {
            rest.find('\n').unwrap_or(rest.len())
        } else if let Some((name, value, length)) = header(rest, starts_line()) {
            let value = value.replace("\\\"", "\"").replace("\\\\", "\\");
            items.push(Item::Header(Header { name: name.to_owned(), value, line }));
            number = None;
            length
        } else if let Some((value, length)) = move_number(rest, number.map(|last| last.value)) {
            let has_dots = rest[..length].contains("..") || rest[..length].contains('…');
            number = Some(Number { value, line, offset, has_dots });
            length
        } else {
            let mut word = &rest[..word_length(rest)];
            if let Some(end) = word.find(['(', '$']).filter(|&at| at > 0 && !is_move()) {
                word = &word[..end];
            }
            let bare = word.trim_end_matches(',');
            let is_glyph = |digits: &str| digits.parse::<u8>().is_ok() && !is_move();
            if bare.chars().all(|letter| matches!(letter, '.' | '…')) {
                let has_word = |own: &Number| matches!(items.last(), Some(Item::Word(last)) if last.number == Some(*own));
                number.iter_mut().filter(|own| !has_word(own)).for_each(|own| own.has_dots = true);
            } else if !bare.strip_prefix('$').is_some_and(is_glyph) {
                items.push(Item::Word(Word { text: bare.to_owned(), line, number }));
                number.take_if(|_| super::is_result(bare) && !definition.is_token(bare));
            }
            word.len()
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
        // Titles and headers are among them, so the count that matters is taken later.
        if items.len() > 2 * limits::TOKENS {
            return Err(line);
        }
    }
    Ok(items)
}

/// The length of the `{comment}` or the `(variation)` that `text` starts with. If it is not closed
/// before the next game's headers, the error is its length up to those.
fn enclosed(text: &str) -> Result<usize, usize> {
    let (mut depth, mut is_comment) = (0, false);
    for (at, sign) in text.match_indices(['(', ')', '{', '}', '\n']) {
        match sign {
            "\n" if text[at + 1..]
                .strip_prefix('\n')
                .is_some_and(|on| header(on, true).is_some()) =>
            {
                return Err(at);
            }
            "{" | "}" => is_comment = sign == "{",
            "(" if !is_comment => depth += 1,
            ")" if !is_comment => depth -= 1,
            _ => {}
        }
        if depth == 0 && !is_comment {
            return Ok(at + 1);
        }
    }
    Err(text.len())
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | '|' | '\u{FEFF}' | '\u{200B}')
}

/// A word also ends at a comma that a move number or the result follows: `e8,2.`, `e8,1-0`. A
/// long one ends at a bracket, since it may be measured again from each of those.
fn word_length(text: &str) -> usize {
    let ends = |&(at, letter): &(usize, char)| {
        let parts = |rest: &str| {
            let head = &rest[..rest.floor_char_boundary(16)];
            numbered(rest).is_some() || head.split(is_gap).next().is_some_and(super::is_result)
        };
        let is_late_bracket = at > 256 && matches!(letter, '(' | '$');
        is_gap(letter)
            || letter == '{'
            || is_late_bracket
            || letter == ',' && parts(&text[at + 1..])
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The name, the value and the length of the `[Name "value"]` that `text` starts with.
fn header(text: &str, starts_line: bool) -> Option<(&str, &str, usize)> {
    // Looking to the line's end for each `[` in it would take quadratic time.
    let longest = if starts_line { text.len() } else { 1_000 };
    let inside = text.strip_prefix('[')?;
    let line = inside[..inside.floor_char_boundary(longest)].lines().next()?;
    let (name, rest) = line.split_once(['"', '“'])?;
    let is_name = name.chars().all(|letter| letter.is_alphanumeric() || "_-. \t".contains(letter));
    let value = |end: usize| {
        let value = rest[..end].trim_end().strip_suffix(['"', '”'])?;
        let escapes = value.len() - value.trim_end_matches('\\').len();
        (is_name && escapes.is_multiple_of(2)).then_some((value, end))
    };
    let (value, end) = rest.match_indices(']').find_map(|(end, _)| value(end))?;
    Some((name.trim(), value, 1 + line.len() - rest.len() + end + 1))
}

/// The number and the length of the `12.`, `12...` or `12)` that `text` starts with.
fn numbered(text: &str) -> Option<(u32, usize)> {
    let after = text.trim_start_matches(|letter: char| letter.is_ascii_digit());
    let rest = after.trim_start_matches(['.', ')', '…']);
    let number = text[..text.len() - after.len()].parse().ok()?;
    (rest.len() < after.len()).then_some((number, text.len() - rest.len()))
}

/// Where points have numbers, a last move with a full stop looks like a move number. It is one
/// only if it goes on counting. A date, `1.5.2024`, is none either.
fn move_number(text: &str, last: Option<u32>) -> Option<(u32, usize)> {
    let (number, length) = numbered(text)?;
    let rest = &text[length..];
    let counts_on = last.is_some_and(|last| number.checked_sub(last) == Some(1));
    let is_date = last.is_none() && numbered(rest).is_some();
    (!is_date && (counts_on || !rest.trim_start().is_empty())).then_some((number, length))
}
