//! The forms that every game's move lists may have.

use turnchart_game::Setup;
use turnchart_testing::{Record, ScriptError};

use crate::race::RACE;

fn read(text: &str) -> Result<Record, ScriptError> {
    Record::read(RACE, Setup::default(), "list.txt", text)
}

#[test]
fn every_way_to_write_a_list_gives_the_same_tokens() {
    let lists = [
        "+1 +2 +3 +3",
        "1. +1 +2 2. +3 +3",
        "1) +1 +2\n2) +3 +3\n3)",
        "1.+1 1...+2 2.+3 2... +3",
        "1. +1,+2,2. +3,+3",
        "+1,+2,+3,+3",
        "+1, +2; +3\t+3;",
        "\u{FEFF}+1\r\n\r\n+2\r\n+3\r\n+3\r\n",
        "[Event \"A {big] one\"]\n[Site \"1. +3\"] [Round \"\"]\n\n+1 +2 +3 +3 1-0",
        "+1{a comment;\nover two lines +1}+2 +3! +3?? 1/2-1/2",
        "Alice against Bob, 12 March\n1.5.2024\n-----\n1. +1 +2 +3 +3 *",
        "Game 3\n1 2 3 3.",
        "Move,First,Second\n1,+1,+2\n2,+3,+3",
        "1: +1 +2\n2: +3 +3 1 - 0",
        "Opening +2\n1. +1 +2 2. +3 +3",
        "Race\n1\n2\n3×2 0–1",
        "# a note\n+1 +2 // another\n+3\u{A0}+3 ½-½",
    ];
    for list in lists {
        assert_eq!(read(list).unwrap().tokens, ["+1", "+2", "+3", "+3"], "{list}");
    }
}

#[test]
fn what_is_converted_or_left_out_is_noted() {
    let record = read("[Goal \"30\"]\n[Seed \"9\"]\nThe final\n0 1 2 1-0").unwrap();
    assert_eq!(record.tokens, ["+1", "+2", "+3"]);
    assert_eq!((record.setup.options["goal"].as_str(), record.setup.seed), ("30", 9));
    let notes = [
        "A header sets goal to 30.",
        "A header sets seed to 9.",
        "Line 3 was read as a title.",
        "Paces count from 0.",
        "The list ends in 1-0, but its moves do not end the game.",
    ];
    assert_eq!(record.notes, notes);
}

#[test]
fn an_option_of_the_list_settles_it_and_is_not_the_games() {
    let record = Record::read(RACE, Setup::default().option("from", "0"), "list", "1 2").unwrap();
    assert_eq!(record.tokens, ["+2", "+3"]);
    assert!(record.setup.options.is_empty());
}

#[test]
fn a_bad_list_is_named_with_its_line_its_move_and_the_reason() {
    let long = "+1 ".repeat(100_001);
    let cases = [
        (
            "1. +1 +2\n2. +3 +7",
            "list.txt:2: move 4 (under 2. in the list): `+7` is refused: add one to",
        ),
        ("+1\nhello\n+2", "list.txt:2: move 2: `hello` is refused: it is not a move: a move is +1"),
        ("+11\n+2", "list.txt:1: move 1: `+11`"),
        ("oops +1\n+2", "list.txt:1: move 1: `oops`"),
        ("z9\n+2", "list.txt:1: move 1: `z9`"),
        ("Just some prose", "list.txt:1: move 1: `Just`"),
        ("+1\n{ never closed\n+2", "list.txt:2: this comment has no closing `}`"),
        ("+1 1-0\n+2", "list.txt:2: another game starts here, of 2 in all"),
        ("[Event \"x\"]\n*", "list.txt: it has no moves"),
        (&long, "limit of 100,000 tokens"),
    ];
    for (list, part) in cases {
        let error = read(list).unwrap_err().to_string();
        assert!(error.contains(part), "{error}");
    }
}

#[test]
fn a_typed_line_is_spelt_as_tokens() {
    assert_eq!(RACE.spell(" 2×2, +3;what"), ["+2", "+2", "+3", "what"]);
}
