//! Hearts over whole games, and what its bots can know.

use turnchart::game::Budget;
use turnchart::prelude::*;
use turnchart_hearts::{Card, Cards, Hearts, SeatView};

fn start(setup: Setup) -> Match {
    Match::new(Definition::of::<Hearts>(), setup).expect("a set-up")
}

fn view(game: &Match, seat: Option<Seat>) -> SeatView {
    game.view::<Hearts>(seat).expect("a view")
}

fn scores(game: &Match) -> Vec<i32> {
    game.standings().expect("standings").places().iter().map(|place| place.score).collect()
}

#[test]
fn it_conforms() {
    let one_hand = Setup::default().option("until", "hand").option("pass", "none");
    for setup in [Setup::default(), one_hand] {
        turnchart::game::check_game_with::<Hearts>(setup, 0);
    }
}

#[test]
fn passes_rotate_and_the_hand_in_which_someone_reaches_100_is_the_last() {
    let (mut game, rng) = (start(Setup::default().seed(3)), &mut Rng::new(3));
    for (hand, direction) in (1..).zip(["left", "right", "across", "none"].into_iter().cycle()) {
        assert_eq!(view(&game, None).direction().name(), direction);
        for _ in 0..if direction == "none" { 52 } else { 56 } {
            game.apply(rng.pick(&game.legal()).unwrap()).unwrap();
        }
        assert!(view(&game, None).trick().taker().is_some(), "the last trick stays in view");
        let total: i32 = scores(&game).iter().sum();
        assert!(total % 26 == 0 && total >= 26 * hand);
        assert_eq!(game.outcome().is_some(), scores(&game).iter().any(|&score| score >= 100));
        if game.outcome().is_some() {
            break;
        }
    }
}

#[test]
fn an_imagined_deal_keeps_to_shown_voids_and_to_the_cards_that_were_passed() {
    for seed in 0..6 {
        let mut game = start(Setup::default().seed(seed).option("until", "hand"));
        let (rng, mut voids) = (&mut Rng::new(seed), [Cards::NONE; 4]);
        while let Some(token) = rng.pick(&game.legal()) {
            let (mover, trick) = (game.seat().unwrap().index(), view(&game, None).trick());
            if let (Some(led), None, Ok(card)) = (trick.led(), trick.taker(), token.parse::<Card>())
                && led.suit() != card.suit()
            {
                voids[mover] = voids[mover] | Cards::of_suit(led.suit());
            }
            game.apply(token).unwrap();
            for viewer in Seat::all(4).map(Some).chain([None]) {
                let known = view(&game, viewer);
                let imagined: Hearts = known.imagine(rng);
                assert_eq!(
                    (imagined.invariants(), &SeatView::of(&imagined, viewer)),
                    (Ok(()), &known)
                );
                let hand = |seat| SeatView::of(&imagined, Some(seat)).hand();
                for seat in Seat::all(4) {
                    assert_eq!(hand(seat).len(), view(&game, Some(seat)).hand().len());
                    assert!((hand(seat) & voids[seat.index()]).is_empty());
                }
                if let Some(seat) = viewer.filter(|_| known.choosing().is_empty()) {
                    assert!((known.given() - known.played() - hand(seat.next(4))).is_empty());
                }
            }
        }
        assert!(voids.iter().any(|void| !void.is_empty()));
    }
}

/// The points that seat 0 and the mean of the others take, over some single hands.
fn points(bot: &str, others: &str, hands: u64) -> (i32, i32) {
    let (mut own, mut rest) = (0, 0);
    for seed in 0..hands {
        let setup = Setup::default().seed(seed).option("until", "hand");
        let mut game = start(setup.seats([bot, others, others, others]));
        while let Ok(question) = game.question(None, Budget::default().iterations(150)) {
            game.apply(&Playable::of::<Hearts>().think(&question).expect("a move").choice)
                .expect("legal");
        }
        own += scores(&game)[0];
        rest += scores(&game)[1..].iter().sum::<i32>();
    }
    (own, rest / 3)
}

#[test]
fn careful_beats_random_and_the_master_beats_careful() {
    let (own, others) = points("careful", "random", 20);
    assert!(2 * own < others, "{own} to {others}");
    let (own, others) = points("master", "careful", 20);
    assert!(own < others, "{own} to {others}");
}

/// Saved games hold only the seed, so this can never change.
#[test]
fn a_seed_always_gives_the_same_deal() {
    let hand = view(&start(Setup::default().seed(7)), Some(Seat::new(0))).hand();
    assert_eq!(hand.to_string(), "TC,JC,QC,JD,4H,5H,6H,7H,TH,JH,QH,7S,TS");
}
