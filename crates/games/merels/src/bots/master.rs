//! The master: alpha-beta on the bare position.

use turnchart::ai::{Moves, Searchable, search};
use turnchart::prelude::*;

use super::judgement::{self, SHIPPED, Values};
use crate::point::points;
use crate::position::{Position, completions, neighbours};
use crate::rules::QUIET_MOVES;
use crate::{Merels, Move, Removal, Step};

/// How much worse than even the master would rather stand than draw.
const CONTEMPT: i32 = 25;

/// For the generic alpha-beta and the levels.
pub(crate) const EVALUATION: Evaluation<Merels> = Evaluation::with_key(
    |game, seat| {
        let score = Node::of(game).score();
        if seat == game.position.seat { score } else { -score }
    },
    // With the count of quiet moves in it, only the chart says what a repetition is.
    |game| Node::of(game).key() ^ (game.earlier.len() as u64) << 58,
);

pub(super) struct Master(pub Values);

impl Bot<Merels> for Master {
    fn think(
        &mut self,
        seen: &Seen<Merels>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let (game, root) = (seen.view(), Node { values: &self.0, ..Node::of(seen.view()) });
        let mut past = root;
        let earlier = game.earlier.iter().rev().map(|earlier| {
            past.position.men = earlier.0;
            past.position.pass_turn();
            past.key()
        });
        let earlier: Vec<u64> = if root.removes { Vec::new() } else { earlier.collect() };
        let time = if seen.legal().len() == 1 { 10 } else { 100 };
        search(&root, &earlier, u8::MAX, &clock.part(time, u64::MAX), rng)
    }
}

#[derive(Clone, Copy)]
struct Node<'a> {
    values: &'a Values,
    position: Position,
    /// Whether the side to move has closed a mill, and has yet to remove a man.
    removes: bool,
    /// Slides and flights since the last removal, if they can draw the game.
    quiet: Option<u8>,
    master: Seat,
}

impl Node<'_> {
    fn of(game: &Merels) -> Self {
        let quiet = game.draws.then_some(game.earlier.len().min(QUIET_MOVES) as u8);
        Self {
            values: &SHIPPED,
            position: game.position,
            removes: game.mill != 0,
            quiet,
            master: game.position.seat,
        }
    }

    /// Calls `found` with each legal move, its label and its promise.
    #[inline]
    fn each_move(&self, mut found: impl FnMut(Move, usize, i32)) {
        let position = &self.position;
        let (own, opposing, free) = (position.own(), position.opposing(), position.free());
        let (gaps, threats) = (completions(own, 0).0, completions(opposing, 0).0 & free);
        if self.removes {
            return points(position.removable()).for_each(|point| {
                let is_threatening = threats & !completions(opposing ^ point.bit(), 0).0 != 0;
                let promise = 100 * i32::from(is_threatening) + 40 * (gaps >> point.0 & 1) as i32;
                found(Move::Remove(Removal(point)), 32 + usize::from(point.0), promise);
            });
        }
        let promise =
            |gaps: u32, to: u8| (300 * (gaps >> to & 1) + 120 * (threats >> to & 1)) as i32;
        if position.in_hand[position.side()] > 0 {
            return points(free).for_each(|point| {
                let room = (neighbours(point.bit()) & free).count_ones() as i32;
                found(Move::Place(point), point.0.into(), promise(gaps, point.0) + 10 * room);
            });
        }
        let mut step = |kind: fn(Step) -> Move, step @ Step { from, to }| {
            let gaps = if gaps & to.bit() == 0 { 0 } else { completions(own ^ from.bit(), 0).0 };
            let label = 64 + 24 * usize::from(from.0) + usize::from(to.0);
            found(kind(step), label, promise(gaps, to.0));
        };
        if position.strength() > 3 {
            position.slides().for_each(|slide| step(Move::Slide, slide));
        } else {
            points(own)
                .for_each(|from| points(free).for_each(|to| step(Move::Fly, Step { from, to })));
        }
    }
}

impl Searchable for Node<'_> {
    type Move = Move;

    const MARGIN: Option<i32> = Some(40);

    #[inline]
    fn side(&self) -> bool {
        self.position.side() == 1
    }

    #[inline]
    fn result(&self) -> Option<Proof> {
        let position = &self.position;
        if self.removes {
            return None;
        }
        let men = position.strength();
        let is_stuck =
            position.in_hand == [0; 2] && neighbours(position.own()) & position.free() == 0;
        if men < 3 || (is_stuck && men > 3) {
            return Some(Proof::Loss);
        }
        self.quiet.is_some_and(|quiet| usize::from(quiet) >= QUIET_MOVES).then_some(Proof::Draw)
    }

    #[inline]
    fn moves(&self, _: u8, moves: &mut Moves<Move>) {
        self.each_move(|choice, label, promise| moves.add(choice, label, promise));
    }

    #[inline]
    fn after(&self, choice: Move) -> Option<Self> {
        let mut next = *self;
        let position = &mut next.position;
        next.removes = match choice {
            Move::Place(point) => {
                position.place(point);
                position.mills_through(point) != 0
            }
            Move::Slide(step) | Move::Fly(step) => {
                position.shift(step);
                next.quiet = self.quiet.map(|quiet| quiet + 1);
                position.mills_through(step.to) != 0
            }
            Move::Remove(Removal(point)) => {
                position.remove(point);
                next.quiet = self.quiet.and(Some(0));
                false
            }
            _ => return None,
        };
        if !next.removes {
            position.pass_turn();
        }
        Some(next)
    }

    #[inline]
    fn score(&self) -> i32 {
        if !self.removes {
            return judgement::score(&self.position, self.values);
        }
        let removals = points(self.position.removable()).map(|point| Move::Remove(Removal(point)));
        let scores = removals.filter_map(|removal| {
            Some(-judgement::score(&self.after(removal)?.position, self.values))
        });
        scores.max().unwrap_or(0)
    }

    #[inline]
    fn key(&self) -> u64 {
        let Position { men, in_hand, seat } = self.position;
        u64::from(men[0])
            | u64::from(men[1]) << 24
            | u64::from(in_hand[0]) << 48
            | u64::from(in_hand[1]) << 52
            | (seat.index() as u64) << 56
            | u64::from(self.removes) << 57
    }

    #[inline]
    fn circumstances(&self) -> u64 {
        u64::from(self.quiet.unwrap_or(0).saturating_sub(70)) << 58
    }

    #[inline]
    fn is_mid_turn(&self) -> bool {
        self.removes
    }

    #[inline]
    fn draw_score(&self) -> i32 {
        if self.position.seat == self.master { -CONTEMPT } else { CONTEMPT }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn perft(node: &Node<'_>, depth: usize) -> u64 {
        let mut count = u64::from(depth == 0);
        if depth > 0 && node.result().is_none() {
            node.each_move(|choice, _, _| count += perft(&node.after(choice).unwrap(), depth - 1));
        }
        count
    }

    /// Without `draws`, since the search finds repetitions by itself.
    #[test]
    fn the_bare_position_has_the_charts_perft() {
        let (rng, mut flights) = (&mut Rng::new(1), 0);
        for _ in 0..3 {
            let setup = Setup::default().option("draws", "off");
            let mut game = Match::new(Definition::of::<Merels>(), setup).unwrap();
            while let Some(token) = rng.pick(&game.legal()).filter(|_| game.log().len() < 200) {
                game.apply(token).unwrap();
                let node = Node::of(&game.view::<Merels>(None).unwrap());
                assert_eq!(perft(&node, 3), game.perft(3).unwrap(), "{:?}", node.position);
                flights += u32::from(node.position.strength() == 3);
            }
        }
        assert!(flights > 0);
    }

    #[test]
    fn the_hundredth_quiet_move_draws_unless_it_closes_a_mill() {
        let men = ["a1 d1 g4 b6", "c3 e5 f2 a7"].map(|side| {
            side.split(' ').map(|name| name.parse::<crate::Point>().unwrap().bit()).sum()
        });
        let position = Position { men, in_hand: [0; 2], seat: Seat::new(0) };
        let node = Node {
            values: &SHIPPED,
            position,
            removes: false,
            quiet: Some(99),
            master: position.seat,
        };
        let result = |step: &str| node.after(Move::Slide(step.parse().unwrap())).unwrap().result();
        assert_eq!((result("g4-g7"), result("g4-g1")), (Some(Proof::Draw), None));
    }
}
