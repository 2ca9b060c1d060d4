//! The measurements that need a release build. `cargo xtask bench` runs this, and the peers.
//!
//! `turnchart-bench [SUBJECT…]` prints one JSON figure a line. To add a subject, write a module
//! that returns its figures, and list it in [`SUBJECTS`].

mod actors;
mod engine;
mod figure;
mod layout;
mod loading;
mod perft;
mod replay;
mod search;
mod solver;

use std::error::Error;
use std::io::Write;

use figure::Figure;

/// A subject's figures, or why they cannot be trusted.
type Measured = Result<Vec<Figure>, Box<dyn Error>>;
type Subject = (&'static str, fn() -> Measured);

const SUBJECTS: &[Subject] = &[
    ("engine", engine::measure),
    ("actors", actors::measure),
    ("loading", loading::measure),
    ("layout", layout::measure),
    ("replay", replay::measure),
    ("perft", perft::measure),
    ("search", search::measure),
    ("solver", solver::measure),
];

/// The shipped game of this name.
fn game(name: &str) -> Result<turnchart_ai::Playable, String> {
    let mut games = turnchart_games::ALL.iter().copied();
    games.find(|game| game.definition().name() == name).ok_or(format!("there is no game {name}"))
}

fn main() -> Result<(), Box<dyn Error>> {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let mut out = std::io::stdout().lock();
    if wanted == ["--xstate-job"] {
        return Ok(writeln!(out, "{}", engine::xstate_job()?)?);
    }
    let names: Vec<&str> = SUBJECTS.iter().map(|&(name, _)| name).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        return Err(format!("unknown subject `{unknown}`; there are {}", names.join(", ")).into());
    }
    for &(name, measure) in SUBJECTS {
        if wanted.is_empty() || wanted.iter().any(|one| one == name) {
            eprintln!("measuring {name}");
            for figure in measure()? {
                writeln!(out, "{}", serde_json::to_string(&figure)?)?;
            }
        }
    }
    Ok(())
}
