//! What the names in `thirteen.ron` mean. A refusal depends only on what the seat to act can see.

use turnchart::prelude::*;
use turnchart_charts::thirteen::{Chart, Event, Kind, Rules};

use crate::combination::beats;
use crate::position::Position;
use crate::{Card, Cards, SeatView, Shape, bots, terminal};

/// A decision: play cards, or pass.
pub type Move = Event<Cards>;

/// All four hands and the table. Boards and bots get a [`SeatView`] of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Thirteen {
    pub(crate) position: Position,
    pub(crate) winner: Option<Seat>,
}

/// Reads the option `hands`.
fn given_hands(text: &str) -> Result<[Cards; 4], String> {
    let fault = |what: String| {
        format!("the option `hands` is four hands of 13 cards, as in 3S,4C,…/…/…/…, but {what}")
    };
    let count = text.split('/').count();
    if count != 4 {
        return Err(fault(format!("it has {count}")));
    }
    let (mut hands, mut dealt) = ([Cards::NONE; 4], Cards::NONE);
    for ((number, hand), text) in (1u8..).zip(&mut hands).zip(text.split('/')) {
        for name in text.split(',').map(str::trim) {
            let card: Card = name
                .parse()
                .map_err(|form| fault(format!("hand {number} has `{name}`, and {form}")))?;
            if dealt.contains(card) {
                return Err(fault(format!("{card} is dealt twice")));
            }
            (*hand, dealt) = (hand.toggled(card), dealt.toggled(card));
        }
        if hand.len() != 13 {
            return Err(fault(format!("hand {number} has {}", hand.len())));
        }
    }
    Ok(hands)
}

impl Rules for Thirteen {
    type Cards = Cards;

    #[inline]
    fn playable(&self, cards: Cards) -> Verdict {
        require(cards.0 & !self.position.hand().0 == 0, "not all of those cards are in your hand")?;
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
        require(cards.contains(Card::LOWEST), "the opening lead must include 3S, the 3 of spades")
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
        self.position = Position::new([Cards::NONE; 4], self.position.table.bombs);
        self.position.deal(Cards::DECK, [13; 4], rng);
    }

    fn find_3s(&mut self) {
        let holds = |seat: &Seat| self.position.hands[seat.index()].contains(Card::LOWEST);
        self.position.table.to_act = Seat::all(4).find(holds).unwrap_or_default();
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
    const SEATS: u8 = 4;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new(
            "bombs",
            "Bombs",
            &[("off", "None"), ("on", "Fours and consecutive pairs beat 2s")],
        ),
        GameOption::new("hands", "A fixed deal", &[]),
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let hands = match options.get("hands") {
            "" => [Cards::NONE; 4],
            text => given_hands(text)?,
        };
        Ok(Self { position: Position::new(hands, options.get("bombs") == "on"), winner: None })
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

    /// Puts in the commas of `3♠3♣`.
    fn spell(word: &str) -> String {
        let word = word.replace(['\u{FE0E}', '\u{FE0F}'], "");
        let cards = word.split_inclusive(|letter| "SCDHscdh♠♣♦♥♤♧♢♡".contains(letter));
        cards.collect::<Vec<_>>().join(",")
    }

    fn invariants(&self) -> Result<(), String> {
        let Position { hands, table } = self.position;
        let places = || hands.into_iter().chain([table.played]);
        let all = places().fold(0, |all, cards| all | cards.0);
        let count: u8 = places().map(Cards::len).sum();
        require(all == Cards::DECK.0 && count == 52, "each card is in exactly one place")?;
        require(table.to_beat.0 & !table.played.0 == 0, "the play to beat has been played")?;
        require(!table.passed[self.position.side()], "a seat that has passed does not act")?;
        Ok(require(!self.position.others_passed(), "three passes end a round")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
