//! The number of drawn boards: two halves are listed, and the other two are counted together.

use super::{Cells, Halves};
use crate::bits;

/// How many boards are drawn, and the halves of one of them.
pub(super) fn count(halves: &Halves) -> (u64, Option<[u16; 4]>) {
    let (mut total, mut example) = (0, None);
    for (at, &first) in halves.list.iter().enumerate() {
        for &second in &halves.list[at + 1..] {
            if (first & second).count_ones() != 4 {
                continue;
            }
            // Any two of these three cut out the same cells, which are counted once.
            let third = first ^ second;
            let pairs = match halves.drawing[usize::from(third)] {
                0 => 1,
                _ if third > second => 3,
                _ => continue,
            };
            let cells = [first & second, first & !second, !first & second, !first & !second];
            let ways = last_two(halves, cells);
            if ways > 0 && example.is_none() {
                example = complete(halves, first, second);
            }
            total += pairs * u64::from(ways);
        }
    }
    // The first two in either order, and each of the four or its complement.
    (total * 2 * 16, example)
}

/// The pairs of halves, up to their complements, that finish a board with these four cells.
///
/// A cell's four squares pair off in three ways. A half takes one pair from each cell, and two halves
/// fit together exactly when they pair off every cell differently.
fn last_two(halves: &Halves, cells: [u16; 4]) -> u32 {
    let [a, b, c, d] = cells.map(|cell| {
        let mut squares = bits(cell).map(|square| 1u16 << square);
        let [lowest, others @ ..] = [(); 4].map(|()| squares.next().unwrap_or(0));
        others.map(|other| [lowest | other, cell ^ lowest ^ other])
    });
    let upper: [[u16; 2]; 9] = std::array::from_fn(|n| b[n % 3].map(|pair| pair | a[n / 3][0]));
    let lower: [[u16; 4]; 9] = std::array::from_fn(|n| {
        std::array::from_fn(|side| c[n / 3][side / 2] | d[n % 3][side % 2])
    });
    // For each of the 3⁴ ways to pair off the cells, the halves that do so.
    let mut ways = [0u16; 81];
    for (row, upper) in ways.chunks_exact_mut(9).zip(upper) {
        for (ways, lower) in row.iter_mut().zip(lower) {
            let draws = |half: u16| u16::from(halves.drawing[usize::from(half)]);
            *ways = lower.iter().map(|low| draws(low | upper[0]) + draws(low | upper[1])).sum();
        }
    }
    // Cell by cell, each count becomes the sum of those that differ from it there.
    let mut fitting = ways;
    differing::<1>(&mut fitting);
    differing::<3>(&mut fitting);
    differing::<9>(&mut fitting);
    differing::<27>(&mut fitting);
    ways.iter().zip(fitting).map(|(&ways, fitting)| u32::from(ways * fitting)).sum()
}

#[inline]
fn differing<const STRIDE: usize>(counts: &mut [u16; 81]) {
    for block in counts.chunks_exact_mut(3 * STRIDE) {
        for at in 0..STRIDE {
            let [x, y, z] = [block[at], block[at + STRIDE], block[at + 2 * STRIDE]];
            (block[at], block[at + STRIDE], block[at + 2 * STRIDE]) = (y + z, x + z, x + y);
        }
    }
}

fn complete(halves: &Halves, first: u16, second: u16) -> Option<[u16; 4]> {
    let quarters = Cells::WHOLE.cut(first)?.cut(second)?;
    halves.list.iter().find_map(|&third| {
        let eighths = quarters.cut(third)?;
        let fourth = *halves.list.iter().find(|&&fourth| eighths.are_split_by(fourth))?;
        Some([first, second, third, fourth])
    })
}
