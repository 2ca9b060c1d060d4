//! Chance and secrets.

use turnchart_game::{Game, Outcome, Seat, Setup};

use crate::doors::Doors;
use crate::{iterations, start, think};

/// In how many of 24 games the bot's door had the prize.
fn plays_the_odds<G: Game>(bot: &str) -> usize {
    let wins = |&seed: &u64| {
        let mut game = start::<G>(Setup::default().seed(seed));
        let thought = think::<G>(&game, bot, iterations(3_000));
        assert_eq!((&*thought.choice, thought.proof), ("2", None), "{bot}, seed {seed}");
        assert!((45..=55).contains(&thought.chance.unwrap_or(0)), "{thought:?}");
        game.apply(&thought.choice).expect("a legal move");
        game.outcome() == Some(Outcome::Won(Seat::new(0)))
    };
    (0..24).filter(wins).count()
}

#[test]
fn mcts_plays_the_odds_of_a_toss_and_cannot_foresee_it() {
    assert!((6..=18).contains(&plays_the_odds::<Doors<false>>("mcts")));
}

#[test]
fn mcts_plays_the_odds_of_a_secret_and_never_sees_it() {
    assert!((6..=18).contains(&plays_the_odds::<Doors<true>>("mcts")));
}

#[test]
fn the_master_does_not_trust_an_evaluation_past_chance_or_secrets() {
    plays_the_odds::<Doors<false>>("master");
    plays_the_odds::<Doors<true>>("master");
}

#[test]
fn a_question_is_the_same_whatever_the_secret() {
    let ask = |seed| {
        start::<Doors<true>>(Setup::default().seed(seed)).question(Some("mcts"), iterations(9))
    };
    assert!((1..24).all(|seed| ask(seed) == ask(0)));
}

#[test]
fn alphabeta_proves_nothing_from_one_lucky_draw() {
    fn check<G: Game>() {
        for seed in 0..12 {
            let thought =
                think::<G>(&start::<G>(Setup::default().seed(seed)), "alphabeta", iterations(99));
            assert!(thought.proof.is_none() && (1..=99).contains(&thought.chance.unwrap()));
        }
    }
    check::<Doors<false>>();
    check::<Doors<true>>();
}
