//! How long Quarto's `master` takes to prove a position and choose its move, and the census to count.

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use turnchart_ai::Playable;
use turnchart_game::{Budget, Match, Setup};
use turnchart_quarto::{Census, Quarto};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

const QUARTO: Playable = Playable::of::<Quarto>();
const POSITIONS: u64 = 200;

/// Five pieces placed by Wise Owl, which is random but hands over no win; every other one has a
/// sixth in hand.
fn position(seed: u64) -> Result<Match, Box<dyn Error>> {
    let mut game = Match::new(QUARTO.definition(), Setup::default().seed(seed))?;
    for _ in 0..10 + seed % 2 {
        let thought = QUARTO.think(&game.question(Some("owl"), Budget::default())?)?;
        game.apply(&thought.choice)?;
    }
    Ok(game)
}

pub fn measure() -> Measured {
    let mut times = Vec::new();
    for seed in 0..POSITIONS {
        let question = position(seed)?.question(Some("master"), Budget::default().ms(10_000))?;
        let mut is_proved = false;
        let think = &mut || is_proved = QUARTO.think(&question).is_ok_and(|t| t.proof.is_some());
        times.push(best_seconds(Duration::from_millis(50), [think])[0] * 1e3);
        if !is_proved {
            return Err(format!("`master` did not prove the position of seed {seed}").into());
        }
    }
    times.sort_by(f64::total_cmp);
    let classic = "classic".parse()?;
    let count = &mut || _ = black_box(Census::of(&classic));
    Ok(vec![
        Figure::new("solver_five_pieces_median_ms", times[times.len() / 2]),
        Figure::new("solver_five_pieces_worst_ms", times[times.len() - 1]),
        Figure::new("census_classic_ms", best_seconds(Duration::from_secs(2), [count])[0] * 1e3),
    ])
}
