//! Which cards go together, and what beats what. Each rank is four bits of a set of cards.

use std::fmt;

use turnchart::prelude::*;

use crate::Cards;

pub(crate) const TWOS: u64 = 0xF << 48;
/// The lowest bit of each rank.
pub(crate) const SPADES: u64 = 0x1_1111_1111_1111;

/// The kind of a combination, and its length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    /// This many cards of one rank: a single, a pair, a triple or a four.
    Set(u8),
    /// One card from each of this many consecutive ranks.
    Run(u8),
    /// A pair from each of this many consecutive ranks. It needs the option `bombs`.
    Pairs(u8),
}

/// How many cards there are of each rank, in that rank's four bits.
#[inline]
pub(crate) const fn counts(cards: u64) -> u64 {
    let halves = cards - (cards >> 1 & (SPADES * 5));
    (halves & (SPADES * 3)) + (halves >> 2 & (SPADES * 3))
}

impl Shape {
    /// What `cards` make, if they make anything.
    #[inline]
    pub fn of(cards: Cards) -> Option<Self> {
        let counts = counts(cards.bits()).checked_shr(cards.bits().trailing_zeros() & !3)?;
        let ranks = (64 - counts.leading_zeros()).div_ceil(4) as u8;
        let one_each = SPADES >> (52 - 4 * ranks);
        match ranks {
            1 => Some(Self::Set(counts as u8)),
            _ if ranks == 2 || cards.bits() & TWOS != 0 => None,
            _ if counts == one_each => Some(Self::Run(ranks)),
            _ => (counts == 2 * one_each).then_some(Self::Pairs(ranks)),
        }
    }

    /// The bombs that beat `table`, which has this shape, though they are of another kind or length.
    #[inline]
    pub(crate) fn bombed_by(self, table: Cards) -> &'static [Self] {
        const BOMBS: &[Shape] = &[Shape::Pairs(3), Shape::Set(4), Shape::Pairs(4)];
        match (self, table.bits() & TWOS != 0) {
            (Self::Set(1), true) => BOMBS,
            (Self::Pairs(3), _) => &BOMBS[1..],
            (Self::Set(2), true) | (Self::Set(4), _) => &BOMBS[2..],
            _ => &[],
        }
    }

    /// The combination of this shape in `cards` that beats all others there.
    pub(crate) fn highest_in(self, cards: Cards) -> Option<Cards> {
        let (width, ranks, cards) = self.measures(cards);
        let start = starts(cards, width, ranks).checked_ilog2()?;
        let highest = |rank: u8| {
            let held = Cards::from_bits(cards & 0xF << (start + 4 * u32::from(rank)));
            held.iter().skip((held.len() - width).into())
        };
        Some((0..ranks).flat_map(highest).collect())
    }

    /// How many cards it takes of each rank, of how many ranks, and which of `cards` it may take.
    #[inline]
    fn measures(self, cards: Cards) -> (u8, u8, u64) {
        match self {
            Self::Set(width) => (width, 1, cards.bits()),
            Self::Run(ranks) => (1, ranks, cards.bits() & !TWOS),
            Self::Pairs(ranks) => (2, ranks, cards.bits() & !TWOS),
        }
    }

    /// Calls `found` with each combination of this shape in `hand`.
    #[inline]
    pub(crate) fn each_in(self, hand: Cards, found: &mut impl FnMut(Cards)) {
        if self == Self::Set(1) {
            return hand.iter().for_each(|card| found(card.into()));
        }
        let (width, ranks, hand) = self.measures(hand);
        let starts = Cards::from_bits(starts(hand, width, ranks));
        starts.iter().for_each(|start| extend(0, hand, start.index(), width, ranks, found));
    }
}

/// The lowest bit of each rank from which `hand` has `width` cards of `ranks` ranks in a row.
#[inline]
fn starts(hand: u64, width: u8, ranks: u8) -> u64 {
    let wide = ranks_with(hand, width);
    (1..ranks).fold(wide, |starts, rank| starts & wide >> (4 * rank))
}

/// The lowest bit of each rank of which `hand` has at least `width` cards.
#[inline]
fn ranks_with(hand: u64, width: u8) -> u64 {
    (counts(hand) + SPADES * u64::from(8 - width)) >> 3 & SPADES
}

/// Adds to `chosen`, in every way, `width` cards from each of `ranks` ranks, the first at bit `at`.
fn extend(chosen: u64, hand: u64, at: u8, width: u8, ranks: u8, found: &mut impl FnMut(Cards)) {
    let held = hand >> at & 0xF;
    let mut suits = held;
    while suits != 0 {
        if counts(suits) == u64::from(width) {
            let chosen = chosen | suits << at;
            if ranks == 1 {
                found(Cards::from_bits(chosen));
            } else {
                extend(chosen, hand, at + 4, width, ranks - 1, found);
            }
        }
        suits = (suits - 1) & held;
    }
}

/// Calls `found` with each combination in `hand`.
#[inline]
pub(crate) fn each_lead(hand: Cards, bombs: bool, found: &mut impl FnMut(Cards)) {
    let longest = |width| {
        let (mut starts, mut ranks) = (ranks_with(hand.bits() & !TWOS, width), 0);
        while starts != 0 {
            (starts, ranks) = (starts & starts >> 4, ranks + 1);
        }
        ranks
    };
    (1..=4).for_each(|width| Shape::Set(width).each_in(hand, found));
    (3..=longest(1)).for_each(|ranks| Shape::Run(ranks).each_in(hand, found));
    if bombs {
        (3..=longest(2)).for_each(|ranks| Shape::Pairs(ranks).each_in(hand, found));
    }
}

/// Whether the combination `play` beats the combination `table`, or why not.
#[inline]
pub(crate) fn beats(play: Cards, table: Cards, bombs: bool) -> Verdict {
    let (Some(shape), Some(to_beat)) = (Shape::of(play), Shape::of(table)) else { return Ok(()) };
    if shape == to_beat {
        return require(play > table, "that does not beat the table: its top card must be higher");
    }
    require(
        bombs && to_beat.bombed_by(table).contains(&shape),
        match to_beat {
            Shape::Set(1) => "that does not beat the table: it takes a higher single card",
            Shape::Set(2) => "that does not beat the table: it takes a higher pair",
            Shape::Set(3) => "that does not beat the table: it takes a higher triple",
            Shape::Set(_) => "that does not beat the table: it takes a higher four",
            Shape::Run(_) => "that does not beat the table: it takes a run of the same length",
            Shape::Pairs(_) => "that does not beat the table: it takes as many consecutive pairs",
        },
    )
}

impl fmt::Display for Shape {
    /// Its name for people: "a pair", "a run of 5".
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Set(1) => f.write_str("a single"),
            Self::Set(2) => f.write_str("a pair"),
            Self::Set(3) => f.write_str("a triple"),
            Self::Set(_) => f.write_str("a four"),
            Self::Run(ranks) => write!(f, "a run of {ranks}"),
            Self::Pairs(ranks) => write!(f, "{ranks} pairs"),
        }
    }
}
