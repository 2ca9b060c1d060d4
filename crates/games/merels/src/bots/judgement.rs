//! How good a position is, without looking ahead.

use crate::position::{Position, completions, in_mills, neighbours, slide_set};

const TRAITS: usize = 14;

/// What each of a side's [`traits`] is worth: to the side to move, then to the other. The pairs
/// are for early placing, late placing, sliding, and when a side flies.
#[rustfmt::skip]
const WEIGHTS: [[[i32; TRAITS]; 2]; 4] = [
    [[ 131,    1,   17,   -5,    0,  119,  124,   20,    8,    0,  -17,    3,   12,  -18],
     [ 123,   -1,   21,   -4,  -17,   30,  117,   15,    9,    0,  -33,   -3,   10,  -13]],
    [[ 199,   -6,   18,   -8,  -72,  139,  113,   55,   45,    8,  -15,    6,    7,  -26],
     [ 195,  -12,   17,  -14,  -90,   68,  122,   47,   54,   10,  -17,   -6,    9,  -26]],
    [[ 159,   25,    7,  -40,  -29,  173,   72,  148,   50,   17,   -2, -182,   -4,  -25],
     [ 153,   -4,    5,  -35,  -33,  125,   73,   92,   35,    9,   -5, -191,    5,  -17]],
    [[  69,  265,    5,   22,   28,  112,    7,  -17,  125,   -4,   12,  -65,    2,   24],
     [  35,  279,  -12,   19,   22,   65,   83,  -48,  116,   15,   69,   45,   11,   -4]],
];

/// How well the side to move stands.
#[inline]
pub(super) fn score(position: &Position) -> i32 {
    let (stage, sides) = describe(position);
    let worth = |side: usize| -> i32 {
        sides[side].iter().zip(WEIGHTS[stage][side]).map(|(count, weight)| count * weight).sum()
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
        // A mill that this side could close if the other did not stand in it, or could get there.
        i32::from(gaps & free & !closings != 0),
        i32::from(reached & opposing != 0),
        spare.min(2),
        slides.min(8),
        // Men that cannot move.
        (men & !neighbours(free)).count_ones() as i32,
    ]
}
