//! Bad requests and messages, and the limits.
#![allow(clippy::unwrap_used)]

use proptest::prelude::*;
use proptest::sample::select;
use proptest::strategy::ValueTree;
use proptest::test_runner::TestRunner;
use serde_json::{Value, json};
use turnchart_trials::{Client, Data};

use crate::club::{Club, merels, play_to, with};

on_both! {
    a_bad_request_is_told_why,
    a_bad_message_costs_only_its_sender,
}

fn a_bad_request_is_told_why(data: Data) {
    let club = Club::new(data);
    let (server, bearer) = (club.at(0), format!("Authorization: Bearer {}\r\n", club.tokens[0]));
    let check = |line: &str, headers: &str, body: &str, (status, code): (u16, &str)| {
        let (own, text) = server.call(line, headers, body);
        let answer: Value = serde_json::from_str(&text).unwrap();
        assert_eq!((own, &answer["code"]), (status, &json!(code)), "{line} {body:.80}: {answer}");
        assert!(answer["error"].is_string());
    };
    for name in [json!(""), json!("a\0b"), json!("é".repeat(41)), json!(7), Value::Null] {
        check("POST /api/players", "", &json!({ "name": name }).to_string(), (400, "refused"));
    }
    for (field, value) in [
        ("game", json!("chess")),
        ("seats", json!([])),
        ("seats", json!(["me", "me"])),
        ("seats", json!(["me", "human"])),
        ("seats", json!(["me", "open", "open"])),
        ("options", json!({ "draws": "maybe" })),
        ("clock", json!({ "base_ms": 999 })),
        ("clock", json!({ "base_ms": u64::MAX })),
    ] {
        let new = with(merels(), field, value).to_string();
        check("POST /api/tables", &bearer, &new, (400, "refused"));
    }
    check("POST /api/players", "", "{", (400, "refused"));
    check("POST /api/players", "", &" ".repeat(17_000), (413, "too_large"));
    check("POST /api/tables", "", "{}", (401, "unknown_player"));
    check("POST /api/tables/a%00%27/join", &bearer, "{}", (404, "no_table"));
    check("GET /api/tables/abc/script", "", "", (404, "no_table"));
    check("GET /api/players", "", "", (405, "no_route"));
    for origin in ["http://example.com", "null", "http://127.0.0.1:1"] {
        check("GET /api/tables/abc/socket", &format!("Origin: {origin}\r\n"), "", (403, "origin"));
    }
    let own = format!("Origin: http://127.0.0.1:{}\r\n", server.port);
    assert_eq!(server.call("GET /api/lobby", &own, "").0, 200);
    assert!(club.watch("abc").heard[0]["gone"].is_string());
}

/// Text that is more or less like a request.
fn message() -> impl Strategy<Value = String> {
    let words = [
        "id", "rev", "play", "hello", "offer", "accept", "replace", "seat", "bot", "chat", "look",
        "rematch", "retry", "draw", "@1:", "\0",
    ];
    let word = || select(words.to_vec()).prop_map(str::to_owned);
    let leaf = prop_oneof![
        any::<bool>().prop_map(Value::from),
        prop_oneof![0..300_u64, Just(u64::MAX)].prop_map(Value::from),
        prop_oneof![word(), ".{0,12}"].prop_map(Value::from),
    ];
    let object =
        |value| prop::collection::btree_map(word(), value, 0..3).prop_map(|own| json!(own));
    let request = object(prop_oneof![3 => leaf.clone(), 1 => object(leaf.boxed())].boxed());
    prop_oneof![
        6 => request.clone().prop_map(|own| with(own, "id", json!("\0'")).to_string()),
        1 => request.prop_map(|own| own.to_string()),
        1 => ".{0,30}",
    ]
}

fn a_bad_message_costs_only_its_sender(data: Data) {
    let club = Club::new(data);
    let table = club.table(merels());
    let mut clients = [club.sit(&table, 0), club.sit(&table, 1)];
    let large = json!({ "id": "m", "play": "a".repeat(17_000) }).to_string();
    for text in ["{", "[]", "{}", &"[".repeat(9_000), &large] {
        let mut sender = club.sit(&table, 0);
        let _ = sender.socket.send(text.into());
        assert_eq!(sender.find(|_| true), None, "{text:.20}");
    }
    let (mut runner, mut sender) = (TestRunner::deterministic(), club.page(&table, 1));
    for number in 0..200 {
        let text = message().new_tree(&mut runner).unwrap().current();
        let _ = sender.socket.send(text.replace("\\u0000'", &format!("\\u0000'{number}")).into());
        if sender.try_ask("alive", json!({ "play": "a1" })).is_none() {
            sender = club.page(&table, 1);
        }
    }
    // Some of them may have been sound offers.
    clients[0].until(|ada| ada.frame["rev"] == sender.frame["rev"]);
    play_to(&mut clients, 2);
    assert!(!club.log().contains("panicked") && !club.log().contains("ERROR"), "{}", club.log());
}

#[test]
fn rates_and_counts_are_limited_unless_that_is_lifted() {
    for (flags, is_limited) in [(&[][..], true), (&["--no-rate-limits"], false)] {
        let club = Club::with_flags(Data::sqlite(), flags);
        let table = club.table(merels());
        let mut ben = club.sit(&table, 1);
        (0..2_000)
            .for_each(|id| ben.send(&json!({ "id": id.to_string(), "rev": 2, "play": "a1" })));
        ben.until(|ben| ben.heard.len() == 2_001);
        assert_eq!(ben.heard.iter().any(|told| told["code"] == "too_fast"), is_limited);
        assert_eq!(club.sit(&table, 0).play("a1"), "ok");

        let sit = |_| Client::greet(club.at(0).port, &table, json!({ "token": club.tokens[2] }));
        let sockets: Vec<Client> = (0..33).filter_map(sit).collect();
        assert_eq!(sockets.len(), if is_limited { 32 } else { 33 });
        let open = |_| club.at(0).ask("POST /api/tables", &club.tokens[3], merels()).0;
        assert_eq!((0..60).map(open).any(|status| status == 429), is_limited);
    }
}

#[test]
fn a_client_that_does_not_read_holds_up_nobody() {
    let club = Club::new(Data::sqlite());
    let table = club.table(merels());
    let mut deaf = club.watch(&table);
    deaf.socket.get_ref().set_write_timeout(Some(std::time::Duration::from_millis(300))).unwrap();
    // Long answers fill every buffer on the way back, and then the server stops reading.
    let request = json!({ "id": "a".repeat(16_000) }).to_string();
    assert!((0..10_000).any(|_| deaf.socket.send(request.as_str().into()).is_err()));
    play_to(&mut [club.sit(&table, 0), club.sit(&table, 1)], 4);
}
