//! Cards, sets and deals as text.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Card, Cards, Order, Suit};

/// One follows a suit that was typed as an emoji.
const VARIATION_SELECTORS: [char; 2] = ['\u{FE0E}', '\u{FE0F}'];

fn suit(letter: char) -> Option<Suit> {
    match letter {
        'S' | 's' | '♠' | '♤' => Some(Suit::Spades),
        'C' | 'c' | '♣' | '♧' => Some(Suit::Clubs),
        'D' | 'd' | '♦' | '♢' => Some(Suit::Diamonds),
        'H' | 'h' | '♥' | '♡' => Some(Suit::Hearts),
        _ => None,
    }
}

/// Puts in the commas of `3♠3♣`.
pub fn with_commas(word: &str) -> String {
    let word = word.replace(VARIATION_SELECTORS, "");
    word.split_inclusive(|letter| suit(letter).is_some()).collect::<Vec<_>>().join(",")
}

/// Reads the option `hands`: thirteen cards for each seat, with `/` between the seats. Without any
/// text, the hands are empty.
pub fn read_hands<O: Order>(text: &str, seats: u8) -> Result<[Cards<O>; 4], String> {
    let (mut hands, mut dealt) = ([Cards::NONE; 4], Cards::NONE);
    if text.is_empty() {
        return Ok(hands);
    }
    let fault = |what: String| {
        let count = ["one", "two", "three", "four"][usize::from(seats.clamp(1, 4) - 1)];
        let more = "/…".repeat(seats.saturating_sub(1).into());
        format!("the option `hands` is {count} hands of 13 cards, as in 3S,4C,…{more}, but {what}")
    };
    let count = text.split('/').count();
    if count != usize::from(seats) {
        return Err(fault(format!("it has {count}")));
    }
    for ((number, hand), text) in (1u8..).zip(&mut hands).zip(text.split('/')) {
        for name in text.split(',').map(str::trim) {
            let card: Card<O> = name
                .parse()
                .map_err(|form| fault(format!("hand {number} has `{name}`, and {form}")))?;
            if dealt.contains(card) {
                return Err(fault(format!("{card} is dealt twice")));
            }
            (*hand, dealt) = (hand.toggled(card), dealt.toggled(card));
        }
        if hand.len() != 13 {
            return Err(fault(format!("hand {number} has {}", hand.len())));
        }
    }
    Ok(hands)
}

impl<O: Order> fmt::Display for Card<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(O::RANKS.as_bytes()[usize::from(self.rank())].into())?;
        f.write_char(b"SCDH"[self.suit() as usize].into())
    }
}

impl<O: Order> FromStr for Card<O> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let mut letters = text.trim_end_matches(VARIATION_SELECTORS).chars();
        let suit = letters.next_back().and_then(suit).ok_or(O::FORM)?;
        let letter = match letters.as_str().as_bytes() {
            b"10" => b'T',
            [letter] => letter.to_ascii_uppercase(),
            _ => return Err(O::FORM),
        };
        let rank = O::RANKS.bytes().position(|rank| rank == letter).ok_or(O::FORM)?;
        Ok(Self::new(rank as u8, suit))
    }
}

impl<O: Order> Serialize for Card<O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

impl<'de, O: Order> Deserialize<'de> for Card<O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(de::Error::custom)
    }
}

impl<O: Order> fmt::Display for Cards<O> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(index, card)| write!(f, "{}{card}", if index == 0 { "" } else { "," }))
    }
}

impl<O: Order> FromStr for Cards<O> {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split(',').try_fold(Self::NONE, |cards, card| match card.trim().parse()? {
            card if cards.contains(card) => Err("a card is named twice"),
            card => Ok(cards.toggled(card)),
        })
    }
}

impl<O: Order> Serialize for Cards<O> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de, O: Order> Deserialize<'de> for Cards<O> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Card<O>>::deserialize(deserializer).map(Self::from_iter)
    }
}
