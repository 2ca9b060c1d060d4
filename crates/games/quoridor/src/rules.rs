//! What the names in `quoridor.ron` mean.

use turnchart::game::MoveList;
use turnchart::game::Tuning;
use turnchart::prelude::*;
use turnchart_charts::quoridor::{Chart, Event, Kind, Rules};

use crate::position::Position;
use crate::{Fence, Square, bots, ranks, terminal};

/// A decision: move the pawn, or place a fence. With neither to be had, it is a step to [`Square::PASS`].
pub type Move = Event<Square, Fence, Seat>;

/// Copying this list, and letting the guards drop a few, is quicker than picking out the free places.
static EVERY_FENCE: [Move; 128] = {
    let mut moves = [Event::Retry; 128];
    let mut number = 0;
    while number < 128 {
        moves[number as usize] = Event::Fence(Fence(number));
        number += 1;
    }
    moves
};

/// The pawns and the fences.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Quoridor {
    #[serde(rename = "board")]
    pub(crate) position: Position,
    /// How many turns all seats together have had.
    pub(crate) turns: u32,
    winner: Option<Seat>,
}

impl Quoridor {
    /// How many play.
    pub fn seats(&self) -> u8 {
        self.position.seats
    }

    /// Where a seat's pawn stands.
    pub fn pawn(&self, seat: Seat) -> Square {
        self.position.pawns[self.position.side_of(seat)]
    }

    /// The fences on the board.
    pub fn fences(&self) -> impl Iterator<Item = Fence> + use<> {
        self.position.fences.iter()
    }

    /// How many fences a seat has yet to place.
    pub fn fences_left(&self, seat: Seat) -> u8 {
        self.position.fences_left[self.position.side_of(seat)]
    }

    #[cold]
    fn why_out_of_reach(&self, square: Square) -> &'static str {
        let (position, own) = (&self.position, self.position.own());
        let is_open = |from: Square, to: Square| position.fences.exits(from).has(to);
        let between = || {
            let pawns = position.pawns_beside(position.side());
            pawns.filter(|&pawn| own.distance(pawn) == 1 && pawn.distance(square) == 1)
        };
        let is_jump = between().next().is_some();
        match () {
            () if square == Square::PASS => "only a seat with no move may pass",
            () if square == own => "your pawn is already there",
            () if position.is_taken(square) && position.seats == 4 => "that square is taken",
            () if position.is_taken(square) => "that square is taken by the other pawn",
            () if between().any(|pawn| is_open(own, pawn) && is_open(pawn, square)) => {
                "the jump must be straight, unless a fence or the edge is behind the other pawn"
            }
            () if is_jump || own.distance(square) == 1 => "a fence is in the way",
            () => "that is too far: a pawn moves one square along a rank or a file",
        }
    }
}

impl Rules for Quoridor {
    type Square = Square;
    type Fence = Fence;
    type Seat = Seat;

    #[inline(always)]
    fn in_reach(&self, square: Square) -> Verdict {
        let may =
            self.position.reaches(square) || square == Square::PASS && self.position.is_blocked();
        if may { Ok(()) } else { Err(self.why_out_of_reach(square)) }
    }

    #[inline]
    fn fence_fits(&self, fence: Fence) -> Verdict {
        require(self.position.has_fence(), "you have no fences left")?;
        require(!self.position.fences.overlaps(fence), "that fence would overlap another")?;
        require(!self.position.fences.crosses(fence), "that fence would cross another")
    }

    #[inline]
    fn leaves_paths(&self, fence: Fence) -> Verdict {
        require(
            self.position.leaves_paths(fence),
            "that fence would leave a pawn with no path to its goal",
        )
    }

    fn two_seats(&self) -> Verdict {
        require(self.position.seats == 2, "nobody can resign in a game of four")
    }

    #[inline]
    fn goal_reached(&self) -> Verdict {
        require(self.position.is_home(), "the pawn is not on the far side")
    }

    #[inline]
    fn move_pawn(&mut self, square: Square) {
        self.position.move_pawn(square);
    }

    #[inline]
    fn put_fence(&mut self, fence: Fence) {
        self.position.put_fence(fence);
    }

    fn concede(&mut self, seat: Seat) {
        self.winner = Some(seat.other());
    }

    #[inline]
    fn pass_turn(&mut self) {
        self.position.pass_turn();
        self.turns = self.turns.wrapping_add(1);
    }

    #[inline]
    fn award_win(&mut self) {
        self.winner = Some(self.position.seat());
    }
}

impl Game for Quoridor {
    type Chart = Chart;
    type Move = Move;
    type View = Self;

    const NAME: &'static str = "quoridor";
    const SEAT_COUNTS: &'static [u8] = &[2, 4];
    const OPTIONS: &'static [GameOption] = &[GameOption::POSITION];
    const BOTS: &'static [BotInfo] = bots::ALL;
    const EVALUATION: Option<Evaluation<Self>> = Some(bots::EVALUATION);
    const TUNINGS: &'static [Tuning<Self>] = bots::TUNINGS;
    const PLAYOUT_LIMIT: u32 = 324;

    fn setup(options: &Options, _: &mut Rng) -> Result<Self, String> {
        let start = Position::start(options.seats());
        let position = match options.get("position") {
            "" => start,
            text => Position::read(text, options.seats())
                .map_err(|why| format!("the position cannot be played: {why}"))?,
        };
        // Anywhere else, the bots' openings are over.
        let turns = if position == start { 0 } else { 2 * u32::from(position.seats) };
        Ok(Self { position, turns, winner: None })
    }

    fn write_position(&self) -> Option<String> {
        Some(self.position.write())
    }

    #[inline]
    fn seat(&self) -> Seat {
        self.position.seat()
    }

    #[inline(always)]
    fn candidates(&self, kind: Kind, moves: &mut Vec<Move>) {
        match kind {
            Kind::Step if self.position.is_blocked() => moves.push(Event::Step(Square::PASS)),
            Kind::Step => {
                // A copy of fixed length, then cut short, takes no branch that could be mispredicted.
                let steps = self.position.steps();
                let end = moves.len() + steps.count();
                moves.extend_from_slice(&steps.places().map(Event::Step));
                moves.truncate(end);
            }
            // `append` copies the bytes, where `extend` would clone each move.
            Kind::Fence if self.position.has_fence() => moves.append(&mut EVERY_FENCE.into()),
            Kind::Fence | Kind::Resign | Kind::Retry => {}
        }
    }

    fn outcome(&self) -> Outcome {
        self.winner.into()
    }

    fn draw(view: &Self, last: Option<Move>) -> Picture {
        terminal::draw(view, last)
    }

    fn read_list(list: &mut MoveList) -> Result<(), String> {
        ranks::settle(list)
    }

    fn invariants(&self) -> Result<(), String> {
        let fences = self.position.fences;
        let closed = 144 - fences.north.count_ones() - fences.east.count_ones();
        require(closed == 2 * fences.placed.count_ones(), "no fences overlap")?;
        require(!fences.iter().any(|fence| fences.crosses(fence)), "no fences cross")?;
        Ok(self.position.check()?)
    }

    fn bot(name: &str) -> Option<Box<dyn Bot<Self>>> {
        bots::named(name)
    }
}
