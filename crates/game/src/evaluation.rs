//! How a game judges a position without playing on.

use std::hash::{Hash, Hasher};

use crate::Seat;

/// A game's judgement of its positions, and a key that tells them apart.
///
/// ```
/// # use turnchart_game::{Evaluation, Seat};
/// #[derive(Hash)]
/// struct Race([i32; 2]);
///
/// const LEAD: Evaluation<Race> =
///     Evaluation::new(|race, seat| 100 * (race.0[seat.index()] - race.0[seat.other().index()]));
/// assert_eq!(LEAD.score(&Race([3, 1]), Seat::new(1)), -200);
/// ```
pub struct Evaluation<G> {
    score: fn(&G, Seat) -> i32,
    key: fn(&G) -> u64,
}

impl<G> Evaluation<G> {
    /// `score` says how well a seat stands: 0 is even, 100 a clear step ahead, 1,000 as good as won.
    pub const fn new(score: fn(&G, Seat) -> i32) -> Self
    where
        G: Hash,
    {
        Self { score, key: digest::<G> }
    }

    /// As [`new`](Self::new), with a key of your own: one that leaves out how a position was
    /// reached lets the search meet it again. Different positions need different keys.
    pub const fn with_key(score: fn(&G, Seat) -> i32, key: fn(&G) -> u64) -> Self {
        Self { score, key }
    }

    /// How well `seat` stands.
    #[inline(always)]
    pub fn score(&self, game: &G, seat: Seat) -> i32 {
        (self.score)(game, seat)
    }

    /// The key of the game, together with whatever else tells positions apart.
    #[inline(always)]
    pub fn key(&self, game: &G, beside: impl Hash) -> u64 {
        digest(&((self.key)(game), beside))
    }
}

#[inline]
fn digest<T: Hash>(value: &T) -> u64 {
    let mut mixer = Mixer(0x243F_6A88_85A3_08D3);
    value.hash(&mut mixer);
    mixer.finish()
}

/// Gives the same on 32 and 64 bits, which the usual fast hashers do not.
struct Mixer(u64);

impl Hasher for Mixer {
    #[inline]
    fn write(&mut self, bytes: &[u8]) {
        for chunk in bytes.chunks(8) {
            self.write_u64(chunk.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    #[inline]
    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 = product ^ product >> 29;
    }

    #[inline]
    fn write_usize(&mut self, word: usize) {
        self.write_u64(word as u64);
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}
