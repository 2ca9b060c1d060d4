//! A game and its bots, as one value.

use turnchart_chart::Chart;
use turnchart_game::{Answer, Clock, Definition, Game, Match, Question, Seen, Setup, SetupError};
use turnchart_machine::{Interpreter, Rng};

use crate::levels::Generic;

type Think = fn(&Question, &Clock<'_>) -> Result<Answer, String>;

pub(crate) const NO_MOVE: &str = "there is no legal move";

/// A game's bots on its compiled chart, without the code that plays matches or reads charts.
#[derive(Clone, Copy)]
pub struct Bots {
    game: &'static str,
    think: Think,
}

impl Bots {
    /// The bots of `G`.
    pub const fn of<G: Game>() -> Self {
        Self { game: G::NAME, think: think::<G> }
    }

    /// The game's name.
    pub fn game(&self) -> &'static str {
        self.game
    }

    /// As [`Playable::think_with`].
    pub fn think_with(&self, question: &Question, now: &dyn Fn() -> f64) -> Result<Answer, String> {
        match question.chart {
            Some(_) => Err("these bots cannot read an edited chart".to_owned()),
            None => (self.think)(question, &Clock::start(question.budget, now)),
        }
    }
}

/// A [`Definition`] that can also answer a bot's [`Question`].
#[derive(Clone, Copy)]
pub struct Playable {
    definition: Definition,
    think: Think,
    think_edited: fn(&str, &Question, &Clock<'_>) -> Result<Answer, String>,
    on_chart: fn(Chart, Setup) -> Result<Match, SetupError>,
    #[cfg(not(target_family = "wasm"))]
    tuned: crate::tuned::Tuned,
}

impl Playable {
    /// The game `G`, with its own bots and the generic ones.
    pub const fn of<G: Game>() -> Self {
        Self {
            definition: Definition::of::<G>(),
            think: think::<G>,
            think_edited: think_edited::<G>,
            on_chart: Match::on_chart::<G>,
            #[cfg(not(target_family = "wasm"))]
            tuned: crate::tuned::Tuned::of::<G>(),
        }
    }

    /// The game.
    pub fn definition(&self) -> Definition {
        self.definition
    }

    /// Starts a match on an edited chart. Only the generic bots play there, `master` among them.
    pub fn on_chart(&self, chart: Chart, setup: Setup) -> Result<Match, SetupError> {
        (self.on_chart)(chart, setup)
    }

    /// Lets the question's bot think, on this thread. `now` gives milliseconds since any fixed moment.
    pub fn think_with(&self, question: &Question, now: &dyn Fn() -> f64) -> Result<Answer, String> {
        self.definition.bot(&question.bot).map_err(|error| error.to_string())?;
        let clock = Clock::start(question.budget, now);
        match &question.chart {
            Some(text) => (self.think_edited)(text, question, &clock),
            None => (self.think)(question, &clock),
        }
    }
}

#[cfg(not(target_family = "wasm"))]
impl Playable {
    /// [`think_with`](Self::think_with) the system's clock.
    pub fn think(&self, question: &Question) -> Result<Answer, String> {
        let start = std::time::Instant::now();
        self.think_with(question, &|| start.elapsed().as_secs_f64() * 1e3)
    }

    /// The bots that can be tuned, each with the weights that it ships with.
    pub fn tunings(&self) -> Vec<(&'static str, &'static [turnchart_game::Weight])> {
        (self.tuned.list)()
    }

    /// Lets one of those [`think`](Self::think) with other values for its weights.
    pub fn think_by(&self, question: &Question, values: &[i32]) -> Result<Answer, String> {
        let start = std::time::Instant::now();
        let now = || start.elapsed().as_secs_f64() * 1e3;
        (self.tuned.think)(question, values, &Clock::start(question.budget, &now))
    }
}

fn think<G: Game>(question: &Question, clock: &Clock<'_>) -> Result<Answer, String> {
    let (name, rng) = (question.bot.as_str(), &mut Rng::new(question.seed));
    let seen = Seen::<G>::new(G::Chart::default(), question)?;
    let thought = match (G::bot(name), Generic::named(name)) {
        (Some(mut own), _) => own.think(&seen, clock, rng),
        (None, Some(generic)) => generic.think(&seen, clock, rng),
        (None, None) => return Err(format!("`Game::bot` gives no bot for `{name}`")),
    };
    Ok(seen.answer(thought.ok_or(NO_MOVE)?))
}

fn think_edited<G: Game>(
    text: &str,
    question: &Question,
    clock: &Clock<'_>,
) -> Result<Answer, String> {
    let generic = Generic::named(&question.bot).ok_or_else(|| {
        format!(
            "`{}` knows only the game's own chart; on an edited one, choose a level",
            question.bot
        )
    })?;
    let chart = Definition::of::<G>().edited_chart(text).map_err(|report| report.to_string())?;
    let program = Interpreter::<G::Chart>::bind(chart).map_err(|error| error.to_string())?;
    let seen = Seen::<G, _>::new(program, question)?;
    Ok(seen.answer(generic.think(&seen, clock, &mut Rng::new(question.seed)).ok_or(NO_MOVE)?))
}
