//! What a page has beside moves: lists, presence, chat, offers and rematches.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use turnchart_trials::{Client, Data};

use crate::club::{Club, merels, play_to, with};

on_both! {
    lists_have_a_players_tables_and_the_listed_ones,
    a_handoff_works_once,
    chat_and_presence_reach_pages_alone_and_leave_rev_alone,
    a_takeback_a_draw_and_a_rematch_need_both,
    only_a_seat_that_is_open_or_left_can_be_replaced,
    the_last_to_leave_closes_the_table,
}

fn lists_have_a_players_tables_and_the_listed_ones(data: Data) {
    let club = Club::new(data);
    let listed = with(merels(), "listed", json!(true));
    let (open, playing) = (club.at(0).open(&club.tokens[0], listed.clone()), club.table(listed));
    let over = club.table(merels());
    assert_eq!([club.sit(&playing, 0).play("a1"), club.sit(&over, 0).play("resign")], ["ok"; 2]);
    let name = "<b>Ben</b>'; --";
    let (_, me) = club.at(1).ask("POST /api/me", &club.tokens[1], json!({ "name": name }));
    let fields = |tables: &Value, field: &str| {
        tables.as_array().unwrap().iter().map(|table| table[field].clone()).collect::<Value>()
    };
    assert_eq!(fields(&me["tables"], "table"), json!([playing, over]));
    assert_eq!(fields(&me["tables"], "to_act"), json!([[1], []]));
    assert_eq!((&me["tables"][0]["seat"], &me["tables"][0]["ply"]), (&json!(1), &json!(1)));
    let (_, lobby) = club.at(0).ask("GET /api/lobby", "", Value::Null);
    assert_eq!(fields(&lobby["open"], "table"), json!([open]));
    assert_eq!(
        fields(&lobby["playing"], "seats"),
        json!([[{ "person": "Ada" }, { "person": name }]])
    );
}

fn a_handoff_works_once(data: Data) {
    let club = Club::new(data);
    let (_, handoff) = club.at(0).ask("POST /api/me/handoff", &club.tokens[0], json!({}));
    let redeem = || club.at(1).ask("POST /api/players", "", json!({ "handoff": handoff["code"] }));
    let (_, me) = club.at(1).ask("GET /api/me", redeem().1["token"].as_str().unwrap(), Value::Null);
    assert_eq!((&me["name"], redeem().0), (&json!("Ada"), 404));
}

fn chat_and_presence_reach_pages_alone_and_leave_rev_alone(data: Data) {
    let club = Club::new(data);
    let table = club.table(merels());
    let (mut ada, mut program) = (club.page(&table, 0), club.watch(&table));
    let rev = ada.frame["rev"].clone();
    assert_eq!(ada.heard[0]["table"]["seats"][1]["connected"], false);
    let mut ben = club.page(&table, 1);
    ada.until(|ada| ada.table["seats"][1]["connected"] == true && ada.table["onlookers"] == 1);
    for _ in 0..2 {
        assert_eq!(ben.try_ask("c", json!({ "chat": " <i>hi</i> " })).unwrap(), "ok");
    }
    assert_eq!(ben.ask(json!({ "chat": "a".repeat(401) })), "refused");
    assert_eq!(program.ask(json!({ "chat": "psst" })), "not_yours");
    let said = json!({ "chat": [{ "number": 1, "seat": 1, "text": "<i>hi</i>" }] });
    ada.until(|ada| ada.heard.contains(&said));
    club.page(&table, 2).until(|late| late.heard.contains(&said));
    drop(ben);
    ada.until(|ada| ada.table["seats"][1]["connected"] == false);

    assert_eq!((ada.frame["rev"] == rev, &*ada.play("a1")), (true, "ok"));
    assert!(ada.frame["steps"][0]["lines"].is_array());
    program.until(|program| program.log.len() == 1);
    assert_eq!((program.heard.len(), program.frame.get("steps")), (3, None));
    ada.send(&json!({ "look": 0 }));
    let past = ada.find(|told| told["past"].is_object()).unwrap()["past"].take();
    assert_eq!((&past["ply"], &past["legal"], &past["log"]), (&json!(0), &json!([]), &json!([])));
    ada.send(&json!({ "ping": true }));
    ada.find(|told| told["pong"] == true).unwrap();
}

fn agree(clients: &mut [Client; 2], offer: &str) {
    assert_eq!(clients[0].ask(json!({ "offer": offer })), "ok");
    clients[1].until(|ben| ben.frame["offer"]["kind"] == offer);
    assert_eq!(clients[1].ask(json!({ "accept": true })), "ok");
    clients[0].until(|ada| ada.frame["offer"].is_null());
}

fn a_takeback_a_draw_and_a_rematch_need_both(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(merels());
    let mut clients = [club.page(&table, 0), club.page(&table, 1)];
    play_to(&mut clients, 4);
    agree(&mut clients, "takeback");
    assert_eq!((clients[0].log.len(), clients[1].log.len()), (2, 2));
    assert_eq!(clients[0].ask(json!({ "rematch": true })), "refused");
    agree(&mut clients, "draw");
    assert_eq!(clients[0].ask(json!({ "rematch": true })), "ok");
    club.restart();
    let [mut ada, mut ben] = [club.page(&table, 0), club.page(&table, 1)];
    assert_eq!(
        (&ben.frame["result"], &ben.table["rematch"]),
        (&json!({ "draw": true }), &Value::Null)
    );
    assert_eq!(ben.ask(json!({ "rematch": true })), "ok");
    ada.until(|ada| ada.table["rematch"].is_string());
    let next = ada.table["rematch"].as_str().unwrap();
    play_to(&mut [club.sit(next, 1), club.sit(next, 0)], 2);
    club.replayed(&table);
}

fn only_a_seat_that_is_open_or_left_can_be_replaced(data: Data) {
    let club = Club::with_flags(data, &["--absence", "1"]);
    let replace = |bot: Value| json!({ "replace": { "seat": 1, "bot": bot } });
    let table = club.table(merels());
    let (ben, mut ada) = (club.page(&table, 1), club.page(&table, 0));
    ada.until(|ada| ada.table["seats"][1]["connected"] == true);
    assert_eq!(ada.ask(replace(Value::Null)), "refused");
    drop(ben);
    ada.until(|ada| ada.table["seats"][1]["has_left"] == true);
    assert_eq!(ada.ask(replace(Value::Null)), "ok");
    assert_eq!(ada.frame["result"], json!({ "winner": 0 }));

    let table = club.at(0).open(&club.tokens[0], merels());
    let mut ada = club.page(&table, 0);
    assert_eq!(
        [ada.ask(replace(json!("bob"))), ada.ask(replace(json!("random")))],
        ["refused", "ok"]
    );
    assert_eq!(ada.play("a1"), "ok");
    club.watch(&table).until(|onlooker| onlooker.log.len() == 2);
    assert_eq!(ada.table["seats"][1]["occupant"], json!({ "bot": "random" }));
    club.replayed(&table);
}

fn the_last_to_leave_closes_the_table(data: Data) {
    let club = Club::new(data);
    let table = club.at(0).open(&club.tokens[0], merels());
    let mut onlooker = club.watch(&table);
    assert_eq!(club.sit(&table, 0).ask(json!({ "leave": true })), "ok");
    onlooker.find(|told| told["gone"].is_string()).unwrap();
    assert_eq!(club.at(1).join(&table, &club.tokens[1])["code"], "no_table");
}

#[test]
fn a_site_is_served_with_word_of_its_host_and_nothing_outside_it() {
    let data = Data::sqlite();
    let site = data.folder().join("site");
    std::fs::create_dir(&site).unwrap();
    std::fs::write(site.join("index.html"), "<head></head>").unwrap();
    std::fs::write(site.join("a b.js"), "code").unwrap();
    #[cfg(unix)]
    std::os::unix::fs::symlink(&data.name, site.join("link")).unwrap();
    let club = Club::with_flags(data, &["--site", site.to_str().unwrap()]);
    let get = |path: &str| club.at(0).call(&format!("GET {path}"), "", "");
    assert_eq!(get("/?a").1, r#"<head><meta name="turnchart-host" content="./api/"></head>"#);
    assert_eq!((get("/a%20b.js").1, get("/api/health").0), ("code".to_owned(), 200));
    for path in ["/../games.sqlite", "/%2e%2e/games.sqlite", "/link", "/api/none"] {
        assert_eq!(get(path).0, 404, "{path}");
    }
}
