//! What a token is, before anyone asks who may play it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// A token, in any letter case and spacing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Token<'a> {
    /// `a1`, or with its seat `@2:a1`.
    Move(Option<Seat>, &'a str),
    /// `resign`, or with its seat `resign:2`.
    Resign(Option<Seat>),
    /// An end that the chart has no part in.
    Ruling(Ruling),
    /// The end of a timer or an invocation, such as `@done:Rolling.500`.
    Wait(&'a str),
}

/// How a table ends a game, whatever state its chart is in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Ruling {
    /// `@flag:2`: this seat's time ran out.
    Flag(Seat),
    /// `@left:2`: this seat left the game.
    Left(Seat),
    /// `@draw`: all agreed to a draw.
    Draw,
}

/// How a result came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "by", content = "seat", rename_all = "snake_case")]
#[non_exhaustive]
pub enum Ending {
    /// The game was played out.
    Rules,
    /// This seat resigned.
    Resignation(Seat),
    /// This seat's time ran out.
    Time(Seat),
    /// This seat left.
    Leaving(Seat),
    /// All agreed to a draw.
    Agreement,
}

impl<'a> Token<'a> {
    /// Reads a token. Whether it can be played is for the match to say.
    pub fn parse(text: &'a str) -> Self {
        // A seat that does not read is one that no table has.
        let seat = |number: &str| number.trim().parse().unwrap_or(Seat::new(u8::MAX));
        let text = text.trim();
        let (head, rest) =
            text.split_once(':').map_or((text, None), |(head, rest)| (head, Some(rest)));
        let is = |word: &str| head.trim_end().eq_ignore_ascii_case(word);
        let Some(number) = head.strip_prefix('@') else {
            return if is("resign") {
                Self::Resign(rest.map(seat))
            } else {
                Self::Move(None, text)
            };
        };
        match (number.trim().parse(), rest) {
            (Ok(own), Some(rest)) if !rest.trim_start().starts_with('@') => match Self::parse(rest)
            {
                Self::Move(_, text) => Self::Move(Some(own), text),
                Self::Resign(named) if named.is_none_or(|named| named == own) => {
                    Self::Resign(Some(own))
                }
                _ => Self::Wait(text),
            },
            (_, Some(number)) if is("@flag") => Self::Ruling(Ruling::Flag(seat(number))),
            (_, Some(number)) if is("@left") => Self::Ruling(Ruling::Left(seat(number))),
            (_, None) if is("@draw") => Self::Ruling(Ruling::Draw),
            _ => Self::Wait(text),
        }
    }

    /// The seat that a move or a resignation names.
    pub fn seat(self) -> Option<Seat> {
        if let Self::Move(seat, _) | Self::Resign(seat) = self { seat } else { None }
    }

    /// A move or a resignation that names no seat, as this seat's.
    pub fn or_by(self, seat: Seat) -> Self {
        match self {
            Self::Move(None, text) => Self::Move(Some(seat), text),
            Self::Resign(None) => Self::Resign(Some(seat)),
            other => other,
        }
    }

    /// How a game came to its end, if this was its last token.
    pub fn ending(self) -> Ending {
        match self {
            Self::Resign(Some(seat)) => Ending::Resignation(seat),
            Self::Ruling(Ruling::Flag(seat)) => Ending::Time(seat),
            Self::Ruling(Ruling::Left(seat)) => Ending::Leaving(seat),
            Self::Ruling(Ruling::Draw) => Ending::Agreement,
            _ => Ending::Rules,
        }
    }
}

impl fmt::Display for Token<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Move(None, text) | Self::Wait(text) => f.write_str(text),
            Self::Move(Some(seat), text) => write!(f, "@{seat}:{text}"),
            Self::Resign(None) => f.write_str("resign"),
            Self::Resign(Some(seat)) => write!(f, "resign:{seat}"),
            Self::Ruling(Ruling::Flag(seat)) => write!(f, "@flag:{seat}"),
            Self::Ruling(Ruling::Left(seat)) => write!(f, "@left:{seat}"),
            Self::Ruling(Ruling::Draw) => f.write_str("@draw"),
        }
    }
}

impl Ending {
    /// It in a sentence, with `name` for a seat's player. A game that was played out needs none.
    pub fn in_words(self, name: impl Fn(Seat) -> String) -> Option<String> {
        Some(match self {
            Self::Rules => return None,
            Self::Resignation(seat) => format!("{} resigned.", name(seat)),
            Self::Time(seat) => format!("{} ran out of time.", name(seat)),
            Self::Leaving(seat) => format!("{} left the game.", name(seat)),
            Self::Agreement => "A draw was agreed.".to_owned(),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_spacing_or_case_hides_what_a_token_is() {
        let second = Some(Seat::new(1));
        assert_eq!(Token::parse(" \t@ 1 : a1"), Token::Move(second, "a1"));
        assert_eq!(Token::parse(" RESIGN : 1 "), Token::Resign(second));
        assert_eq!(Token::parse("@1:Resign"), Token::Resign(second));
        assert_eq!(Token::parse(" @FLAG:1"), Token::Ruling(Ruling::Flag(Seat::new(1))));
        for token in [" @done:Show.800", "@0:@1:a1", "@0:resign:1", "@0: @draw", "@"] {
            assert_eq!(Token::parse(token), Token::Wait(token.trim()));
        }
    }
}
