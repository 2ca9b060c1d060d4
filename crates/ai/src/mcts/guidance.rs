//! What a search takes from the game beside its rules: how to play out, and which deals are likely.

use turnchart_game::{Game, Outcome, Position, Seen, View};
use turnchart_machine::{Rng, Runs};

use super::playout;

/// After this many deals the likeliest will do, so that odd play cannot stall the search.
const TRIES: usize = 16;
/// How many visits a node needs before its moves can do better than the policy.
const YOUNG: u32 = 200;

/// A game that gives no policy and no likelihood is searched alike by both.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Guidance {
    None,
    FromGame,
}

impl Guidance {
    /// A position that would look as seen; with guidance, each about as often as it is likely.
    #[inline]
    pub(super) fn deal<G: Game, P: Runs<G, Event = G::Move>>(
        self,
        seen: &Seen<G, P>,
        rng: &mut Rng,
    ) -> Position<G, P> {
        if !G::View::SECRET || self == Self::None {
            return seen.imagine(rng);
        }
        let mut best = None;
        for _ in 0..TRIES {
            let deal = seen.imagine(rng);
            let likelihood = seen.view().likelihood(deal.rules());
            if likelihood >= 1.0 || (rng.below(1 << 16) as f32) < likelihood * 65_536.0 {
                return deal;
            }
            if best.as_ref().is_none_or(|&(most, _)| likelihood > most) {
                best = Some((likelihood, deal));
            }
        }
        best.map_or_else(|| seen.imagine(rng), |(_, deal)| deal)
    }

    /// How often a node is played out before it gets children. With secrets, each deal offers other
    /// moves, so a young node's are as good as random, and the policy's are far better.
    #[inline]
    pub(super) fn playouts_at_leaf<G: Game>(self) -> u32 {
        if const { G::View::SECRET && G::PLAYOUT_POLICY.is_some() } && self == Self::FromGame {
            YOUNG
        } else {
            1
        }
    }

    /// Plays to the end, or to the game's limit. `moves` only saves allocations.
    #[inline]
    pub(super) fn play_out<G: Game, P: Runs<G, Event = G::Move>>(
        self,
        position: &mut Position<G, P>,
        moves: &mut Vec<G::Move>,
        rng: &mut Rng,
    ) -> Outcome {
        if const { G::PLAYOUT_POLICY.is_some() } && self == Self::FromGame {
            by_policy(position, moves, rng)
        } else {
            playout::play_out(position, moves, rng)
        }
    }
}

/// Where the policy has no move, or the chart refuses it, any legal one is played.
fn by_policy<G: Game, P: Runs<G, Event = G::Move>>(
    position: &mut Position<G, P>,
    moves: &mut Vec<G::Move>,
    rng: &mut Rng,
) -> Outcome {
    for _ in 0..G::PLAYOUT_LIMIT {
        if let Some(outcome) = position.outcome() {
            return outcome;
        }
        let liked = G::PLAYOUT_POLICY.and_then(|policy| policy(position.rules(), rng));
        if liked.is_some_and(|choice| position.play(choice, rng) == Ok(true)) {
            continue;
        }
        position.legal(moves);
        if rng.pick(moves).is_none_or(|&any| position.play(any, rng) != Ok(true)) {
            break;
        }
    }
    position.outcome().unwrap_or(Outcome::Drawn)
}
