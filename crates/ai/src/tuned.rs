//! Bots that play by other weights than their game ships with. A browser has no use for them.

use turnchart_game::{Answer, Clock, Game, Question, Seen, Weight};
use turnchart_machine::Rng;

use crate::alphabeta::{self, Judge};
use crate::playable::NO_MOVE;

/// A game's [`Tuning`](turnchart_game::Tuning)s, without its type.
#[derive(Clone, Copy)]
pub(crate) struct Tuned {
    pub list: fn() -> Vec<(&'static str, &'static [Weight])>,
    pub think: fn(&Question, &[i32], &Clock<'_>) -> Result<Answer, String>,
}

impl Tuned {
    pub const fn of<G: Game>() -> Self {
        let list = || G::TUNINGS.iter().map(|tuning| (tuning.bot, tuning.weights)).collect();
        Self { list, think: think::<G> }
    }
}

fn think<G: Game>(
    question: &Question,
    values: &[i32],
    clock: &Clock<'_>,
) -> Result<Answer, String> {
    let name = &question.bot;
    let tuning = G::TUNINGS.iter().find(|tuning| tuning.bot == name && question.chart.is_none());
    let tuning = tuning.ok_or_else(|| format!("`{name}` has no weights on this chart"))?;
    if values.len() != tuning.weights.len() {
        return Err(format!("`{name}` has {} weights, not {}", tuning.weights.len(), values.len()));
    }
    let (seen, rng) =
        (Seen::<G>::new(G::Chart::default(), question)?, &mut Rng::new(question.seed));
    let thought = match (tuning.make, tuning.score) {
        (Some(make), _) => make(values).think(&seen, clock, rng),
        (None, Some(score)) if const { G::EVALUATION.is_some() } => {
            let judge: Judge<'_, G> = &|game, seat| score(game, seat, values);
            alphabeta::think(&seen, Some(judge), u8::MAX, 0, clock, rng)
        }
        _ => None,
    };
    Ok(seen.answer(thought.ok_or(NO_MOVE)?))
}
