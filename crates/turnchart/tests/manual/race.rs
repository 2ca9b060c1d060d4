//! The listings of `docs/bots.md` and `docs/writing-a-game.md`.

use turnchart::game::{Budget, Tuning, Weights};
use turnchart::prelude::*;

chart!("tests/manual/race.ron");

type Move = Event<i32>;

#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
struct Race {
    steps: [i32; 2],
    home: i32,
    seat: Seat,
}

impl Rules for Race {
    type Steps = i32;

    fn home(&self) -> Verdict {
        require(self.steps[self.seat.index()] >= self.home, "there is a way to go")
    }
    fn run(&mut self, steps: i32) {
        self.steps[self.seat.index()] += steps;
    }
    fn next_seat(&mut self) {
        self.seat = self.seat.other();
    }
}

const WEIGHTS: Weights<2> = Weights::from_file(include!("weights.ron"));

fn score(race: &Race, seat: Seat, weights: &[i32]) -> i32 {
    weights[0] * race.steps[seat.index()] + weights[1] * race.steps[seat.other().index()]
}

struct First;

impl Bot<Race> for First {
    fn think(&mut self, seen: &Seen<Race>, _: &Clock<'_>, _: &mut Rng) -> Option<Thought<Move>> {
        seen.legal().first().copied().map(Thought::new)
    }
}

impl Game for Race {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &str = "race";
    const OPTIONS: &[GameOption] =
        &[GameOption::new("track", "Length", &[("short", "12 steps"), ("long", "20 steps")])];
    const EVALUATION: Option<Evaluation<Self>> = Some(Evaluation::new(|race, seat| {
        100 * (race.steps[seat.index()] - race.steps[seat.other().index()])
    }));
    const TUNINGS: &[Tuning<Self>] = &[Tuning::evaluation(&WEIGHTS, score)];
    const BOTS: &[BotInfo] = &[BotInfo::new("first", "Hasty", "Plays the first move it finds.")];

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let home = if options.get("track") == "long" { 20 } else { 12 };
        Ok(Self { steps: [0; 2], home, seat: Seat::new(0) })
    }
    fn seat(&self) -> Seat {
        self.seat
    }
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        moves.extend((1..=3).filter(|_| kind == Kind::Run).map(Event::Run));
    }
    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }
    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        (name == "first").then(|| Box::new(First) as _)
    }
}

#[test]
fn the_first_choice_of_an_option_is_its_default() {
    let home = [Setup::default(), Setup::default().option("track", "long")].map(|setup| {
        Match::new(Definition::of::<Race>(), setup).unwrap().view::<Race>(None).unwrap().home
    });
    assert_eq!(home, [12, 20]);
}

#[test]
fn a_game_has_its_own_bot_and_alpha_beta_on_its_evaluation() {
    let game = Match::new(Definition::of::<Race>(), Setup::default()).unwrap();
    let choices = ["first", "alphabeta"].map(|bot| {
        let question = game.question(Some(bot), Budget::default().iterations(50)).unwrap();
        Playable::of::<Race>().think(&question).unwrap().choice
    });
    assert_eq!(choices, ["1", "3"]);
}

#[test]
fn alpha_beta_plays_by_the_weights_on_trial() {
    let game = Match::new(Definition::of::<Race>(), Setup::default()).unwrap();
    let question = game.question(Some("alphabeta"), Budget::default().iterations(20)).unwrap();
    let choices = [WEIGHTS.values(), [-100, 100]]
        .map(|values| Playable::of::<Race>().think_by(&question, &values).unwrap().choice);
    assert_eq!(choices, ["3", "1"]);
}
