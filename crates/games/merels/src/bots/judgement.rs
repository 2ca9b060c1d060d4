//! How good a position is, without looking ahead.

use turnchart::game::Weights;

use crate::position::{Position, completions, in_mills, neighbours, slide_set};

const TRAITS: usize = 14;

/// What each of a side's [`traits`] is worth: to the side to move, then to the other. The pairs
/// are for early placing, late placing, sliding, and when a side flies.
pub(super) const WEIGHTS: Weights<{ 8 * TRAITS }> = Weights::from_file(include!("master.ron"));

pub(super) type Values = [i32; 8 * TRAITS];
pub(super) const SHIPPED: Values = WEIGHTS.values();

/// How well the side to move stands.
#[inline]
pub(super) fn score(position: &Position, values: &Values) -> i32 {
    let (stage, sides) = describe(position);
    let worth = |side: usize| -> i32 {
        let weights = &values.as_chunks::<TRAITS>().0[2 * stage + side];
        sides[side].iter().zip(weights).map(|(count, weight)| count * weight).sum()
    };
    worth(0) - worth(1)
}

/// The stage of the game, and the traits of the side to move and of the other.
#[inline]
fn describe(position: &Position) -> (usize, [[i32; TRAITS]; 2]) {
    let sides = [traits(position, position.side()), traits(position, position.side() ^ 1)];
    let is_flying = sides[0][0].min(sides[1][0]) <= 0;
    let stage = match position.in_hand[1] {
        0 => 2 + usize::from(is_flying),
        in_hand => usize::from(in_hand <= 3),
    };
    (stage, sides)
}

#[inline(always)]
fn traits(position: &Position, side: usize) -> [i32; TRAITS] {
    let (men, opposing, free) = (position.men[side], position.men[side ^ 1], position.free());
    let in_hand = i32::from(position.in_hand[side]);
    let spare = men.count_ones() as i32 + in_hand - 3;
    let goes_anywhere = in_hand > 0 || spare == 0;
    let slides = slide_set(men, free).count_ones() as i32;
    let mills = in_mills(men);
    let (gaps, reached) = completions(men, men);
    let closings = free & if goes_anywhere { gaps } else { reached };
    [
        spare,
        // The seventh man is the one that beats a flying side.
        i32::from(spare >= 4),
        slides,
        // Nearly blocked, which matters more as the hand empties.
        if spare == 0 { 0 } else { (5 - slides - in_hand).max(0) },
        i32::from(mills != 0),
        i32::from(closings != 0),
        i32::from(closings & closings.wrapping_sub(1) != 0),
        // A mill that can be opened with no opposing man there to step in.
        i32::from(mills & neighbours(free) & !neighbours(opposing) != 0),
        // A double mill: the man that leaves one closes another.
        i32::from(completions(men, mills).1 & free != 0),
        // Two in a line that no man can complete yet.
        i32::from(gaps & free & !closings != 0),
        // A mill that only an opposing man keeps open.
        i32::from(reached & opposing != 0),
        // Neither men nor slides are all worth the same.
        spare.min(2),
        slides.min(8),
        // Men that cannot move.
        (men & !neighbours(free)).count_ones() as i32,
    ]
}
