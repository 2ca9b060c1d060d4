//! Seats, tickets, undo and chance.

use turnchart_game::{Match, Outcome, Seat, Setup};
use turnchart_machine::Rng;

use crate::race::{Race, start};

const FIRST: Seat = Seat::new(0);
const SECOND: Seat = Seat::new(1);

fn table(game: &Match) -> Race {
    game.view::<Race>(None).expect("a race")
}

fn against_bot() -> Match {
    let mut game = start(Setup::default().seats(["human", "random"]));
    game.play(FIRST, "+1").expect("a legal move");
    game
}

#[test]
fn a_seed_gives_the_same_numbers_for_ever() {
    let mut rng = Rng::new(42);
    let mut cards: Vec<u8> = (0..10).collect();
    let drawn = (rng.bits(), rng.below(6), rng.below(1_000_000));
    rng.shuffle(&mut cards);
    assert_eq!(
        (drawn, cards),
        ((7_712_349_120_294_648_790, 2, 266_133), vec![8, 0, 1, 7, 4, 2, 5, 6, 3, 9])
    );
}

#[test]
fn a_person_plays_only_their_own_seat() {
    let mut game = start(Setup::default().seats(["human", "random"]));
    assert_eq!(game.play(SECOND, "+1").unwrap_err().reason, "it is for Player 1 to move");
    game.play(FIRST, "+1").unwrap();
    assert_eq!(game.play(FIRST, "+1").unwrap_err().reason, "a bot has to move for Player 2");
    assert!(game.play(FIRST, "resign:1").is_err());
    game.play(FIRST, "resign:0").unwrap();
    assert_eq!(game.outcome(), Some(Outcome::Won(SECOND)));
}

#[test]
fn a_bot_is_invoked_only_after_its_pause() {
    let mut game = against_bot();
    game.advance(499).unwrap();
    assert_eq!(game.ticket(), None);
    game.advance(1).unwrap();
    assert_eq!(game.answer(game.ticket().unwrap(), "+2"), Ok(true));
    assert_eq!((table(&game).count, game.ticket()), (3, None));
}

#[test]
fn a_pace_cuts_a_running_pause_short_and_never_draws_it_out() {
    let mut game = against_bot();
    let left = [Some(4_000), None, Some(100)].map(|pace| {
        game.set_pace(pace);
        game.next_wake()
    });
    assert_eq!(left, [Some(500), Some(500), Some(100)]);
}

#[test]
fn a_late_answer_never_lands() {
    let changes: [fn(&mut Match); 5] = [
        |game| {
            game.undo();
            game.apply("+1").unwrap();
        },
        |game| {
            *game = game.restart(game.setup().clone()).unwrap();
            game.apply("+1").unwrap();
        },
        |game| {
            game.fail(game.ticket().unwrap());
            game.retry();
        },
        |game| game.hand_over(SECOND, "mcts").unwrap(),
        |game| *game = game.clone(),
    ];
    for change in changes {
        let mut game = against_bot();
        let old = game.skip_pause().unwrap().unwrap();
        change(&mut game);
        let new = game.skip_pause().unwrap().unwrap();
        assert_eq!(
            (game.answer(old, "+3"), game.fail(old), table(&game).count),
            (Ok(false), false, 1)
        );
        assert_eq!(game.answer(new, "+3"), Ok(true));
    }
}

#[test]
fn a_bots_illegal_move_fails_its_turn() {
    for token in ["+4", "resign:0", "@done:Pausing.bot_pause", "resign:9"] {
        let mut game = against_bot();
        let ticket = game.skip_pause().unwrap().unwrap();
        assert!(game.answer(ticket, token).is_err());
        assert_eq!(game.states(), ["Playing.Turn.AiTurn.Failed"], "{token}");
    }
}

#[test]
fn undo_works_after_the_end() {
    let mut game = start(Setup::default().option("goal", "4"));
    game.apply_all(["+3", "+1"]).unwrap();
    assert_eq!(game.apply("+1").unwrap_err().reason, "the game is over");
    assert!(game.undo());
    assert_eq!((game.outcome(), game.legal()), (None, vec!["+1".to_owned()]));
    assert!(game.undo() && !game.undo());
}

#[test]
fn every_moment_comes_back_with_its_dice_across_checkpoints() {
    let mut game = start(Setup::default().option("goal", "1000").seed(5));
    let mut moments = vec![table(&game)];
    for _ in 0..200 {
        game.apply("+2").unwrap();
        moments.push(table(&game));
    }
    for ply in (0..=200).rev().chain([128, 0, 64, 200, 63, 129]) {
        game.seek(ply);
        assert_eq!(table(&game), moments[ply]);
    }
}

#[test]
fn another_move_after_undo_drops_the_old_future_and_its_checkpoints() {
    let mut game = start(Setup::default().option("goal", "1000"));
    game.apply_all(["+1"; 150]).unwrap();
    game.seek(60);
    game.apply("+1").unwrap();
    assert_eq!(game.full_log().len(), 150, "the same move keeps it");
    game.apply_all(["+2"; 80]).unwrap();
    game.seek(135);
    assert_eq!((game.full_log().len(), table(&game).count), (141, 61 + 2 * 74));
}

#[test]
fn tokens_are_played_all_or_none() {
    let mut game = start(Setup::default().option("goal", "1000"));
    game.apply_all(["+1", "+1"]).unwrap();
    game.undo();
    let before = table(&game);
    let (at, refused) = game.apply_all(["+2"; 70].into_iter().chain(["+4"])).unwrap_err();
    assert_eq!((at, refused.reason.as_str()), (70, "add one to three"));
    assert_eq!((table(&game), game.full_log().len()), (before, 2));
}

#[test]
fn undo_after_a_hand_over_finds_the_new_player_in_the_seat() {
    let mut game = start(Setup::default());
    game.apply("+1").unwrap();
    game.hand_over(FIRST, "Random").unwrap();
    game.undo();
    assert_eq!(game.states(), ["Playing.Turn.AiTurn.Pausing"]);
    assert!(
        game.hand_over(Seat::new(2), "random").is_err() && game.hand_over(FIRST, "nobody").is_err()
    );
}
