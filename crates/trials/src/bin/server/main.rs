//! The command line with the shipped games, and one that has chance, no secrets, and a bug.

use turnchart::prelude::*;

chart!("src/bin/server/fuse.ron");

/// Seats take turns to burn a fuse of a length that is drawn. Burning 13 panics.
#[derive(Clone, PartialEq, Hash, Serialize, Deserialize)]
struct Fuse {
    left: u32,
    seat: Seat,
}

impl Rules for Fuse {
    type Length = u32;

    fn is_spent(&self) -> Verdict {
        require(self.left == 0, "some is left")
    }

    fn burn(&mut self, length: u32) {
        assert_ne!(length, 13, "unlucky");
        (self.left, self.seat) = (self.left.saturating_sub(length), self.seat.other());
    }
}

impl Game for Fuse {
    type Chart = Chart;
    type Move = Event<u32>;
    type View = Self;

    const NAME: &'static str = "fuse";

    fn setup(_: &Options, rng: &mut Rng) -> Result<Self, String> {
        Ok(Self { left: 20 + rng.below(20) as u32, seat: Seat::new(0) })
    }

    fn seat(&self) -> Seat {
        self.seat
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        moves.extend([2, 13, 99].into_iter().filter(|_| kind == Kind::Burn).map(Event::Burn));
    }

    fn outcome(&self) -> Outcome {
        Outcome::Won(self.seat)
    }
}

fn main() -> std::process::ExitCode {
    let games = [turnchart_games::ALL, &[Playable::of::<Fuse>()]].concat();
    turnchart::cli::run("trial-server", &games)
}
