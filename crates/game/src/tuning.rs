//! The numbers of a bot or an evaluation that `turnchart tune` may evolve.

use crate::{Bot, Game, Seat};

/// A weight's name, its least and greatest value, and its value.
pub type Weight = (&'static str, (i32, i32), i32);

/// Named weights with their ranges.
///
/// ```
/// # use turnchart_game::Weights;
/// const WEIGHTS: Weights<2> = Weights::new([("lead", (0, 200), 100), ("rest", (-50, 50), 0)]);
/// assert_eq!(WEIGHTS.values(), [100, 0]);
/// assert_eq!(WEIGHTS.with(&[120, 99]), [120, 50]);
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Weights<const N: usize>([Weight; N]);

impl<const N: usize> Weights<N> {
    /// These weights.
    ///
    /// # Panics
    ///
    /// If a value lies outside its range. In a `const`, that is an error of the build.
    pub const fn new(weights: [Weight; N]) -> Self {
        let mut at = 0;
        while at < N {
            let (_, (least, most), value) = weights[at];
            assert!(least <= value && value <= most, "a weight lies outside its range");
            at += 1;
        }
        Self(weights)
    }

    /// The weights in a file that `turnchart tune` wrote: `Weights::from_file(include!("weights.ron"))`.
    ///
    /// # Panics
    ///
    /// As [`new`](Self::new) does, and if the file is of a later format.
    pub const fn from_file((format, weights): (u32, [Weight; N])) -> Self {
        assert!(format == 1, "the file of weights is not of format 1");
        Self::new(weights)
    }

    /// The values, in order. Kept in a `const`, they bring no names into a binary.
    pub const fn values(&self) -> [i32; N] {
        let (mut values, mut at) = ([0; N], 0);
        while at < N {
            values[at] = self.0[at].2;
            at += 1;
        }
        values
    }

    /// The values on trial in place of these, each within its range.
    pub fn with(&self, trial: &[i32]) -> [i32; N] {
        std::array::from_fn(|at| {
            let (_, (least, most), value) = self.0[at];
            trial.get(at).map_or(value, |&value| value.clamp(least, most))
        })
    }
}

type Make<G> = fn(&[i32]) -> Box<dyn Bot<G>>;
type Score<G> = fn(&G, Seat, &[i32]) -> i32;

/// Something in a game that plays by [`Weights`], and how to make it play by others.
#[non_exhaustive]
pub struct Tuning<G: Game> {
    /// The name of the bot that plays by them.
    pub bot: &'static str,
    /// The weights that the game ships with.
    pub weights: &'static [Weight],
    /// Makes the game's own bot with other values.
    pub make: Option<Make<G>>,
    /// Or else, the evaluation's score with other values.
    pub score: Option<Score<G>>,
}

impl<G: Game> Tuning<G> {
    /// The game's own bot `name`. `make` gets one value for each weight, in order.
    pub const fn bot<const N: usize>(
        name: &'static str,
        weights: &'static Weights<N>,
        make: Make<G>,
    ) -> Self {
        Self { bot: name, weights: &weights.0, make: Some(make), score: None }
    }

    /// The game's [evaluation](Game::EVALUATION), as `alphabeta` plays by it. `score` gets one value
    /// for each weight, in order.
    pub const fn evaluation<const N: usize>(weights: &'static Weights<N>, score: Score<G>) -> Self {
        assert!(G::EVALUATION.is_some(), "the game has no `EVALUATION` to tune");
        Self { bot: "alphabeta", weights: &weights.0, make: None, score: Some(score) }
    }
}
