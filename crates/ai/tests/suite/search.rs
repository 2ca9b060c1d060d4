//! `search` against plain minimax, on random games.

use turnchart_ai::{Moves, Searchable, search};
use turnchart_game::{Clock, Proof};
use turnchart_machine::Rng;

use crate::iterations;

/// One of twelve positions on one of eight levels, so that lines meet again. All else is drawn from
/// the position's key: who decides, where its moves lead, and a score that means nothing.
#[derive(Clone, Copy)]
struct Maze {
    seed: u64,
    level: u64,
    place: u64,
    /// Whether it leaves moves out unless it is asked for all.
    prunes: bool,
}

impl Maze {
    fn draw(&self, what: u64, bound: usize) -> usize {
        Rng::new(self.key() << 8 | what).below(bound)
    }

    fn value(&self) -> Proof {
        self.result()
            .or_else(|| (0..4).map(|choice| self.value_of(choice)).max())
            .expect("four moves")
    }

    fn value_of(&self, choice: u64) -> Proof {
        let next = self.after(choice).expect("all moves are legal");
        let value = next.value();
        if next.side() == self.side() {
            value
        } else {
            [Proof::Win, Proof::Draw, Proof::Loss][value as usize]
        }
    }
}

impl Searchable for Maze {
    type Move = u64;

    fn side(&self) -> bool {
        self.level.is_multiple_of(2) != (self.draw(10, 5) == 0)
    }

    fn result(&self) -> Option<Proof> {
        let is_over = self.level == 7 || (self.level > 2 && self.draw(11, 6) == 0);
        is_over.then(|| [Proof::Loss, Proof::Draw, Proof::Win][self.draw(12, 3)])
    }

    fn moves(&self, depth: u8, moves: &mut Moves<u64>) {
        let count = if self.prunes && depth < u8::MAX { 2 } else { 4 };
        (0..count).for_each(|choice| moves.add(choice, choice as usize, 0));
        if count < 4 {
            moves.leave_out_the_rest();
        }
    }

    fn after(&self, choice: u64) -> Option<Self> {
        Some(Self { level: self.level + 1, place: self.draw(choice, 12) as u64, ..*self })
    }

    fn score(&self) -> i32 {
        self.draw(13, 400) as i32 - 200
    }

    fn key(&self) -> u64 {
        self.seed << 8 | self.level << 4 | self.place
    }
}

/// How many of 150 games were proved. Each proof must be right, and its move must keep it.
fn proofs(prunes: bool, budget: u64) -> usize {
    let is_proved = |&seed: &u64| {
        let (root, clock) =
            (Maze { seed, level: 0, place: 0, prunes }, Clock::start(iterations(budget), &|| 0.0));
        let thought = search(&root, &[], 30, &clock, &mut Rng::new(seed)).expect("a move");
        thought
            .proof
            .inspect(|&proof| {
                assert_eq!(
                    (root.value(), root.value_of(thought.choice)),
                    (proof, proof),
                    "seed {seed}"
                );
            })
            .is_some()
    };
    (0..150).filter(is_proved).count()
}

#[test]
fn with_time_enough_every_game_is_proved() {
    assert_eq!(proofs(false, 100_000), 150);
}

#[test]
fn a_search_that_is_cut_short_proves_nothing_false() {
    assert!((1..150).contains(&proofs(false, 300)));
}

#[test]
fn moves_that_were_left_out_are_tried_before_a_loss_is_believed() {
    assert!(proofs(true, 100_000) > 10);
}
