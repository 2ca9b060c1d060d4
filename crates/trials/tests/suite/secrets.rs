//! No byte tells what its reader may not know.
#![allow(clippy::unwrap_used)]

use std::collections::BTreeSet;

use serde_json::{Value, json};
use turnchart::game::Script;
use turnchart::prelude::{Match, Seat};
use turnchart_trials::{Client, Data};

use crate::club::{Club, merels, with};

on_both! {
    four_clients_play_cards_and_no_byte_tells_a_secret,
    nobody_chooses_the_deal_or_reads_its_key,
}

/// The words in a text that name cards.
fn cards(text: &str) -> BTreeSet<String> {
    let is_card = |word: &&str| matches!(word.as_bytes(), [rank, suit] if b"23456789TJQKA".contains(rank) && b"SHDC".contains(suit));
    text.split(|letter: char| !letter.is_alphanumeric())
        .filter(is_card)
        .map(str::to_owned)
        .collect()
}

/// Plays a game to its end, or resigns it after `most` tokens. Each seat also tries a wrong move.
fn play_out(clients: &mut [Client], most: usize) {
    while clients[0].frame["result"].is_null() {
        let ply = clients[0].log.len();
        if let Some(seat) = clients[0].frame["to_act"][0].as_u64() {
            let client = &mut clients[seat as usize];
            client.until(|own| own.log.len() == ply);
            assert_eq!(client.play("no card"), "refused");
            let token = client.frame["legal"][0].as_str().unwrap().to_owned();
            client.send(&json!({ "look": ply / 2 }));
            let request =
                if ply < most { json!({ "play": token }) } else { json!({ "leave": true }) };
            assert_eq!(client.ask(request), "ok");
        }
        clients[0].until(|own| own.log.len() > ply);
    }
    clients.iter_mut().for_each(|client| client.until(|own| !own.frame["result"].is_null()));
}

fn four_clients_play_cards_and_no_byte_tells_a_secret(data: Data) {
    let club = Club::new(data);
    for name in ["thirteen"] {
        let table = club.table(json!({ "game": name, "seats": ["me", "open", "open", "open"] }));
        let mut clients: Vec<Client> = (0..4).map(|player| club.page(&table, player)).collect();
        clients.push(club.watch(&table));
        assert_eq!(club.script(&table).0, 403);
        play_out(&mut clients, 54);

        let script = Script::parse("script", &club.replayed(&table)).unwrap();
        let mut games = turnchart_games::ALL.iter().map(|game| game.definition());
        let definition = games.find(|game| game.name() == name).unwrap();
        let game = script.run(definition, &|_| Err(String::new())).unwrap();
        let key = &script.setup().options["table.key"];
        for (client, at) in clients.iter().zip(0..) {
            check(client, (at < 4).then_some(Seat::new(at)), game.clone(), key);
        }
    }
}

/// Each card that a client was told of, the game itself had shown to its seat by then.
fn check(client: &Client, seat: Option<Seat>, mut game: Match, key: &str) {
    let (mut known, mut ply) = (BTreeSet::new(), 0);
    for told in client.heard.iter().take_while(|told| told["frame"]["result"].is_null()) {
        while told["frame"]["ply"].as_u64().is_some_and(|own| ply <= own as usize) {
            game.seek(ply);
            game.readings(seat, 0).take(ply).for_each(|entry| known.extend(cards(&entry.token)));
            known.extend(cards(&game.view_json(seat).unwrap()));
            assert!(ply > 0 || known.len() <= 14, "{known:?}");
            ply += 1;
        }
        let text = told.to_string();
        assert!(cards(&text).is_subset(&known) && !text.contains(key), "{seat:?} was told {text}");
    }
    assert!(known.len() > 13, "{known:?}");
}

fn nobody_chooses_the_deal_or_reads_its_key(data: Data) {
    let club = Club::new(data);
    let thirteen =
        json!({ "game": "thirteen", "seats": ["me", "open", "open", "open"], "listed": true });
    for new in [
        with(merels(), "seed", json!(7)),
        with(merels(), "options", json!({ "seed": 7 })),
        with(thirteen.clone(), "options", json!({ " Hands": "3S" })),
        with(thirteen.clone(), "options", json!({ "TABLE.KEY": "00".repeat(32) })),
    ] {
        let (status, answer) = club.at(0).ask("POST /api/tables", &club.tokens[0], new);
        assert_eq!((status, &answer["code"]), (400, &json!("refused")), "{answer}");
    }
    let views = [(); 2].map(|()| club.sit(&club.table(thirteen.clone()), 0).frame["view"].take());
    assert_ne!(views[0], views[1]);
    for list in ["GET /api/lobby", "GET /api/me"] {
        let text = club.at(1).ask(list, &club.tokens[0], Value::Null).1.to_string();
        assert!(text.contains("thirteen") && !text.contains("key"), "{text}");
    }
    let table = club.table(json!({ "game": "fuse", "seats": ["me", "open"] }));
    assert_eq!((club.script(&table).0, &*club.sit(&table, 0).play("99")), (403, "ok"));
    assert!(club.replayed(&table).contains("table.key"));

    let files = std::fs::read_dir(club.data.folder()).unwrap();
    let bytes: Vec<u8> =
        files.flat_map(|file| std::fs::read(file.unwrap().path()).unwrap()).collect();
    let stored = club.data.psql("SELECT * FROM tokens").unwrap_or_default();
    let all = stored + &String::from_utf8_lossy(&bytes);
    assert!(all.contains(&table) && club.tokens.iter().all(|token| !all.contains(token)));
}
