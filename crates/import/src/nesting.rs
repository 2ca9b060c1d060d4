//! How deep source code nests, judged before it is parsed. The parser is recursive, and has no
//! limit of its own.

use std::ops::Range;

/// The most brackets inside each other.
const BRACKETS: usize = 256;
/// The most tokens in the expressions and statements that are open at one point. Each could be a
/// level, as in `!!!a` or `a => b => c`.
const TOKENS: usize = 20_000;
/// The words that start a new statement, whether or not a semicolon came before.
const OPENERS: [&[u8]; 8] =
    [b"const", b"let", b"var", b"function", b"export", b"import", b"class", b"interface"];
/// The words after which `/` starts a regular expression.
const OPERATORS: [&[u8]; 5] = [b"return", b"typeof", b"case", b"in", b"of"];

/// An open bracket.
#[derive(Default)]
struct Level {
    /// The tokens since its last comma or semicolon.
    run: usize,
    /// The part of those that no comma ends: each `<` that is not closed, and each `else`.
    held: usize,
    /// Whether it is a template's `${`.
    is_template: bool,
}

/// The place where `text` passes a limit, and that limit in words.
pub(crate) fn check(text: &str) -> Result<(), (Range<usize>, &'static str)> {
    let bytes = text.as_bytes();
    let (mut outer, mut level, mut open) = (Vec::<Level>::new(), Level::default(), 0);
    let (mut at, mut after_value) = (0, false);
    while let Some(&byte) = bytes.get(at) {
        let (start, rest) = (at, &bytes[at + 1..]);
        at += 1;
        match (byte, rest.first()) {
            (b' ' | b'\t' | b'\n', _) => continue,
            (b'/', Some(b'/')) => {
                at += rest.iter().position(|&byte| byte == b'\n').unwrap_or(rest.len());
                continue;
            }
            (b'/', Some(b'*')) => {
                at += text[at + 1..].find("*/").map_or(rest.len(), |length| length + 3);
                continue;
            }
            (b'/', _)
                if after_value || bytes[..start].ends_with(b"<") || rest.starts_with(b">") => {}
            (b'"' | b'\'' | b'/', _) => at += quoted(rest, byte),
            (b'(' | b'[' | b'{', _) => {
                open += level.run;
                outer.push(std::mem::take(&mut level));
            }
            (b')' | b']' | b'}' | b'`', _) => {
                let in_template = byte == b'`' || level.is_template;
                if byte != b'`' {
                    level = outer.pop().unwrap_or(level);
                    open -= level.run.min(open);
                }
                let (length, is_open) = if in_template { template(rest) } else { (0, false) };
                at += length;
                if is_open {
                    open += level.run;
                    outer.push(std::mem::replace(
                        &mut level,
                        Level { is_template: true, ..Level::default() },
                    ));
                }
            }
            (b',' | b';', _) => level.run = level.held,
            (b'<', _) => level.held += 1,
            (b'>', _) => level.held = level.held.saturating_sub(1),
            _ if is_word(byte) => {
                at += rest.iter().take_while(|&&byte| is_word(byte)).count();
                match &bytes[start..at] {
                    b"else" => level.held += 1,
                    word if after_value && OPENERS.contains(&word) => level.run = 0,
                    _ => {}
                }
            }
            _ => {}
        }
        after_value = (is_word(byte) || b")]}\"'`".contains(&byte))
            && !OPERATORS.contains(&&bytes[start..at]);
        level.run += 1;
        if outer.len() > BRACKETS {
            return Err((start..start + 1, "nested deeper than the limit of 256 brackets"));
        } else if open + level.run > TOKENS {
            return Err((
                start..start + 1,
                "nested deeper than the limit of 20,000 tokens in one expression",
            ));
        }
    }
    Ok(())
}

fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'$' | 0x80..)
}

/// The length of a string or a regular expression, after its opening mark. One that is not closed
/// on its line is none, but text in JSX, and the rest of that line goes with it.
fn quoted(rest: &[u8], mark: u8) -> usize {
    let (mut at, mut in_class) = (0, false);
    while let Some(&byte) = rest.get(at).filter(|&&byte| byte != b'\n') {
        at += if byte == b'\\' { 2 } else { 1 };
        match byte {
            b'[' | b']' if mark == b'/' => in_class = byte == b'[',
            _ if byte == mark && !in_class => break,
            _ => {}
        }
    }
    at.min(rest.len())
}

/// The length of a template's text, and whether it ends in `${`.
fn template(rest: &[u8]) -> (usize, bool) {
    let mut at = 0;
    loop {
        match rest.get(at..).unwrap_or_default() {
            [] => return (rest.len(), false),
            [b'`', ..] => return (at + 1, false),
            [b'$', b'{', ..] => return (at + 2, true),
            [b'\\', ..] => at += 2,
            _ => at += 1,
        }
    }
}
