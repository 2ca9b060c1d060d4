//! The `turnchart` command: the framework's subcommands for the games that ship with it, and those
//! that start, serve and build a game of your own.

mod build;
mod census;
mod framework;
mod name;
mod new;
mod project;
mod serve;

use std::process::ExitCode;

use turnchart::cli::{self, Failure};

/// The subcommands that a game's own binary does not have.
#[derive(clap::Subcommand)]
enum Own {
    Census(census::Args),
    New(new::Args),
    Serve(serve::Args),
    Build(build::Args),
}

impl Own {
    fn run(self) -> Result<(), Failure> {
        match self {
            Self::Census(args) => args.run(),
            Self::New(args) => args.run(),
            Self::Serve(args) => args.run(),
            Self::Build(args) => args.run(),
        }
    }
}

fn main() -> ExitCode {
    cli::run_with("turnchart", turnchart_games::ALL, Own::run)
}
