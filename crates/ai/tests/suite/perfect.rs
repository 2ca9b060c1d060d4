//! Games without chance or secrets, where the bots can prove things.

use turnchart_ai::Playable;
use turnchart_chart::Chart;
use turnchart_game::{BotInfo, Outcome, Proof, Seat};

use crate::heap::{Heap, heap};
use crate::{iterations, start, think};

const SEARCHES: [&str; 3] = ["mcts", "alphabeta", "master"];

#[test]
fn wins_are_proved_and_taken_and_losses_are_proved() {
    for (bot, size) in SEARCHES.into_iter().flat_map(|bot| (1..=13).map(move |size| (bot, size))) {
        let thought = think::<Heap>(&start::<Heap>(heap(size)), bot, iterations(50_000));
        if size % 4 == 0 {
            assert_eq!(
                (thought.proof, thought.chance),
                (Some(Proof::Loss), Some(0)),
                "{bot}, {size}"
            );
        } else {
            let found = (thought.choice, thought.proof, thought.chance);
            assert_eq!(
                found,
                ((size % 4).to_string(), Some(Proof::Win), Some(100)),
                "{bot}, {size}"
            );
        }
        assert!(thought.iterations < 50_000, "{bot} goes on after its proof");
    }
}

#[test]
fn the_table_takes_alphabeta_further_than_the_tree_of_moves_would() {
    let thought = think::<Heap>(&start::<Heap>(heap(62)), "alphabeta", iterations(100_000));
    assert_eq!((&*thought.choice, thought.proof), ("2", Some(Proof::Win)));
}

/// Two decisions take two to six, so a seat loses at 7 and 8, and nowhere else below 15.
#[test]
fn a_turn_of_two_decisions_is_one_seats() {
    for (bot, size) in SEARCHES.into_iter().flat_map(|bot| (2..=12).map(move |size| (bot, size))) {
        let mut game = start::<Heap>(heap(size).option("takes", "2"));
        let (proof, winner) =
            if matches!(size, 7 | 8) { (Proof::Loss, 1) } else { (Proof::Win, 0) };
        assert_eq!(
            think::<Heap>(&game, bot, iterations(50_000)).proof,
            Some(proof),
            "{bot}, {size}"
        );
        while game.outcome().is_none() {
            game.apply(&think::<Heap>(&game, bot, iterations(50_000)).choice).unwrap();
        }
        assert_eq!(game.outcome(), Some(Outcome::Won(Seat::new(winner))), "{bot}, {size}");
    }
}

#[test]
fn at_a_table_of_three_each_seat_plays_for_itself() {
    let at = |size, bot| think::<Heap<3>>(&start::<Heap<3>>(heap(size)), bot, iterations(4_000));
    assert_eq!(at(4, "mcts").proof, Some(Proof::Loss));
    // At 5 it only chooses who else wins. At 6 that choice is the next seat's, if it takes one.
    assert_eq!(at(5, "mcts").chance, Some(1));
    let thought = at(6, "mcts");
    assert_eq!((&*thought.choice, thought.proof), ("1", None));
    // Alpha-beta takes all others to be allies, so its losses are no proofs.
    assert_eq!((at(6, "alphabeta").proof, at(3, "alphabeta").proof), (None, Some(Proof::Win)));
}

#[test]
fn every_level_takes_a_win_in_one() {
    for (level, seed) in
        BotInfo::LEVELS.iter().flat_map(|level| (0..20).map(move |seed| (level, seed)))
    {
        let game = start::<Heap>(heap(3).seed(seed));
        assert_eq!(think::<Heap>(&game, level.name, iterations(100)).choice, "3", "{}", level.name);
    }
}

#[test]
fn each_level_solves_more_heaps_than_the_one_below() {
    let solved = |level: &BotInfo| {
        let solves = |&(size, seed): &(u32, u64)| {
            let game = start::<Heap>(heap(size).seed(seed));
            think::<Heap>(&game, level.name, iterations(20_000)).choice == (size % 4).to_string()
        };
        let sizes = (5..24).filter(|size| size % 4 != 0);
        sizes.flat_map(|size| (0..20).map(move |seed| (size, seed))).filter(solves).count()
    };
    let [beginner, _, club, expert, master] =
        [0, 1, 2, 3, 4].map(|at| solved(&BotInfo::LEVELS[at]));
    assert!(
        beginner < club && club < expert && expert < master,
        "{beginner} {club} {expert} {master}"
    );
}

#[test]
fn the_bots_play_by_an_edited_chart() {
    let game = Playable::of::<Heap>();
    // With the turn passed on the way out, whoever takes the last one loses.
    let text = game.definition().sources()[0]
        .1
        .replace(r#"target: "End""#, r#"actions: ["pass_turn"], target: "End""#);
    let edited = game.on_chart(Chart::parse("heap.ron", &text).unwrap(), heap(7)).unwrap();
    for bot in SEARCHES {
        let thought = think::<Heap>(&edited, bot, iterations(5_000));
        assert_eq!((&*thought.choice, thought.proof), ("2", Some(Proof::Win)), "{bot}");
    }
}
