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

#[test]
fn every_ply_has_the_reference_seat_and_legal_moves() {
    for definition in ALL.iter().map(Playable::definition) {
        for (line, case) in cases(&format!("{}.jsonl", definition.name())).lines().enumerate() {
            let case: Value = serde_json::from_str(case).unwrap();
            let mut game = Match::new(definition, setup(&case)).unwrap();
            for (ply, expected) in list(&case["plies"]).iter().enumerate() {
                let mut legal = game.legal();
                legal.sort();
                let actual =
                    json!({ "seat": game.seat(), "legal": legal, "play": expected["play"] });
                assert_eq!(&actual, expected, "{} line {} ply {ply}", definition.name(), line + 1);
                game.apply(text(&expected["play"])).unwrap();
            }
            let result = game.outcome().map(|outcome| match outcome.winner() {
                Some(seat) => json!({ "winner": seat }),
                None => json!({ "draw": true }),
            });
            assert_eq!(json!(result), case["result"], "{} line {}", definition.name(), line + 1);
        }
    }
}

#[test]
fn perft_through_the_chart_gives_the_reference_counts() {
    let all: Value = serde_json::from_str(&cases("perft.json")).unwrap();
    for definition in ALL.iter().map(Playable::definition) {
        let own: Vec<&Value> =
            list(&all).iter().filter(|case| case["game"] == definition.name()).collect();
        assert!(!own.is_empty(), "no counts for {}", definition.name());
        for case in own {
            let mut game = Match::new(definition, setup(case)).unwrap();
            game.apply_all(list(&case["moves"]).iter().map(text)).unwrap();
            for (depth, count) in (1..).zip(list(&case["counts"])) {
                assert_eq!(json!(game.perft(depth).unwrap()), *count, "depth {depth} of {case}");
            }
        }
    }
}
