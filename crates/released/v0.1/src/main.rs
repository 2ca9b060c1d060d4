//! The game's own command: `cargo run -- --help`.

use turnchart::prelude::*;

const GAME: Playable = Playable::of::<rules::MyGame>();

fn main() -> std::process::ExitCode {
    turnchart::cli::run(env!("CARGO_BIN_NAME"), &[GAME])
}
