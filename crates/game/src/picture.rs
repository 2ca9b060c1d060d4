//! A board drawn in text, for the terminal and for failure messages.

use std::fmt;

/// Red, green and blue. A terminal with fewer colours shows the nearest that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u8, pub u8, pub u8);

/// How a piece of text looks. Colour may be switched off, so nothing should be told by it alone.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Style {
    /// The text's colour.
    pub ink: Option<Colour>,
    /// The colour behind it.
    pub ground: Option<Colour>,
    /// Whether it is bold.
    pub bold: bool,
}

impl Style {
    /// The terminal's own look.
    pub const PLAIN: Self = Self { ink: None, ground: None, bold: false };

    /// This style with text in `colour`.
    pub const fn ink(self, colour: Colour) -> Self {
        Self { ink: Some(colour), ..self }
    }

    /// This style on a ground of `colour`.
    pub const fn on(self, colour: Colour) -> Self {
        Self { ground: Some(colour), ..self }
    }

    /// This style in bold.
    pub const fn bold(self) -> Self {
        Self { bold: true, ..self }
    }
}

/// Styled text. It displays without its styles.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Picture(Vec<(Style, String)>);

impl Picture {
    /// Adds text in a style. `\n` starts a new line.
    pub fn paint(&mut self, style: Style, text: impl Into<String>) -> &mut Self {
        self.0.push((style, text.into()));
        self
    }

    /// Adds plain text.
    pub fn write(&mut self, text: impl Into<String>) -> &mut Self {
        self.paint(Style::PLAIN, text)
    }

    /// The pieces of text, in order.
    pub fn spans(&self) -> impl Iterator<Item = (Style, &str)> {
        self.0.iter().map(|(style, text)| (*style, text.as_str()))
    }
}

impl From<String> for Picture {
    fn from(text: String) -> Self {
        Self(vec![(Style::PLAIN, text)])
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spans().try_for_each(|(_, text)| f.write_str(text))
    }
}
