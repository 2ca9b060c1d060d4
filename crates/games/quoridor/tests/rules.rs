//! Known pitfalls in the rules on fences and jumps.

use turnchart::prelude::*;
use turnchart_quoridor::Quoridor;

fn after(tokens: &str) -> Match {
    let mut game = Match::new(Definition::of::<Quoridor>(), Setup::default()).expect("a set-up");
    game.apply_all(tokens.split(' ')).expect("legal tokens");
    game
}

fn are_legal<const N: usize>(game: &Match, tokens: [&str; N]) -> [bool; N] {
    tokens.map(|token| game.clone().apply(token).is_ok())
}

#[test]
fn fences_may_touch_but_not_overlap_or_cross() {
    let game = after("e3h");
    assert_eq!(are_legal(&game, ["e3v", "d3h", "f3h"]), [false; 3]);
    assert_eq!(are_legal(&game, ["g3h", "d3v", "e2v"]), [true; 3]);
}

#[test]
fn a_jump_is_straight_when_nothing_is_behind_the_other_pawn() {
    let game = after("e2 e8 e3 e7 e4 e6 e5");
    assert_eq!(are_legal(&game, ["e4", "e5", "d5", "f5"]), [true, false, false, false]);
}

#[test]
fn a_new_game_after_a_finished_one_has_no_fence_left_over() {
    let finished = after("e2 a1h e3 a3h e4 a5h e5 a7h e6 h1h e7 d9 e8 c9 e9");
    assert_eq!(finished.outcome(), Some(Outcome::Won(Seat::new(0))));
    assert_eq!(finished.restart(Setup::default()).unwrap().legal().len(), 131);
}

#[test]
fn a_view_names_the_fences_and_reads_back_the_same() {
    let game = after("e2 e3h d4v");
    let json = game.view_json(None).unwrap();
    assert!(json.contains(r#""pawns":["e2","e9"],"fences":["e3h","d4v"]"#), "{json}");
    assert_eq!(serde_json::from_str::<Quoridor>(&json).ok(), game.view::<Quoridor>(None));
}

#[test]
fn the_terminal_board_shows_pawns_and_the_last_fence_without_colour() {
    let picture = after("e2 a2v e1h").draw(None).to_string();
    assert!(picture.contains(" 2  · ┃ ·   ·   ·  (1)  ·   ·   ·   · \n"), "{picture}");
    assert!(picture.contains(&format!("\n{}═══════ ", " ".repeat(19))), "{picture}");
}

#[test]
fn it_passes_the_check_for_every_game() {
    turnchart::game::check_game::<Quoridor>();
}

#[test]
fn a_position_that_cannot_occur_is_refused_with_its_cause() {
    for (text, cause) in [
        ("e1,e9/10,10/-", "as in e2,e9"),
        ("e1,z9/10,10/-/0", "a1 to i9"),
        ("e1,pass/10,10/-/0", "a1 to i9"),
        ("e5,e5/10,10/-/0", "share a square"),
        ("e1,e9/10,9/-/0", "come to twenty"),
        ("e1,e9/255,255/-/0", "ten fences"),
        ("e1,e9/9,9/e3h,f3h/0", "f3h overlaps or crosses"),
        ("e1,e9/9,9/e3h,e3v/0", "e3v overlaps or crosses"),
        ("e1,e9/9,8/d1v,e1h,f1v/0", "a path"),
        ("d9,e9/10,10/-/1", "the game is over"),
        ("e1,e9/10,10/-/2", "has no pawn"),
        ("e1,a5,e9,i5/5,5,5,5/-/0", "players=4"),
    ] {
        let refused =
            Match::new(Definition::of::<Quoridor>(), Setup::default().option("position", text));
        assert!(refused.err().is_some_and(|why| why.to_string().contains(cause)), "{text}");
    }
    assert_eq!(after("e2 e3h").position().unwrap(), "e2,e9/10,9/e3h/0");
}

#[test]
fn every_bot_passes_when_it_has_no_move() {
    let position = "e1,f1,d5,g1/0,5,5,5/d1v,e1h,a8h,c8h,g8h/0";
    let setup = Setup::default().option("players", "4").option("position", position);
    let game = Match::new(Definition::of::<Quoridor>(), setup).unwrap();
    for bot in ["bot0", "bot1", "bot2", "bot3", "master", "alphabeta", "mcts", "random"] {
        let budget = turnchart::game::Budget::default().iterations(5);
        let question = game.question(Some(bot), budget).unwrap();
        assert_eq!(Playable::of::<Quoridor>().think(&question).unwrap().choice, "pass", "{bot}");
    }
}

#[test]
fn every_bot_plays_at_a_table_of_four_and_someone_gets_home() {
    for seats in [["bot0", "bot1", "bot2", "master"], ["bot2", "casual", "alphabeta", "mcts"]] {
        let setup = Setup::default().seats(seats);
        let mut game = Match::new(Definition::of::<Quoridor>(), setup).unwrap();
        while let Ok(question) =
            game.question(None, turnchart::game::Budget::default().iterations(5))
        {
            game.apply(&Playable::of::<Quoridor>().think(&question).unwrap().choice).unwrap();
            assert!(game.log().len() < 400, "{seats:?}");
        }
        assert!(game.outcome().and_then(Outcome::winner).is_some());
    }
}
