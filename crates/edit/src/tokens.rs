//! RON's tokens, without the space and the comments between them. Any text has some.

use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Token {
    Word,
    String { is_closed: bool },
    Open(char),
    Close(char),
    Colon,
    Comma,
}

pub(crate) fn tokens(text: &str) -> impl Iterator<Item = (Token, Range<usize>)> {
    let mut at = 0;
    std::iter::from_fn(move || {
        at += trivia(&text[at..]);
        let (token, length) = first(&text[at..])?;
        at += length;
        Some((token, at - length..at))
    })
}

/// The length of the space, comments and attributes that `text` starts with.
pub(crate) fn trivia(text: &str) -> usize {
    let mut rest = text.trim_start();
    loop {
        let length = match rest.as_bytes() {
            [b'/', b'/', ..] => rest.find('\n').unwrap_or(rest.len()),
            [b'/', b'*', ..] => block_comment(rest.as_bytes()),
            [b'#', b'!', ..] => rest.find(']').map_or(rest.len(), |end| end + 1),
            _ => return text.len() - rest.len(),
        };
        rest = rest[length..].trim_start();
    }
}

/// They nest.
fn block_comment(bytes: &[u8]) -> usize {
    let (mut at, mut depth) = (2, 1);
    while depth > 0 && at < bytes.len() {
        (at, depth) = match bytes[at..] {
            [b'/', b'*', ..] => (at + 2, depth + 1),
            [b'*', b'/', ..] => (at + 2, depth - 1),
            _ => (at + 1, depth),
        };
    }
    at
}

fn first(text: &str) -> Option<(Token, usize)> {
    let string = |end: Option<usize>| {
        (Token::String { is_closed: end.is_some() }, end.unwrap_or(text.len()))
    };
    if let Some(raw) = text.strip_prefix('r')
        && let Some(inside) = raw.trim_start_matches('#').strip_prefix('"')
    {
        let start = text.len() - inside.len();
        let closer = format!("\"{}", &text[1..start - 1]);
        return Some(string(inside.find(&closer).map(|end| start + end + closer.len())));
    }
    Some(match text.chars().next()? {
        bracket @ ('(' | '[' | '{') => (Token::Open(bracket), 1),
        bracket @ (')' | ']' | '}') => (Token::Close(bracket), 1),
        ':' => (Token::Colon, 1),
        ',' => (Token::Comma, 1),
        '"' => {
            let mut is_escaped = false;
            let closes = |letter: char| {
                let closes = letter == '"' && !is_escaped;
                is_escaped = letter == '\\' && !is_escaped;
                closes
            };
            string(text[1..].find(closes).map(|end| end + 2))
        }
        letter => {
            let end = text.find(|own: char| own.is_whitespace() || "()[]{}:,\"/".contains(own));
            (Token::Word, end.unwrap_or(text.len()).max(letter.len_utf8()))
        }
    })
}
