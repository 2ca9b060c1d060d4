//! The options, the notation, the bots' pause, and `greedy`.

use turnchart::game::Budget;
use turnchart::prelude::*;
use turnchart_thirteen::{Cards, Thirteen};

const DEAL: &str = "3S,3C,4S,4C,5S,5C,6S,6C,8S,8C,8D,8H,KS/3D,4D,5D,6D,7S,7C,9S,9C,TS,JS,QS,AS,2S/\
                    3H,4H,5H,6H,7D,7H,9D,9H,TC,JC,QC,AC,2C/TD,TH,JD,JH,QD,QH,KC,KD,KH,AD,AH,2D,2H";

fn start(setup: Setup) -> Result<Match, String> {
    Match::new(Definition::of::<Thirteen>(), setup).map_err(|error| error.to_string())
}

fn greedy_after(tokens: &str) -> String {
    let mut game = start(Setup::default().option("hands", DEAL).option("bombs", "on")).expect(DEAL);
    game.apply_all(tokens.split_whitespace()).expect("legal tokens");
    let question = game.question(Some("greedy"), Budget::default()).expect("a question");
    Playable::of::<Thirteen>().think(&question).expect("an answer").choice
}

#[test]
fn greedy_leads_its_longest_run_or_else_its_lowest_set() {
    assert_eq!(greedy_after(""), "3S,4S,5S,6S");
    assert_eq!(greedy_after("3S,3C,4S,4C,5S,5C pass pass pass"), "6S,6C");
}

#[test]
fn greedy_answers_with_its_lowest_play_and_passes_with_none() {
    assert_eq!(greedy_after("3S"), "3D");
    assert_eq!(greedy_after("3S,3C"), "7S,7C");
    assert_eq!(greedy_after("3S,3C,4S,4C,5S,5C"), "pass");
}

#[test]
fn greedy_keeps_its_bombs_while_a_higher_card_will_do() {
    assert_eq!(greedy_after("3S 2S pass"), "2D");
    assert_eq!(greedy_after("3S 2S pass pass"), "4S,4C,5S,5C,6S,6C");
}

#[test]
fn a_bot_pauses_two_seconds() {
    let game = start(Setup::default().seats(["greedy"; 4])).unwrap();
    assert_eq!(game.next_wake(), Some(2_000));
}

#[test]
fn cards_are_read_in_any_order_case_and_symbols() {
    for text in ["9S,TC,JH", "jh,10c,9s", "9♠,10♣,J♥", "9♠\u{FE0F},T♧,j♡"] {
        assert_eq!(text.parse::<Cards>().unwrap().to_string(), "9S,TC,JH");
    }
    for text in ["", "3", "3S,", "1S", "3S,3S", "é♠", "3X"] {
        assert!(text.parse::<Cards>().is_err(), "{text}");
    }
}

#[test]
fn a_faulty_deal_is_refused_with_its_fault() {
    for (deal, fault) in [
        (DEAL.replacen('/', ",", 1), "it has 3"),
        (DEAL.replace("2H", "3S"), "3S is dealt twice"),
        (DEAL.replace(",2H", ""), "hand 4 has 12"),
        (DEAL.replace("2S", "1S"), "hand 2 has `1S`"),
    ] {
        let error = start(Setup::default().option("hands", deal)).err().unwrap();
        assert!(error.contains(fault), "{error}");
    }
}

#[test]
fn it_passes_the_check_for_every_game() {
    turnchart::game::check_game::<Thirteen>();
}

#[test]
fn a_move_list_may_have_suit_symbols_and_tens() {
    let (game, setup) = (Definition::of::<Thirteen>(), Setup::default().option("hands", DEAL));
    let list = "1. 3♠,4♣,5♠ 9♠,10♠,J♠ 2. Pass; q♥,k♣,a♦";
    let record = turnchart::game::Record::read(game, setup, "list.txt", list).unwrap();
    assert_eq!(record.tokens, ["3S,4C,5S", "9S,TS,JS", "pass", "QH,KC,AD"]);
}
