//! The fifty-two cards, and sets of them.

use std::fmt::{self, Write};
use std::str::FromStr;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

const RANKS: &str = "3456789TJQKA2";

/// A suit, from the lowest to the highest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Suit {
    /// `S`, ♠.
    Spades,
    /// `C`, ♣.
    Clubs,
    /// `D`, ♦.
    Diamonds,
    /// `H`, ♥.
    Hearts,
}

impl Suit {
    /// Its symbol.
    pub const fn symbol(self) -> char {
        ['♠', '♣', '♦', '♥'][self as usize]
    }
}

/// A card, written `3S` or `TH`. Cards are ordered as they beat each other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(pub(crate) u8);

impl Card {
    /// The 3 of spades, whose holder leads.
    pub const LOWEST: Self = Self(0);

    /// Its rank's place, from 0 for a 3 to 12 for a 2.
    #[inline]
    pub const fn rank(self) -> u8 {
        self.0 / 4
    }

    /// Its rank as a card shows it: `3` to `10`, `J`, `Q`, `K`, `A`, `2`.
    pub fn face(self) -> &'static str {
        let rank = usize::from(self.rank());
        if rank == 7 { "10" } else { &RANKS[rank..=rank] }
    }

    /// Its suit.
    pub const fn suit(self) -> Suit {
        [Suit::Spades, Suit::Clubs, Suit::Diamonds, Suit::Hearts][self.0 as usize % 4]
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_char(RANKS.as_bytes()[usize::from(self.rank())].into())?;
        f.write_char(b"SCDH"[self.suit() as usize].into())
    }
}

impl FromStr for Card {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        const FORM: &str = "a card is a rank, 3456789TJQKA2, and a suit, S, C, D or H, such as 3S";
        // A suit that was typed as an emoji is followed by a variation selector.
        let mut letters = text.trim_end_matches(['\u{FE0E}', '\u{FE0F}']).chars();
        let suit = match letters.next_back().ok_or(FORM)? {
            'S' | 's' | '♠' | '♤' => 0,
            'C' | 'c' | '♣' | '♧' => 1,
            'D' | 'd' | '♦' | '♢' => 2,
            'H' | 'h' | '♥' | '♡' => 3,
            _ => return Err(FORM),
        };
        let rank = match letters.as_str().as_bytes() {
            b"10" => Some(7),
            [letter] => RANKS.bytes().position(|rank| rank == letter.to_ascii_uppercase()),
            _ => None,
        };
        Ok(Self(rank.ok_or(FORM)? as u8 * 4 + suit))
    }
}

turnchart::game::serde_as_text!(Card);

/// A hand or a play, written from the lowest card with commas: `3S,4C,5D`.
///
/// Of two sets, the one with the higher top card is the greater.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cards(pub(crate) u64);

impl Cards {
    /// No cards.
    pub const NONE: Self = Self(0);
    /// The whole deck.
    pub const DECK: Self = Self((1 << 52) - 1);

    /// How many there are.
    #[inline]
    pub const fn len(self) -> u8 {
        self.0.count_ones() as u8
    }

    /// Whether there are none.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is one of them.
    #[inline]
    pub const fn contains(self, card: Card) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// These cards without `card` if it is among them, and else with it.
    #[inline]
    pub const fn toggled(self, card: Card) -> Self {
        Self(self.0 ^ 1 << card.0)
    }

    /// The cards, from the lowest.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card> + Clone {
        std::iter::from_fn(move || {
            let lowest = (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8));
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Card> for Cards {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |set, card| set | 1 << card.0))
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter()
            .enumerate()
            .try_for_each(|(index, card)| write!(f, "{}{card}", if index == 0 { "" } else { "," }))
    }
}

impl FromStr for Cards {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.split(',').try_fold(Self::NONE, |cards, card| match card.trim().parse()? {
            card if cards.contains(card) => Err("a card is named twice"),
            card => Ok(cards.toggled(card)),
        })
    }
}

impl Serialize for Cards {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Vec::<Card>::deserialize(deserializer).map(Self::from_iter)
    }
}
