//! `completions`: a script that teaches a shell the command line.

use clap::builder::PossibleValuesParser;
use clap::{Arg, Command};
use clap_complete::Shell;

use crate::games::Games;
use crate::{Failure, help, output};

/// Print a script that completes commands and flags in a shell
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  source <(turnchart completions bash)
  turnchart completions zsh > ~/.zfunc/_turnchart
  turnchart completions fish > ~/.config/fish/completions/turnchart.fish")]
pub(crate) struct Args {
    /// The shell to write it for
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Args {
    pub fn run(self, games: Games<'_>, parser: Command) -> Result<(), Failure> {
        // Only here: to the parser itself, an unknown game is bad input and not wrong usage.
        let offer_games = |argument: Arg| match argument.get_id() == help::GAME {
            true => argument.value_parser(PossibleValuesParser::new(games.names())),
            false => argument,
        };
        let mut parser = parser.mut_subcommands(|command| command.mut_args(offer_games));
        let (binary, mut script) = (parser.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut parser, binary, &mut script);
        output::text(String::from_utf8_lossy(&script))
    }
}
