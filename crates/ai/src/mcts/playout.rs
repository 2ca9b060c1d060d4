//! Random games, in which the search spends nearly all of its time.

use turnchart_game::{Game, Outcome, Position};
use turnchart_machine::{Rng, Runs};

/// Plays to the end, or to the game's limit. `moves` only saves allocations.
#[inline(never)]
pub(super) fn play_out<G: Game, P: Runs<G, Event = G::Move>>(
    position: &mut Position<G, P>,
    moves: &mut Vec<G::Move>,
    rng: &mut Rng,
) -> Outcome {
    #[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
    if is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        // SAFETY: the processor has each of the features that the function is compiled with.
        #[allow(unsafe_code)]
        return unsafe { with_bit_instructions(position, moves, rng) };
    }
    at_random(position, moves, rng)
}

/// Rules count and scan sets of squares or cards at every move. Processors have had an instruction
/// for each of those since 2013, but a portable build may not assume so.
#[cfg(all(target_arch = "x86_64", not(debug_assertions)))]
#[target_feature(enable = "popcnt,bmi1,bmi2")]
fn with_bit_instructions<G: Game, P: Runs<G, Event = G::Move>>(
    position: &mut Position<G, P>,
    moves: &mut Vec<G::Move>,
    rng: &mut Rng,
) -> Outcome {
    at_random(position, moves, rng)
}

#[inline(always)]
fn at_random<G: Game, P: Runs<G, Event = G::Move>>(
    position: &mut Position<G, P>,
    moves: &mut Vec<G::Move>,
    rng: &mut Rng,
) -> Outcome {
    for _ in 0..G::PLAYOUT_LIMIT {
        if !matches!(position.play_random(moves, rng), Ok(Some(_))) {
            break;
        }
    }
    position.outcome().unwrap_or(Outcome::Drawn)
}
