//! The `turnchart` command: the framework's subcommands, for the games that ship with it.

mod census;

use std::process::ExitCode;

use turnchart::cli::{self, Failure};

/// The subcommands that a game's own binary does not have.
#[derive(clap::Subcommand)]
enum Own {
    Census(census::Args),
}

impl Own {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Census(args) => args.run(),
        }
    }
}

fn main() -> ExitCode {
    cli::run_with("turnchart", turnchart_games::ALL, Own::run)
}
