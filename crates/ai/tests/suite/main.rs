//! The generic bots, on small games whose right answers are known.

mod budgets;
mod doors;
mod heap;
mod perfect;
mod sealed;
mod search;
mod uncertain;

use turnchart_ai::Playable;
use turnchart_game::{Answer, Budget, Game, Match, Setup};

fn start<G: Game>(setup: Setup) -> Match {
    Match::new(Playable::of::<G>().definition(), setup).expect("a sound set-up")
}

/// What a bot answers, on a clock that stands still.
fn think<G: Game>(game: &Match, bot: &str, budget: Budget) -> Answer {
    let question = game.question(Some(bot), budget).expect("a known bot");
    Playable::of::<G>().think_with(&question, &|| 0.0).expect("an answer")
}

fn iterations(count: u64) -> Budget {
    Budget::default().iterations(count)
}
