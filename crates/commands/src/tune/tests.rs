//! An evaluation that is tuned, in a game of one's own.

use clap::{Args as _, FromArgMatches};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use turnchart_game::{Evaluation, Game, Options, Outcome, Seat, Tuning, Weights};
use turnchart_machine::{Rng, Verdict, require};

use super::{Args, Playable};

turnchart_macros::chart!("src/tune/tests.ron", crate = turnchart_machine);

/// The first to run 60 steps wins. The evaluation starts out liking to be behind.
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
struct Race {
    steps: [i32; 2],
    seat: Seat,
}

const WEIGHTS: Weights<1> = Weights::new([("lead", (-100, 100), -5)]);

impl Race {
    fn score(&self, seat: Seat, [lead]: [i32; 1]) -> i32 {
        lead * (self.steps[seat.index()] - self.steps[seat.other().index()])
    }
}

impl Rules for Race {
    type Steps = i32;

    fn home(&self) -> Verdict {
        require(self.steps[self.seat.index()] >= 60, "there is a way to go")
    }

    fn run(&mut self, steps: i32) {
        self.steps[self.seat.index()] += steps;
    }

    fn next_seat(&mut self) {
        self.seat = self.seat.other();
    }
}

impl Game for Race {
    type Chart = Chart;
    type Move = Event<i32>;
    type View = Self;

    const NAME: &'static str = "race";
    const EVALUATION: Option<Evaluation<Self>> =
        Some(Evaluation::new(|race, seat| race.score(seat, WEIGHTS.values())));
    const TUNINGS: &'static [Tuning<Self>] =
        &[Tuning::evaluation(&WEIGHTS, |race, seat, trial| race.score(seat, WEIGHTS.with(trial)))];

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self { steps: [0; 2], seat: Seat::new(0) })
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend((1..=3).filter(|_| kind == Kind::Run).map(Event::Run));
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }
}

#[test]
fn a_wrong_sign_is_mended_and_no_change_is_no_gain() {
    let folder = tempfile::tempdir().unwrap();
    let tune = |generations: &str| {
        let line = "tune --json --pairs 2 --iterations 1 --games 20 --generations".split(' ');
        let line = line.chain([generations, "--out", folder.path().to_str().unwrap()]);
        let matches = Args::augment_args(clap::Command::new("tune")).get_matches_from(line);
        let report = Args::from_arg_matches(&matches).unwrap().tune(Playable::of::<Race>());
        report.unwrap().parse::<Value>().unwrap()
    };
    let [before, after] = ["0", "6"].map(tune);
    assert!(before["gain"] == false && before["matches"][0]["score"] == 0.5, "{before}");
    assert!(after["gain"] == true && after["matches"][0]["score"] == 1.0, "{after}");
}
