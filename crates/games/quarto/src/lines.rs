//! Which sets of four squares win: the option `lines`.

use std::borrow::Cow;
use std::fmt;
use std::str::FromStr;

use crate::{Square, bits};

/// Rows, columns and diagonals; then the corners of the nine small squares, the four medium ones
/// and the large one. Each named set is a head of this list.
const NAMED_LINES: [u16; 24] = {
    let mut lines = [0; 24];
    let mut count = 0;
    while count < 4 {
        lines[count] = 0x000F << (4 * count);
        lines[count + 4] = 0x1111 << count;
        count += 1;
    }
    (lines[8], lines[9], count) = (0x8421, 0x1248, 10);
    let mut side = 1;
    while side < 4 {
        let mut corner = 0;
        while corner < 16 {
            if corner % 4 + side < 4 && corner / 4 + side < 4 {
                lines[count] = ((1 | 1 << side) * (1 | 1 << (4 * side))) << corner;
                count += 1;
            }
            corner += 1;
        }
        side += 1;
    }
    lines
};

const NAMES: [(&str, usize); 3] = [("classic", 10), ("squares", 19), ("quadri", 24)];

/// The sets of four squares that win: `classic`, `squares`, `quadri`, or a list such as `a1b1c1d1,a1a4d1d4`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lines(Cow<'static, [u16]>);

impl Lines {
    /// Each line's squares.
    pub fn iter(&self) -> impl Iterator<Item = [Square; 4]> {
        self.0.iter().map(|&line| squares(line))
    }

    /// Each line, with one bit for each square.
    #[inline]
    pub(crate) fn masks(&self) -> &[u16] {
        &self.0
    }

    /// Whether these are the rows, columns and diagonals, in any order.
    pub(crate) fn is_classic(&self) -> bool {
        let classic = &NAMED_LINES[..NAMES[0].1];
        self.0.len() == classic.len() && classic.iter().all(|line| self.0.contains(line))
    }
}

pub(crate) fn squares(line: u16) -> [Square; 4] {
    let mut squares = bits(line);
    std::array::from_fn(|_| Square(squares.next().unwrap_or_default()))
}

impl fmt::Display for Lines {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some((name, _)) =
            NAMES.iter().find(|&&(_, count)| self.masks() == &NAMED_LINES[..count])
        {
            return f.write_str(name);
        }
        let lines: Vec<String> = self.iter().map(|[a, b, c, d]| format!("{a}{b}{c}{d}")).collect();
        f.write_str(&lines.join(","))
    }
}

impl FromStr for Lines {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if let Some(&(_, count)) = NAMES.iter().find(|(name, _)| name.eq_ignore_ascii_case(text)) {
            return Ok(Self(Cow::Borrowed(&NAMED_LINES[..count])));
        }
        let mut lines = Vec::new();
        for line in text.split(',').map(str::trim) {
            let square = |at: usize| Some(line.get(at..at + 2)?.parse::<Square>().ok()?.bit());
            let mask = [0, 2, 4, 6].into_iter().try_fold(0, |mask, at| Some(mask | square(at)?));
            let mask = mask.filter(|mask| line.len() == 8 && mask.count_ones() == 4).ok_or_else(|| {
                format!(
                    "the option `lines` is classic, squares, quadri, or lines of four different squares \
                     such as a1b1c1d1,a1a4d1d4; `{line}` is none of these"
                )
            })?;
            if !lines.contains(&mask) {
                lines.push(mask);
            }
        }
        Ok(Self(lines.into()))
    }
}

turnchart::game::serde_as_text!(Lines);
