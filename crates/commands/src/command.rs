//! The list of subcommands, and the way from the arguments to an exit status.

use std::process::ExitCode;

use clap::{FromArgMatches, Subcommand};
use turnchart_ai::Playable;

use crate::games::Games;
use crate::{Failure, output};

/// Each subcommand's help is the comment on its arguments, in its own file.
#[derive(Subcommand)]
enum Command {
    Play(crate::play::Args),
    Replay(crate::replay::Args),
    Import(crate::import::Args),
    Moves(crate::moves::Args),
    Explore(crate::explore::Args),
    Arena(crate::arena::Args),
    Tune(crate::tune::Args),
    Check(crate::check::Args),
    Export(crate::export::Args),
    Simulate(crate::simulate::Args),
    Engine(crate::engine::Args),
    #[cfg(feature = "host")]
    Host(crate::host::Args),
    Completions(crate::completions::Args),
}

impl Command {
    fn run(self, games: Games<'_>, parser: clap::Command) -> Result<(), Failure> {
        match self {
            Self::Play(args) => args.run(games),
            Self::Replay(args) => args.run(games),
            Self::Import(args) => args.run(games),
            Self::Moves(args) => args.run(games),
            Self::Explore(args) => args.run(games),
            Self::Arena(args) => args.run(games),
            Self::Tune(args) => args.run(games),
            Self::Check(args) => args.run(games),
            Self::Export(args) => args.run(games),
            Self::Simulate(args) => args.run(games),
            Self::Engine(args) => args.run(games),
            #[cfg(feature = "host")]
            Self::Host(args) => args.run(games),
            Self::Completions(args) => args.run(games, parser),
        }
    }
}

#[derive(Subcommand)]
enum NoOthers {}

/// Runs the command line of a binary called `name`. With one game, GAME may be left out.
pub fn run(name: &'static str, games: &[Playable]) -> ExitCode {
    run_with(name, games, |none: NoOthers| match none {})
}

/// [`run`], with the subcommands `Own` beside the usual ones.
pub fn run_with<Own: Subcommand>(
    name: &'static str,
    games: &[Playable],
    run_own: impl FnOnce(Own) -> Result<(), Failure>,
) -> ExitCode {
    let parser = Own::augment_subcommands(Command::augment_subcommands(clap::Command::new(name)))
        .about("Check, draw, play and test turn-based games that run on a statechart")
        .long_about(None)
        .version(env!("CARGO_PKG_VERSION"))
        .subcommand_required(true)
        .arg_required_else_help(true)
        .after_help(format!("`{name} help COMMAND` has each command's flags, with examples."));
    let parser = crate::help::fit(parser, Games(games));
    let matches = match parser.clone().try_get_matches() {
        Ok(matches) => matches,
        Err(error) => return wrong_usage(&error),
    };
    let result = if matches.subcommand_name().is_some_and(Own::has_subcommand) {
        run_own(Own::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()))
    } else {
        let command = Command::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
        command.run(Games(games), parser)
    };
    result.map_or_else(Failure::report, |()| ExitCode::SUCCESS)
}

/// Shows clap's complaint, or the help. A complaint quotes the arguments, whatever they hold.
fn wrong_usage(error: &clap::Error) -> ExitCode {
    let is_plain =
        std::env::args_os().all(|word| !word.to_string_lossy().contains(output::is_obeyed));
    if is_plain || !error.use_stderr() {
        error.exit();
    }
    output::note(error.render().to_string().trim_end());
    ExitCode::from(2)
}
