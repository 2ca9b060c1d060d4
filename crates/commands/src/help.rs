//! Fits the help to the binary that shows it: its name, and its games.

use clap::Command;
use turnchart_game::{Definition, GameOption};

use crate::games::Games;

/// The id of the argument GAME, in every subcommand that has it.
pub(crate) const GAME: &str = "game";

/// Makes the examples run as they stand, and lists the games wherever one can be named.
pub(crate) fn fit(parser: Command, games: Games<'_>) -> Command {
    let binary = parser.get_name().to_owned();
    parser.mut_subcommands(|command| {
        let written = command.get_after_help().map(ToString::to_string).unwrap_or_default();
        let lines: Vec<String> =
            written.lines().map(|line| example(line, &binary, games)).collect();
        let examples = lines.join("\n");
        let names_a_game = command.get_name() == "engine"
            || command.get_positionals().any(|argument| argument.get_id() == GAME);
        let list: String = games.0.iter().map(|game| entry(&game.definition())).collect();
        match names_a_game {
            true => {
                command.after_long_help(format!("Games:\n{list}\n{examples}")).after_help(examples)
            }
            false if examples.is_empty() => command,
            false => command.after_help(examples),
        }
    })
}

fn example(line: &str, binary: &str, games: Games<'_>) -> String {
    if !line.starts_with("  ") || !line.contains("turnchart ") {
        return line.to_owned();
    }
    line.replace("GAME", games.names().first().unwrap_or(&"GAME")).replace("turnchart", binary)
}

fn entry(game: &Definition) -> String {
    let bots: Vec<&str> = game.bots().map(|bot| bot.name).collect();
    let options: String =
        game.options().iter().map(|option| format!("\n      option {}", usage(option))).collect();
    format!("  {}, {} seats{options}\n      bots {}\n", game.name(), game.seats(), bots.join(", "))
}

/// `size=small|large|... (Board size)`.
fn usage(option: &GameOption) -> String {
    let choices = option.choices.iter().map(|&(choice, _)| choice);
    let choices: Vec<&str> = choices.chain(option.open.then_some("...")).collect();
    format!("{}={} ({})", option.name, choices.join("|"), option.title)
}
