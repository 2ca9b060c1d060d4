//! The generic `mcts` from the start of a game, on one thread, and the masters' searches.

use std::error::Error;
use std::time::Duration;

use turnchart_game::{Budget, Match, Setup};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

/// The rate of `think mcts ms=2000`, whose tree outgrows the caches as it does in a real game.
fn simulations_per_second(game: &str, setup: Setup) -> Result<f64, Box<dyn Error>> {
    const SECONDS: u32 = 2;
    let playable = crate::game(game)?;
    let start = Match::new(playable.definition(), setup)?;
    let question = start.question(Some("mcts"), Budget::default().ms(1_000 * SECONDS))?;
    let most = playable.think(&question)?.iterations.max(playable.think(&question)?.iterations);
    Ok(most as f64 / f64::from(SECONDS))
}

fn masters_rate(game: &str, iterations: u64) -> Result<f64, Box<dyn Error>> {
    let playable = crate::game(game)?;
    let start = Match::new(playable.definition(), Setup::default())?;
    let question = start.question(Some("master"), Budget::default().iterations(iterations))?;
    let made = playable.think(&question)?.iterations;
    let think = &mut || drop(std::hint::black_box(playable.think(&question)));
    Ok(made as f64 / best_seconds(Duration::from_secs(1), [think])[0])
}

pub fn measure() -> Measured {
    let mut figures = Vec::new();
    for (name, game, setup) in [
        ("merels", "merels", Setup::default().option("draws", "off")),
        ("merels_with_draws", "merels", Setup::default()),
        ("quoridor", "quoridor", Setup::default()),
    ] {
        let rate = simulations_per_second(game, setup)?;
        figures.push(Figure::new(format!("mcts_{name}_simulations_per_s"), rate));
    }
    for (game, iterations, unit) in [
        ("merels", 200_000, "positions"),
        ("quoridor", 50_000, "positions"),
        ("thirteen", 2_000, "simulations"),
    ] {
        let rate = masters_rate(game, iterations)?;
        figures.push(Figure::new(format!("master_{game}_{unit}_per_s"), rate));
    }
    Ok(figures)
}
