//! A sealed vote, for three to eight: in each of three rounds, the smaller side scores.

use turnchart::prelude::*;

chart!("charts/vote.ron");

token_enum! {
    /// What a seat votes for.
    pub enum Side { Red, Blue }
}

/// The game, with every vote face up.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Minority {
    /// Those who have voted red in this round.
    red: Seats,
    waiting: Seats,
    voter: Seat,
    scores: Vec<i32>,
    rounds: u8,
}

/// The game without the votes of others.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Ballot {
    known: Minority,
    viewer: Option<Seat>,
}

impl Minority {
    fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        Seat::all(self.scores.len() as u8)
    }
}

impl View<Minority> for Ballot {
    fn of(game: &Minority, viewer: Option<Seat>) -> Self {
        let red = game.red.iter().filter(|&seat| Some(seat) == viewer).collect();
        Self { known: Minority { red, ..game.clone() }, viewer }
    }

    fn imagine(&self, rng: &mut Rng) -> Minority {
        let known = &self.known;
        let unknown = known
            .seats()
            .filter(|&seat| Some(seat) != self.viewer && !known.waiting.contains(seat));
        let red = unknown.filter(|_| rng.below(2) == 0).chain(known.red.iter()).collect();
        Minority { red, ..known.clone() }
    }
}

impl Rules for Minority {
    type Side = Side;

    fn all_voted(&self) -> Verdict {
        require(self.waiting.is_empty(), "a seat has yet to vote")
    }

    fn last_round(&self) -> Verdict {
        require(self.rounds == 3, "there are rounds left")
    }

    fn open_ballot(&mut self) {
        (self.waiting, self.red) = (self.seats().collect(), Seats::NONE);
    }

    fn cast(&mut self, side: Side) {
        self.waiting = self.waiting.without(self.voter);
        if side == Side::Red {
            self.red = self.red.with(self.voter);
        }
    }

    fn count(&mut self) {
        let (red, all) = (self.red.iter().count(), self.scores.len());
        for seat in self.seats() {
            let alike = if self.red.contains(seat) { red } else { all - red };
            self.scores[seat.index()] += i32::from(2 * alike < all);
        }
        self.rounds += 1;
    }
}

impl Game for Minority {
    type Chart = Chart;
    type Move = Event<Side>;
    type View = Ballot;

    const NAME: &str = "minority";
    const SEATS: u8 = 3;
    const SEAT_COUNTS: &[u8] = &[3, 4, 5, 6, 7, 8];

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self { scores: vec![0; options.seats().into()], ..Self::default() })
    }

    fn seat(&self) -> Seat {
        self.voter
    }

    fn seats_to_act(&self) -> Seats {
        self.waiting
    }

    fn act_as(&mut self, seat: Seat) {
        self.voter = seat;
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        if kind == Kind::Vote {
            moves.extend(Side::ALL.map(Event::Vote));
        }
    }

    fn seal_for(&self, _: Self::Move) -> Option<Seal> {
        Some(Seal::UNTIL_REVEAL)
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::highest_wins(self.scores.iter().copied()))
    }

    fn outcome(&self) -> Outcome {
        self.standings().map_or(Outcome::Drawn, |standings| standings.outcome())
    }
}
