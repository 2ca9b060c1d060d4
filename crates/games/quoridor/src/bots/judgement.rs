//! How good a position is, without looking ahead.

use turnchart::game::Weights;

use super::routes::{Places, Route, each};
use crate::grid::GOALS;
use crate::position::Position;

const TRAITS: usize = 15;

/// What each of a side's [`traits`] is worth: to the side to move, then to the other.
pub(super) const WEIGHTS: Weights<{ 2 * TRAITS }> = Weights::from_file(include!("master.ron"));

pub(super) type Values = [i32; 2 * TRAITS];
pub(super) const SHIPPED: Values = WEIGHTS.values();

/// How well the side to move stands, given each side's route.
#[inline]
pub(super) fn score(position: &Position, routes: &[Route; 2], values: &Values) -> i32 {
    let sides = describe(position, routes);
    let worth = |side: usize| -> i32 {
        let weights = &values.as_chunks::<TRAITS>().0[side];
        sides[side].iter().zip(weights).map(|(count, weight)| count * weight).sum()
    };
    worth(0) - worth(1)
}

/// The traits of the side to move, and of the other.
#[inline]
fn describe(position: &Position, routes: &[Route; 2]) -> [[i32; TRAITS]; 2] {
    let places = &Places::of(&position.fences);
    let side = position.side();
    [traits(position, routes, places, side), traits(position, routes, places, side ^ 1)]
}

#[inline(always)]
fn traits(position: &Position, routes: &[Route; 2], places: &Places, side: usize) -> [i32; TRAITS] {
    let [steps, opposing_steps] = [side, side ^ 1].map(|side| i32::from(routes[side].steps));
    let [fences, opposing_fences] =
        [side, side ^ 1].map(|side| i32::from(position.fences_left[side]));
    let is_to_move = i32::from(side == position.side());
    // Above zero, this side wins a plain race.
    let lead = opposing_steps - steps + is_to_move;
    let (pawn, is_exposed) = (position.pawns[side], opposing_fences > 0);
    let detour = if is_exposed { detour(position, side, routes[side], places.plugging) } else { 0 };
    let ranks = i32::from([8 - pawn.rank(), pawn.rank()][side]);
    [
        steps,
        // A step counts for more as the fences run out.
        steps * (20 - fences - opposing_fences) / 10,
        fences,
        fences.min(3),
        fences.min(1),
        // The way that is still to go, while it can be fenced.
        steps.min(8) * opposing_fences.min(4) / 4,
        // What one fence could cost it.
        detour.min(8),
        detour.min(2),
        // While fences can come: the ranks to go, and how far it is from the middle file.
        ranks * i32::from(is_exposed),
        i32::from(pawn.file().abs_diff(4)) * opposing_fences / 4,
        // Ahead, and nothing but the other pawn can get in the way.
        i32::from(!is_exposed && lead > 0),
        i32::from(!is_exposed && lead > 1),
        // Ahead by more than the other side's fences usually cost.
        (lead - 2 * opposing_fences).clamp(0, 3),
        (lead - opposing_fences).clamp(0, 4),
        // The places where the way can still be fenced.
        (routes[side].crossing & places.free).count_ones().min(12) as i32 * opposing_fences.min(3)
            / 3,
    ]
}

/// The most steps that one fence in a gap would add to a side's way.
#[inline]
fn detour(position: &Position, side: usize, route: Route, plugging: u128) -> i32 {
    let length = |fence| position.fences.distance_past(fence, position.pawns[side], GOALS[side]);
    let lengths = each(route.crossing & plugging).filter_map(length);
    lengths.max().map_or(0, |steps| i32::from(steps - route.steps))
}
