//! Text as people save and misspell it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use crate::limits;

/// Why a file could not be read as text.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum TextError {
    /// The file could not be opened or read.
    #[error("{0}")]
    Io(#[from] io::Error),
    /// It is over [`limits::BYTES`].
    #[error("it is larger than the limit of 8 MiB")]
    TooLarge,
    /// It is in none of the encodings that are read.
    #[error("line {0} is not UTF-8 or UTF-16 text; save the file as UTF-8")]
    Encoding(usize),
}

/// Reads and [decodes](decode) a file, giving up as soon as it is over the limit.
pub fn read(path: &Path) -> Result<String, TextError> {
    // With room from the start, a small file takes one read and not five.
    let mut bytes = Vec::with_capacity(8 << 10);
    File::open(path)?.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    decode(&bytes)
}

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark. Every line then ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    if bytes.len() > limits::BYTES {
        return Err(TextError::TooLarge);
    }
    let line_after = |text: &[u8]| 1 + text.iter().filter(|&&byte| byte == b'\n').count();
    let unit: fn([u8; 2]) -> u16 = match bytes {
        [0xFF, 0xFE, ..] | [1..=0x7F, 0, ..] => u16::from_le_bytes,
        [0xFE, 0xFF, ..] | [0, 1..=0x7F, ..] => u16::from_be_bytes,
        _ => {
            return str::from_utf8(bytes)
                .map(tidy)
                .map_err(|error| TextError::Encoding(line_after(&bytes[..error.valid_up_to()])));
        }
    };
    let (pairs, odd) = bytes.as_chunks::<2>();
    let mut text = String::with_capacity(pairs.len());
    for decoded in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(decoded.map_err(|_| TextError::Encoding(line_after(text.as_bytes())))?);
    }
    if odd.is_empty() {
        Ok(tidy(&text))
    } else {
        Err(TextError::Encoding(line_after(text.as_bytes())))
    }
}

/// As [`decode`], but other text is read as Windows-1252, and it tells whether it was. That guess
/// is safe in a move list, since every move is then checked.
#[doc(hidden)]
pub fn decode_or_guess(bytes: &[u8]) -> Result<(String, bool), TextError> {
    const FROM_0X80: &str = "€\u{FFFD}‚ƒ„…†‡ˆ‰Š‹Œ\u{FFFD}Ž\u{FFFD}\u{FFFD}‘’“”•–—˜™š›œ\u{FFFD}žŸ";
    let letter = |&byte: &u8| {
        let special = byte.checked_sub(0x80).and_then(|index| FROM_0X80.chars().nth(index.into()));
        special.unwrap_or(byte.into())
    };
    match decode(bytes) {
        Err(TextError::Encoding(_)) if !bytes.contains(&0) => {
            Ok((tidy(&bytes.iter().map(letter).collect::<String>()), true))
        }
        decoded => decoded.map(|text| (text, false)),
    }
}

/// Drops a byte-order mark and makes every line end in `\n`.
#[doc(hidden)]
pub fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// The name that `wrong` is most likely a misspelling of.
#[doc(hidden)]
pub fn nearest<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    // Edit distance is quadratic, and the head of a long name tells enough.
    let head = |name: &str| head(name).to_lowercase();
    let wrong = head(wrong);
    names.into_iter().min_by_key(|&name| {
        let own = head(name);
        // People more often get a word's end wrong than its start.
        let shared = wrong.chars().zip(own.chars()).take_while(|(one, other)| one == other).count();
        (strsim::osa_distance(&wrong, &own), std::cmp::Reverse(shared), name)
    })
}

/// As much of a name as a message or a comparison needs.
pub(crate) fn head(name: &str) -> &str {
    name.char_indices().nth(64).map_or(name, |(end, _)| &name[..end])
}

/// What comes before each of the first dots in `name`: `a` and `a.b` for `a.b.c`.
pub(crate) fn prefixes(name: &str) -> impl Iterator<Item = &str> {
    name.match_indices('.').take(limits::LEVELS).map(|(dot, _)| &name[..dot])
}

/// The first few of `names` for a message, each in backticks and once.
pub(crate) fn list(names: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    const SHOWN: usize = 8;
    let mut seen = std::collections::HashSet::new();
    let quoted = names.into_iter().map(|name| format!("`{}`", printable(head(name.as_ref()))));
    let mut quoted = quoted.filter(|name| seen.insert(name.clone()));
    let shown = quoted.by_ref().take(SHOWN).collect::<Vec<_>>().join(", ");
    match quoted.count() {
        0 => shown,
        more => format!("{shown} and {more} more"),
    }
}

/// `text` with escapes for its control characters, which a terminal would obey.
pub(crate) fn printable(text: &str) -> String {
    let show =
        |one: char| if one.is_control() { one.escape_default().collect() } else { one.to_string() };
    text.chars().map(show).collect()
}

/// Whether a file with `names` names can afford a spelling hint after `mistakes` mistakes. Each hint
/// costs a pass over the names.
pub(crate) fn can_hint(mistakes: usize, names: usize) -> bool {
    mistakes < (200_000 / names.max(1)).clamp(5, 200)
}
