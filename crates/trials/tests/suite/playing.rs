//! Joining and moving.
#![allow(clippy::unwrap_used)]

use serde_json::{Value, json};
use turnchart_trials::Data;

use crate::club::{Club, merels, play_to, with};

on_both! {
    nobody_moves_until_the_table_is_full,
    refusals_come_in_their_order_and_an_id_is_played_once,
    one_of_two_at_once_stands,
    a_flag_falls_with_nobody_connected,
    bots_take_their_turns,
    a_panic_in_the_rules_ends_no_game,
}

fn nobody_moves_until_the_table_is_full(data: Data) {
    let club = Club::new(data);
    let table = club.at(0).open(&club.tokens[0], merels());
    let (mut ada, mut ben) = (club.sit(&table, 0), club.sit(&table, 1));
    assert_eq!((&ada.frame["to_act"], &ada.frame["legal"]), (&json!([]), &json!([])));
    assert_eq!(ada.play("a1"), "not_yours");
    for (player, seat) in [(0, 0), (1, 1), (1, 1)] {
        assert_eq!(club.at(player).join(&table, &club.tokens[player]), json!({ "seat": seat }));
    }
    assert_eq!(club.at(0).join(&table, &club.tokens[2])["code"], "full");
    ada.until(|ada| ada.frame["to_act"] == json!([0]));
    assert_eq!((ada.frame["legal"].as_array().unwrap().len(), &*ada.play("a1")), (24, "ok"));
    ben.until(|ben| ben.log == ["a1"]);
    assert_eq!((ben.frame["from"].clone(), &*ben.play("resign")), (json!(0), "ok"));
    assert_eq!((&ben.frame["from"], &ben.frame["result"]), (&json!(1), &json!({ "winner": 0 })));
    assert!(!club.replayed(&table).contains("key"));
}

fn refusals_come_in_their_order_and_an_id_is_played_once(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(merels());
    let (mut ada, mut ben) = (club.sit(&table, 0), club.sit(&table, 1));
    let first = json!({ "play": "a1", "rev": ada.frame["rev"] });
    assert_eq!(
        [club.watch(&table).play("a1"), club.sit(&table, 2).play("resign")],
        ["not_yours"; 2]
    );
    for token in ["a1", "@0:a1", " RESIGN : 0", "@done:Turn.500", "@flag:0", "@draw"] {
        assert_eq!(ben.ask(json!({ "play": token, "rev": 0 })), "not_yours", "{token}");
    }
    assert_eq!(ada.try_ask("m", first.clone()).unwrap(), "ok");
    ben.until(|ben| ben.log.len() == 1);
    assert_eq!([ben.play("a1"), ben.play("nonsense")], ["refused"; 2]);
    assert_eq!(ben.try_ask("m", json!({ "play": "b2" })).unwrap(), "ok");
    for rev in [first["rev"].clone(), json!(1_000), Value::Null] {
        assert_eq!(ada.ask(json!({ "play": "a1", "rev": rev })), "stale");
    }
    club.restart();
    club.servers.reverse();
    assert_eq!(club.sit(&table, 0).try_ask("m", with(first, "play", json!("d1"))).unwrap(), "ok");
    assert_eq!(club.watch(&table).log, ["a1", "b2"]);
}

fn one_of_two_at_once_stands(data: Data) {
    let mut club = Club::new(data);
    for _ in 0..5 {
        let table = club.at(0).open(&club.tokens[0], merels());
        let joined = std::thread::scope(|scope| {
            let (club, table) = (&club, &table);
            let join = |own| scope.spawn(move || club.at(own).join(table, &club.tokens[own]));
            [1, 2].map(join).map(|thread| thread.join().unwrap())
        });
        assert_eq!(joined.iter().filter(|answer| answer["code"] == "full").count(), 1);

        let mut devices = [(); 2].map(|()| {
            club.servers.reverse();
            club.sit(&table, 0)
        });
        for (device, token) in devices.iter_mut().zip(["a1", "g7"]) {
            device.send(&json!({ "id": token, "rev": device.frame["rev"], "play": token }));
        }
        let acks = devices.each_mut().map(|own| own.find(|told| told["id"].is_string()).unwrap());
        let stood: Vec<_> = acks.iter().filter(|ack| ack["ok"] == true).collect();
        assert_eq!((stood.len(), json!(club.watch(&table).log)), (1, json!([stood[0]["id"]])));
    }
}

fn a_flag_falls_with_nobody_connected(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(with(merels(), "clock", json!({ "base_ms": 1_000 })));
    let mut clients = [club.sit(&table, 0), club.sit(&table, 1)];
    play_to(&mut clients, 1);
    assert_eq!(clients[0].frame["clocks"]["running"], json!([]));
    play_to(&mut clients, 2);
    club.restart();
    // A list does not load the table, so the database must have handed it out.
    let result =
        || club.at(0).ask("GET /api/me", &club.tokens[0], Value::Null).1["tables"][0].take();
    let is_over = |_: &_| {
        std::thread::sleep(std::time::Duration::from_millis(200));
        result()["result"] == json!({ "winner": 1 })
    };
    assert!((0..300).any(|attempt| is_over(&attempt)));
    assert_eq!(club.watch(&table).frame["ending"], json!({ "by": "time", "seat": 0 }));
    assert!(club.replayed(&table).contains("@flag:0"));
}

fn bots_take_their_turns(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(json!({ "game": "merels", "seats": ["Random", "me"] }));
    let mut ada = club.sit(&table, 0);
    ada.until(|ada| ada.log.len() == 1);
    assert_eq!(ada.play(ada.frame["legal"][0].clone().as_str().unwrap()), "ok");
    // The server that owes the answer dies. On PostgreSQL the other goes on.
    if club.servers.len() > 1 {
        drop(club.servers.remove(0))
    } else {
        club.restart()
    }
    club.sit(&table, 0).until(|ada| ada.log.len() == 3);
}

fn a_panic_in_the_rules_ends_no_game(data: Data) {
    let club = Club::new(data);
    let (other, table) =
        (club.table(merels()), club.table(json!({ "game": "fuse", "seats": ["me", "open"] })));
    let (mut others, mut ada) = ([club.sit(&other, 0), club.sit(&other, 1)], club.sit(&table, 0));
    assert_eq!([ada.play("13"), ada.play("2")], ["refused", "ok"]);
    assert!(club.log().contains("unlucky"));
    play_to(&mut others, 2);
    assert_eq!(club.watch(&table).log, ["2"]);
}
