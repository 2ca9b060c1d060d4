//! The fences and the ways between them, as bitboards with one bit for each [`Square`].

use turnchart::prelude::*;

use crate::{Fence, Square};

const RANK_1: u128 = 0x1FF;
const FILE_A: u128 = ((1 << 81) - 1) / RANK_1;
/// The edge that the pawns from the south, north, west and east aim for.
pub(crate) const GOALS: [u128; 4] = [RANK_1 << 72, RANK_1, FILE_A << 8, FILE_A];

/// The corners of the squares are a grid of 10 × 10 posts. These are the ones on the board's edge.
const EDGE_POSTS: u128 = 0x3FF | 0x3FF << 90 | (((1 << 100) - 1) / 0x3FF * 0x201);

/// What a step south, west, east and north adds to a square's number.
const STRIDES: [i8; 4] = [-9, -1, 1, 9];

/// A one in each byte of a [`Steps`] that holds a square.
const EACH_STEP: u64 = 0x0101_0101_0101;

/// For each set of open sides, the [`Steps`] from square 0. A stride below zero borrows from the
/// next byte, and pays back when the real square is added to each.
const OPEN_STRIDES: [u64; 16] = {
    let mut table = [0u64; 16];
    let mut index = 0;
    while index < 64 {
        let (sides, side) = (index / 4, index % 4);
        if sides >> side & 1 == 1 {
            let place = (sides & ((1 << side) - 1) as usize).count_ones();
            let step = ((STRIDES[side] as i64) << (8 * place)) + (1 << 56);
            table[sides] = table[sides].wrapping_add_signed(step);
        }
        index += 1;
    }
    table
};

/// The fences on the board, and the ways that they leave open.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "Vec<Fence>", from = "Vec<Fence>")]
pub(crate) struct Fences {
    /// One bit for each fence that stands.
    pub placed: u128,
    /// The squares that are open to the north.
    pub north: u128,
    /// The squares that are open to the east.
    pub east: u128,
    /// The posts that a fence or the edge touches.
    posts: u128,
    /// For each square, a bit for each open side, in the order of [`STRIDES`].
    sides: [u8; 81],
}

impl Fences {
    pub const NONE: Self = {
        let (mut sides, mut square) = ([0; 81], 0);
        while square < 81 {
            let (file, rank) = (square % 9, square / 9);
            sides[square] = (rank > 0) as u8
                | ((file > 0) as u8) << 1
                | ((file < 8) as u8) << 2
                | ((rank < 8) as u8) << 3;
            square += 1;
        }
        Self { placed: 0, north: (1 << 72) - 1, east: FILE_A * 0xFF, posts: EDGE_POSTS, sides }
    };

    pub fn iter(&self) -> impl Iterator<Item = Fence> + use<> {
        let mut placed = self.placed;
        std::iter::from_fn(move || {
            let lowest = (placed != 0).then(|| Fence(placed.trailing_zeros() as u8));
            placed &= placed.wrapping_sub(1);
            lowest
        })
    }

    #[inline]
    fn posts_of(fence: Fence) -> u128 {
        /// Posts are ten to a rank.
        const POSTS: &[u128; 128] = &{
            let (mut all, mut index) = ([0; 128], 0);
            while index < 128 {
                let fence = Fence(index);
                let first = if fence.is_vertical() { 0x10_0401 << 1 } else { 0b111 << 10 };
                all[index as usize] = first << (fence.square().0 + index % 64 / 8);
                index += 1;
            }
            all
        };
        POSTS[usize::from(fence.0 % 128)]
    }

    /// The ways north and the ways east that a fence closes.
    #[inline]
    pub fn closed_by(fence: Fence) -> (u128, u128) {
        let square = fence.square().bit();
        if fence.is_vertical() { (0, square | square << 9) } else { (square | square << 1, 0) }
    }

    #[inline]
    pub fn overlaps(&self, fence: Fence) -> bool {
        let (north, east) = Self::closed_by(fence);
        north & !self.north | east & !self.east != 0
    }

    #[inline]
    pub fn crosses(&self, fence: Fence) -> bool {
        self.placed & Fence(fence.0 ^ 64).bit() != 0
    }

    /// Whether a fence could cut the board in two, for which it must touch others or the edge twice.
    #[inline]
    pub fn could_enclose(&self, fence: Fence) -> bool {
        let touched = self.posts & Self::posts_of(fence);
        touched & touched.wrapping_sub(1) != 0
    }

    #[inline]
    pub fn put(&mut self, fence: Fence) {
        let (north, east) = Self::closed_by(fence);
        self.placed |= fence.bit();
        self.north &= !north;
        self.east &= !east;
        self.posts |= Self::posts_of(fence);
        let closed = if fence.is_vertical() { [4, 2, 4, 2] } else { [8, 8, 1, 1] };
        for (offset, side) in [0, 1, 9, 10].into_iter().zip(closed) {
            self.sides[fence.square().index() + offset] &= !side;
        }
    }

    /// The [`distance`](Self::distance) that there would be with one more fence.
    #[inline]
    pub fn distance_past(&self, fence: Fence, from: Square, goal: u128) -> Option<u8> {
        let (north, east) = Self::closed_by(fence);
        Self { north: self.north & !north, east: self.east & !east, ..*self }.distance(from, goal)
    }

    /// `squares`, and those that are one step from them.
    #[inline]
    pub fn spread(&self, squares: u128) -> u128 {
        squares
            | (squares & self.north) << 9
            | squares >> 9 & self.north
            | (squares & self.east) << 1
            | squares >> 1 & self.east
    }

    /// The fewest steps from a square to any of `goal`, pawns aside, if there is a way.
    #[inline]
    pub fn distance(&self, from: Square, goal: u128) -> Option<u8> {
        let (mut reached, mut steps) = (from.bit(), 0);
        while reached & goal == 0 {
            let further = self.spread(reached);
            if further == reached {
                return None;
            }
            (reached, steps) = (further, steps + 1);
        }
        Some(steps)
    }

    /// The squares next to `from` that no fence parts from it.
    #[inline(always)]
    pub fn exits(&self, from: Square) -> Steps {
        let sides = usize::from(self.sides[from.index()] % 16);
        Steps(OPEN_STRIDES[sides].wrapping_add(EACH_STEP * u64::from(from.0)))
    }
}

impl From<Fences> for Vec<Fence> {
    fn from(fences: Fences) -> Self {
        fences.iter().collect()
    }
}

impl From<Vec<Fence>> for Fences {
    fn from(list: Vec<Fence>) -> Self {
        let mut fences = Self::NONE;
        list.into_iter().for_each(|fence| fences.put(fence));
        fences
    }
}

/// The squares that a pawn can go to, in the six low bytes, and their count in the top one. The
/// places after the count hold the square that the pawn stands on.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps(u64);

impl Steps {
    /// No step, for a pawn on `own`.
    #[inline]
    pub fn none(own: Square) -> Self {
        Self(EACH_STEP * u64::from(own.0))
    }

    /// Adds a square, unless it is there already or is the pawn's own.
    #[inline]
    pub fn add(&mut self, square: Square) {
        let (mut bytes, count) = (self.0.to_le_bytes(), self.count());
        if count < 6 && !self.has(square) {
            (bytes[count], bytes[7]) = (square.0, bytes[7] + 1);
            self.0 = u64::from_le_bytes(bytes);
        }
    }

    #[inline]
    pub fn count(self) -> usize {
        (self.0 >> 56) as usize
    }

    #[inline]
    pub fn places(self) -> [Square; 6] {
        let [a, b, c, d, e, f, ..] = self.0.to_le_bytes();
        [a, b, c, d, e, f].map(Square)
    }

    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Square> + Clone {
        self.places().into_iter().take(self.count())
    }

    /// Whether `square`, which is not the pawn's own, is among them. It takes no branch.
    #[inline]
    pub fn has(self, square: Square) -> bool {
        let differences = self.0 ^ (EACH_STEP * u64::from(square.0));
        differences.wrapping_sub(EACH_STEP) & EACH_STEP << 7 != 0
    }
}
