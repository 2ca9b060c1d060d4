//! The moves that are more than a point: `d2-d3` and `xd6`.

use std::fmt;
use std::str::FromStr;

use crate::Point;

/// A slide or a flight, written `d2-d3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(2))] // So a `Move` is one word, which playouts write and read at once.
pub struct Step {
    /// Where the man stands.
    pub from: Point,
    /// Where it goes.
    pub to: Point,
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}-{}", self.from, self.to)
    }
}

impl FromStr for Step {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (from, to) = text.split_once('-').ok_or("a man is moved as in d2-d3")?;
        Ok(Self { from: from.parse()?, to: to.parse()? })
    }
}

/// The removal of the man on a point, written `xd6`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Removal(pub Point);

impl fmt::Display for Removal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "x{}", self.0)
    }
}

impl FromStr for Removal {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix(['x', 'X']).ok_or("a man is removed as in xd6")?.parse().map(Self)
    }
}

/// The tokens for a word as people write it: with its removal joined on (`b4-b2xf4`), or with the
/// points numbered from 1 to 24 in reading order (`5-8`).
pub(crate) fn spell(word: &str) -> Option<String> {
    let point = |text: &str| match text.parse::<usize>() {
        Ok(number) => Point::all().nth(number.checked_sub(1)?),
        Err(_) => text.parse().ok(),
    };
    let (played, removed) =
        word.split_once(['x', 'X']).map_or((word, None), |(played, point)| (played, Some(point)));
    let played = match played.split_once('-') {
        Some((from, to)) => Step { from: point(from)?, to: point(to)? }.to_string(),
        None if played.is_empty() => String::new(),
        None => point(played)?.to_string(),
    };
    match removed {
        Some(removed) => Some(format!("{played} {}", Removal(point(removed)?))),
        None => Some(played),
    }
}
