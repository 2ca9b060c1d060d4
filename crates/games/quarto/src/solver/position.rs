//! A bare position: what each line can still be won with.
//!
//! A line is one byte of a word, so that a placement updates eight lines at once. `W` is the number
//! of words.

use crate::bits;

/// What the player to act is out to force.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Aim {
    /// A draw at least.
    Hold,
    Win,
}

impl Aim {
    /// The aim that the opponent reaches exactly when this one fails.
    #[inline]
    pub fn opposed(self) -> Self {
        if self == Self::Win { Self::Hold } else { Self::Win }
    }
}

/// The lowest bit of each byte.
const LANES: u64 = 0x0101_0101_0101_0101;

/// A piece's four traits, out of the eight that there are: tall, short, dark, light and so on.
#[inline]
const fn traits(piece: u8) -> u8 {
    piece | (!piece << 4)
}

/// For a set of traits, the pieces that have none of them.
static WITHOUT: [u16; 256] = {
    let mut pieces = [0; 256];
    let mut at = 0;
    while at < 256 * 16 {
        let (set, piece) = (at / 16, at % 16);
        pieces[set] |= ((traits(piece as u8) & set as u8 == 0) as u16) << piece;
        at += 1;
    }
    pieces
};

/// A byte's bits, one in each byte of a word.
#[inline]
const fn spread(byte: u8) -> u64 {
    let picked = (byte as u64 * LANES) & 0x8040_2010_0804_0201;
    (picked + 0x7F * LANES) >> 7 & LANES
}

/// The bits that are set in any byte.
#[inline]
fn merge(mut word: u64) -> u8 {
    word |= word >> 32;
    word |= word >> 16;
    (word | word >> 8) as u8
}

/// Scrambles a word; no two give the same.
#[inline]
pub(super) const fn mix(mut word: u64) -> u64 {
    word = (word ^ word >> 32).wrapping_mul(0x9E37_79B9_7F4A_7C15);
    word = (word ^ word >> 29).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    word ^ word >> 32
}

/// A random word for each set of traits.
static NOISE: [u64; 256] = {
    let mut noise = [0; 256];
    let mut at = 0;
    while at < 256 {
        noise[at] = mix(mix(at as u64 + 1));
        at += 1;
    }
    noise
};

/// For each square, the bytes of the lines through it.
pub(super) struct Layout<const W: usize> {
    through: [[u64; W]; 16],
}

impl<const W: usize> Layout<W> {
    pub fn new(lines: &[u16]) -> Self {
        let mut through = [[0; W]; 16];
        for (index, &line) in lines.iter().enumerate() {
            for square in bits(line) {
                through[usize::from(square)][index / 8] |= 0xFF << (index % 8 * 8);
            }
        }
        Self { through }
    }

    /// The position with these pieces on these squares.
    pub fn position(&self, placed: impl Iterator<Item = (u8, u8)>) -> Position<W> {
        let lines = std::array::from_fn(|word| self.through.iter().fold(0, |all, s| all | s[word]));
        let start = Position {
            alive: lines,
            gaps: [8 * LANES; W],
            supply: 8 * LANES,
            cells: 0,
            free: u16::MAX,
            left: u16::MAX,
            count: 16,
        };
        placed.fold(start, |position, (square, piece)| position.put(self, square, piece))
    }
}

/// A board on which no line is complete.
#[derive(Clone, Copy)]
pub(super) struct Position<const W: usize> {
    /// For each line, the traits that all its pieces share, and enough of the pieces left.
    alive: [u64; W],
    /// For each line with `n` free squares, the bit `n - 1`.
    gaps: [u64; W],
    /// For each trait, how many of the pieces left have it.
    supply: u64,
    /// Four bits for the piece on each square.
    cells: u64,
    pub free: u16,
    /// The pieces that are not on the board, the one in hand among them.
    pub left: u16,
    /// How many those are.
    pub count: u8,
}

impl<const W: usize> Position<W> {
    /// The position after a placement that does not win.
    #[inline]
    pub fn put(&self, layout: &Layout<W>, square: u8, piece: u8) -> Self {
        let supply = self.supply - spread(traits(piece));
        let enough = [1, 2, 3, 4].map(|needed| {
            let flags = (supply + (0x80 - needed) * LANES) >> 7 & LANES;
            flags.wrapping_mul(0x0102_0408_1020_4080) >> 56
        });
        let mut next = Self {
            supply,
            cells: self.cells | u64::from(piece) << (4 * square),
            free: self.free & !(1 << square),
            left: self.left & !(1 << piece),
            count: self.count - 1,
            ..*self
        };
        let shared = u64::from(traits(piece)) * LANES;
        for (word, &through) in layout.through[usize::from(square & 15)].iter().enumerate() {
            let gaps = self.gaps[word];
            let gaps = gaps & !through | gaps >> 1 & through & (7 * LANES);
            let supplied = (0..4).fold(0, |all, n| all | ((gaps >> n & LANES) * enough[n]));
            next.gaps[word] = gaps;
            next.alive[word] &= (shared | !through) & supplied;
        }
        next
    }

    /// The piece on a square that is not free.
    #[inline]
    pub fn piece_on(&self, square: u8) -> u8 {
        (self.cells >> (4 * square)) as u8 & 15
    }

    /// How many pieces are on the board.
    #[inline]
    pub fn placed(&self) -> u8 {
        16 - self.count
    }

    /// The traits that are alive in the lines with one free square.
    #[inline]
    fn threats(&self, word: usize) -> u64 {
        self.alive[word] & ((self.gaps[word] & LANES) * 0xFF)
    }

    /// Whether `piece` completes a line on `square`.
    pub fn wins(&self, layout: &Layout<W>, square: u8, piece: u8) -> bool {
        let through = &layout.through[usize::from(square)];
        (0..W).any(|word| merge(self.threats(word) & through[word]) & traits(piece) != 0)
    }

    /// The pieces left that complete no line.
    #[inline]
    pub fn safe(&self) -> u16 {
        let wanted = merge((0..W).fold(0, |all, word| all | self.threats(word)));
        self.left & WITHOUT[usize::from(wanted)]
    }

    /// Whether no line can be completed any more.
    #[inline]
    pub fn is_dead(&self) -> bool {
        self.alive.iter().all(|&word| word == 0)
    }

    /// The free squares that lie on a line that is alive.
    #[inline]
    pub fn live_squares(&self, layout: &Layout<W>) -> u16 {
        bits(self.free).fold(0, |live, square| {
            let through = &layout.through[usize::from(square & 15)];
            let alive = (0..W).fold(0, |all, word| all | self.alive[word] & through[word]);
            live | u16::from(alive != 0) << square
        })
    }

    /// A hash of all that bears on the rest of the game, and the safe pieces without those that
    /// differ from another only in traits that no line can use.
    #[inline]
    pub fn essence(&self, live_squares: u16, safe: u16) -> (u64, u16) {
        let live = merge(self.alive.iter().fold(0, |all, word| all | word));
        let attributes = (live | live >> 4) & 15;
        // Unmixed, a difference in the squares could cancel one in the first two lines.
        let (mut hash, mut kinds, mut distinct) = (mix(live_squares.into()), 0u16, 0);
        for piece in bits(self.left) {
            hash = hash.wrapping_add(NOISE[usize::from(traits(piece) & live)]);
            distinct |= (!kinds >> (piece & attributes) & 1) << piece;
            kinds |= 1 << (piece & attributes);
        }
        (self.alive.iter().fold(hash, |hash, word| mix(hash ^ word)), distinct & safe)
    }

    /// How many of the traits `among` are alive in the lines with one, two and three free squares.
    #[inline]
    fn tension(&self, among: u8) -> [i32; 3] {
        let mut sums = [0; 3];
        for word in 0..W {
            let mut ones = self.alive[word] & (u64::from(among) * LANES);
            ones -= ones >> 1 & (0x55 * LANES);
            ones = (ones & (0x33 * LANES)) + (ones >> 2 & (0x33 * LANES));
            ones = (ones + (ones >> 4)) & (0x0F * LANES);
            for (n, sum) in sums.iter_mut().enumerate() {
                let lines = (self.gaps[word] >> n & LANES) * 0xFF;
                *sum += ((ones & lines).wrapping_mul(LANES) >> 56) as i32;
            }
        }
        sums
    }

    /// How early to try the placement that led here: the lowest first. For either aim, few safe
    /// pieces make a short proof. The weights are those that gave the smallest searches.
    #[inline]
    pub fn placement_order(&self, aim: Aim) -> i32 {
        let ([one, two, three], safe) = (self.tension(u8::MAX), self.safe().count_ones() as i32);
        match aim {
            Aim::Hold => 5 * safe + three,
            Aim::Win => 8 * safe - 8 * one - 4 * two - three,
        }
    }

    /// How early to try handing over `piece`: the lowest first.
    #[inline]
    pub fn selection_order(&self, piece: u8, aim: Aim) -> i32 {
        let [_, two, three] = self.tension(traits(piece));
        match aim {
            Aim::Hold => three - 2 * two,
            Aim::Win => -three - 2 * two,
        }
    }
}
