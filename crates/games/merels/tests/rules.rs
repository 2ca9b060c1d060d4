//! The rules that the reference games leave out: draws, and known pitfalls.

use std::collections::HashMap;

use turnchart::prelude::*;
use turnchart_merels::{Merels, Point};

fn after(tokens: &str) -> Match {
    let mut game = Match::new(Definition::of::<Merels>(), Setup::default()).expect("a set-up");
    game.apply_all(tokens.split(' ')).expect("legal tokens");
    game
}

#[test]
fn a_mill_by_the_last_man_placed_still_removes_and_then_white_slides() {
    let game = after("a7 b6 d7 d6 c5 a4 e4 d5 b4 g4 d3 c3 f2 b2 a1 d1 g7 xd1 f6 xa1");
    assert_eq!(game.states(), ["Playing.Moving.Slide.HumanTurn"]);
    assert_eq!(game.seat(), Some(Seat::new(0)));
}

#[test]
fn any_man_may_be_removed_when_all_are_in_mills() {
    let mut legal = after("a7 b6 d7 d6 a1 f6 xa1 g7").legal();
    legal.sort();
    assert_eq!(legal, ["xb6", "xd6", "xf6"]);
}

#[test]
fn a_side_with_two_men_in_all_loses_while_men_are_still_being_placed() {
    let mut game = after("a7 b6 d7 d6 a1 f6 xa1 g7");
    let mut tokens = ["xf6", "f6", "xg7", "g7"].into_iter().cycle();
    while game.outcome().is_none() {
        game.apply(tokens.next().unwrap()).unwrap();
    }
    assert_eq!(game.states(), ["End.TooFewMen"]);
    assert_eq!(game.outcome(), Some(Outcome::Won(Seat::new(1))));
    assert_eq!(game.view::<Merels>(None).unwrap().lost(Seat::new(0)), 7);
}

/// What the rule on draws says of a game, worked out from its tokens alone.
#[derive(Default)]
struct Arbiter {
    seen: HashMap<(Vec<Option<Seat>>, Seat), u32>,
    quiet: u32,
}

impl Arbiter {
    fn ending(&mut self, token: &str, view: &Merels) -> Option<&'static str> {
        self.quiet = if token.contains('-') { self.quiet + 1 } else { 0 };
        let is_placing = Seat::all(2).any(|seat| view.in_hand(seat) > 0);
        if is_placing || Point::all().any(|point| view.in_closed_mill(point)) {
            return None;
        }
        let men = Point::all().map(|point| view.man_on(point)).collect();
        let times = self.seen.entry((men, view.seat())).or_default();
        *times += 1;
        (*times == 3)
            .then_some("End.Repetition")
            .or((self.quiet == 100).then_some("End.FiftyMoves"))
    }
}

#[test]
fn a_game_is_drawn_exactly_at_the_third_repetition_or_the_hundredth_quiet_move() {
    let mut endings = HashMap::new();
    for seed in 0..150 {
        let (rng, mut arbiter) = (&mut Rng::new(seed), Arbiter::default());
        let mut game = after("d2");
        while let Some(token) = rng.pick(&game.legal()) {
            game.apply(token).unwrap();
            let expected = arbiter.ending(token, &game.view::<Merels>(None).unwrap());
            let state = game.states().remove(0);
            if state != "End.Blocked" {
                let drawn = (game.outcome() == Some(Outcome::Drawn)).then_some(state.as_str());
                assert_eq!(drawn, expected, "seed {seed}");
            }
        }
        *endings.entry(game.states().remove(0)).or_insert(0) += 1;
    }
    assert!(endings.contains_key("End.Repetition"), "{endings:?}");
    assert!(endings.contains_key("End.FiftyMoves"), "{endings:?}");
}

#[test]
fn a_view_names_the_points_and_reads_back_the_same() {
    let game = after("a7 b6 d7 d6 a1 f6");
    let json = game.view_json(None).unwrap();
    assert!(json.contains(r#""white":["a7","d7","a1"],"black":["b6","d6","f6"]"#), "{json}");
    assert_eq!(serde_json::from_str::<Merels>(&json).ok(), game.view::<Merels>(None));
}

#[test]
fn the_terminal_board_shows_men_and_a_closed_mill_without_colour() {
    let picture = after("a7 b6 d7 d6 a1 f6").draw(None).to_string();
    assert!(picture.contains(" 7   W ─────────────── W ─────────────── ·  \n"), "{picture}");
    assert!(picture.contains(" 6   │   * B *───────* B *───────* B *   │  \n"), "{picture}");
}

#[test]
fn it_passes_the_check_for_every_game() {
    turnchart::game::check_game::<Merels>();
}

#[test]
fn a_position_that_cannot_occur_is_refused_with_its_cause() {
    for (text, cause) in [
        ("a1/b2", "as in"),
        ("a2/-/8,9/1", "no point there"),
        ("a1,a1/-/7,9/1", "twice"),
        ("a1/a1/8,8/0", "two men"),
        ("a1/b2/255,255/0", "more than nine"),
        ("a1,d1/b2,d2,f4/0,0/0", "over"),
        ("a1/b2/8,8/1", "take turns"),
        ("a1/b2/8,8/2", "0 or 1"),
        ("a1,d1,g1/b2,d2/6,7/1", "no man was removed"),
        ("a1,d1/b2/7,7/0", "more men are missing"),
        ("a1,d1/b2/7,8/0/d1", "no mill through"),
        ("a1,g1,a7,g7/d1,a4,g4,d7/0,0/0", "cannot move"),
    ] {
        let refused =
            Match::new(Definition::of::<Merels>(), Setup::default().option("position", text));
        assert!(refused.err().is_some_and(|why| why.to_string().contains(cause)), "{text}");
    }
}
