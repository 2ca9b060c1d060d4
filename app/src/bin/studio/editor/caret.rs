//! Places in the text. Rust counts bytes, a text area UTF-16 units, and people lines and columns.

use std::ops::Range;

use web_sys::HtmlTextAreaElement;

pub fn is_in(area: &HtmlTextAreaElement) -> bool {
    area.matches(":focus") == Ok(true)
}

/// The bytes that are selected.
pub fn selection(area: &HtmlTextAreaElement) -> Range<usize> {
    let text = area.value();
    let byte = |units: Result<Option<u32>, _>| from_units(&text, units.ok().flatten().unwrap_or(0));
    byte(area.selection_start())..byte(area.selection_end())
}

/// Puts the caret before a byte.
pub fn set(area: &HtmlTextAreaElement, at: usize) {
    let units = area.value().get(..at).unwrap_or_default().encode_utf16().count() as u32;
    let _ = area.set_selection_range(units, units);
}

fn from_units(text: &str, units: u32) -> usize {
    let mut passed = 0;
    let is_past = |letter: char| {
        passed += letter.len_utf16();
        passed > units as usize
    };
    text.find(is_past).unwrap_or(text.len())
}

/// The line and the column of a byte, both from 1.
pub fn place(text: &str, at: usize) -> (usize, usize) {
    let before = text.get(..at).unwrap_or_default();
    let line = before.rsplit('\n').next().unwrap_or_default();
    (before.matches('\n').count() + 1, line.chars().count() + 1)
}

/// The byte at a [`place`].
pub fn byte(text: &str, (line, column): (usize, usize)) -> usize {
    let start: usize = text.split_inclusive('\n').take(line - 1).map(str::len).sum();
    start + text[start..].chars().take(column - 1).map(char::len_utf8).sum::<usize>()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_place_after_an_emoji_is_the_same_however_it_is_counted() {
        let text = "🎲\né🎲x";
        assert_eq!((byte(text, (2, 3)), from_units(text, 6), place(text, 11)), (11, 11, (2, 3)));
    }
}
