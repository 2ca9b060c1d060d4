//! Two seats add one to three to a count, and whoever reaches the goal wins. A die is rolled with
//! every move. The option `bug` plants a fault.

use std::fmt;
use std::str::FromStr;
use std::sync::atomic::{AtomicUsize, Ordering};

use serde::{Deserialize, Serialize};
use turnchart_game::{
    Answer, Definition, Game, GameOption, Match, MoveList, Options, Outcome, Question, Seat, Setup,
    Thought,
};
use turnchart_machine::{Rng, Verdict, require};

turnchart_macros::chart!("tests/data/race.ron", crate = turnchart_machine);

pub const RACE: Definition = Definition::of::<Race>();

pub fn start(setup: Setup) -> Match {
    Match::new(RACE, setup).expect("a sound set-up")
}

pub fn adds_one(_: &Question) -> Result<Answer, String> {
    Ok(Thought::new("+1".to_owned()))
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Race {
    pub count: u32,
    pub die: usize,
    goal: u32,
    /// How many threes in a row.
    threes: u32,
    seat: Seat,
    bug: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pace(u32);

impl fmt::Display for Pace {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "+{}", self.0)
    }
}

impl FromStr for Pace {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let digit = text.strip_prefix('+').filter(|digit| digit.len() == 1);
        digit.and_then(|digit| digit.parse().ok()).map(Self).ok_or("a move is +1, +2 or +3")
    }
}

impl Race {
    /// Each planted bug shows after three threes in a row.
    fn shows(&self, bug: &str) -> bool {
        self.bug == bug && self.threes >= 3
    }
}

impl Rules for Race {
    type Pace = Pace;
    type Seat = Seat;

    fn fits(&self, pace: Pace) -> Verdict {
        require((1..=3).contains(&pace.0), "add one to three")?;
        require(self.count + pace.0 <= self.goal && !self.shows("stuck"), "that overshoots")
    }

    fn arrived(&self) -> Verdict {
        require(self.count == self.goal, "there is a way to go")
    }

    fn add(&mut self, pace: Pace) {
        self.count += pace.0;
        self.threes = if pace.0 == 3 { self.threes + 1 } else { 0 };
        assert!(!self.shows("panic"), "too many threes");
    }

    fn roll(&mut self, rng: &mut Rng) {
        static OUTSIDE: AtomicUsize = AtomicUsize::new(0);
        let is_impure = self.bug == "impure";
        self.die =
            if is_impure { OUTSIDE.fetch_add(1, Ordering::Relaxed) } else { rng.below(1_000) };
    }

    fn concede(&mut self, seat: Seat) {
        self.seat = seat.other();
    }

    fn pass_turn(&mut self) {
        self.seat = self.seat.other();
    }
}

impl Game for Race {
    type Chart = Chart;
    type Move = Event<Pace, Seat>;
    type View = Self;

    const NAME: &'static str = "race";
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new("goal", "Goal", &[("60", "")]).open(),
        GameOption::new("bug", "Bug", &[]),
    ];

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let goal = options.get("goal").parse().map_err(|_| "the goal is a number")?;
        Ok(Self {
            count: 0,
            die: 0,
            goal,
            threes: 0,
            seat: Seat::new(0),
            bug: options.get("bug").into(),
        })
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        if kind == Kind::Add {
            let twice = self.shows("twice").then_some(1);
            moves.extend((1..=4).chain(twice).map(|pace| Event::Add(Pace(pace))));
        }
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }

    fn invariants(&self) -> Result<(), String> {
        Ok(require(!self.shows("invariant"), "nobody is greedy")?)
    }

    /// People leave out the sign, and write `2x3` for three twos.
    fn spell(word: &str) -> String {
        let (pace, times) = word.split_once('x').unwrap_or((word, "1"));
        format!("+{pace} ").repeat(times.parse::<u8>().unwrap_or(0).into())
    }

    /// Some count their paces from 0.
    fn read_list(list: &mut MoveList) -> Result<(), String> {
        let forced = list.take_option("from");
        let mut shifted = list.clone();
        shifted
            .rewrite(|token| token.parse().map_or(token.into(), |Pace(n)| Pace(n + 1).to_string()));
        if forced.map_or(shifted.playable() > list.playable(), |from| from == "0") {
            *list = shifted;
            list.note("Paces count from 0.");
        }
        Ok(())
    }
}
