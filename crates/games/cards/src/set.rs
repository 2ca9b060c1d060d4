//! Sets of cards, with a bit for each.

use std::marker::PhantomData;
use std::ops::{BitAnd, BitOr, Sub};

use turnchart::prelude::Rng;

use crate::{Card, Order, Suit};

/// A hand or a play, written from the lowest card with commas: `3S,4C,5D`.
///
/// Of two sets, the one with the higher top card is the greater. `|`, `&` and `-` combine them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Cards<O>(u64, PhantomData<O>);

impl<O: Order> Cards<O> {
    /// No cards.
    pub const NONE: Self = Self(0, PhantomData);
    /// The whole deck.
    pub const DECK: Self = Self((1 << 52) - 1, PhantomData);

    /// The cards whose [indices](Card::index) are the bits that are set.
    #[inline]
    pub const fn from_bits(bits: u64) -> Self {
        Self(bits & Self::DECK.0, PhantomData)
    }

    /// A bit for each card, at its [index](Card::index).
    #[inline]
    pub const fn bits(self) -> u64 {
        self.0
    }

    /// The thirteen cards of a suit.
    #[inline]
    pub const fn of_suit(suit: Suit) -> Self {
        let first = if O::BY_SUIT { 0x1FFF } else { Self::DECK.0 / 0xF };
        Self(first << Card::<O>::new(0, suit).0, PhantomData)
    }

    /// All cards that come after `card` in the order.
    #[inline]
    pub const fn above(card: Card<O>) -> Self {
        Self::from_bits(!1 << card.0)
    }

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
    pub const fn contains(self, card: Card<O>) -> bool {
        self.0 >> card.0 & 1 == 1
    }

    /// These cards without `card` if it is among them, and else with it.
    #[inline]
    pub const fn toggled(self, card: Card<O>) -> Self {
        Self(self.0 ^ 1 << card.0, PhantomData)
    }

    /// The first of them in the order.
    #[inline]
    pub fn lowest(self) -> Option<Card<O>> {
        (self.0 != 0).then(|| Card(self.0.trailing_zeros() as u8, PhantomData))
    }

    /// The last of them in the order.
    #[inline]
    pub fn highest(self) -> Option<Card<O>> {
        self.0.checked_ilog2().map(|index| Card(index as u8, PhantomData))
    }

    /// The cards, from the lowest.
    #[inline]
    pub fn iter(mut self) -> impl Iterator<Item = Card<O>> + Clone {
        std::iter::from_fn(move || {
            let lowest = self.lowest();
            self.0 &= self.0.wrapping_sub(1);
            lowest
        })
    }

    /// The cards, in a random order.
    #[inline]
    pub fn shuffled(self, rng: &mut Rng) -> impl Iterator<Item = Card<O>> + use<O> {
        let (mut deck, count) = ([Card::LOWEST; 52], self.len().into());
        deck.iter_mut().zip(self.iter()).for_each(|(place, card)| *place = card);
        rng.shuffle(&mut deck[..count]);
        deck.into_iter().take(count)
    }
}

impl<O: Order> From<Card<O>> for Cards<O> {
    #[inline]
    fn from(card: Card<O>) -> Self {
        Self::NONE.toggled(card)
    }
}

impl<O: Order> FromIterator<Card<O>> for Cards<O> {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card<O>>>(cards: I) -> Self {
        cards.into_iter().fold(Self::NONE, |set, card| set | card.into())
    }
}

impl<O> BitOr for Cards<O> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}

impl<O> BitAnd for Cards<O> {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0, PhantomData)
    }
}

impl<O> Sub for Cards<O> {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0, PhantomData)
    }
}
