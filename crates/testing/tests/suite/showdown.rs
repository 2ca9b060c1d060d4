//! A game of hidden cards and sealed bets, in which a leak can be planted.

use serde::{Deserialize, Serialize};
use turnchart_game::{
    Budget, Definition, Game, GameOption, Match, Options, Outcome, Seal, Seat, Seats, Setup, View,
};
use turnchart_machine::{Rng, Verdict, require};
use turnchart_testing::check_game_with;

turnchart_macros::chart!("tests/data/showdown.ron", crate = turnchart_machine);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Showdown {
    cards: [usize; 2],
    bets: [Option<u8>; 2],
    seat: Seat,
    leak: String,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Sight {
    known: Showdown,
    viewer: Option<Seat>,
    total: Option<usize>,
}

impl View<Showdown> for Sight {
    fn of(game: &Showdown, viewer: Option<Seat>) -> Self {
        let mut known = game.clone();
        for other in Seat::all(2).filter(|&seat| Some(seat) != viewer) {
            known.cards[other.index()] = 0;
            if game.leak != "bet" {
                known.bets[other.index()] = game.bets[other.index()].map(|_| 0);
            }
        }
        Self { known, viewer, total: (game.leak == "view").then(|| game.cards.iter().sum()) }
    }

    fn imagine(&self, rng: &mut Rng) -> Showdown {
        let mut game = self.known.clone();
        for other in Seat::all(2).filter(|&seat| Some(seat) != self.viewer) {
            game.cards[other.index()] = rng.below(10);
        }
        game
    }
}

impl Showdown {
    fn leaks(&self, through: &str) -> bool {
        self.leak == through && self.cards[self.seat.other().index()] < 5
    }
}

impl Rules for Showdown {
    type Chips = u8;

    fn affordable(&self, chips: u8) -> Verdict {
        require(chips < 3, if self.leaks("refusal") { "too bold" } else { "too much" })
    }

    fn is_ahead(&self) -> Verdict {
        require(self.leaks("trace"), "it is not")
    }

    fn all_in(&self) -> Verdict {
        require(self.seats_to_act().is_empty(), "a bet is missing")
    }

    fn stake(&mut self, chips: u8) {
        self.bets[self.seat.index()] = Some(chips);
    }
}

impl Game for Showdown {
    type Chart = Chart;
    type Move = Event<u8>;
    type View = Sight;

    const NAME: &'static str = "showdown";
    const OPTIONS: &'static [GameOption] = &[GameOption::new("leak", "", &[("none", "")]).open()];

    fn setup(options: &Options, rng: &mut Rng) -> Result<Self, String> {
        let (cards, leak) = ([rng.below(10), rng.below(10)], options.get("leak").to_owned());
        Ok(Self { cards, bets: [None; 2], seat: Seat::new(0), leak })
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn seats_to_act(&self) -> Seats {
        Seat::all(2).filter(|seat| self.bets[seat.index()].is_none()).collect()
    }

    fn act_as(&mut self, seat: Seat) {
        self.seat = seat;
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend((0..4).filter(|_| kind == Kind::Bet).map(Event::Bet));
    }

    fn seal_for(&self, _: Self::Move) -> Option<Seal> {
        Some(Seal::UNTIL_REVEAL)
    }

    fn outcome(&self) -> Outcome {
        Outcome::Drawn
    }
}

fn check(leak: &str) {
    check_game_with::<Showdown>(Setup::default().option("leak", leak), 6);
}

#[test]
fn without_a_leak_it_conforms() {
    check("none");
}

#[test]
#[should_panic = "does not look like that view"]
fn a_leak_in_a_view_is_caught() {
    check("view");
}

#[test]
#[should_panic = "through a refusal"]
fn a_leak_in_a_refusal_is_caught() {
    check("refusal");
}

#[test]
#[should_panic = "through the chart's traces"]
fn a_leak_in_a_trace_is_caught() {
    check("trace");
}

#[test]
#[should_panic = "changes with a sealed move"]
fn a_leak_of_a_sealed_move_is_caught() {
    check("bet");
}

#[test]
fn a_bot_is_asked_the_same_whether_and_whatever_a_person_has_chosen() {
    let asked = |bet: Option<&str>| {
        let setup = Setup::default().seats(["human", "random"]);
        let mut game = Match::new(Definition::of::<Showdown>(), setup).unwrap();
        let ticket = game.skip_pause().unwrap().unwrap();
        game.apply_all(bet).unwrap();
        assert_eq!(game.tickets(), [ticket], "it need not start again");
        game.question_for(ticket.seat(), None, Budget::default()).unwrap()
    };
    let [before, low, high] = [None, Some("0"), Some("2")].map(asked);
    assert_eq!((&low, &high), (&before, &before));
}
