//! What the names in `thirteen.ron` mean. A refusal depends only on what the seat to act can see.

use turnchart::game::Policy;
use turnchart::prelude::*;
use turnchart_charts::thirteen::{Chart, Event, Kind, Rules};

use crate::combination::beats;
use crate::position::{Position, Table};
use crate::{Card, Cards, SeatView, Shape, bots, terminal};

/// A decision: play cards, or pass.
pub type Move = Event<Cards>;

/// All four hands and the table. Boards and bots get a [`SeatView`] of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thirteen {
    pub(crate) position: Position,
    pub(crate) winner: Option<Seat>,
}

impl Rules for Thirteen {
    type Cards = Cards;

    #[inline]
    fn playable(&self, cards: Cards) -> Verdict {
        require(
            (cards - self.position.hand()).is_empty(),
            "not all of those cards are in your hand",
        )?;
        match Shape::of(cards) {
            Some(Shape::Pairs(_)) => require(
                self.position.table.bombs,
                "consecutive pairs are a combination only with the option `bombs`",
            ),
            Some(_) => Ok(()),
            None => Err(
                "that is not a combination: play one rank, or a run of three or more without 2s",
            ),
        }
    }

    #[inline]
    fn includes_3s(&self, cards: Cards) -> Verdict {
        match self.position.hand().lowest() {
            lowest if cards.lowest() == lowest => Ok(()),
            Some(Card::LOWEST) => Err("the opening lead must include 3S, the 3 of spades"),
            _ => Err("the opening lead must include your lowest card"),
        }
    }

    #[inline]
    fn beats_table(&self, cards: Cards) -> Verdict {
        beats(cards, self.position.table.to_beat, self.position.table.bombs)
    }

    fn hands_given(&self) -> Verdict {
        require(!self.position.hand().is_empty(), "the option `hands` is not set")
    }

    #[inline]
    fn hand_empty(&self) -> Verdict {
        require(self.position.hand().is_empty(), "cards are left")
    }

    #[inline]
    fn others_passed(&self) -> Verdict {
        require(self.position.others_passed(), "another seat is still in the round")
    }

    fn deal(&mut self, rng: &mut Rng) {
        let Table { bombs, seats, .. } = self.position.table;
        self.position = Position::new([Cards::NONE; 4], bombs, seats);
        self.position.deal(Cards::DECK, [0, 1, 2, 3].map(|seat| 13 * u8::from(seat < seats)), rng);
    }

    fn find_3s(&mut self) {
        let Position { hands, table } = &mut self.position;
        let holder = Seat::all(table.seats).min_by_key(|seat| hands[seat.index()].lowest());
        table.to_act = holder.unwrap_or_default();
    }

    #[inline]
    fn lay_down(&mut self, cards: Cards) {
        self.position.lay_down(cards);
    }

    #[inline]
    fn sit_out(&mut self) {
        self.position.sit_out();
    }

    #[inline]
    fn next_seat(&mut self) {
        self.position.next_seat();
    }

    #[inline]
    fn clear_table(&mut self) {
        self.position.clear_table();
    }

    #[inline]
    fn award_win(&mut self) {
        self.winner = Some(self.seat());
    }
}

impl Game for Thirteen {
    type Chart = Chart;
    type Move = Move;
    type View = SeatView;

    const NAME: &'static str = "thirteen";
    const ALIASES: &'static [&'static str] = &["Tiến lên", "Tien len"];
    const SEATS: u8 = 4;
    const SEAT_COUNTS: &'static [u8] = &[2, 3, 4];
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new(
            "bombs",
            "Bombs",
            &[("off", "None"), ("on", "Fours and consecutive pairs beat 2s")],
        ),
        GameOption::new("hands", "A fixed deal", &[]).secret(),
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;
    const PLAYOUT_POLICY: Option<Policy<Self>> = Some(bots::policy);

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let (seats, bombs) = (options.seats(), options.get("bombs") == "on");
        let hands = turnchart_cards::read_hands(options.get("hands"), seats)?;
        Ok(Self { position: Position::new(hands, bombs, seats), winner: None })
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.position.table.to_act
    }

    #[inline]
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        match kind {
            Kind::Play => self.position.each_candidate(&mut |cards| moves.push(Event::Play(cards))),
            Kind::Pass => moves.push(Event::Pass),
            Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        self.winner.into()
    }

    fn draw(view: &SeatView, _: Option<Move>) -> Picture {
        terminal::draw(view)
    }

    fn spell(word: &str) -> String {
        turnchart_cards::with_commas(word)
    }

    fn invariants(&self) -> Result<(), String> {
        let Position { hands, table } = self.position;
        let places = || hands.into_iter().chain([table.played]);
        let all = places().fold(Cards::NONE, |all, cards| all | cards);
        let count: u8 = places().map(Cards::len).sum();
        require(
            all.len() == count && count == 13 * table.seats,
            "each card is in exactly one place",
        )?;
        require((table.to_beat - table.played).is_empty(), "the play to beat has been played")?;
        require(!table.passed[self.position.side()], "a seat that has passed does not act")?;
        Ok(require(!self.position.others_passed(), "a round ends once the others have passed")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
