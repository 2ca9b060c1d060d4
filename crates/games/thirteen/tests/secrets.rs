//! Nothing that a seat is shown depends on another seat's cards.

use turnchart::game::Budget;
use turnchart::prelude::*;
use turnchart_thirteen::{Card, Cards, SeatView, Thirteen};

fn start(setup: Setup) -> Match {
    Match::new(Definition::of::<Thirteen>(), setup).expect("a set-up")
}

fn hands(game: &Match) -> Vec<Cards> {
    Seat::all(4).filter_map(|seat| Some(game.view::<Thirteen>(Some(seat))?.hand())).collect()
}

fn some_way_into(seed: u64) -> Match {
    let mut game = start(Setup::default().seed(seed).option("bombs", "on"));
    let rng = &mut Rng::new(seed);
    for _ in 0..seed % 30 {
        if let Some(token) = rng.pick(&game.legal()) {
            game.apply(token).expect("a legal token");
        }
    }
    game
}

/// The same tokens on another deal, which `seat` could not tell from this one.
fn lookalike(game: &Match, seat: Seat, rng: &mut Rng) -> Match {
    let imagined: Thirteen = game.view::<Thirteen>(Some(seat)).expect("a view").imagine(rng);
    let deal: Vec<String> = Seat::all(4)
        .map(|holder| {
            let plays = game.log().iter().filter(|entry| entry.seat == Some(holder));
            let played = plays.filter_map(|entry| entry.token.parse::<Cards>().ok());
            let held = SeatView::of(&imagined, Some(holder)).hand();
            played.chain([held]).flat_map(Cards::iter).collect::<Cards>().to_string()
        })
        .collect();
    let mut twin = start(Setup::default().option("bombs", "on").option("hands", deal.join("/")));
    twin.apply_all(game.log().iter().map(|entry| entry.token.as_str())).expect("the same tokens");
    twin
}

/// All that a seat can get from a match: views, pictures, its bots' input and answers, and refusals.
fn shown(game: &Match, seat: Seat) -> Vec<String> {
    let mut shown = vec![format!("{:?} {}", game.states(), game.prompt())];
    for viewer in [Some(seat), None] {
        shown.push(format!("{:?} {:?}", game.view_json(viewer), game.draw(viewer)));
    }
    if game.seat() == Some(seat) {
        shown.push(format!("{:?}", game.question(Some("greedy"), Budget::default())));
        let question = game.question(Some("master"), Budget::default().iterations(30));
        shown.push(format!("{:?}", question.map(|asked| Playable::of::<Thirteen>().think(&asked))));
        shown.extend(game.candidates());
    }
    let singles = Cards::DECK.iter().map(|card| card.to_string());
    let tries = singles.chain(["3S,3C", "4D,5D,6D", "2H,3S", "pass", "resign"].map(String::from));
    shown.extend(tries.map(|token| format!("{:?}", game.clone().play(seat, &token))));
    shown
}

#[test]
fn two_deals_that_look_the_same_to_a_seat_show_it_the_same() {
    for seed in 0..40 {
        let game = some_way_into(seed);
        for seat in Seat::all(4) {
            let twin = lookalike(&game, seat, &mut Rng::new(seed + 100));
            assert_ne!(hands(&twin), hands(&game));
            assert_eq!(shown(&twin, seat), shown(&game, seat), "seed {seed}, seat {seat}");
        }
    }
}

#[test]
fn an_imagined_deal_is_a_whole_deck_that_looks_like_its_view() {
    for seed in 0..60 {
        let game = some_way_into(seed);
        for viewer in Seat::all(4).map(Some).chain([None]) {
            let view: SeatView = serde_json::from_str(&game.view_json(viewer).unwrap()).unwrap();
            let imagined: Thirteen = view.imagine(&mut Rng::new(seed));
            assert_eq!(imagined.invariants(), Ok(()));
            assert_eq!(SeatView::of(&imagined, viewer), view);
            let leader = SeatView::of(&imagined, game.seat()).hand();
            assert_eq!(leader.contains(Card::LOWEST), game.log().is_empty());
        }
    }
}

/// Saved games hold only the seed, so this can never change.
#[test]
fn a_seed_always_gives_the_same_deal() {
    let deal: Vec<String> =
        hands(&start(Setup::default().seed(7))).iter().map(Cards::to_string).collect();
    assert_eq!(
        deal,
        [
            "5S,5C,5D,8D,TS,TC,TD,TH,JD,JH,QS,AS,AH",
            "3C,3D,4D,6D,7C,7D,7H,9S,JS,JC,QC,AC,2S",
            "3S,3H,5H,6S,7S,8C,9D,9H,QD,KS,KC,AD,2H",
            "4S,4C,4H,6C,6H,8S,8H,9C,QH,KD,KH,2C,2D",
        ]
    );
}
