//! The generic `mcts` from the start of a game, on one thread, and the masters' searches.

use std::error::Error;
use std::time::Duration;

use turnchart_game::{Budget, Match, Setup};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

/// As many as OpenSpiel's search gets, so that the trees are alike.
const SIMULATIONS: u64 = 2_000;

fn per_second(game: &str, setup: Setup, bot: &str, iterations: u64) -> Result<f64, Box<dyn Error>> {
    let playable = crate::game(game)?;
    let start = Match::new(playable.definition(), setup)?;
    let question = start.question(Some(bot), Budget::default().iterations(iterations))?;
    let made = playable.think(&question)?.iterations;
    let think = &mut || drop(std::hint::black_box(playable.think(&question)));
    Ok(made as f64 / best_seconds(Duration::from_secs(1), [think])[0])
}

pub fn measure() -> Measured {
    let (plain, endless) = (Setup::default, Setup::default().option("draws", "off"));
    let searches = [
        ("mcts", "merels", endless, SIMULATIONS, "simulations"),
        ("mcts", "quoridor", plain(), SIMULATIONS, "simulations"),
        ("master", "merels", plain(), 200_000, "positions"),
        ("master", "quoridor", plain(), 50_000, "positions"),
        ("master", "thirteen", plain(), SIMULATIONS, "simulations"),
    ];
    let figure = |(bot, game, setup, iterations, unit)| {
        let rate = per_second(game, setup, bot, iterations)?;
        Ok(Figure::new(format!("{bot}_{game}_{unit}_per_s"), rate))
    };
    searches.into_iter().map(figure).collect()
}
