//! Seats take one to three from a heap, and whoever takes the last wins. With the option `takes`,
//! a turn is several such decisions.

use serde::{Deserialize, Serialize};
use turnchart_game::{Evaluation, Game, GameOption, Options, Outcome, Seat, Setup};
use turnchart_machine::{Rng, Verdict, require};

turnchart_macros::chart!("tests/data/heap.ron", crate = turnchart_machine);

pub fn heap(size: u32) -> Setup {
    Setup::default().option("size", size.to_string())
}

#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
pub struct Heap<const SEATS: u8 = 2> {
    size: u32,
    takes: u32,
    taken: u32,
    seat: Seat,
}

impl<const SEATS: u8> Rules for Heap<SEATS> {
    type Count = u32;

    fn enough(&self, count: u32) -> Verdict {
        require(count <= self.size.min(3), "that is too many")
    }

    fn heap_empty(&self) -> Verdict {
        require(self.size == 0, "some are left")
    }

    fn goes_again(&self) -> Verdict {
        require(self.taken < self.takes, "the turn is over")
    }

    fn take(&mut self, count: u32) {
        (self.size, self.taken) = (self.size - count, self.taken + 1);
    }

    fn pass_turn(&mut self) {
        (self.seat, self.taken) = (self.seat.next(SEATS), 0);
    }
}

impl<const SEATS: u8> Game for Heap<SEATS> {
    type Chart = Chart;
    type Move = Event<u32>;
    type View = Self;

    const NAME: &'static str = "heap";
    const SEATS: u8 = SEATS;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new("size", "Size", &[]),
        GameOption::new("takes", "Decisions in a turn", &[("1", ""), ("2", "")]),
    ];
    /// It knows nothing, so that whatever alpha-beta finds is the search's doing.
    const EVALUATION: Option<Evaluation<Self>> = Some(Evaluation::new(|_, _| 0));
    const PLAYOUT_LIMIT: u32 = 20;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let number = |name| options.get(name).parse().map_err(|_| "not a number");
        Ok(Self { size: number("size")?, takes: number("takes")?, taken: 0, seat: Seat::new(0) })
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    /// The fourth is never legal.
    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend((1..=4).filter(|_| kind == Kind::Take).map(Event::Take));
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }
}
