//! The bare position, as bitboards with one bit for each [`Point`]. The rules and the bots share it.

use turnchart::prelude::*;

use crate::point::by_side;
use crate::{Point, Step};

pub(crate) const ALL: u32 = 0xFF_FFFF;
const CORNERS: u32 = 0x55_5555;
const MIDDLES: u32 = 0xAA_AAAA;

/// Each point's next one on its ring.
#[inline]
const fn ahead(set: u32) -> u32 {
    (set << 1 & 0xFE_FEFE) | (set >> 7 & 0x01_0101)
}

/// Each point's previous one on its ring.
#[inline]
const fn behind(set: u32) -> u32 {
    (set >> 1 & 0x7F_7F7F) | (set << 7 & 0x80_8080)
}

/// The points that a line joins to any of `set`.
#[inline]
pub(crate) const fn neighbours(set: u32) -> u32 {
    ahead(set) | behind(set) | ((set << 8 | set >> 8) & MIDDLES)
}

/// The [`neighbours`] of each point.
pub(crate) const NEIGHBOURS: [u32; 24] = {
    let (mut all, mut point) = ([0; 24], 0);
    while point < 24 {
        all[point] = neighbours(1 << point);
        point += 1;
    }
    all
};

/// Those of `men` that stand in a mill.
#[inline]
pub(crate) const fn in_mills(men: u32) -> u32 {
    let sides = men & ahead(men) & behind(men) & MIDDLES;
    let spokes = men & men >> 8 & men >> 16 & MIDDLES;
    sides | ahead(sides) | behind(sides) | (spokes * 0x01_0101)
}

/// The points, free or not, that would complete a mill of `men`; and those of them to which one of
/// `sliders` could slide from outside that mill.
#[inline]
pub(crate) const fn completions(men: u32, sliders: u32) -> (u32, u32) {
    let between = ahead(men) & behind(men) & MIDDLES;
    let (after, before) = (ahead(men & ahead(men)) & CORNERS, behind(men & behind(men)) & CORNERS);
    let spoke = (men << 8 | men >> 16) & (men << 16 | men >> 8) & MIDDLES;
    let reached = between & (sliders << 8 | sliders >> 8)
        | (after | spoke) & behind(sliders)
        | (before | spoke) & ahead(sliders);
    (between | after | before | spoke, reached)
}

/// The two lines of three that go through each point.
pub(crate) const LINES: [[u32; 2]; 24] = {
    const fn side(middle: u32) -> u32 {
        behind(middle) | middle | ahead(middle)
    }
    let mut lines = [[0; 2]; 24];
    let mut point = 0;
    while point < 24 {
        let bit = 1 << point;
        lines[point] = if bit & CORNERS != 0 {
            [side(behind(bit)), side(ahead(bit))]
        } else {
            [side(bit), 0x01_0101 << (point % 8)]
        };
        point += 1;
    }
    lines
};

/// The board has 32 lines between neighbours, so all slides fit one word: 24 ahead, 24 back, and
/// 16 between the rings, inward on the odd bits and outward on the even ones. The last is for an empty set.
const SLIDES: [Step; 65] = {
    let mut slides = [Step { from: Point(0), to: Point(0) }; 65];
    let mut bit = 0;
    while bit < 64 {
        let (from, to) = match bit {
            0..24 => (behind(1 << bit).trailing_zeros(), bit),
            24..48 => (bit - 24, behind(1 << (bit - 24)).trailing_zeros()),
            _ if bit % 2 == 1 => (bit - 48, bit - 40),
            _ => (bit - 39, bit - 47),
        };
        slides[bit as usize] = Step { from: Point(from as u8), to: Point(to as u8) };
        bit += 1;
    }
    slides
};

/// One bit for each slide of `men`, in the order of [`SLIDES`].
#[inline]
pub(crate) const fn slide_set(men: u32, free: u32) -> u64 {
    let across = (men & free >> 8 & 0xAAAA) | (free & men >> 8 & 0xAAAA) >> 1;
    (ahead(men) & free) as u64 | ((men & ahead(free)) as u64) << 24 | (across as u64) << 48
}

/// Takes the lowest slide out of a [`slide_set`]. From an empty one it gives any.
#[inline]
pub(crate) fn take_slide(set: &mut u64) -> Step {
    let slide = SLIDES[set.trailing_zeros() as usize];
    *set &= set.wrapping_sub(1);
    slide
}

/// The men on the board and in hand, and whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Position {
    /// Each seat's men on the board.
    #[serde(with = "by_side")]
    pub men: [u32; 2],
    pub in_hand: [u8; 2],
    pub seat: Seat,
}

impl Position {
    pub const START: Self = Self { men: [0; 2], in_hand: [9; 2], seat: Seat::new(0) };

    /// The index of the seat to act.
    #[inline]
    pub fn side(&self) -> usize {
        self.seat.index() & 1
    }

    #[inline]
    pub fn own(&self) -> u32 {
        self.men[self.side()]
    }

    #[inline]
    pub fn opposing(&self) -> u32 {
        self.men[self.side() ^ 1]
    }

    #[inline]
    pub fn free(&self) -> u32 {
        ALL & !(self.men[0] | self.men[1])
    }

    /// How many men the seat to act has, on the board and in hand.
    #[inline]
    pub fn strength(&self) -> u32 {
        self.own().count_ones() + u32::from(self.in_hand[self.side()])
    }

    /// The men of the seat to act that stand in a mill through `point`.
    #[inline]
    pub fn mills_through(&self, point: Point) -> u32 {
        let own = self.own();
        let [first, second] =
            LINES[usize::from(point.0)].map(|line| if own & line == line { line } else { 0 });
        first | second
    }

    /// The opposing men that a mill may remove.
    #[inline]
    pub fn removable(&self) -> u32 {
        let loose = self.opposing() & !in_mills(self.opposing());
        if loose == 0 { self.opposing() } else { loose }
    }

    /// Each slide of the seat to act.
    #[inline]
    pub fn slides(&self) -> impl ExactSizeIterator<Item = Step> + use<> {
        let mut set = slide_set(self.own(), self.free());
        (0..set.count_ones()).map(move |_| take_slide(&mut set))
    }

    #[inline]
    pub fn place(&mut self, point: Point) {
        let side = self.side();
        self.men[side] |= point.bit();
        self.in_hand[side] = self.in_hand[side].saturating_sub(1);
    }

    #[inline]
    pub fn shift(&mut self, step: Step) {
        self.men[self.side()] ^= step.from.bit() | step.to.bit();
    }

    #[inline]
    pub fn remove(&mut self, point: Point) {
        self.men[self.side() ^ 1] &= !point.bit();
    }

    #[inline]
    pub fn pass_turn(&mut self) {
        self.seat = self.seat.other();
    }
}
