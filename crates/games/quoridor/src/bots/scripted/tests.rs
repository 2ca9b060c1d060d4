//! A position for each rule.

use std::collections::{BTreeMap, BTreeSet};

use turnchart::game::Budget;
use turnchart::prelude::*;

use crate::Quoridor;

fn after(tokens: &str) -> Match {
    let mut game = Match::new(Definition::of::<Quoridor>(), Setup::default()).unwrap();
    game.apply_all(tokens.split_whitespace()).unwrap();
    game
}

fn choice(game: &Match, bot: &str, seed: u64) -> String {
    let mut question = game.question(Some(bot), Budget::default()).unwrap();
    question.seed = seed;
    Playable::of::<Quoridor>().think(&question).unwrap().choice
}

/// What a bot chooses under several seeds.
fn choices(tokens: &str, bot: &str) -> Vec<String> {
    let game = after(tokens);
    let all: BTreeSet<String> = (0..4).map(|seed| choice(&game, bot, seed)).collect();
    all.into_iter().collect()
}

#[test]
fn rule_1_three_games_in_four_follow_one_of_eight_openings() {
    let mut openings = BTreeMap::new();
    for seed in 0..160 {
        let first = choice(&after(""), "bot2", seed);
        let second = choice(&after(&format!("{first} d9")), "bot2", seed + 1_000);
        *openings.entry(format!("{first} {second}")).or_insert(0) += 1;
    }
    assert_eq!(openings.len(), 8, "{openings:?}");
    // Straight ahead is one opening, 3 games in 32, and also what the other 8 in 32 come to.
    assert!((40..70).contains(&openings["e2 e3"]), "{openings:?}");
    assert_eq!(choices("", "bot1"), ["e2"]);
}

#[test]
fn rule_2_a_win_comes_before_any_fence() {
    let race = "d1 e8 d2 e7 d3 e6 d4 e5 d5 e4 d6 e3 d7 e2 d8";
    assert_eq!(choices(race, "bot2"), ["e1"]);
    assert_eq!(choices(race, "bot1"), ["e1"]);
}

/// Seat 1 is in a corridor on the e and f files, which `e6h` would close.
const CORRIDOR: &str = "d7v e8 f7v e7";

#[test]
fn rule_3_a_fence_that_costs_the_opponent_three_steps_is_placed() {
    assert_eq!(choices(CORRIDOR, "bot2"), ["e6h"]);
    assert_eq!(choices(CORRIDOR, "bot1"), ["e6h"]);
}

#[test]
fn rule_4_an_opponent_near_the_goal_is_fenced_in_front() {
    let [fence] = &choices("d1 e8 c1 e7 b1 e6 a1 e5 a2 e4", "bot2")[..] else { panic!() };
    assert!(["d3h", "e3h"].contains(&fence.as_str()), "{fence}");
    assert_eq!(choices("d1 e8 c1 e7 b1 e6 a1 e5", "bot2"), ["a2"], "four ranks away is too far");
}

#[test]
fn rule_4_or_else_beside() {
    let [fence] = &choices("d1 e8 c1 e7 b1 e6 a1 e5 e3h e4", "bot2")[..] else { panic!() };
    assert!(["d3v", "d4v", "e4v"].contains(&fence.as_str()), "{fence}");
}

#[test]
fn rule_5_of_two_equally_short_ways_the_one_clear_of_fences_is_taken() {
    assert_eq!(choices("e2 d9 e3 e9", "bot2"), ["e4"]);
    // To pass `e5h` by the d file, the pawn can turn now or later. Now would take it along `c2v`.
    let choice = "e2 e5h e3 c2v";
    assert_eq!(choices(choice, "bot1"), ["d3"]);
    assert_eq!(choices(choice, "bot2"), ["e4"]);
}

#[test]
fn rule_5_a_path_that_turns_under_the_other_pawn_is_left_for_one_as_short() {
    let [step] = &choices("e2 e8 e3 e7 e4 e6 f4h f6 e5 f5 c4h", "bot1")[..] else { panic!() };
    assert!(["d5", "g5"].contains(&step.as_str()), "{step}");
}

#[test]
fn rule_6_with_no_step_that_leads_on_the_move_is_random() {
    // The other pawn plugs the goal's nearest square, and fences flank it.
    let plugged = "e2 d8v e3 e8v e4 a1h e5 a2h e6 a3h e7 a4h e8 a5h";
    assert!(choices(plugged, "bot2").len() > 1);
}

#[test]
fn bot0_walks_its_shortest_path_and_never_fences() {
    assert_eq!(choices(CORRIDOR, "bot0"), ["e2"]);
    assert_eq!(choices("e2 d2h", "bot0"), ["f2"]);
}
