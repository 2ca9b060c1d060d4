//! Text as people save and misspell it.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};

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

/// Decodes UTF-8 or UTF-16, with or without a byte-order mark, or else the encoding that an XML
/// declaration names. Every line then ends in `\n`.
pub fn decode(bytes: &[u8]) -> Result<String, TextError> {
    decode_or(bytes, declared(bytes)).map(|(text, _)| text)
}

/// As [`decode`], but other text is read as Windows-1252, and it tells whether it was. That guess
/// is safe in a move list, since every move is then checked.
pub fn decode_or_guess(bytes: &[u8]) -> Result<(String, bool), TextError> {
    decode_or(bytes, (!bytes.contains(&0)).then_some(WINDOWS_1252))
}

/// The text, and whether it is in the `legacy` encoding.
fn decode_or(bytes: &[u8], legacy: Option<&'static Encoding>) -> Result<(String, bool), TextError> {
    if bytes.len() > limits::BYTES {
        return Err(TextError::TooLarge);
    }
    let legacy = legacy.filter(|_| str::from_utf8(bytes).is_err());
    let encoding = match bytes {
        [1..=0x7F, 0, ..] => UTF_16LE,
        [0, 1..=0x7F, ..] => UTF_16BE,
        _ => legacy.unwrap_or(UTF_8),
    };
    // A byte-order mark overrules the encoding.
    let (text, used, is_damaged) = encoding.decode(bytes);
    if is_damaged {
        let sound = text.split(char::REPLACEMENT_CHARACTER).next().unwrap_or_default();
        return Err(TextError::Encoding(sound.split('\n').count()));
    }
    Ok((tidy(&text), Some(used) == legacy))
}

/// The encoding in `<?xml version="1.0" encoding="ISO-8859-1"?>`.
fn declared(bytes: &[u8]) -> Option<&'static Encoding> {
    let declaration = bytes.strip_prefix(b"<?xml")?.split(|&byte| byte == b'>').next()?;
    let (_, value) = str::from_utf8(declaration).ok()?.split_once("encoding")?;
    Encoding::for_label(value.split(['"', '\'']).nth(1)?.as_bytes())
}

/// Drops a byte-order mark and makes every line end in `\n`.
pub fn tidy(text: &str) -> String {
    let text = text.trim_start_matches('\u{FEFF}');
    if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// The name that `wrong` is most likely a misspelling of.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn unicode_reads_the_same_in_each_encoding_with_or_without_a_mark() {
        for text in ["Zürich\r\n10♥ 🂡", "\u{FEFF}Zürich\n10♥ 🂡"] {
            let wide = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect();
            for bytes in [Vec::from(text), wide(u16::to_le_bytes), wide(u16::to_be_bytes)] {
                assert_eq!(decode(&bytes).unwrap(), "Zürich\n10♥ 🂡");
                assert_eq!(decode_or_guess(&bytes).unwrap(), ("Zürich\n10♥ 🂡".into(), false));
            }
        }
    }

    #[test]
    fn another_encoding_is_read_only_where_it_is_declared_or_safe_to_guess() {
        assert!(matches!(decode(b"a\nZ\xFCrich"), Err(TextError::Encoding(2))));
        assert!(matches!(decode_or_guess(b"a\0\n\0b"), Err(TextError::Encoding(2))));
        assert_eq!(decode_or_guess(b"Z\xFCrich 1\x960").unwrap(), ("Zürich 1–0".into(), true));
        let xml = decode(b"<?xml version='1.0' encoding='ISO-8859-1'?><a b='\xFC'/>").unwrap();
        assert!(xml.ends_with("<a b='ü'/>"));
    }
}
