//! How wide text may turn out, without a font to ask, and where to break it.

use crate::geometry::Px;

/// The printable ASCII characters' widths in hundredths of an em: the most that DejaVu Sans, Arial
/// and Noto Sans take. DejaVu is as wide as Verdana, and wider than the other usual system fonts.
#[rustfmt::skip]
const REGULAR: [u8; 95] = [
    32, 41, 46, 84, 64, 96, 78, 28, 40, 40, 56, 84, 32, 37, 32, 38, 64, 64, 64, 64, 64, 64, 64, 64,
    64, 64, 34, 34, 84, 84, 84, 56, 102, 69, 69, 73, 78, 67, 62, 78, 76, 34, 50, 67, 56, 91, 76, 79,
    67, 79, 73, 67, 62, 74, 69, 99, 69, 67, 69, 40, 38, 40, 84, 56, 50, 62, 64, 55, 64, 62, 36, 64,
    64, 28, 28, 58, 28, 98, 64, 62, 64, 64, 42, 53, 40, 64, 60, 82, 60, 60, 53, 64, 56, 64, 84,
];
#[rustfmt::skip]
const BOLD: [u8; 95] = [
    35, 46, 53, 84, 70, 101, 88, 31, 46, 46, 55, 84, 38, 42, 38, 42, 70, 70, 70, 70, 70, 70, 70, 70,
    70, 70, 40, 40, 84, 84, 84, 62, 100, 78, 77, 74, 84, 69, 69, 83, 84, 39, 56, 78, 64, 100, 84,
    86, 74, 86, 78, 73, 69, 82, 78, 111, 78, 73, 73, 46, 42, 46, 84, 56, 50, 68, 72, 60, 72, 68, 44,
    72, 72, 35, 35, 67, 35, 105, 72, 69, 72, 72, 50, 60, 48, 72, 66, 93, 65, 66, 59, 72, 56, 72, 84,
];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Font {
    pub size: Px,
    pub bold: bool,
}

impl Font {
    /// No less than `text` takes on one line.
    pub fn width(self, text: &str) -> Px {
        let hundredths: Px = text.chars().map(|c| self.advance(c)).sum();
        (hundredths * self.size + 99) / 100
    }

    fn advance(self, c: char) -> Px {
        let regular = match c {
            ' '..='~' => {
                return (if self.bold { &BOLD } else { &REGULAR })[c as usize - 32].into();
            }
            '\n' => return 0,
            // Emoji and East Asian scripts are as wide in bold.
            '\u{2600}'..='\u{27BF}' | '\u{1F000}'..='\u{1FAFF}' => return 140,
            '\u{2E80}'..='\u{9FFF}' | '\u{AC00}'..='\u{D7AF}' | '\u{FF00}'..='\u{FFEF}' => {
                return 105;
            }
            '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{FE00}'..='\u{FE0F}' => 0,
            'æ' | 'œ' | 'ŵ' | 'ж' | 'ф' | 'ш' | 'щ' | 'ы' | 'ю' | 'љ' | 'њ' | 'ω' => {
                103
            }
            'ß'..='ÿ' | '\u{100}'..='\u{17F}' | 'ά'..='ώ' | 'а'..='џ' if c.is_lowercase() => {
                74
            }
            '\u{A0}'..='\u{17F}' | '\u{370}'..='\u{45F}' => 114,
            // Hebrew, Arabic, Devanagari, Thai and Vietnamese.
            '\u{590}'..='\u{6FF}' | '\u{900}'..='\u{97F}' => 100,
            '\u{E00}'..='\u{E7F}' | '\u{1E00}'..='\u{1EFF}' => 100,
            // Single characters that stand for whole words or rules.
            '\u{FDFD}' => 1200,
            '\u{2E3A}' | '\u{2E3B}' | '\u{FDF0}'..='\u{FDFC}' | '\u{12000}'..='\u{1254F}' => 470,
            _ => 150,
        };
        if self.bold { regular * 117 / 100 } else { regular }
    }

    /// `text` in lines that, put together, are `text`. Lines break after a line feed, and after a
    /// space or an East Asian character to keep within `limit`. A word stays whole, unless it is
    /// too long for a line of its own.
    pub fn wrap(self, text: &str, limit: Px) -> Vec<String> {
        let mut lines = Vec::new();
        let (mut line, mut width) = (String::new(), 0);
        let words = text.split_inclusive(|c| matches!(c, ' ' | '\n' | '\u{3001}'..='\u{9FFF}'));
        let parts = words.flat_map(|word| self.split(word, limit, |c| ".:#,/([_-".contains(c)));
        for word in parts.flat_map(|part| self.split(part, limit, |c| c.is_ascii())) {
            let fits = width + self.width(word.trim_end()) <= limit;
            if line.ends_with('\n') || (!fits && line.trim_end().chars().nth(1).is_some()) {
                lines.push(std::mem::take(&mut line));
                width = 0;
            }
            line += word;
            width += self.width(word);
        }
        lines.push(line);
        lines
    }

    /// `word` whole if it fits, or else cut after each character that `cuts`.
    fn split(self, word: &str, limit: Px, cuts: fn(char) -> bool) -> impl Iterator<Item = &str> {
        let is_long = self.width(word.trim_end()) > limit;
        word.split_inclusive(move |c| is_long && cuts(c))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FONT: Font = Font { size: 10, bold: false };

    #[test]
    fn wrapping_loses_no_character_and_splits_no_word_that_fits() {
        let lines = FONT.wrap("one two\nthree a_word", 50);
        assert_eq!(lines, ["one two\n", "three ", "a_word"]);
    }

    #[test]
    fn a_word_that_is_too_long_breaks_at_its_signs_or_else_anywhere() {
        let lines = FONT.wrap("inline:door.shut#entry[0]", 60);
        assert_eq!(lines, ["inline:door.", "shut#", "entry[0]"]);
        assert_eq!(FONT.wrap("aaaaaaaaaaaa", 60), ["aaaaaaaa", "aaaa"]);
    }

    #[test]
    fn chinese_wraps_without_spaces() {
        assert_eq!(FONT.wrap("选择一枚棋子", 35), ["选择一", "枚棋子"]);
    }
}
