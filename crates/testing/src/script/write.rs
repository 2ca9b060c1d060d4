//! Writes a script, with its expectations filled in from what the game does.

use std::fmt;

use ron::ser::PrettyConfig;
use serde::Serialize;
use turnchart_chart::Source;

use super::step::Legal;
use super::{FORMAT, Runner, Script, Step, catch_panic, no_bots};
use turnchart_game::{Definition, Match, Setup};

/// A `Play` ends at this many tokens or letters, and an `Expect` follows.
const TOKENS_A_LINE: usize = 8;
const LETTERS_A_LINE: usize = 72;

impl Script {
    /// The game so far, with expectations every few moves and at its end.
    pub fn of(game: &Match) -> Self {
        let mut start = game.clone();
        start.seek(0);
        start.forget_undone();
        Self::annotate(start, game.log().iter().map(|entry| Step::Play(entry.token.clone())))
    }

    /// A script without steps.
    pub(crate) fn bare(definition: &Definition, setup: Setup) -> Self {
        let (game, source) = (definition.name().to_owned(), Source::new("script", ""));
        let (rules, setup) = (definition.version(), definition.with_defaults(&setup));
        Self { game, rules, setup, time_left_ms: Vec::new(), steps: Vec::new(), source }
    }

    /// Runs steps, each `Play` of one token, and notes what they lead to. It ends with the first
    /// that fails.
    pub(crate) fn annotate(start: Match, steps: impl IntoIterator<Item = Step>) -> Self {
        let mut script = Self::bare(start.definition(), start.setup().clone());
        let mut runner = Runner::new(start, &no_bots, None, false);
        let mut written = Vec::new();
        let mut steps = steps.into_iter().peekable();
        let mut is_sound = true;
        while let Some(step) = steps.next().filter(|_| is_sound) {
            is_sound = runner.step(&step).is_ok();
            match (written.last_mut(), step) {
                (Some(Step::Play(line)), Step::Play(token)) => *line += &format!(" {token}"),
                (_, step) => written.push(step),
            }
            let goes_on = match (written.last(), steps.peek()) {
                (Some(last @ Step::Play(line)), Some(Step::Play(next))) => {
                    last.tokens() < TOKENS_A_LINE && line.len() + next.len() < LETTERS_A_LINE
                }
                _ => false,
            };
            if is_sound && !goes_on {
                let after_move = matches!(written.last(), Some(Step::Play(_)));
                written.extend(catch_panic(|| expectation(&runner.game, after_move)));
            }
        }
        if written.is_empty() {
            written.extend(catch_panic(|| expectation(&runner.game, true)));
        }
        script.steps = written;
        script.source.text = script.to_string();
        script
    }
}

/// After a move it names the state above those of `turn.ron` or `together.ron`, so that it holds whoever sits
/// in the seats.
fn expectation(game: &Match, after_move: bool) -> Step {
    let state = game.states().into_iter().next().map(|mut path| {
        let turn = [".HumanTurn.", ".AiTurn.", ".People.", ".WithBots."]
            .into_iter()
            .find_map(|name| format!("{path}.").find(name));
        path.truncate(turn.filter(|_| after_move).unwrap_or(path.len()));
        path
    });
    let seat = game.seat().filter(|_| after_move);
    let legal = seat.map(|_| Legal::Count(game.legal_count() as u64));
    let to_act = Some(game.to_act()).filter(|seats| after_move && seats.len() > 1);
    let standings = game.standings().filter(|_| after_move);
    let scores = standings.map(|all| all.places().iter().map(|place| place.score).collect());
    Step::Expect {
        state,
        seat,
        legal,
        outcome: game.outcome(),
        to_act,
        scores,
        ranks: None,
        through: Vec::new(),
    }
}

fn one_line(value: &impl Serialize) -> Result<String, fmt::Error> {
    let config = PrettyConfig::new().depth_limit(0);
    super::read::ron().to_string_pretty(value, config).map_err(|_| fmt::Error)
}

impl fmt::Display for Script {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "Replay(\n    format: {FORMAT},\n    game: {},", one_line(&self.game)?)?;
        writeln!(f, "    rules: {},", self.rules)?;
        if !self.setup.options.is_empty() {
            writeln!(f, "    options: {},", one_line(&self.setup.options)?)?;
        }
        if self.setup.seed != 0 {
            writeln!(f, "    seed: {},", self.setup.seed)?;
        }
        if self.setup.seats.iter().any(|player| player != turnchart_game::HUMAN) {
            writeln!(f, "    seats: {},", one_line(&self.setup.seats)?)?;
        }
        if !self.time_left_ms.is_empty() {
            writeln!(f, "    time_left_ms: {},", one_line(&self.time_left_ms)?)?;
        }
        writeln!(f, "    steps: [")?;
        self.steps.iter().try_for_each(|step| writeln!(f, "        {},", one_line(step)?))?;
        writeln!(f, "    ],\n)")
    }
}
