//! Tokens a second through replay scripts, and what a script ten times longer costs.

use std::error::Error;
use std::hint::black_box;
use std::time::Duration;

use turnchart_ai::Playable;
use turnchart_game::{Match, Setup};
use turnchart_machine::Rng;
use turnchart_testing::Script;

use crate::Measured;
use crate::figure::{Figure, best_seconds};

const GAMES: u64 = 200;
const LONG: usize = 100_000;

type Failure = Box<dyn Error>;

/// A script's text, and how many tokens it plays.
struct Sample(String, usize);

/// A random game as it is saved: with an expectation every eight tokens. Fences are left aside.
fn random_game(game: &Playable, seed: u64) -> Result<Sample, Failure> {
    let mut played = Match::new(game.definition(), Setup::default().seed(seed))?;
    let mut rng = Rng::new(!seed);
    while played.log().len() < 200 {
        let mut legal = played.legal();
        legal.retain(|token| game.definition().name() != "quoridor" || token.len() == 2);
        let Some(token) = rng.pick(&legal) else { break };
        played.apply(token)?;
    }
    Ok(Sample(Script::of(&played).to_string(), played.log().len()))
}

/// Two pawns that step to and fro, with `per_step` tokens in each `Play`.
fn shuffle(tokens: usize, per_step: usize) -> Sample {
    let all: Vec<&str> = ["e2", "e8", "e1", "e9"].into_iter().cycle().take(tokens).collect();
    let steps: String =
        all.chunks(per_step).map(|step| format!("Play(\"{}\"),\n", step.join(" "))).collect();
    Sample(format!("Replay(format: 1, game: \"quoridor\", steps: [{steps}])"), tokens)
}

/// Reads and runs scripts as `turnchart replay` does, and checks that every token was played.
fn replay(game: &Playable, samples: &[Sample]) -> Result<(), Failure> {
    for Sample(text, tokens) in samples {
        let script = Script::parse("sample.ron", text)?;
        let played = script.run(game.definition(), &|question| game.think(question))?;
        if played.log().len() != *tokens {
            return Err("a script stopped short".into());
        }
    }
    Ok(())
}

fn tokens_per_s(game: &Playable, samples: &[Sample]) -> Result<f64, Failure> {
    replay(game, samples)?;
    let job = &mut || drop(black_box(replay(game, samples)));
    let tokens: usize = samples.iter().map(|sample| sample.1).sum();
    Ok(tokens as f64 / best_seconds(Duration::from_millis(700), [job])[0])
}

pub fn measure() -> Measured {
    let mut figures = Vec::new();
    for game in turnchart_games::ALL {
        let samples = (0..GAMES).map(|seed| random_game(game, seed));
        let rate = tokens_per_s(game, &samples.collect::<Result<Vec<_>, _>>()?)?;
        figures
            .push(Figure::new(format!("replay_{}_tokens_per_s", game.definition().name()), rate));
    }
    let game = &crate::game("quoridor")?;
    // Ten short scripts take about as long as one long one, so other programs disturb both alike.
    let (short, long) = ([LONG / 10; 10].map(|tokens| shuffle(tokens, 8)), [shuffle(LONG, 8)]);
    replay(game, &short).and(replay(game, &long))?;
    let run = |samples: &[Sample]| drop(black_box(replay(game, samples)));
    let jobs: [&mut dyn FnMut(); 2] = [&mut || run(&short), &mut || run(&long)];
    let [ten_short, one_long] = best_seconds(Duration::from_secs(2), jobs);
    // The match that a script ends in holds undo's store.
    let [few, many] = [&short[..1], &long]
        .map(|samples| allocation_counter::measure(|| run(samples)).bytes_max as f64);
    figures.extend([
        Figure::new("replay_long_script_tokens_per_s", LONG as f64 / one_long),
        Figure::new("replay_step_for_each_token_per_s", tokens_per_s(game, &[shuffle(LONG, 1)])?),
        Figure::new("replay_time_100000_over_10000_tokens", 10.0 * one_long / ten_short),
        Figure::new("replay_memory_100000_over_10000_tokens", many / few),
        Figure::new("replay_memory_per_token_bytes", many / LONG as f64),
    ]);
    Ok(figures)
}
