//! Cuts a move list into words, leaving out its headers, comments and move numbers.

/// A word, and where it stands.
#[derive(Clone)]
pub(super) struct Word {
    pub text: String,
    pub line: usize,
    /// The last move number before it.
    pub number: Option<u32>,
}

#[derive(Default)]
pub(super) struct Scan {
    pub words: Vec<Word>,
    /// Each `[Name "value"]`.
    pub tags: Vec<(String, String)>,
}

/// The words of `text`, or a line and what is wrong there. Commas inside a word stay, since some
/// games' tokens have them.
pub(super) fn scan(text: &str) -> Result<Scan, (usize, &'static str)> {
    let mut scan = Scan::default();
    let (mut rest, mut line, mut number) = (text, 1, None);
    while let Some(first) = rest.chars().next() {
        let line_end = || rest.find('\n').unwrap_or(rest.len());
        let length = if is_gap(first) || first == ',' {
            first.len_utf8()
        } else if first == '{' {
            rest.find('}').ok_or((line, "this comment has no closing `}`"))? + 1
        } else if ["//", "# ", "##", "```"].iter().any(|mark| rest.starts_with(mark)) {
            line_end()
        } else if let Some((name, value, length)) = tag(rest) {
            scan.tags.push((name.to_owned(), value.to_owned()));
            length
        } else if let Some((next, length)) = move_number(rest, number) {
            number = Some(next);
            length
        } else {
            let length = word_length(rest);
            let word = rest[..length].trim_end_matches(',');
            if !word.chars().all(|letter| matches!(letter, '.' | '…')) {
                scan.words.push(Word { text: word.to_owned(), line, number });
            }
            length
        };
        line += rest[..length].matches('\n').count();
        rest = &rest[length..];
        // A title may be among them, so the count that matters is taken later.
        if scan.words.len() > 2 * turnchart_chart::limits::TOKENS {
            return Err((line, super::TOO_LONG));
        }
    }
    Ok(scan)
}

fn is_gap(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ';' | '|' | '\u{FEFF}' | '\u{200B}')
}

/// A word also ends at a comma that a move number or the result follows: `e8,2.`, `e8,1-0`.
fn word_length(text: &str) -> usize {
    let ends = |&(at, letter): &(usize, char)| {
        let parts = |rest: &str| {
            let head = &rest[..rest.floor_char_boundary(16)];
            numbered(rest).is_some() || head.split(is_gap).next().is_some_and(super::is_result)
        };
        is_gap(letter) || letter == '{' || letter == ',' && parts(&text[at + 1..])
    };
    text.char_indices().find(ends).map_or(text.len(), |(at, _)| at)
}

/// The name, the value and the length of the `[Name "value"]` that `text` starts with.
fn tag(text: &str) -> Option<(&str, &str, usize)> {
    /// No header is longer, and looking further for each `[` would take quadratic time.
    const LONGEST: usize = 1_000;
    let inside = text.strip_prefix('[')?;
    let line = inside[..inside.floor_char_boundary(LONGEST)].lines().next()?;
    let (name, rest) = line.split_once(['"', '“'])?;
    let is_name = name.chars().all(|letter| letter.is_alphanumeric() || "_- \t".contains(letter));
    let closes = |&(at, _): &(usize, &str)| {
        let before = rest[..at].trim_end();
        before.ends_with(['"', '”']) && !before.ends_with("\\\"")
    };
    let (end, _) = rest.match_indices(']').find(closes).filter(|_| is_name)?;
    let value = rest[..end].trim_end().trim_end_matches(['"', '”']);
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
