//! An offer out of turn: each of three sells a basket, and any other may take it.

use turnchart::prelude::*;

chart!("charts/offer.ron");

token_enum! {
    /// One, two or three coins.
    pub enum Price { Cheap, Fair, Dear }
}

/// The purses, and the sale that is on.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Market {
    coins: [i32; 3],
    seller: u8,
    price: i32,
    buyers: Seats,
    speaker: Seat,
}

impl Rules for Market {
    type Price = Price;

    fn all_declined(&self) -> Verdict {
        require(self.buyers.is_empty(), "a seat may still buy")
    }

    fn all_have_sold(&self) -> Verdict {
        require(self.seller == 3, "a seat has yet to sell")
    }

    fn ask(&mut self, price: Price) {
        self.price = 1 + price.index() as i32;
        self.buyers = Seat::all(3).filter(|&seat| seat != self.seat()).collect();
    }

    fn buy(&mut self) {
        self.coins[self.seat().index()] += 4 - self.price;
        self.coins[usize::from(self.seller)] += self.price;
    }

    fn step_back(&mut self) {
        self.buyers = self.buyers.without(self.seat());
    }

    fn next_seller(&mut self) {
        self.seller += 1;
        (self.speaker, self.buyers) = (Seat::new(self.seller % 3), Seats::NONE);
    }
}

impl Game for Market {
    type Chart = Chart;
    type Move = Event<Price>;
    type View = Self;

    const NAME: &str = "market";
    const SEATS: u8 = 3;

    fn setup(_: &Options, _: &mut Rng) -> Result<Self, String> {
        Ok(Self::default())
    }

    fn seat(&self) -> Seat {
        self.speaker
    }

    fn seats_to_act(&self) -> Seats {
        self.buyers
    }

    fn act_as(&mut self, seat: Seat) {
        self.speaker = seat;
    }

    fn candidates(&self, kind: Kind, moves: &mut Vec<Self::Move>) {
        match kind {
            Kind::Ask => moves.extend(Price::ALL.map(Event::Ask)),
            Kind::Accept => moves.push(Event::Accept),
            Kind::Decline => moves.push(Event::Decline),
            Kind::Retry => {}
        }
    }

    fn standings(&self) -> Option<Standings> {
        Some(Standings::highest_wins(self.coins))
    }

    fn outcome(&self) -> Outcome {
        Standings::highest_wins(self.coins).outcome()
    }
}
