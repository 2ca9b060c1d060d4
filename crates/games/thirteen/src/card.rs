//! The cards, in the order in which they beat each other here.

use turnchart_cards::{Order, Suit};

/// By rank from 3 up to 2, and then by suit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TwosHigh;

impl Order for TwosHigh {
    const RANKS: &'static str = "3456789TJQKA2";
    const SUITS: [Suit; 4] = [Suit::Spades, Suit::Clubs, Suit::Diamonds, Suit::Hearts];
    const BY_SUIT: bool = false;
    const FORM: &'static str =
        "a card is a rank, 3456789TJQKA2, and a suit, S, C, D or H, such as 3S";
}

/// A card, written `3S` or `TH`. The lowest is the 3 of spades.
pub type Card = turnchart_cards::Card<TwosHigh>;

/// A hand or a play: `3S,4C,5D`. Of two sets, the one with the higher top card is the greater.
pub type Cards = turnchart_cards::Cards<TwosHigh>;
