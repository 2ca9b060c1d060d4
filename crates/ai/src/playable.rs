//! A game and its bots, as one value.

use turnchart_game::{Answer, Clock, Definition, Game, Question, Seen, Thought};
use turnchart_machine::Rng;

/// A [`Definition`] that can also answer a bot's [`Question`].
#[derive(Clone, Copy)]
pub struct Playable {
    definition: Definition,
    think: fn(&Question, &Clock<'_>) -> Result<Answer, String>,
}

impl Playable {
    /// The game `G`, with its own bots and the generic ones.
    pub const fn of<G: Game>() -> Self {
        Self { definition: Definition::of::<G>(), think: think::<G> }
    }

    /// The game.
    pub fn definition(&self) -> Definition {
        self.definition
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
    let seen = Seen::<G>::new(G::Chart::default(), question)?;
    let rng = &mut Rng::new(question.seed);
    let thought = match G::bot(&question.bot) {
        Some(mut bot) => bot.think(&seen, clock, rng),
        None => rng.pick(&seen.legal()).copied().map(Thought::new),
    };
    Ok(thought.ok_or("there is no legal move")?.map(|choice| choice.to_string()))
}
