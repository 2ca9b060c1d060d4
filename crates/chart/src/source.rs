//! The files that a chart was read from, and places in them.

/// One file of a chart.
#[derive(Clone, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Source {
    /// The file's name, as messages show it. Its ending chooses the format.
    pub name: String,
    /// The file's text, with `\n` line ends.
    pub text: String,
}

impl Source {
    /// A file with this name and text.
    pub fn new(name: impl Into<String>, text: &str) -> Self {
        Self { name: name.into(), text: crate::text::tidy(text) }
    }

    /// The line and column, both from 1, of the character at byte `offset`.
    pub fn locate(&self, offset: usize) -> (usize, usize) {
        let before = &self.text[..self.text.floor_char_boundary(offset)];
        let line_start = before.rfind('\n').map_or(0, |newline| newline + 1);
        (
            before.bytes().filter(|&byte| byte == b'\n').count() + 1,
            before[line_start..].chars().count() + 1,
        )
    }

    /// The byte offset of a line and column, both from 1.
    pub(crate) fn offset(&self, line: usize, column: usize) -> usize {
        let lines = self.text.split_inclusive('\n');
        let start: usize = lines.take(line.saturating_sub(1)).map(str::len).sum();
        let within = self.text[start..].chars().take(column.saturating_sub(1));
        start + within.map(char::len_utf8).sum::<usize>()
    }
}

/// A stretch of one of a chart's [sources](crate::Chart::sources).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    serde::Serialize,
    serde::Deserialize,
)]
#[non_exhaustive]
pub struct Span {
    /// Which source.
    pub file: usize,
    /// The first byte.
    pub start: usize,
    /// One past the last byte.
    pub end: usize,
}

impl Span {
    /// These bytes of the source with the number `file`.
    pub const fn new(file: usize, bytes: std::ops::Range<usize>) -> Self {
        Self { file, start: bytes.start, end: bytes.end }
    }
}
