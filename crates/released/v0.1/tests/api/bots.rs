//! Bots choose as they did, and a search of one's own still runs.

use turnchart::ai::{Moves, Searchable, search};
use turnchart::game::{Budget, Script};
use turnchart::prelude::*;

fn replay(name: &str) {
    let own = [crate::pig::PIG, Playable::of::<rules::MyGame>()];
    let mut games = own.iter().chain(turnchart_games::ALL);
    let game = games.find(|game| game.definition().name() == name).unwrap();
    for file in Script::find(format!("bots/{name}").as_ref()).unwrap() {
        let script = Script::load(&file).unwrap();
        if let Err(error) = script.run(game.definition(), &|question| game.think(question)) {
            panic!("{error}");
        }
    }
}

#[test]
fn bots_choose_as_they_did_in_quarto() {
    replay("quarto");
}

#[test]
fn bots_choose_as_they_did_in_merels() {
    replay("merels");
}

#[test]
fn bots_choose_as_they_did_in_quoridor() {
    replay("quoridor");
}

#[test]
fn bots_choose_as_they_did_in_thirteen() {
    replay("thirteen");
}

#[test]
fn bots_choose_as_they_did_in_a_game_of_open_chance() {
    replay("pig");
}

#[test]
fn bots_choose_as_they_did_in_a_game_of_chance_and_secrets() {
    replay("dark-horse");
}

/// Take one to three; whoever takes the last wins.
struct Heap(u8, bool);

impl Searchable for Heap {
    type Move = u8;

    fn side(&self) -> bool {
        self.1
    }
    fn result(&self) -> Option<Proof> {
        (self.0 == 0).then_some(Proof::Loss)
    }
    fn moves(&self, _: u8, moves: &mut Moves<u8>) {
        (1..=3).for_each(|take| moves.add(take, take.into(), 0));
    }
    fn after(&self, take: u8) -> Option<Self> {
        Some(Self(self.0.checked_sub(take)?, !self.1))
    }
    fn score(&self) -> i32 {
        0
    }
    fn key(&self) -> u64 {
        2 * u64::from(self.0) + u64::from(self.1)
    }
}

#[test]
fn alpha_beta_searches_a_position_of_ones_own() {
    let clock = Clock::start(Budget::default().iterations(10_000), &|| 0.0);
    assert!(!clock.is_spent(0) && clock.part(50, 10).is_spent(10) && clock.elapsed() == 0.0);
    let thought = search(&Heap(10, false), &[], 20, &clock, &mut Rng::new(0)).unwrap();
    assert_eq!((thought.choice, thought.proof), (2, Some(Proof::Win)));
}
