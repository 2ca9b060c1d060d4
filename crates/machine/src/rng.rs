//! The one source of chance.

use rand_chacha::ChaCha20Rng;
use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde::{Deserialize, Serialize};

/// A seeded generator. A seed gives the same numbers on every platform and in every release, since
/// saved games depend on them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Rng {
    seeded: Pcg32,
    /// It is never written out, so that no view can carry a key.
    #[serde(skip)]
    keyed: Option<Box<Keyed>>,
}

#[derive(Clone, PartialEq, Eq)]
struct Keyed(ChaCha20Rng);

impl Keyed {
    #[cold]
    #[inline(never)]
    fn word(&mut self) -> u32 {
        self.0.next_u32()
    }
}

impl std::fmt::Debug for Keyed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str("Keyed")
    }
}

impl Rng {
    /// The generator for `seed`.
    pub fn new(seed: u64) -> Self {
        /// PCG's reference stream.
        const STREAM: u64 = 0x0a02_bdbf_7bb3_c0a7;
        Self { seeded: Pcg32::new(seed, STREAM), keyed: None }
    }

    /// The ChaCha20 generator for `key`. What it has given tells nothing of what it will give.
    /// serde does not store it.
    pub fn keyed(key: [u8; 32]) -> Self {
        Self { keyed: Some(Box::new(Keyed(ChaCha20Rng::from_seed(key)))), ..Self::default() }
    }

    #[inline]
    fn word(&mut self) -> u32 {
        match &mut self.keyed {
            None => self.seeded.next_u32(),
            Some(keyed) => keyed.word(),
        }
    }

    /// 64 random bits.
    #[inline]
    pub fn bits(&mut self) -> u64 {
        u64::from(self.word()) | u64::from(self.word()) << 32
    }

    /// A number from 0 up to but not including `bound`, which counts as at least 1 and at most
    /// `u32::MAX`. Each is equally likely.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = u32::try_from(bound).unwrap_or(u32::MAX);
        // Lemire's method: the high half of a product, drawn again in the few uneven cases.
        loop {
            let product = u64::from(self.word()) * u64::from(bound);
            let low = product as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 32) as usize;
            }
        }
    }

    /// One of `items`, unless there are none.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> Option<&'a T> {
        items.get(self.below(items.len()))
    }

    /// Puts `items` in a random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}

impl Default for Rng {
    /// The generator for seed 0.
    fn default() -> Self {
        Self::new(0)
    }
}

#[cfg(test)]
mod tests {
    use super::Rng;

    #[test]
    fn a_key_gives_the_stream_of_chacha20_and_is_never_shown() {
        // The first eight bytes of the block for a key of zeros, from RFC 8439.
        let stream = [0x76, 0xb8, 0xe0, 0xad, 0xa0, 0xf1, 0x3d, 0x90];
        assert_eq!(Rng::keyed([0; 32]).bits().to_le_bytes(), stream);
        assert_eq!(format!("{:?}", Rng::keyed([1; 32])), format!("{:?}", Rng::keyed([2; 32])));
    }
}
