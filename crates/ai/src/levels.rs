//! The bots that every game has: which search each runs, and how it is held back.

use turnchart_game::{Clock, Game, Position, Seen, Thought, View};
use turnchart_machine::{Rng, Runs};

use crate::alphabeta;
use crate::mcts::{self, Guidance};

/// How a level falls short of its best.
#[derive(Clone, Copy)]
pub(crate) struct Handicap {
    /// How many moves in a hundred it plays without looking, unless it sees a win.
    slips: usize,
    /// The most that it misjudges a position by, in the evaluation's units.
    blur: u16,
    depth: u8,
    simulations: u64,
    /// The share of its time that it uses, in percent.
    time: u8,
    guidance: Guidance,
}

const NONE: Handicap = Handicap {
    slips: 0,
    blur: 0,
    depth: u8::MAX,
    simulations: u64::MAX,
    time: 100,
    guidance: Guidance::FromGame,
};

#[derive(Clone, Copy)]
pub(crate) enum Generic {
    Random,
    Mcts,
    AlphaBeta,
    Level(Handicap),
}

impl Generic {
    pub(crate) fn named(name: &str) -> Option<Self> {
        let level = |slips, blur, depth, simulations, time, guidance| {
            Self::Level(Handicap { slips, blur, depth, simulations, time, guidance })
        };
        Some(match name {
            "random" => Self::Random,
            "mcts" => Self::Mcts,
            "alphabeta" => Self::AlphaBeta,
            "beginner" => level(25, 150, 1, 20, 100, Guidance::None),
            "casual" => level(6, 80, 2, 100, 100, Guidance::None),
            "club" => level(0, 30, 3, 600, 100, Guidance::None),
            "expert" => level(0, 0, 5, 30_000, 50, Guidance::FromGame),
            "master" => Self::Level(NONE),
            _ => return None,
        })
    }

    pub(crate) fn think<G: Game, P: Runs<G, Event = G::Move>>(
        self,
        seen: &Seen<G, P>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<G::Move>> {
        let legal = seen.legal();
        let any = Thought::new(*rng.pick(&legal)?);
        let (Handicap { slips, blur, depth, simulations, time, guidance }, evaluates) = match self {
            Self::Random => return Some(any),
            Self::Mcts => (Handicap { guidance: Guidance::None, ..NONE }, false),
            Self::AlphaBeta => (NONE, true),
            Self::Level(handicap) => (handicap, suits_alphabeta(seen.imagine(rng), rng)),
        };
        // A forced move is searched only for a judgement of the position.
        let time = if legal.len() == 1 { time / 10 } else { time };
        let thought = if const { G::EVALUATION.is_some() } && evaluates {
            alphabeta::think(seen, None, depth, blur, &clock.part(time, u64::MAX), rng)
        } else {
            mcts::think(seen, guidance, &clock.part(time, simulations), rng)
        };
        let sees_win = |thought: &Thought<_>| thought.chance.is_some_and(|chance| chance >= 99);
        Some(thought.filter(|thought| sees_win(thought) || rng.below(100) >= slips).unwrap_or(any))
    }
}

/// Alpha-beta is the better search for two seats, as long as nothing is hidden or left to chance.
/// It also stays the search of a game for two at that game's larger tables.
fn suits_alphabeta<G: Game, P: Runs<G, Event = G::Move>>(
    mut position: Position<G, P>,
    rng: &mut Rng,
) -> bool {
    if G::EVALUATION.is_none() || G::View::SECRET || G::SEATS > 2 {
        return false;
    }
    let (mut moves, mut dice) = (Vec::new(), Rng::default());
    for _ in 0..32 {
        position.legal(&mut moves);
        if rng.pick(&moves).is_none_or(|&any| position.play(any, &mut dice).is_err()) {
            break;
        }
    }
    dice == Rng::default()
}
