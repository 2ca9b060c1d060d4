//! What the names in `hearts.ron` mean. A refusal depends only on what the seat to act can see.

use turnchart::game::Policy;
use turnchart::prelude::*;
use turnchart_charts::hearts::{Chart, Event, Kind, Rules};

use crate::position::Position;
use crate::sheet::Sheet;
use crate::{Card, Cards, Direction, SeatView, Trick, bots, dealing, points, terminal};

/// A decision: pass three cards, or play one.
pub type Move = Event<Cards, Card>;

/// All four hands, the table and the scores. Boards and bots get a [`SeatView`] of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Hearts {
    pub(crate) position: Position,
    /// The cards that each seat has chosen to pass. They stay in its hand until the exchange.
    pub(crate) passes: [Cards; 4],
    pub(crate) sheet: Sheet,
}

/// Calls `found` with each way to choose three of `cards`.
pub(crate) fn each_pass(cards: Cards, mut found: impl FnMut(Cards)) {
    for first in cards.iter() {
        for second in (cards & Cards::above(first)).iter() {
            for third in (cards & Cards::above(second)).iter() {
                found([first, second, third].into_iter().collect());
            }
        }
    }
}

impl Rules for Hearts {
    type Cards = Cards;
    type Card = Card;

    #[inline]
    fn three_held(&self, cards: Cards) -> Verdict {
        require(cards.len() == 3, "a pass is three cards, such as 2C,5D,KH")?;
        require(
            (cards - self.position.hand()).is_empty(),
            "not all of those cards are in your hand",
        )
    }

    #[inline]
    fn held(&self, card: Card) -> Verdict {
        require(self.position.hand().contains(card), "that card is not in your hand")
    }

    #[inline]
    fn is_2c(&self, card: Card) -> Verdict {
        require(card == Card::LOWEST, "the opening lead is 2C, the 2 of clubs")
    }

    #[inline]
    fn follows_suit(&self, card: Card) -> Verdict {
        let suit = self.position.table.suit_to_follow();
        require(self.position.obeys(card, suit), "you must follow suit")
    }

    #[inline]
    fn spares_first_trick(&self, card: Card) -> Verdict {
        require(
            self.position.obeys(card, Cards::DECK - self.position.table.held_back()),
            "no heart, nor the queen of spades, may be thrown on the first trick",
        )
    }

    #[inline]
    fn may_be_led(&self, card: Card) -> Verdict {
        require(
            self.position.obeys(card, Cards::DECK - self.position.table.held_back()),
            "no heart may be led until a heart or the queen of spades has been played",
        )
    }

    fn hands_given(&self) -> Verdict {
        require(!self.position.hand().is_empty(), "the cards are not dealt")
    }

    fn no_pass(&self) -> Verdict {
        require(self.sheet.direction == Direction::None, "this hand has a pass")
    }

    fn all_chosen(&self) -> Verdict {
        require(self.sheet.choosing.is_empty(), "a seat has yet to choose")
    }

    #[inline]
    fn trick_full(&self) -> Verdict {
        require(self.position.is_trick_full(), "a seat has yet to play")
    }

    #[inline]
    fn hands_empty(&self) -> Verdict {
        require(self.position.hand().is_empty(), "cards are left")
    }

    fn moon_shot(&self) -> Verdict {
        require(self.position.table.is_moon_shot(), "no seat took every point")
    }

    fn last_hand(&self) -> Verdict {
        require(self.sheet.headroom() == 0, "nobody has reached 100")
    }

    fn deal(&mut self, rng: &mut Rng) {
        self.position.hands = dealing::deal(Cards::DECK, [13; 4], [Cards::NONE; 4], rng);
    }

    fn call_for_passes(&mut self) {
        self.sheet.choosing = Seat::all(4).collect();
    }

    fn set_aside(&mut self, cards: Cards) {
        self.passes[self.position.side()] = cards;
        self.sheet.choosing = self.sheet.choosing.without(self.seat());
    }

    fn exchange(&mut self) {
        self.position.exchange(self.passes, self.sheet.direction);
    }

    fn find_2c(&mut self) {
        self.position.find_2c();
    }

    #[inline]
    fn lay_down(&mut self, card: Card) {
        self.position.lay_down(card);
    }

    #[inline]
    fn next_seat(&mut self) {
        self.position.next_seat();
    }

    #[inline]
    fn take_trick(&mut self) {
        self.sheet.last_trick = self.position.take_trick();
    }

    fn score_moon(&mut self) {
        self.sheet.add(self.position.table.moon_scores());
    }

    fn score_points(&mut self) {
        self.sheet.add(self.position.table.taken);
    }

    fn next_hand(&mut self) {
        (self.position, self.passes) = Default::default();
        self.sheet.direction = self.sheet.direction.next();
    }
}

impl Game for Hearts {
    type Chart = Chart;
    type Move = Move;
    type View = SeatView;

    const NAME: &'static str = "hearts";
    const SEATS: u8 = 4;
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new("until", "Length", &[("100", "To 100 points"), ("hand", "One hand")]),
        GameOption::new(
            "pass",
            "The first pass",
            &[("left", "Left"), ("right", "Right"), ("across", "Across"), ("none", "None")],
        ),
        GameOption::new("hands", "A fixed deal", &[]).secret(),
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;
    const PLAYOUT_POLICY: Option<Policy<Self>> = Some(bots::policy);
    /// The rest of this hand. What later deals would bring is only noise.
    const PLAYOUT_LIMIT: u32 = 56;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let hands = turnchart_cards::read_hands(options.get("hands"), 4)?;
        let sheet = Sheet {
            until: if options.get("until") == "hand" { 1 } else { 100 },
            scores: [0; 4],
            latest: None,
            direction: Direction::named(options.get("pass")),
            choosing: Seats::NONE,
            last_trick: Trick::default(),
        };
        Ok(Self {
            position: Position { hands, ..Position::default() },
            passes: [Cards::NONE; 4],
            sheet,
        })
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.position.table.to_act
    }

    #[inline]
    fn seats_to_act(&self) -> Seats {
        self.sheet.choosing
    }

    #[inline]
    fn act_as(&mut self, seat: Seat) {
        self.position.table.to_act = seat;
    }

    #[inline]
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        let hand = self.position.hand();
        match kind {
            Kind::Pass => each_pass(hand, |cards| moves.push(Event::Pass(cards))),
            Kind::Play => moves.extend(hand.iter().map(Event::Play)),
            Kind::Retry => {}
        }
    }

    fn seal_for(&self, play: Move) -> Option<Seal> {
        let receiver = self.sheet.direction.receiver(self.seat());
        matches!(play, Event::Pass(_)).then(|| Seal::FOR_GOOD.revealed_to(receiver))
    }

    fn standings(&self) -> Option<Standings> {
        Some(self.sheet.standings())
    }

    fn outcome(&self) -> Outcome {
        self.sheet.standings().outcome()
    }

    fn draw(view: &SeatView, _: Option<Move>) -> Picture {
        terminal::draw(view)
    }

    fn spell(word: &str) -> String {
        turnchart_cards::with_commas(word)
    }

    fn invariants(&self) -> Result<(), String> {
        let Position { hands, table } = self.position;
        let all = hands.into_iter().fold(table.played, |all, hand| all | hand);
        let count = table.played.len() + hands.into_iter().map(Cards::len).sum::<u8>();
        require(all == Cards::DECK && count == 52, "each card is in exactly one place")?;
        let taken = table.taken.into_iter().sum::<u8>() + table.trick.points();
        require(taken == points(table.played), "each point that was played is counted once")?;
        let is_true = |side: usize| (hands[side] & table.lacks[side]).is_empty();
        Ok(require((0..4).all(is_true), "no seat holds a card that it has shown to lack")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
