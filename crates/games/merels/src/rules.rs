//! What the names in `merels.ron` mean.

use turnchart::game::Tuning;
use turnchart::prelude::*;
use turnchart_charts::merels::{Chart, Event, Kind, Rules};

use crate::moves::spell;
use crate::point::{by_side, listed, points};
use crate::position::{NEIGHBOURS, Position, neighbours, slide_set, take_slide};
use crate::{Point, Removal, Step, bots, notation, terminal};

/// A decision: place, slide or fly a man, or remove one.
pub type Move = Event<Point, Step, Removal, Seat>;

/// Moves by both sides together, with no removal, that draw the game.
pub(crate) const QUIET_MOVES: usize = 100;

/// Where each side's men stood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Earlier(#[serde(with = "by_side")] pub [u32; 2]);

/// The men, and what the rules on draws must remember.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Merels {
    #[serde(rename = "board")]
    pub(crate) position: Position,
    /// The mills that the last move closed, until a man is removed for them.
    #[serde(with = "listed")]
    pub(crate) mill: u32,
    pub(crate) draws: bool,
    /// The position before each slide or flight since the last removal; empty without `draws`.
    pub(crate) earlier: Vec<Earlier>,
    winner: Option<Seat>,
}

impl Merels {
    /// Whose man stands on a point.
    pub fn man_on(&self, point: Point) -> Option<Seat> {
        Seat::all(2).find(|seat| self.position.men[seat.index()] & point.bit() != 0)
    }

    /// How many men a seat has yet to place.
    pub fn in_hand(&self, seat: Seat) -> u8 {
        self.position.in_hand[seat.index() & 1]
    }

    /// How many men a seat has lost.
    pub fn lost(&self, seat: Seat) -> u8 {
        let on_board = self.position.men[seat.index() & 1].count_ones() as u8;
        9u8.saturating_sub(self.in_hand(seat)).saturating_sub(on_board)
    }

    /// Whether a point is part of a mill for which a man is about to be removed.
    pub fn in_closed_mill(&self, point: Point) -> bool {
        self.mill & point.bit() != 0
    }

    #[inline]
    fn own_man(&self, point: Point) -> Verdict {
        require(self.position.own() & point.bit() != 0, "you have no man on that point")
    }
}

impl Rules for Merels {
    type Point = Point;
    type Step = Step;
    type Removal = Removal;
    type Seat = Seat;

    #[inline]
    fn point_free(&self, point: Point) -> Verdict {
        require(self.position.free() & point.bit() != 0, "that point is taken")
    }

    #[inline(always)]
    fn may_slide(&self, step: Step) -> Verdict {
        let reach = NEIGHBOURS[usize::from(step.from.0)] & self.position.free();
        self.own_man(step.from)?;
        require(reach != 0, "that man cannot move: every neighbour is taken")?;
        self.point_free(step.to)?;
        require(
            reach & step.to.bit() != 0,
            "that is not a neighbour: a man slides along a line to the next point",
        )
    }

    #[inline]
    fn may_fly(&self, step: Step) -> Verdict {
        self.own_man(step.from)?;
        self.point_free(step.to)
    }

    #[inline]
    fn removable(&self, Removal(point): Removal) -> Verdict {
        require(self.position.opposing() & point.bit() != 0, "your opponent has no man there")?;
        require(self.position.removable() & point.bit() != 0, "that man is locked in a mill")
    }

    #[inline]
    fn mill_closed(&self) -> Verdict {
        require(self.mill != 0, "no mill was closed")
    }

    #[inline]
    fn removal_due(&self) -> Verdict {
        self.mill_closed()
    }

    #[inline]
    fn all_placed(&self) -> Verdict {
        require(self.position.in_hand == [0; 2], "men are still in hand")
    }

    #[inline]
    fn two_men_left(&self) -> Verdict {
        require(self.position.strength() < 3, "three men or more are left")
    }

    #[inline]
    fn three_men_left(&self) -> Verdict {
        require(self.position.strength() == 3, "more than three men are left")
    }

    #[inline]
    fn blocked(&self) -> Verdict {
        let stuck = neighbours(self.position.own()) & self.position.free() == 0;
        require(stuck && self.position.strength() > 3, "a man can move")
    }

    #[inline(always)]
    fn third_repetition(&self) -> Verdict {
        let mut same_side = self.earlier.rchunks_exact(2).map(|pair| pair[0]);
        let mut came_before = || same_side.any(|earlier| earlier.0 == self.position.men);
        require(came_before() && came_before(), "the position has not come up three times")
    }

    #[inline]
    fn fifty_moves(&self) -> Verdict {
        require(self.earlier.len() >= QUIET_MOVES, "fewer than fifty moves each are counted")
    }

    #[inline]
    fn place_man(&mut self, point: Point) {
        self.position.place(point);
        self.mill = self.position.mills_through(point);
    }

    #[inline(always)]
    fn move_man(&mut self, step: Step) {
        if self.draws {
            self.earlier.reserve_exact(QUIET_MOVES.saturating_sub(self.earlier.len()));
            self.earlier.push(Earlier(self.position.men));
        }
        self.position.shift(step);
        self.mill = self.position.mills_through(step.to);
    }

    #[inline]
    fn remove_man(&mut self, Removal(point): Removal) {
        self.position.remove(point);
        self.mill = 0;
        self.earlier.clear();
    }

    fn concede(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.position.pass_turn();
    }

    #[inline]
    fn lose(&mut self) {
        self.winner = Some(self.position.seat.other());
    }
}

impl Game for Merels {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &'static str = "merels";
    const ALIASES: &'static [&'static str] =
        &["Nine Men's Morris", "9 Men's Morris", "Morris", "Mill", "Mills", "Mühle", "Muehle"];
    const OPTIONS: &'static [GameOption] = &[
        GameOption::new(
            "draws",
            "Draws",
            &[("on", "By repetition, or 50 moves with no removal"), ("off", "Never")],
        ),
        GameOption::POSITION,
    ];
    const BOTS: &'static [BotInfo] = bots::ALL;
    const EVALUATION: Option<Evaluation<Self>> = Some(bots::EVALUATION);
    const TUNINGS: &'static [Tuning<Self>] = bots::TUNINGS;
    const PLAYOUT_LIMIT: u32 = 214;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let draws = options.get("draws") != "off";
        let (position, mill) = match options.get("position") {
            "" => (Position::START, 0),
            text => notation::read(text)
                .map_err(|why| format!("the position cannot be played: {why}"))?,
        };
        Ok(Self { position, mill, draws, earlier: Vec::new(), winner: None })
    }

    fn write_position(&self) -> Option<String> {
        Some(notation::write(&self.position, self.mill))
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.position.seat
    }

    #[inline(always)]
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        let position = &self.position;
        match kind {
            Kind::Place => moves.extend(points(position.free()).map(Event::Place)),
            Kind::Slide => {
                // A batch of fixed length, then cut short, spares a mispredicted end of the loop.
                let mut set = slide_set(position.own(), position.free());
                let end = moves.len() + set.count_ones() as usize;
                while moves.len() < end {
                    moves.extend((0..12).map(|_| Event::Slide(take_slide(&mut set))));
                }
                moves.truncate(end);
            }
            Kind::Fly => points(position.own()).for_each(|from| {
                moves.extend(points(position.free()).map(|to| Event::Fly(Step { from, to })));
            }),
            Kind::Remove => {
                moves.extend(points(position.opposing()).map(Removal).map(Event::Remove));
            }
            Kind::Resign | Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        self.winner.into()
    }

    fn draw(view: &Self, last: Option<Move>) -> Picture {
        terminal::draw(view, last)
    }

    fn spell(word: &str) -> String {
        spell(word).unwrap_or_else(|| word.to_owned())
    }

    fn invariants(&self) -> Result<(), String> {
        let Position { men, in_hand, .. } = self.position;
        let has_men =
            |side: usize| (2..=9).contains(&(men[side].count_ones() + u32::from(in_hand[side])));
        require(men[0] & men[1] == 0, "no point holds two men")?;
        require(has_men(0) && has_men(1), "each side has two to nine men")?;
        require(in_hand[1].wrapping_sub(in_hand[0]) <= 1, "the sides place in turn")?;
        require(self.mill & !self.position.own() == 0, "a closed mill is the mover's")?;
        Ok(require(self.earlier.len() <= QUIET_MOVES, "fifty moves each end the game")?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
