//! Alpha-beta through a game's chart, with the game's evaluation.

use std::cell::{Cell, RefCell};

use turnchart_game::{
    Clock, Game, Outcome, Position, Proof, Seat, Seats, Seen, Standings, Thought, View,
};
use turnchart_machine::{Rng, Runs};

use crate::{Moves, Searchable, search};

/// A score in place of that of the game's evaluation.
pub(crate) type Judge<'a, G> = &'a dyn Fn(&G, Seat) -> i32;

/// What all positions of one search share.
struct Shared<'a, G: Game> {
    judge: Option<Judge<'a, G>>,
    /// The seat that thinks.
    own: Seat,
    /// That seat and its partners. All others are taken to be against it.
    allies: Seats,
    blur: u16,
    salt: u64,
    /// Whether a move drew on chance. One draw stands for all, so nothing is proved then.
    met_chance: Cell<bool>,
    candidates: RefCell<Vec<G::Move>>,
}

#[derive(Clone)]
struct Charted<'a, G: Game, P: Runs<G, Event = G::Move>> {
    position: Position<G, P>,
    rng: Rng,
    is_mid_turn: bool,
    shared: &'a Shared<'a, G>,
}

pub(crate) fn think<G: Game, P: Runs<G, Event = G::Move>>(
    seen: &Seen<G, P>,
    judge: Option<Judge<'_, G>>,
    depth: u8,
    blur: u16,
    clock: &Clock<'_>,
    rng: &mut Rng,
) -> Option<Thought<G::Move>> {
    let position = seen.imagine(rng);
    let shared = &Shared {
        judge,
        own: position.seat(),
        allies: allies(position.seat(), position.standings()),
        blur,
        salt: rng.bits(),
        met_chance: Cell::new(false),
        candidates: RefCell::default(),
    };
    let root = Charted { position, rng: Rng::new(rng.bits()), is_mid_turn: false, shared };
    let mut thought = search(&root, &[], depth, clock, rng)?;
    let is_ganged_up_on = seen.seats() > 2 && thought.proof != Some(Proof::Win);
    if G::View::SECRET || shared.met_chance.get() || is_ganged_up_on {
        thought.proof = None;
        thought.chance = thought.chance.map(|chance| chance.clamp(1, 99));
    }
    Some(thought)
}

fn allies(own: Seat, standings: Option<Standings>) -> Seats {
    let Some(standings) = standings else { return Seats::NONE.with(own) };
    Seat::all(standings.places().len() as u8)
        .filter(|&seat| !standings.are_rivals(own, seat))
        .collect()
}

impl<G: Game, P: Runs<G, Event = G::Move>> Searchable for Charted<'_, G, P> {
    type Move = G::Move;

    #[inline]
    fn side(&self) -> bool {
        let seat = self.position.seat();
        seat == self.shared.own || self.shared.allies.contains(seat)
    }

    #[inline]
    fn result(&self) -> Option<Proof> {
        Some(match self.position.outcome()? {
            Outcome::Drawn => Proof::Draw,
            outcome if outcome.is_won_by(self.shared.own) == self.side() => Proof::Win,
            _ => Proof::Loss,
        })
    }

    fn moves(&self, depth: u8, moves: &mut Moves<G::Move>) {
        let candidates = &mut *self.shared.candidates.borrow_mut();
        self.position.candidates(candidates);
        for (index, &candidate) in candidates.iter().enumerate() {
            // Next to the leaves, looking ahead to order the moves would be the whole search.
            let promise = if depth < 3 {
                0
            } else {
                let Some(next) = self.after(candidate) else { continue };
                if next.side() == self.side() { next.score() } else { -next.score() }
            };
            moves.add(candidate, index, promise);
        }
    }

    #[inline]
    fn after(&self, choice: G::Move) -> Option<Self> {
        let mut next = self.clone();
        if !next.position.play(choice, &mut next.rng).ok()? {
            return None;
        }
        if next.rng != self.rng {
            self.shared.met_chance.set(true);
        }
        next.is_mid_turn = !self.is_mid_turn && next.position.seat() == self.position.seat();
        Some(next)
    }

    #[inline]
    fn score(&self) -> i32 {
        let Shared { judge, own, blur, salt, .. } = *self.shared;
        let judged = match judge {
            Some(judge) => judge(self.position.rules(), own),
            None => G::EVALUATION.map_or(0, |judge| judge.score(self.position.rules(), own)),
        };
        let mut score = judged.clamp(-20_000, 20_000);
        if blur > 0 {
            let error = Rng::new(self.key() ^ salt).below(2 * usize::from(blur) + 1);
            score += error as i32 - i32::from(blur);
        }
        if self.side() { score } else { -score }
    }

    #[inline]
    fn key(&self) -> u64 {
        let position = &self.position;
        G::EVALUATION.map_or(0, |judge| judge.key(position.rules(), position.machine()))
    }

    #[inline]
    fn is_mid_turn(&self) -> bool {
        self.is_mid_turn
    }
}
