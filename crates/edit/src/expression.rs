//! Where the names in a guard's expression stand.

use std::ops::Range;

const KEYWORDS: [&str; 5] = ["not", "and", "or", "in", "In"];

pub(crate) struct Name {
    pub text: String,
    pub span: Range<usize>,
    /// Whether it is a state in `in(…)`, and not a guard.
    pub is_state: bool,
}

fn is_sign(letter: char) -> bool {
    letter.is_whitespace() || "()!&|".contains(letter)
}

pub(crate) fn names(expression: &str) -> Vec<Name> {
    let (mut names, mut at, mut is_state) = (Vec::new(), 0, false);
    while let Some(skipped) = expression[at..].find(|letter| !is_sign(letter)) {
        let (rest, mut is_quoted) = (&expression[at + skipped..], false);
        let ends = |letter: char| {
            is_quoted ^= letter == '\'';
            !is_quoted && is_sign(letter)
        };
        let word = &rest[..rest.find(ends).unwrap_or(rest.len())];
        let span = at + skipped..at + skipped + word.len();
        at = span.end;
        if !KEYWORDS.contains(&word) {
            let inside = word.strip_prefix('\'').and_then(|rest| rest.strip_suffix('\''));
            let text = inside.map_or_else(|| word.to_owned(), |inside| inside.replace("''", "'"));
            names.push(Name { text, span, is_state });
        }
        is_state = matches!(word, "in" | "In");
    }
    names
}

/// `name`, written so that an expression reads it as one.
pub(crate) fn spelt(name: &str) -> String {
    match KEYWORDS.contains(&name) || name.contains(|letter| is_sign(letter) || letter == '\'') {
        true => format!("'{}'", name.replace('\'', "''")),
        false => name.to_owned(),
    }
}
