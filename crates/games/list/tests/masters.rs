//! The masters that search within a budget: they keep to it, and what they claim comes true.

use std::cell::Cell;

use turnchart::game::{Answer, Budget};
use turnchart::prelude::*;

const GAMES: [&str; 3] = ["merels", "quoridor", "thirteen"];

fn start(name: &str, seed: u64) -> (Playable, Match) {
    let named = turnchart_games::ALL.iter().find(|game| game.definition().name() == name);
    let playable = *named.expect("a shipped game");
    (playable, Match::new(playable.definition(), Setup::default().seed(seed)).expect("a set-up"))
}

fn think(playable: Playable, game: &Match, bot: &str, budget: Budget) -> Answer {
    let question = game.question(Some(bot), budget).expect("a known bot");
    playable.think_with(&question, &|| 0.0).expect("an answer")
}

/// Plays `bot` in one seat against `other` in the rest. Gives its thoughts, and whether it won.
fn play(name: &str, seed: u64, [bot, other]: [&str; 2], budget: Budget) -> (Vec<Answer>, bool) {
    let (playable, mut game) = start(name, seed);
    let (own, mut thoughts) = (Seat::new(seed as u8 % 2), Vec::new());
    while let Some(seat) = game.seat().filter(|_| game.log().len() < 300) {
        let thought = think(playable, &game, if seat == own { bot } else { other }, budget);
        game.apply(&thought.choice).expect("a legal move");
        thoughts.extend((seat == own).then_some(thought));
    }
    (thoughts, game.outcome() == Some(Outcome::Won(own)))
}

#[test]
fn with_no_budget_at_all_each_move_is_legal_and_judged() {
    for name in GAMES {
        for budget in [Budget::default().ms(0), Budget::default().iterations(0)] {
            let (thoughts, _) = play(name, 1, ["master", "random"], budget);
            assert!(thoughts.iter().all(|thought| thought.chance.is_some()), "{name}");
        }
    }
}

#[test]
fn a_win_is_proved_before_it_comes_and_then_it_comes() {
    for (name, other, games, iterations) in [
        ("merels", "beginner", 4, 1_500),
        ("quoridor", "bot1", 4, 2_000),
        ("thirteen", "random", 10, 40),
    ] {
        let mut seen_coming = 0;
        for seed in 0..games {
            let budget = Budget::default().iterations(iterations);
            let (thoughts, has_won) = play(name, seed, ["master", other], budget);
            let proved = thoughts.iter().skip_while(|thought| thought.proof != Some(Proof::Win));
            assert_eq!(proved.clone().count() > 0, has_won, "{name}, seed {seed}");
            assert!(proved.clone().all(|thought| thought.chance > Some(90)), "{name}, seed {seed}");
            seen_coming += u64::from(proved.count() > 1);
        }
        assert!(seen_coming * 4 >= games, "{name} saw {seen_coming} of {games} wins coming");
    }
}

/// The clock moves a fifth of a millisecond each time that it is read.
#[test]
fn a_master_stops_when_its_time_is_up() {
    for name in GAMES {
        let ((playable, game), time) = (start(name, 1), Cell::new(0.0));
        let question = game.question(Some("master"), Budget::default().ms(10)).unwrap();
        playable.think_with(&question, &|| time.replace(time.get() + 0.2)).unwrap();
        assert!((9.5..10.7).contains(&time.get()), "{name} took {}", time.get());
    }
}

/// It is given days, by a clock that runs as fast.
#[test]
fn a_master_plans_for_no_more_than_its_memory() {
    for (name, mib) in GAMES.into_iter().flat_map(|name| [(name, 1), (name, 64)]) {
        let ((playable, game), time) = (start(name, 1), Cell::new(0.0));
        let question =
            game.question(Some("master"), Budget::default().ms(u32::MAX).memory_mib(mib)).unwrap();
        let think = || drop(playable.think_with(&question, &|| time.replace(time.get() + 1e8)));
        assert!(allocation_counter::measure(think).bytes_max <= u64::from(mib) << 20, "{name}");
    }
}

#[test]
fn the_club_player_beats_the_beginner_by_each_games_evaluation() {
    for name in ["merels", "quoridor"] {
        let budget = Budget::default().iterations(1_500);
        let wins = (0..4).filter(|&seed| play(name, seed, ["club", "beginner"], budget).1);
        assert!(wins.count() >= 3, "{name}");
    }
}
