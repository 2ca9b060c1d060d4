//! The master at a table of four. Alpha-beta would have the three others spend every fence on it,
//! so it plays the race out instead, with each seat fencing whoever is about to beat it.

use turnchart::prelude::*;

use super::routes::{Places, Route, each};
use crate::grid::GOALS;
use crate::position::Position;
use crate::{Fence, Move, Square};

/// A race that takes more moves than this is nobody's.
const LONGEST: usize = 200;

/// How well a side stands against the best of the others, and a little against them all.
pub(super) fn score(position: &Position, side: usize) -> i32 {
    let worth = |side: usize| {
        let steps = i32::from(position.distance(side).unwrap_or(0));
        70 * i32::from(position.fences_left[side]) - 100 * steps
    };
    let others = [1, 2, 3].map(|ahead| worth(side ^ ahead));
    worth(side) - (3 * others.into_iter().max().unwrap_or(0) + others.iter().sum::<i32>()) / 6
}

pub(super) fn think(
    position: &Position,
    mut legal: Vec<Move>,
    clock: &Clock<'_>,
    rng: &mut Rng,
) -> Option<Thought<Move>> {
    let (side, any) = (position.side(), *legal.first()?);
    let is_win = |choice: &&Move| matches!(choice, Move::Step(to) if GOALS[side] & to.bit() != 0);
    if let Some(&win) = legal.iter().find(is_win) {
        return Some(Thought::new(win).proved(Proof::Win));
    }
    let delays = |fence| (1..4).any(|ahead| detour(position, side ^ ahead, fence) > Some(0));
    legal.retain(|&choice| !matches!(choice, Move::Fence(fence) if !delays(fence)));
    // Without time to try them, it takes its best step.
    legal.sort_by_key(|&choice| match choice {
        Move::Step(square) => position.fences.distance(square, GOALS[side]),
        _ => Some(u8::MAX),
    });
    let mut tallies: Vec<(Move, u64)> = legal.into_iter().map(|choice| (choice, 0)).collect();
    let (mut rounds, mut games) = (0, 0);
    while tallies.len() > 1 && !clock.is_spent(games) {
        let luck = rng.bits();
        for (choice, wins) in &mut tallies {
            *wins += u64::from(race(*position, *choice, &mut Rng::new(luck)) == Some(side));
        }
        (rounds, games) = (rounds + 1, games + tallies.len() as u64);
        // A move is dropped once it trails by about three standard errors.
        let most = tallies.iter().map(|&(_, wins)| wins).max()?;
        tallies.retain(|&(_, wins)| (most - wins).pow(2) <= 9 * most.min(rounds - most) + 16);
    }
    // A fence must earn its place by more than luck.
    let merit = |&(choice, wins): &(Move, u64)| {
        std::cmp::Reverse(wins + if matches!(choice, Move::Step(_)) { wins.isqrt() + 1 } else { 0 })
    };
    let (choice, wins) = tallies.into_iter().min_by_key(merit).unwrap_or((any, 0));
    Some(Thought::new(choice).expecting((wins as f32 + 1.0) / (rounds as f32 + 4.0)).counted(games))
}

/// The steps that a fence adds to a side's way, if it leaves one.
fn detour(position: &Position, side: usize, fence: Fence) -> Option<u8> {
    let longer = position.fences.distance_past(fence, position.pawns[side], GOALS[side])?;
    Some(longer - position.distance(side)?)
}

/// The side that gets home first after `choice`.
fn race(mut position: Position, mut choice: Move, rng: &mut Rng) -> Option<usize> {
    for _ in 0..LONGEST {
        match choice {
            Move::Step(square) => position.move_pawn(square),
            Move::Fence(fence) => position.put_fence(fence),
            _ => {}
        }
        if position.is_home() {
            return Some(position.side());
        }
        position.pass_turn();
        choice = block(&position, rng)
            .or_else(|| step(&position, rng))
            .unwrap_or(Move::Step(Square::PASS));
    }
    None
}

fn step(position: &Position, rng: &mut Rng) -> Option<Move> {
    let left = |square| position.fences.distance(square, GOALS[position.side()]);
    position.steps().iter().min_by_key(|&square| (left(square), rng.below(8))).map(Move::Step)
}

/// A fence for the leader, the likelier the nearer that is to its goal.
fn block(position: &Position, rng: &mut Rng) -> Option<Move> {
    let own = position.has_fence().then(|| position.side())?;
    let leader = position.rival_of(own);
    let route = Route::of(position, leader)?;
    let haste = usize::from(route.steps).pow(2);
    if route.steps >= position.distance(own)? || rng.below(haste + 3) > 3 {
        return None;
    }
    let gain = |fence| {
        let [theirs, ours] = [leader, own].map(|side| detour(position, side, fence));
        let gain = theirs?.checked_sub(ours?).filter(|&gain| gain > 0)?;
        position.leaves_paths(fence).then_some((gain, fence))
    };
    let gains = each(route.crossing & Places::of(&position.fences).free).filter_map(gain);
    gains.max_by_key(|&(gain, _)| (gain, rng.below(8))).map(|(_, fence)| Move::Fence(fence))
}
