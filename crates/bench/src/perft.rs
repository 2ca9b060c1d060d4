//! How long it takes to count move sequences through the chart.

use std::hint::black_box;
use std::time::Duration;

use turnchart_game::{Match, Setup};

use crate::Measured;
use crate::figure::{Figure, best_seconds};

/// A game, a depth, and the count from its start.
const COUNTS: [(&str, usize, u64); 2] = [("quoridor", 3, 2_062_264), ("merels", 5, 5_100_480)];

pub fn measure() -> Measured {
    let mut figures = Vec::new();
    for (name, depth, expected) in COUNTS {
        let game = Match::new(crate::game(name)?.definition(), Setup::default())?;
        let count = game.perft(depth)?;
        if count != expected {
            return Err(format!("perft {depth} of {name} is {count}, not {expected}").into());
        }
        let job = &mut || drop(black_box(game.perft(black_box(depth))));
        let [seconds] = best_seconds(Duration::from_secs(1), [job]);
        figures.push(Figure::new(format!("perft_{depth}_{name}_ms"), seconds * 1e3));
    }
    Ok(figures)
}
