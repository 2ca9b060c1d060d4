//! Seat 0 opens one of three doors, and wins if the prize is behind it. The prize is behind door 2
//! half of the time. `Doors<true>` hides it beforehand, and `Doors<false>` tosses for it afterwards.

use serde::{Deserialize, Serialize};
use turnchart_game::{Evaluation, Game, Options, Outcome, Seat, View};
use turnchart_machine::{Rng, Verdict, require};

turnchart_macros::chart!("tests/data/doors.ron", crate = turnchart_machine);

#[derive(Clone, Hash)]
pub struct Doors<const HIDDEN: bool> {
    prize: usize,
    opened: Option<usize>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Shut;

fn draw_prize(rng: &mut Rng) -> usize {
    rng.below(4).min(2)
}

impl<const HIDDEN: bool> View<Doors<HIDDEN>> for Shut {
    const SECRET: bool = HIDDEN;

    fn of(_: &Doors<HIDDEN>, _: Option<Seat>) -> Self {
        Self
    }

    fn imagine(&self, rng: &mut Rng) -> Doors<HIDDEN> {
        Doors { prize: if HIDDEN { draw_prize(rng) } else { 0 }, opened: None }
    }
}

impl<const HIDDEN: bool> Rules for Doors<HIDDEN> {
    type Door = usize;

    fn is_left_to_chance(&self) -> Verdict {
        require(!HIDDEN, "the prize is in its place")
    }

    fn hide_prize(&mut self, rng: &mut Rng) {
        self.prize = draw_prize(rng);
    }

    fn open(&mut self, door: usize) {
        self.opened = Some(door);
    }

    fn toss(&mut self, rng: &mut Rng) {
        self.prize = draw_prize(rng);
    }
}

impl<const HIDDEN: bool> Game for Doors<HIDDEN> {
    type Chart = Chart;
    type Move = Event<usize>;
    type View = Shut;

    const NAME: &'static str = "doors";
    const EVALUATION: Option<Evaluation<Self>> = Some(Evaluation::new(|_, _| 0));

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self { prize: 0, opened: None })
    }

    fn seat(&self) -> Seat {
        Seat::new(0)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend((0..3).filter(|_| kind == Kind::Open).map(Event::Open));
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(Seat::new((self.opened != Some(self.prize)).into()))
    }
}
