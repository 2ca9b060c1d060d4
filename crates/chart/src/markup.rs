//! Users' text in XML and HTML.

use std::fmt::{self, Display, Write};

/// Text that stays text in an element and in a double-quoted attribute, of XML or of HTML.
#[derive(Clone, Copy, Debug)]
pub struct Escaped<'a>(pub &'a str);

/// Whether XML has no way to write a character. [`Escaped`] puts U+FFFD in its place.
pub(crate) fn is_forbidden(character: char) -> bool {
    matches!(character, '\0'..='\x08' | '\x0B' | '\x0C' | '\x0E'..='\x1F' | '\u{FFFE}' | '\u{FFFF}')
}

impl Display for Escaped<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.chars().try_for_each(|character| match character {
            '<' => out.write_str("&lt;"),
            '>' => out.write_str("&gt;"),
            '&' => out.write_str("&amp;"),
            '"' => out.write_str("&quot;"),
            // In an attribute, a reader would turn these into spaces.
            '\t' | '\n' | '\r' => write!(out, "&#{};", u32::from(character)),
            _ if is_forbidden(character) => out.write_char(char::REPLACEMENT_CHARACTER),
            _ => out.write_char(character),
        })
    }
}
