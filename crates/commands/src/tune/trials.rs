//! The games of a run: those that mutants are judged by, and those that measure its strength.

use rayon::prelude::*;
use turnchart_game::Weight;
use turnchart_machine::Rng;

use super::run::{Plan, Run};
use crate::Failure;
use crate::arena::{Duel, Player, Score};

/// What games are played for. Each purpose has openings of its own.
#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Breeding,
    Curve,
    Verdict,
}

pub(super) struct Trials {
    pub duel: Duel,
    pub bot: &'static str,
    pub weights: &'static [Weight],
    /// Whom mutants play, if not their mirrors.
    pub against: Option<Player>,
}

/// All chance follows from the seed and the generation, so a run that was stopped goes on the same.
fn rng(plan: &Plan, purpose: Purpose, generation: u32) -> Rng {
    Rng::new(Rng::new(plan.seed).bits() ^ (purpose as u64) << 32 ^ u64::from(generation))
}

impl Trials {
    pub fn player(&self, values: Vec<i32>) -> Player {
        Player::Weighted { bot: self.bot, name: format!("{} with {values:?}", self.bot), values }
    }

    /// Plays one generation.
    pub fn breed(&self, Run { plan, strategy, .. }: &mut Run) -> Result<(), Failure> {
        let rng = &mut rng(plan, Purpose::Breeding, strategy.generation);
        let seeds: Vec<u64> = (0..plan.pairs).map(|_| rng.bits()).collect();
        let spread = f64::from(plan.spread) / 100.0;
        let trial = |seed| {
            let rng = &mut Rng::new(seed);
            let mutation = strategy.mutation(rng);
            let pair =
                [spread, -spread].map(|by| strategy.mutant(self.weights, &mutation, by, rng));
            Ok((mutation, self.lead(pair.map(|values| self.player(values)), rng.bits())?))
        };
        let trials: Vec<_> = seeds.into_par_iter().map(trial).collect::<Result<_, Failure>>()?;
        strategy.advance(&trials, spread);
        Ok(())
    }

    /// By how much `one` does better than `other`, from each seat of one opening.
    fn lead(&self, [one, other]: [Player; 2], seed: u64) -> Result<f64, Failure> {
        let share = |player, rival| self.duel.play(player, rival, seed, 1).map(Score::share);
        Ok(match &self.against {
            Some(rival) => share(&one, rival)? - share(&other, rival)?,
            // The games with the roles changed would be the same two.
            None if self.duel.seats() == 2 && self.duel.has_rivals() => share(&one, &other)? - 0.5,
            None => share(&one, &other)? - share(&other, &one)?,
        })
    }

    /// The score of `values` against `rival`, in at least so many games.
    pub fn measure(
        &self,
        plan: &Plan,
        purpose: Purpose,
        values: Vec<i32>,
        rival: &Player,
        games: u32,
    ) -> Result<Score, Failure> {
        let (seed, openings) = (rng(plan, purpose, 0).bits(), games.div_ceil(self.duel.seats()));
        self.duel.play(&self.player(values), rival, seed, openings)
    }
}
