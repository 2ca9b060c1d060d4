//! An evolution strategy with mirrored samples: a mean moves toward whichever of each two opposite
//! mutants plays better.
//!
//! A few games tell little, far too little to rank a population or to learn a covariance from, as
//! CMA-ES would. This only adds up many faint hints. It uses no function that differs by platform.

use serde::{Deserialize, Serialize};
use turnchart_game::Weight;
use turnchart_machine::Rng;

/// The mean's first step, as a share of a mutation.
const PACE: f64 = 0.25;
/// After this many generations, the step is half as long in its square.
const PATIENCE: f64 = 30.0;
/// Places in a range are whole numbers of this many parts, so that a file holds them exactly.
const PARTS: f64 = 1e9;

/// Where the evolution stands. Each weight is a place in its range.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Strategy {
    pub generation: u32,
    mean: Vec<u32>,
    /// An average of the later means, in which their noise cancels.
    average: Vec<u32>,
}

/// For each weight, whether it goes up or down. Its mirror goes the other way.
pub(super) type Mutation = Vec<f64>;

impl Strategy {
    pub fn new(weights: &[Weight], values: &[i32]) -> Self {
        let place = |(weight, &value): (&Weight, &i32)| {
            parts((f64::from(value) - f64::from(weight.1.0)) / width(weight).max(1.0))
        };
        let mean: Vec<u32> = weights.iter().zip(values).map(place).collect();
        Self { generation: 0, average: mean.clone(), mean }
    }

    pub fn fits(&self, weights: &[Weight]) -> bool {
        self.mean.len() == weights.len() && self.average.len() == weights.len()
    }

    pub fn mutation(&self, rng: &mut Rng) -> Mutation {
        self.mean.iter().map(|_| [-1.0, 1.0][rng.below(2)]).collect()
    }

    /// The values that lie `spread` of each range from the mean; below zero, the mirror's. They are
    /// rounded by lot, so that a weight with few values also feels a small move of the mean.
    pub fn mutant(
        &self,
        weights: &[Weight],
        mutation: &Mutation,
        spread: f64,
        rng: &mut Rng,
    ) -> Vec<i32> {
        let places = self.mean.iter().zip(mutation).map(|(&mean, way)| share(mean) + spread * way);
        let lot = |rng: &mut Rng| rng.below(1_024) as f64 / 1_024.0;
        weights.iter().zip(places).map(|(weight, place)| value(weight, place, lot(rng))).collect()
    }

    /// Ends a generation, given by how much each mutant did better than its mirror.
    pub fn advance(&mut self, trials: &[(Mutation, f64)], spread: f64) {
        let generation = f64::from(self.generation);
        let noise = trials.iter().map(|(_, lead)| lead * lead).sum::<f64>().sqrt();
        let pace = PACE / (1.0 + generation / PATIENCE).sqrt();
        let step = if noise > 0.0 { spread * pace / noise } else { 0.0 };
        for (at, (mean, average)) in self.mean.iter_mut().zip(&mut self.average).enumerate() {
            let pull: f64 = trials.iter().map(|(mutation, lead)| mutation[at] * lead).sum();
            *mean = parts(share(*mean) + step * pull);
            let gap = share(*mean) - share(*average);
            *average = parts(share(*average) + gap * 8.0 / (generation + 8.0));
        }
        self.generation += 1;
    }

    /// The best guess so far.
    pub fn values(&self, weights: &[Weight]) -> Vec<i32> {
        let places = weights.iter().zip(&self.average);
        places.map(|(weight, &place)| value(weight, share(place), 0.5)).collect()
    }
}

fn width(&(_, (least, most), _): &Weight) -> f64 {
    f64::from(most) - f64::from(least)
}

fn value(weight: &Weight, place: f64, rounding: f64) -> i32 {
    (f64::from(weight.1.0) + place.clamp(0.0, 1.0) * width(weight) + rounding).floor() as i32
}

fn share(parts: u32) -> f64 {
    f64::from(parts) / PARTS
}

fn parts(share: f64) -> u32 {
    (share.clamp(0.0, 1.0) * PARTS).round() as u32
}

#[test]
fn it_finds_a_peak_from_single_noisy_games_and_keeps_to_the_ranges() {
    let weights = [("a", (-100, 100), 0), ("b", (0, 4), 0), ("c", (0, 50), 0), ("d", (7, 7), 7)];
    let (mut strategy, rng) = (Strategy::new(&weights, &[0, 0, 0, 7]), &mut Rng::new(1));
    // The peak of `c` lies beyond its range.
    let fault = |v: Vec<i32>| (v[0] - 60).abs() + 40 * (v[1] - 3).abs() + 3 * (v[2] - 80).abs();
    for _ in 0..150 {
        let trial = |_| {
            let mutation = strategy.mutation(rng);
            let [one, other] =
                [0.1, -0.1].map(|by| fault(strategy.mutant(&weights, &mutation, by, rng)));
            let has_won = other - one + rng.below(401) as i32 > 200;
            (mutation, if has_won { 1.0 } else { -1.0 })
        };
        let trials: Vec<_> = (0..32).map(trial).collect();
        strategy.advance(&trials, 0.1);
    }
    let values = strategy.values(&weights);
    assert!(matches!(values[..], [50..=70, 3, 46..=50, 7]), "{values:?}");
}
