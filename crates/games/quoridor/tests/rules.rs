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
