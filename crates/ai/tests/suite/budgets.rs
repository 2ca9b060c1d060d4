//! Time, memory and seeds.

use std::cell::Cell;

use turnchart_ai::Playable;
use turnchart_game::{Budget, Game, Setup};

use crate::doors::Doors;
use crate::heap::{Heap, heap};
use crate::{iterations, start, think};

#[test]
fn a_budget_of_zero_gives_a_legal_move() {
    fn check<G: Game>(setup: Setup) {
        let game = start::<G>(setup);
        for bot in game.definition().bots() {
            for budget in [iterations(0), Budget::default().ms(0), iterations(500).memory_mib(0)] {
                let choice = think::<G>(&game, bot.name, budget).choice;
                assert!(game.legal().contains(&choice), "{} with {budget:?}", bot.name);
            }
        }
    }
    check::<Heap>(heap(50));
    check::<Heap<3>>(heap(50).option("takes", "2"));
    check::<Doors<true>>(Setup::default());
}

/// The clock moves a twentieth of a millisecond each time that it is read.
#[test]
fn a_search_uses_its_time_and_no_more() {
    for bot in ["mcts", "alphabeta", "master"] {
        let game = start::<Heap>(heap(100_000));
        let question = game.question(Some(bot), Budget::default().ms(2)).unwrap();
        let time = Cell::new(0.0);
        Playable::of::<Heap>().think_with(&question, &|| time.replace(time.get() + 0.05)).unwrap();
        assert!((1.8..=2.05).contains(&time.get()), "{bot} took {}", time.get());
    }
}

#[test]
fn a_search_stays_within_its_memory_however_long_it_runs() {
    let game = start::<Heap>(heap(100_000));
    let peak = |bot, budget| {
        allocation_counter::measure(|| drop(think::<Heap>(&game, bot, budget))).bytes_max
    };
    // A mebibyte is full after 8,000 simulations, or 65,000 positions.
    for (bot, count) in [("mcts", 24_000), ("alphabeta", 140_000)] {
        assert!(peak(bot, iterations(count).memory_mib(1)) <= 1 << 20, "{bot}");
        assert!(peak(bot, Budget::default().ms(u32::MAX).iterations(9)) <= 64 << 20, "{bot}");
    }
    let cramped = iterations(3_000).memory_mib(0);
    assert_eq!(think::<Heap>(&game, "mcts", cramped).iterations, 3_000, "a full tree goes on");
}

#[test]
fn a_seed_and_iterations_fix_the_answer() {
    for bot in Playable::of::<Heap>().definition().bots() {
        let answer =
            |seed| think::<Heap>(&start::<Heap>(heap(1_000).seed(seed)), bot.name, iterations(300));
        assert!((0..8).all(|seed| answer(seed) == answer(seed)), "{}", bot.name);
        assert!((1..16).any(|seed| answer(seed).choice != answer(0).choice), "{}", bot.name);
    }
}

#[test]
fn an_unknown_bot_lists_the_known_ones() {
    let mut question = start::<Heap>(heap(9)).question(Some("mcts"), iterations(1)).unwrap();
    question.bot = "oracle".to_owned();
    let known = "beginner, casual, club, expert, master, random, mcts, alphabeta";
    let error = Playable::of::<Heap>().think(&question).unwrap_err();
    assert_eq!(error, format!("unknown bot `oracle`; heap has {known}"));
}
