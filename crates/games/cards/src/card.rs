//! One card, and its place in the deck.

use std::fmt::Debug;
use std::hash::Hash;
use std::marker::PhantomData;

/// A suit.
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

    /// Whether it is printed in red.
    pub const fn is_red(self) -> bool {
        matches!(self, Self::Diamonds | Self::Hearts)
    }
}

/// How a game sorts the deck. Cards are compared, listed and written in this order.
pub trait Order: Copy + Debug + Default + Ord + Hash + Send + Sync + 'static {
    /// The thirteen ranks' letters, from the lowest.
    const RANKS: &'static str;
    /// The suits, from the lowest.
    const SUITS: [Suit; 4];
    /// Whether a suit's cards lie together. If not, a rank's do.
    const BY_SUIT: bool;
    /// What someone who has mistyped a card is told.
    const FORM: &'static str;
}

/// By suit, clubs, diamonds, hearts and spades, and then from 2 up to the ace.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct AcesHigh;

impl Order for AcesHigh {
    const RANKS: &'static str = "23456789TJQKA";
    const SUITS: [Suit; 4] = [Suit::Clubs, Suit::Diamonds, Suit::Hearts, Suit::Spades];
    const BY_SUIT: bool = true;
    const FORM: &'static str =
        "a card is a rank, 23456789TJQKA, and a suit, C, D, H or S, such as 2C";
}

/// A card, written `3S` or `TH`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card<O>(pub(crate) u8, pub(crate) PhantomData<O>);

impl<O: Order> Card<O> {
    /// The first card in the order.
    pub const LOWEST: Self = Self(0, PhantomData);

    /// The card of a suit whose [rank](Self::rank) this is. Any rank above 12 is the highest.
    #[inline]
    pub const fn new(rank: u8, suit: Suit) -> Self {
        let (rank, mut place) = (if rank < 12 { rank } else { 12 }, 0);
        while place < 3 && O::SUITS[place as usize] as u8 != suit as u8 {
            place += 1;
        }
        Self(if O::BY_SUIT { 13 * place + rank } else { 4 * rank + place }, PhantomData)
    }

    /// Its place in the deck, from 0 to 51.
    #[inline]
    pub const fn index(self) -> u8 {
        self.0
    }

    /// Its rank's place, from 0 to 12.
    #[inline]
    pub const fn rank(self) -> u8 {
        if O::BY_SUIT { self.0 % 13 } else { self.0 / 4 }
    }

    /// Its rank as a card shows it: `2` to `10`, `J`, `Q`, `K`, `A`.
    pub fn face(self) -> &'static str {
        match &O::RANKS[self.rank().into()..=self.rank().into()] {
            "T" => "10",
            letter => letter,
        }
    }

    /// Its suit.
    #[inline]
    pub const fn suit(self) -> Suit {
        O::SUITS[(if O::BY_SUIT { self.0 / 13 } else { self.0 }) as usize % 4]
    }
}
