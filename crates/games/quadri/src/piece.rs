//! The pieces, of three to six attributes.

use std::fmt::{self, Write};
use std::str::FromStr;

/// For each attribute, its letter and its word: when its bit is clear, and when it is set.
const SIDES: [[(u8, &str); 2]; 6] = [
    [(b'S', "white"), (b'T', "yellow")],
    [(b'L', "blue"), (b'D', "red")],
    [(b'Q', "rectangular"), (b'R', "round")],
    [(b'F', "full"), (b'H', "hollow")],
    [(b'P', "plain"), (b'M', "marked")],
    [(b'N', "borderless"), (b'B', "bordered")],
];

/// A piece, written with one letter for each of its attributes: `TDR` to `TDRHMB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// One bit for each attribute.
    pub(crate) index: u8,
    pub(crate) attributes: u8,
}

impl Piece {
    /// Whether it is yellow, red, round, hollow, marked and bordered.
    pub fn traits(self) -> [bool; 6] {
        std::array::from_fn(|attribute| self.side(attribute) == 1)
    }

    /// Its attributes in words, in the order of its letters.
    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.sides().map(|(_, word)| word)
    }

    /// The piece with these letters, in any order.
    pub(crate) fn with_letters(text: &str) -> Option<Self> {
        let has =
            |&(letter, _): &(u8, &str)| text.bytes().any(|own| own.eq_ignore_ascii_case(&letter));
        let letter =
            |sides: &[(u8, &str); 2]| Some(char::from(sides.iter().find(|side| has(side))?.0));
        SIDES.get(..text.len())?.iter().map(letter).collect::<Option<String>>()?.parse().ok()
    }

    #[inline]
    pub(crate) const fn bit(self) -> u64 {
        1 << self.index
    }

    #[inline]
    pub(crate) fn side(self, attribute: usize) -> usize {
        usize::from(self.index >> attribute & 1)
    }

    fn sides(self) -> impl Iterator<Item = (u8, &'static str)> {
        (0..usize::from(self.attributes))
            .map(move |attribute| SIDES[attribute][self.side(attribute)])
    }
}

/// A letter for each side of so many attributes, with its word: `T/S yellow/white`.
pub(crate) fn legend(attributes: u8) -> impl Iterator<Item = String> {
    SIDES.into_iter().take(attributes.into()).map(|[(clear, without), (set, with)]| {
        format!("{}/{} {with}/{without}", char::from(set), char::from(clear))
    })
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.sides().try_for_each(|(letter, _)| f.write_char(letter.into()))
    }
}

impl FromStr for Piece {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a piece is the first three to six of T or S, D or L, R or Q, H or F, M or P, B or N, such as TDRH";
        let side = |(letter, sides): (u8, &[(u8, &str); 2])| {
            sides.iter().position(|(own, _)| own.eq_ignore_ascii_case(&letter)).ok_or(FORM)
        };
        if !(3..=SIDES.len()).contains(&text.len()) {
            return Err(FORM);
        }
        let mut sides = text.bytes().zip(&SIDES).map(side).rev();
        let index = sides.try_fold(0, |index, side| Ok::<_, &str>(index << 1 | side? as u8))?;
        Ok(Self { index, attributes: text.len() as u8 })
    }
}

turnchart::game::serde_as_text!(Piece);
