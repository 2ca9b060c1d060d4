//! The board's symmetries: every rearrangement of the squares that takes lines to lines.
//!
//! The classic lines have 32. A single line has 4!·12!, so the group is searched, never stored.

use crate::bits;

/// Where each of sixteen squares, or pieces, goes.
pub(crate) type Permutation = [u8; 16];

/// Where a set goes.
#[inline]
pub(crate) fn image(permutation: &Permutation, set: u16) -> u16 {
    bits(set).fold(0, |image, member| image | 1 << permutation[usize::from(member)])
}

/// The symmetries of a set of lines.
pub(crate) struct Group {
    /// For each set of up to four squares, how many lines hold it, modulo 256. A rearrangement is a
    /// symmetry exactly when it keeps all these numbers.
    holders: Vec<u8>,
}

/// A rearrangement that is settled for some of the squares.
#[derive(Clone, Copy)]
pub(crate) struct Partial {
    pub images: Permutation,
    pub settled: u16,
    /// For each of the other squares, the images that have not been ruled out.
    options: [u16; 16],
}

impl Partial {
    pub fn options(&self, square: u8) -> u16 {
        self.options[usize::from(square)]
    }
}

impl Group {
    pub fn of(lines: &[u16]) -> Self {
        let mut holders = vec![0u8; 1 << 16];
        for &line in lines {
            let mut part = line;
            while part != 0 {
                holders[usize::from(part)] = holders[usize::from(part)].wrapping_add(1);
                part = (part - 1) & line;
            }
        }
        Self { holders }
    }

    /// The rearrangement of which nothing is settled.
    pub fn open(&self) -> Partial {
        let alike = |square: usize| {
            let others = (0..16).filter(|to| self.holders[1 << to] == self.holders[1 << square]);
            others.fold(0, |set, to| set | 1 << to)
        };
        Partial { images: [0; 16], settled: 0, options: std::array::from_fn(alike) }
    }

    /// `partial`, with `from` going to `to`, which is one of its options.
    pub fn settle(&self, partial: &Partial, from: u8, to: u8) -> Partial {
        let pair = |square: u8| (1 << square, 1 << partial.images[usize::from(square)]);
        // The sets of up to three settled squares with the new one among them, and their images.
        let mut sets: Vec<(usize, usize)> = vec![(1 << from, 1 << to)];
        for first in bits(partial.settled) {
            let two = (sets[0].0 | pair(first).0, sets[0].1 | pair(first).1);
            sets.push(two);
            let earlier = bits(partial.settled & ((1 << first) - 1)).map(pair);
            sets.extend(earlier.map(|third| (two.0 | third.0, two.1 | third.1)));
        }
        let mut next = Partial { settled: partial.settled | 1 << from, ..*partial };
        next.images[usize::from(from)] = to;
        for square in bits(!next.settled) {
            let fits = |&option: &u8| {
                sets.iter().all(|&(set, image)| {
                    self.holders[set | 1 << square] == self.holders[image | 1 << option]
                })
            };
            let options = bits(partial.options(square) & !(1 << to)).filter(fits);
            next.options[usize::from(square)] = options.fold(0, |set, option| set | 1 << option);
        }
        next
    }

    /// Up to `most` of the symmetries that agree with `partial`.
    pub fn completions(&self, partial: &Partial, most: usize) -> Vec<Permutation> {
        let tightest = bits(!partial.settled).min_by_key(|&s| partial.options(s).count_ones());
        let Some(from) = tightest else { return vec![partial.images] };
        let mut found = Vec::new();
        for to in bits(partial.options(from)) {
            if found.len() < most {
                found.extend(self.completions(&self.settle(partial, from, to), most - found.len()));
            }
        }
        found
    }

    /// Where the symmetries that agree with `partial` take `square`, which is not settled.
    pub fn reach(&self, partial: &Partial, square: u8) -> u16 {
        let works = |&to: &u8| !self.completions(&self.settle(partial, square, to), 1).is_empty();
        bits(partial.options(square)).filter(works).fold(0, |set, to| set | 1 << to)
    }

    /// How many symmetries there are.
    pub fn order(&self) -> u64 {
        let mut still = self.open();
        let orbits = (0..16).map(|square| {
            let orbit = self.reach(&still, square);
            still = self.settle(&still, square, square);
            u64::from(orbit.count_ones())
        });
        orbits.product()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Lines;

    #[test]
    fn each_set_of_lines_has_its_own_symmetries() {
        let rows = "a1b1c1d1,a2b2c2d2,a3b3c3d3,a4b4c4d4";
        let grid = format!("{rows},a1a2a3a4,b1b2b3b4,c1c2c3c4,d1d2d3d4");
        for (text, order) in [
            ("classic", 32),
            ("squares", 8),
            ("quadri", 8),
            ("a1b1c1d1", 24 * 479_001_600),
            ("a1b1c1d1,a1a4d1d4", 2 * 2 * 2 * 2 * 3_628_800),
            (rows, 24u64.pow(5)),
            (&grid, 2 * 24 * 24),
        ] {
            let lines: Lines = text.parse().unwrap();
            let (lines, group) = (lines.masks(), Group::of(lines.masks()));
            assert_eq!(group.order(), order, "{text}");
            let some = group.completions(&group.open(), 2_000);
            assert_eq!(some.len() as u64, order.min(2_000), "{text}");
            for symmetry in some {
                assert_eq!(image(&symmetry, u16::MAX), u16::MAX);
                assert!(lines.iter().all(|&line| lines.contains(&image(&symmetry, line))));
            }
        }
    }
}
