//! The database as a stored format.
#![allow(clippy::unwrap_used)]

use std::process::Command;

use serde_json::{Value, json};
use turnchart_trials::{Client, Data};

use crate::club::{Club, PROGRAM, merels, play_to, run_sql};

on_both! {
    a_database_of_version_1_opens_whole,
    a_log_that_no_longer_fits_is_set_aside_until_it_does,
    tables_expire_by_their_last_change,
    a_later_schema_is_refused,
}

fn a_database_of_version_1_opens_whole(data: Data) {
    run_sql(&data, include_str!("../stored/schema-1.sql"));
    let club = Club::new(data);
    let hello =
        json!({ "token": "f6513b7ddd1bc0f698928e7df41ed3a955f4d28d290a82d8", "page": true });
    let mut ada = Client::greet(club.at(0).port, "5223c1d408aa11d3", hello.clone()).unwrap();
    ada.until(|ada| ada.heard.iter().any(|told| told["chat"][0]["text"] == "Good luck"));
    assert_eq!(ada.table["seats"][1]["occupant"], json!({ "person": "Ben" }));
    assert_eq!((ada.log.join(" "), &ada.frame["offer"]["kind"]), ("g4 f6".into(), &json!("draw")));
    assert_eq!(ada.try_ask("first", json!({ "play": "a1" })).unwrap(), "ok");
    assert_eq!((ada.log.len(), &*ada.play("d1")), (2, "ok"));
    let cards = Client::greet(club.at(1).port, "96abf5fdbfb66070", hello).unwrap();
    assert_eq!(
        cards.frame["view"]["hand"],
        json!(["3S", "3D", "5C", "6C", "6D", "7D", "TH", "JD", "KS", "KD", "2C", "2D", "2H"])
    );
}

fn a_log_that_no_longer_fits_is_set_aside_until_it_does(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(merels());
    play_to(&mut [club.sit(&table, 0), club.sit(&table, 1)], 2);
    for (rows, column, right, wrong, why) in [
        ("changes", "record", r#"["f6"]"#, r#"["g4" ]"#, "move 2"),
        ("changes", "record", r#"["f6"]"#, "?", "cannot be read"),
        ("tables", "header", r#""rules":1"#, r#""rules":9"#, "version 9"),
    ] {
        for (from, to) in [(right, wrong), (wrong, right)] {
            let sql = format!("UPDATE {rows} SET {column} = replace({column}, '{from}', '{to}')");
            club.servers.clear();
            run_sql(&club.data, &sql);
            club.restart();
            let onlooker = club.watch(&table);
            if to == wrong {
                assert!(onlooker.heard[0]["gone"].as_str().unwrap().contains(why));
                assert_eq!(club.script(&table).0, 409);
            } else {
                let (_, me) = club.at(0).ask("GET /api/me", &club.tokens[0], Value::Null);
                assert_eq!((onlooker.log.len(), &me["tables"][0]["ply"]), (2, &json!(2)));
            }
        }
    }
}

fn tables_expire_by_their_last_change(data: Data) {
    let mut club = Club::new(data);
    let (unstarted, started) = (club.at(0).open(&club.tokens[0], merels()), club.table(merels()));
    for (days, gone) in [(8, &unstarted), (83, &started)] {
        assert_eq!(club.script(gone).0, 200);
        club.servers.clear();
        run_sql(
            &club.data,
            &format!("UPDATE uptime SET up_ms = up_ms + {}", days * 86_400_000_u64),
        );
        club.restart();
        let is_logged = |_| {
            std::thread::sleep(std::time::Duration::from_millis(100));
            club.log().lines().any(|line| line.contains("expired") && line.contains(gone))
        };
        assert!((0..600).any(is_logged), "{}", club.log());
        assert_eq!(club.script(gone).0, 404);
    }
}

fn refusal(data: &str) -> String {
    let output =
        Command::new(PROGRAM).args(["host", "--port", "0", "--data", data]).output().unwrap();
    assert_eq!((output.status.code(), output.stdout.len()), (Some(1), 0));
    String::from_utf8(output.stderr).unwrap()
}

fn a_later_schema_is_refused(data: Data) {
    let mut club = Club::new(data);
    club.servers.clear();
    run_sql(&club.data, "INSERT INTO turnchart_schema VALUES (99)");
    assert!(refusal(&club.data.name).contains("version 99"));
}

#[test]
fn a_file_that_is_not_this_servers_is_refused_and_left_alone() {
    let (club, other, text) = (Club::new(Data::sqlite()), Data::sqlite(), Data::sqlite());
    assert!(refusal(&club.data.name).contains("another server has it"));
    run_sql(&other, "CREATE TABLE recipes (name TEXT)");
    assert!(refusal(&other.name).contains("another program's"));
    std::fs::write(&text.name, "Dear diary").unwrap();
    assert!(refusal(&text.name).contains("not a database"));
    assert_eq!(std::fs::read(&text.name).unwrap(), b"Dear diary");
}
