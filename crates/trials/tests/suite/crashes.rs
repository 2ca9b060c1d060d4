//! Servers and databases that die.
#![allow(clippy::unwrap_used)]

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU16, AtomicUsize};
use std::thread::sleep;
use std::time::{Duration, Instant};

use serde_json::json;
use turnchart::prelude::Rng;
use turnchart_trials::{Client, Data, endless_merels};

use crate::club::{Club, merels, play_to, with};

on_both! {
    kills_under_load_lose_and_double_no_move,
    time_while_the_servers_were_down_is_charged_to_nobody,
    sigterm_closes_the_sockets_and_ends_well,
}

/// Plays a table's next move, and keeps `acked` at the number that were acknowledged.
fn play_on(clients: &mut [Client; 2], acked: &mut usize) -> Option<()> {
    let (ply, client) = (*acked, &mut clients[*acked % 2]);
    while client.log.len() < ply {
        client.find(|_| true)?;
    }
    // If only its answer was lost, this sends a move that stands already.
    let answer = client.try_ask(&ply.to_string(), json!({ "play": endless_merels(ply) }))?;
    assert_eq!(answer, "ok", "move {ply}");
    *acked += 1;
    Some(())
}

fn kills_under_load_lose_and_double_no_move(data: Data) {
    let mut club = Club::new(data);
    let (tables, tokens) = ([(); 4].map(|()| club.table(merels())), club.tokens.clone());
    let ports = [0, 1].map(|seat| AtomicU16::new(club.at(seat).port));
    let (moves, is_done) = (AtomicUsize::new(0), AtomicBool::new(false));
    let play = |table: &str| {
        let mut acked = 0;
        let sit = |seat: usize| {
            Client::greet(ports[seat].load(Relaxed), table, json!({ "token": tokens[seat] }))
        };
        while !is_done.load(Relaxed) {
            sleep(Duration::from_millis(20));
            let Some(mut clients) = sit(0).zip(sit(1)).map(<[_; 2]>::from) else { continue };
            // Another test's server may have taken the port.
            if clients.iter().any(|client| client.frame.is_null()) {
                continue;
            }
            assert!((acked..=acked + 1).contains(&clients[0].log.len()), "after {acked} moves");
            while !is_done.load(Relaxed) && play_on(&mut clients, &mut acked).is_some() {
                moves.fetch_add(1, Relaxed);
            }
        }
        acked
    };
    let acked = std::thread::scope(|scope| {
        let threads = tables.each_ref().map(|table| scope.spawn(|| play(table)));
        let mut rng = Rng::new(1);
        for _ in 0..6 {
            let enough = moves.load(Relaxed) + 10 + rng.below(60);
            while moves.load(Relaxed) < enough && !threads.iter().any(|own| own.is_finished()) {
                sleep(Duration::from_millis(1));
            }
            club.restart();
            ports.iter().zip(0..).for_each(|(port, seat)| port.store(club.at(seat).port, Relaxed));
        }
        is_done.store(true, Relaxed);
        threads.map(|thread| thread.join().unwrap())
    });
    for (table, acked) in tables.iter().zip(acked) {
        let log = club.watch(table).log;
        assert!((acked..=acked + 1).contains(&log.len()));
        assert_eq!(log, (0..log.len()).map(endless_merels).collect::<Vec<_>>());
    }
}

fn time_while_the_servers_were_down_is_charged_to_nobody(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(with(merels(), "clock", json!({ "base_ms": 600_000 })));
    let (mut clients, start) = ([club.sit(&table, 0), club.sit(&table, 1)], Instant::now());
    play_to(&mut clients, 2);
    club.servers.clear();
    sleep(Duration::from_secs(2));
    club.restart();
    let clocks = club.watch(&table).frame["clocks"].take();
    let charged = 600_000 - clocks["left_ms"][0].as_u64().unwrap();
    assert_eq!(clocks["running"], json!([0]));
    assert!(u128::from(charged) + 1_900 < start.elapsed().as_millis(), "{charged} ms");
}

fn sigterm_closes_the_sockets_and_ends_well(data: Data) {
    let mut club = Club::new(data);
    let table = club.table(merels());
    let mut ada = club.sit(&table, 0);
    assert_eq!(ada.play("a1"), "ok");
    let (_, metrics) = club.at(0).call("GET /api/metrics", "", "");
    assert!(metrics.contains("\nturnchart_sockets 1\n"), "{metrics}");
    assert!(club.servers.remove(0).stop().success());
    assert!(ada.socket.read().unwrap().is_close());
    assert!(club.log().contains("API alone") && club.log().contains(r#""message":"stopped""#));
}

#[test]
fn when_one_of_two_servers_dies_the_other_plays_on() {
    let mut club = Club::new(Data::postgres());
    let table = club.table(merels());
    let mut clients = [club.page(&table, 0), club.page(&table, 1)];
    play_to(&mut clients, 3);
    clients[1].until(|ben| ben.table["seats"][0]["connected"] == true);
    drop(club.servers.remove(0));
    clients[1].until(|ben| ben.table["seats"][0]["connected"] == false);
    clients[0] = club.page(&table, 0);
    play_to(&mut clients, 6);
}

#[test]
fn servers_find_their_database_again() {
    let club = Club::new(Data::postgres());
    let table = club.table(merels());
    let mut clients = [club.sit(&table, 0), club.sit(&table, 1)];
    play_to(&mut clients, 2);
    club.data.psql(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE datname = current_database() AND pid <> pg_backend_pid()",
    );
    // They may have missed a move meanwhile, so each has its players connect again.
    assert!(clients.iter_mut().all(|client| client.find(|_| false).is_none()));
    play_to(&mut [club.sit(&table, 0), club.sit(&table, 1)], 4);
}
