//! A game and its bots, as one value.

use turnchart_chart::Chart;
use turnchart_game::{Answer, Clock, Definition, Game, Match, Question, Seen, Setup, SetupError};
use turnchart_machine::{Interpreter, Rng};

use crate::levels::Generic;

/// A [`Definition`] that can also answer a bot's [`Question`].
#[derive(Clone, Copy)]
pub struct Playable {
    definition: Definition,
    think: fn(&Question, &Clock<'_>) -> Result<Answer, String>,
    on_chart: fn(Chart, Setup) -> Result<Match, SetupError>,
}

impl Playable {
    /// The game `G`, with its own bots and the generic ones.
    pub const fn of<G: Game>() -> Self {
        Self {
            definition: Definition::of::<G>(),
            think: think::<G>,
            on_chart: Match::on_chart::<G>,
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
        (self.think)(question, &Clock::start(question.budget, now))
    }

    /// [`think_with`](Self::think_with) the system's clock.
    #[cfg(not(target_family = "wasm"))]
    pub fn think(&self, question: &Question) -> Result<Answer, String> {
        let start = std::time::Instant::now();
        self.think_with(question, &|| start.elapsed().as_secs_f64() * 1e3)
    }
}

fn think<G: Game>(question: &Question, clock: &Clock<'_>) -> Result<Answer, String> {
    let (name, rng) = (question.bot.as_str(), &mut Rng::new(question.seed));
    let generic = Generic::named(name);
    let thought = if let Some(text) = &question.chart {
        let generic = generic.ok_or_else(|| {
            format!("`{name}` knows only the game's own chart; on an edited one, choose a level")
        })?;
        let seen = Seen::<G, _>::new(interpret::<G>(text)?, question)?;
        generic.think(&seen, clock, rng).map(|thought| seen.answer(thought))
    } else {
        let seen = Seen::<G>::new(G::Chart::default(), question)?;
        let thought = match (G::bot(name), generic) {
            (Some(mut own), _) => own.think(&seen, clock, rng),
            (None, Some(generic)) => generic.think(&seen, clock, rng),
            (None, None) => return Err(format!("`Game::bot` gives no bot for `{name}`")),
        };
        thought.map(|thought| seen.answer(thought))
    };
    Ok(thought.ok_or("there is no legal move")?)
}

fn interpret<G: Game>(text: &str) -> Result<Interpreter<G::Chart>, String> {
    let chart = Definition::of::<G>().edited_chart(text).map_err(|report| report.to_string())?;
    Interpreter::bind(chart).map_err(|error| error.to_string())
}
