//! `engine`: one command a line in, one JSON object a line out.

use std::str::FromStr;
use std::time::Instant;

use serde_json::{Value, json};
use turnchart_ai::Playable;
use turnchart_chart::limits;
use turnchart_game::{Budget, Match, Seat, Setup};

use crate::games::Games;
use crate::options::key_and_value;
use crate::{Failure, lines, output};

const COMMANDS: &str = "new, play, undo, status, legal, log, view, think and perft";
const DEEPEST_PERFT: usize = 64;

/// Speak a line protocol, for other programs
///
/// It reads one command a line and answers each with one line of JSON. A command that fails
/// answers {"ok":false,"error":"why"} and changes nothing.
#[derive(clap::Args)]
#[command(after_help = "\
Commands:
  new GAME [seed=N] [K=V]...         Start a game
  play TOKEN...                      Play all of the tokens, or none
  undo                               Take one token back
  status                             The seats to act, the states, the legal moves, the result
  legal SEAT                         That seat's legal moves
  log SEAT                           The tokens so far, as that seat may read them
  view SEAT                          What that seat may know
  think BOT [ms=N] [iterations=N]    A bot's move, which is not played; seat=N asks for that seat
  perft DEPTH                        Count the sequences of DEPTH tokens

Examples:
  printf 'new GAME\\nthink mcts ms=100\\n' | turnchart engine")]
pub(crate) struct Args {}

impl Args {
    pub fn run(self, games: Games<'_>) -> Result<(), Failure> {
        let mut engine = Engine { games, table: None };
        for line in lines::stdin() {
            match line.and_then(|line| engine.answer(&line)) {
                // `ok` comes first, for people who read along.
                Ok(fields) => output::line(format_args!(r#"{{"ok":true,{fields}}}"#))?,
                Err(why) => output::line(format_args!(r#"{{"ok":false,"error":{}}}"#, json!(why)))?,
            }
        }
        Ok(())
    }
}

struct Engine<'a> {
    games: Games<'a>,
    table: Option<(Playable, Match)>,
}

/// The fields of an answer, as JSON without its braces.
type Reply = Result<String, String>;

impl Engine<'_> {
    fn answer(&mut self, line: &str) -> Reply {
        // Only `new` takes text that may have spaces in it.
        let is_new =
            line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case("new"));
        let quoted = if is_new { unquote(line)? } else { None };
        let words: Vec<&str> = match &quoted {
            Some(words) => words.iter().map(String::as_str).collect(),
            None => line.split_whitespace().take(limits::TOKENS + 2).collect(),
        };
        let Some((command, arguments)) = words.split_first() else {
            return Err(format!("the line is empty; the commands are {COMMANDS}"));
        };
        if arguments.len() > limits::TOKENS {
            return Err("the line has more than the limit of 100,000 tokens".to_owned());
        }
        match (command.to_ascii_lowercase().as_str(), arguments) {
            ("new", _) => self.start(arguments),
            ("play", [_, ..]) => play(self.game()?, arguments),
            ("undo", []) => undo(self.game()?),
            ("status", []) => Ok(status(self.game()?)),
            ("legal", [seat]) => about_seat(self.game()?, seat, legal),
            ("log", [seat]) => about_seat(self.game()?, seat, log),
            ("view", [seat]) => about_seat(self.game()?, seat, view),
            ("think", [bot, limits @ ..]) => self.think(bot, limits),
            ("perft", [depth]) => perft(self.game()?, depth),
            ("play", _) => Err("write `play TOKEN...`".to_owned()),
            (name @ ("legal" | "log" | "view"), _) => Err(format!("write `{name} SEAT`")),
            ("think", _) => Err("write `think BOT [ms=N] [iterations=N]`".to_owned()),
            ("perft", _) => Err("write `perft DEPTH`".to_owned()),
            ("undo" | "status", _) => Err(format!("`{command}` takes no arguments")),
            _ => Err(format!("unknown command `{command:.60}`; the commands are {COMMANDS}")),
        }
    }

    fn table(&mut self) -> Result<&mut (Playable, Match), String> {
        self.table.as_mut().ok_or_else(|| "there is no game yet; start one with `new GAME`".into())
    }

    fn game(&mut self) -> Result<&mut Match, String> {
        Ok(&mut self.table()?.1)
    }

    fn start(&mut self, arguments: &[&str]) -> Reply {
        let (playable, settings) = match arguments {
            [name, settings @ ..] if !name.contains('=') => (self.games.named(name)?, settings),
            _ => (self.games.only()?, arguments),
        };
        let mut setup = Setup::default();
        for setting in settings {
            setup = match key_and_value(setting)? {
                (key, value) if key == "seed" => setup.seed(number("seed", &value)?),
                (key, value) => setup.option(key, value),
            };
        }
        let mut game = Match::new(playable.definition(), setup).map_err(|why| why.to_string())?;
        game.skip_waiting().map_err(|endless| endless.to_string())?;
        Ok(status(&self.table.insert((playable, game)).1))
    }

    fn think(&mut self, bot: &str, limits: &[&str]) -> Reply {
        let (playable, game) = self.table()?;
        let (mut budget, mut seat) = (Budget::default(), game.seat());
        for limit in limits {
            let (key, value) = key_and_value(limit)?;
            budget = match key.as_str() {
                "ms" => budget.ms(number("ms", &value)?),
                "iterations" => budget.iterations(number("iterations", &value)?),
                "seat" => {
                    seat = Some(known_seat(game, &value)?);
                    budget
                }
                _ => {
                    return Err(format!(
                        "`think` takes ms=N, iterations=N and seat=N, not `{key:.60}`"
                    ));
                }
            };
        }
        let start = Instant::now();
        let thought = playable.think(&game.question_for(
            seat.ok_or("the game is over")?,
            Some(bot),
            budget,
        )?)?;
        Ok(fields([
            ("move", json!(thought.choice)),
            ("iterations", json!(thought.iterations)),
            ("ms", json!(start.elapsed().as_millis())),
            ("value", json!(thought.proof)),
        ]))
    }
}

fn play(game: &mut Match, tokens: &[&str]) -> Reply {
    let before = game.log().len();
    game.apply_all(tokens.iter().copied()).map_err(|(index, refused)| match tokens {
        [_] => refused.to_string(),
        _ => format!("token {}: {refused}", index + 1),
    })?;
    game.skip_waiting()
        .map_err(|endless| endless.to_string())
        .inspect_err(|_| game.seek(before))?;
    Ok(status(game))
}

/// The game's own timers and invocations are nobody's tokens, so they go with the one before them.
fn undo(game: &mut Match) -> Reply {
    game.seek(game.last_decision().ok_or("there is nothing to undo")?);
    game.forget_undone();
    Ok(status(game))
}

/// The words of a line in which a value is in quotes, as in `new GAME name="two words"`.
fn unquote(line: &str) -> Result<Option<Vec<String>>, String> {
    let has_quotes = line.split_whitespace().any(|word| {
        ["=\"", "='"].iter().any(|mark| word.contains(mark)) || word.starts_with(['"', '\''])
    });
    has_quotes.then(|| shlex::split(line).ok_or("a quote is not closed".to_owned())).transpose()
}

fn sorted(mut tokens: Vec<String>) -> Value {
    tokens.sort_unstable();
    json!(tokens)
}

fn status(game: &Match) -> String {
    let always = [
        ("seat", json!(game.seat())),
        ("to_act", json!(game.to_act())),
        ("state", json!(game.states())),
        ("legal", sorted(game.legal())),
        ("result", json!(game.result())),
    ];
    let sometimes = [
        game.standings().map(|all| ("standings", json!(all.places()))),
        game.is_open_ended().then_some(("open_ended", json!(true))),
        game.position()
            .filter(|_| !game.definition().has_secrets())
            .map(|text| ("position", json!(text))),
    ];
    fields(always.into_iter().chain(sometimes.into_iter().flatten()))
}

fn known_seat(game: &Match, text: &str) -> Result<Seat, String> {
    let known = text.parse().ok().filter(|seat| game.seats().any(|own| own == *seat));
    known.ok_or_else(|| format!("the seats are 0 to {}, not `{text:.60}`", game.seats().len() - 1))
}

fn about_seat(game: &Match, seat: &str, answer: fn(&Match, Seat) -> Reply) -> Reply {
    answer(game, known_seat(game, seat)?)
}

fn legal(game: &Match, seat: Seat) -> Reply {
    Ok(fields([("legal", sorted(game.legal_for(seat)))]))
}

fn log(game: &Match, seat: Seat) -> Reply {
    let tokens = game.readings(Some(seat), 0).take(game.log().len()).map(|entry| entry.token);
    Ok(fields([("log", tokens.collect())]))
}

fn view(game: &Match, seat: Seat) -> Reply {
    Ok(format!(r#""view":{}"#, game.view_json(Some(seat))?))
}

fn perft(game: &Match, depth: &str) -> Reply {
    let depth = number("the depth", depth)?;
    if depth > DEEPEST_PERFT {
        return Err(format!("the depth is over the limit of {DEEPEST_PERFT}"));
    }
    let start = Instant::now();
    let count = game.perft(depth).map_err(|endless| endless.to_string())?;
    Ok(fields([("count", json!(count)), ("ms", json!(start.elapsed().as_millis()))]))
}

fn number<N: FromStr>(name: &str, text: &str) -> Result<N, String> {
    text.parse().map_err(|_| match text.bytes().all(|byte| byte.is_ascii_digit()) {
        true if !text.is_empty() => format!("`{text:.60}` is too large for {name}"),
        _ => format!("{name} is a whole number from 0, not `{text:.60}`"),
    })
}

fn fields(fields: impl IntoIterator<Item = (&'static str, Value)>) -> String {
    let fields: Vec<String> =
        fields.into_iter().map(|(name, value)| format!(r#""{name}":{value}"#)).collect();
    fields.join(",")
}
