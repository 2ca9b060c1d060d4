//! One hides behind one of four doors, or settles for a draw. The other has one guess.

use serde::{Deserialize, Serialize};
use turnchart_ai::Playable;
use turnchart_game::{Budget, Definition, Game, Match, Options, Outcome, Seal, Seat, Setup, View};
use turnchart_machine::Rng;

turnchart_macros::chart!("tests/data/hide.ron", crate = turnchart_machine);

#[derive(Clone)]
struct Hide(Vec<u8>);

/// How many doors have been chosen.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Chosen(usize);

impl View<Hide> for Chosen {
    fn of(game: &Hide, _: Option<Seat>) -> Self {
        Self(game.0.len())
    }

    fn imagine(&self, rng: &mut Rng) -> Hide {
        Hide((0..self.0).map(|_| rng.below(4) as u8).collect())
    }
}

impl Rules for Hide {
    type Door = u8;

    fn choose(&mut self, door: u8) {
        self.0.push(door);
    }
}

impl Game for Hide {
    type Chart = Chart;
    type Move = Event<u8>;
    type View = Chosen;

    const NAME: &'static str = "hide";

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self(Vec::new()))
    }

    fn seat(&self) -> Seat {
        Seat::new(self.0.len() as u8 % 2)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        match kind {
            Kind::Choose => moves.extend((0..4).map(Event::Choose)),
            Kind::Settle => moves.push(Event::Settle),
        }
    }

    fn seal_for(&self, _: Self::Move) -> Option<Seal> {
        Some(Seal::UNTIL_REVEAL)
    }

    fn outcome(&self) -> Outcome {
        self.0.get(1).map(|&guess| Seat::new((guess == self.0[0]).into())).into()
    }
}

/// A search whose seeker could see the door would settle.
#[test]
fn in_search_a_sealed_move_is_not_seen_by_the_seat_that_chooses_next() {
    let game = Match::new(Definition::of::<Hide>(), Setup::default()).unwrap();
    for seed in 0..8 {
        let mut question =
            game.question(Some("mcts"), Budget::default().iterations(2_000)).unwrap();
        question.seed = seed;
        assert_ne!(Playable::of::<Hide>().think(&question).unwrap().choice, "settle");
    }
}
