//! A pawn's shortest ways, and sets of fences with one bit for each [`Fence`].

use crate::Fence;
use crate::grid::{Fences, GOALS};
use crate::position::Position;

/// The fences named after file `a`, and after file `h`, in either half of a set.
const FILE_A: u64 = 0x0101_0101_0101_0101;
const FILE_H: u64 = FILE_A << 7;

/// The fences in a set, from the lowest.
#[inline]
pub(super) fn each(mut set: u128) -> impl Iterator<Item = Fence> {
    std::iter::from_fn(move || {
        let lowest = (set != 0).then(|| Fence(set.trailing_zeros() as u8));
        set &= set.wrapping_sub(1);
        lowest
    })
}

#[inline]
const fn both(horizontal: u64, vertical: u64) -> u128 {
    horizontal as u128 | (vertical as u128) << 64
}

#[inline]
const fn west(centres: u64) -> u64 {
    centres >> 1 & !FILE_H
}

#[inline]
const fn east(centres: u64) -> u64 {
    centres << 1 & !FILE_A
}

/// The centres of the fences that are named after `squares`.
#[inline]
fn centres(squares: u128) -> u64 {
    (0..8).fold(0, |centres, rank| centres | ((squares >> (9 * rank)) as u64 & 0xFF) << (8 * rank))
}

/// The fences that would close one of these ways north or east.
#[inline]
pub(super) fn closing(north: u128, east: u128) -> u128 {
    both(centres(north | north >> 1), centres(east | east >> 9))
}

/// Where a fence could go, paths aside.
pub(super) struct Places {
    /// Those that neither overlap nor cross another.
    pub free: u128,
    /// The free ones that touch another fence.
    pub touching: u128,
    /// The free ones that touch fences or the edge twice, and so close a gap.
    pub plugging: u128,
}

impl Places {
    #[inline]
    pub fn of(fences: &Fences) -> Self {
        let (across, upright) = (fences.placed as u64, (fences.placed >> 64) as u64);
        let (long, tall) =
            (across | west(across) | east(across), upright | upright << 8 | upright >> 8);
        let (free, posts) = (both(!(long | upright), !(tall | across)), long | tall);
        let (first, middle, last) =
            (both(east(posts), posts << 8), both(posts, posts), both(west(posts), posts >> 8));
        let touching = free & (first | middle | last);
        let (first, last) = (first | both(FILE_A, 0xFF), last | both(FILE_H, 0xFF << 56));
        Self { free, touching, plugging: free & (first & last | middle & (first | last)) }
    }
}

/// All of a pawn's shortest ways, the other pawn aside.
#[derive(Clone, Copy)]
pub(super) struct Route {
    pub steps: u8,
    /// The fences that would lie across one of them.
    pub crossing: u128,
}

impl Route {
    /// Only this many steps are traced back, which is more than a game ever leaves.
    const TRACED: usize = 40;

    #[inline]
    pub fn of(position: &Position, side: usize) -> Option<Self> {
        let (fences, mut within) = (&position.fences, [0; Self::TRACED]);
        let (mut reached, mut steps) = (position.pawns[side].bit(), 0);
        while reached & GOALS[side] == 0 {
            let further = fences.spread(reached);
            if further == reached {
                return None;
            }
            within[steps % Self::TRACED] = reached;
            (reached, steps) = (further, steps + 1);
        }
        let Some(within) = within.get(..steps) else {
            return Some(Self { steps: steps as u8, crossing: u128::MAX });
        };
        let mut squares = reached & GOALS[side];
        let mut layer = squares;
        for &nearer in within.iter().rev() {
            layer = fences.spread(layer) & nearer;
            squares |= layer;
        }
        // Squares side by side are never equally far, so each open way between these is a step.
        let (north, east) =
            (squares & squares >> 9 & fences.north, squares & squares >> 1 & fences.east);
        Some(Self { steps: steps as u8, crossing: closing(north, east) })
    }
}

#[cfg(test)]
mod tests {
    use turnchart::prelude::*;

    use super::*;

    #[test]
    fn the_sets_agree_with_the_rules_fence_by_fence() {
        let rng = &mut Rng::new(3);
        for _ in 0..20 {
            let mut position = Position::START;
            for _ in 0..20 {
                let (fences, places) = (position.fences, Places::of(&position.fences));
                let route = Route::of(&position, 0).unwrap();
                assert_eq!(Some(route.steps), position.distance(0));
                for fence in Fence::all() {
                    let has = |set: u128| set & fence.bit() != 0;
                    let fits = !fences.overlaps(fence) && !fences.crosses(fence);
                    assert_eq!(has(places.free), fits, "{fence}");
                    assert_eq!(
                        has(places.plugging),
                        fits && fences.could_enclose(fence),
                        "{fence}"
                    );
                    let mut next = position;
                    next.fences.put(fence);
                    assert!(
                        has(route.crossing) || next.distance(0) == Some(route.steps),
                        "{fence}"
                    );
                }
                let legal: Vec<Fence> =
                    each(places.free).filter(|&fence| position.leaves_paths(fence)).collect();
                position.fences.put(*rng.pick(&legal).unwrap());
            }
        }
    }
}
