//! Every shipped game agrees with the reference games and counts in `cases/`.

use std::path::Path;

use serde_json::{Value, json};
use turnchart::prelude::*;
use turnchart_games::ALL;

fn cases(file: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases").join(file))
        .expect(file)
}

fn list(value: &Value) -> &[Value] {
    value.as_array().expect("a list")
}

fn text(value: &Value) -> &str {
    value.as_str().expect("a string")
}

fn setup(case: &Value) -> Setup {
    let options = case["options"].as_object().expect("options");
    options.iter().fold(Setup::default(), |setup, (name, value)| setup.option(name, text(value)))
}

fn definition(case: &Value) -> Definition {
    let named = ALL.iter().map(Playable::definition).find(|game| case["game"] == game.name());
    named.expect("a shipped game")
}

#[test]
fn every_ply_has_the_reference_seats_and_legal_moves() {
    for file in ALL.iter().map(|game| game.definition().name()).chain(["quoridor-four"]) {
        for (line, case) in (1..).zip(cases(&format!("{file}.jsonl")).lines()) {
            let case: Value = serde_json::from_str(case).unwrap();
            let mut game = Match::new(definition(&case), setup(&case)).unwrap();
            for (ply, expected) in list(&case["plies"]).iter().enumerate() {
                let seat: Seat = serde_json::from_value(expected["seat"].clone()).unwrap();
                let mut legal = game.legal_for(seat);
                legal.sort();
                let to_act = expected.get("to_act").cloned().unwrap_or(json!([seat]));
                assert_eq!(json!(game.to_act()), to_act, "{file} line {line} ply {ply}");
                assert_eq!(json!(legal), expected["legal"], "{file} line {line} ply {ply}");
                game.play(seat, text(&expected["play"])).unwrap();
            }
            let result = game.outcome().map(|outcome| match outcome.winner() {
                Some(seat) => json!({ "winner": seat }),
                None => json!({ "draw": true }),
            });
            assert_eq!(json!(result), case["result"], "{file} line {line}");
            let scores: Option<Vec<i32>> =
                game.standings().map(|all| all.places().iter().map(|place| place.score).collect());
            assert_eq!(json!(scores), case["scores"], "{file} line {line}");
        }
    }
}

#[test]
fn perft_through_the_chart_gives_the_reference_counts() {
    let all: Value = serde_json::from_str(&cases("perft.json")).unwrap();
    for case in list(&all) {
        let mut game = Match::new(definition(case), setup(case)).unwrap();
        game.apply_all(list(&case["moves"]).iter().map(text)).unwrap();
        for (depth, count) in (1..).zip(list(&case["counts"])) {
            assert_eq!(json!(game.perft(depth).unwrap()), *count, "depth {depth} of {case}");
        }
    }
}
