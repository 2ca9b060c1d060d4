//! A solo score: roll for as long as you dare. A 1 loses all, and 12 wins.

use turnchart::prelude::*;

chart!("charts/solo.ron");

/// The sum of the rolls.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Dice {
    total: i32,
}

impl Rules for Dice {
    fn is_bust(&self) -> Verdict {
        require(self.total == 0, "that was no 1")
    }

    fn roll(&mut self, rng: &mut Rng) {
        let pips = 1 + rng.below(6) as i32;
        self.total = if pips == 1 { 0 } else { self.total + pips };
    }
}

impl Game for Dice {
    type Chart = Chart;
    type Move = Event;
    type View = Self;

    const NAME: &str = "dice";
    const SEATS: u8 = 1;

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self::default())
    }

    fn seat(&self) -> Seat {
        Seat::new(0)
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Event>) {
        match kind {
            Kind::Roll => moves.push(Event::Roll),
            Kind::Stop => moves.push(Event::Stop),
            Kind::Retry => {}
        }
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::against_the_game(1, self.total, 12))
    }

    fn outcome(&self) -> Outcome {
        self.standings().map_or(Outcome::Drawn, |standings| standings.outcome())
    }
}
