//! The servers of one database, and two players.
#![allow(clippy::unwrap_used)]

use std::process::Command;

use serde_json::{Value, json};
use turnchart_trials::{Client, Data, Server, endless_merels};

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_trial-server");

pub fn merels() -> Value {
    json!({ "game": "merels", "seats": ["me", "open"], "options": { "draws": "off" } })
}

pub fn with(mut object: Value, field: &str, value: Value) -> Value {
    object[field] = value;
    object
}

pub struct Club {
    /// One on SQLite, two on PostgreSQL.
    pub servers: Vec<Server>,
    pub tokens: Vec<String>,
    pub data: Data,
    flags: Vec<String>,
}

impl Club {
    pub fn new(data: Data) -> Self {
        Self::with_flags(data, &["--no-rate-limits"])
    }

    pub fn with_flags(data: Data, flags: &[&str]) -> Self {
        let flags = flags.iter().map(|&flag| flag.to_owned()).collect();
        let mut club = Self { servers: Vec::new(), tokens: Vec::new(), data, flags };
        club.restart();
        club.tokens = ["Ada", "Ben", "Cy", "Di"].map(|name| club.at(0).player(name)).into();
        club
    }

    /// Kills the servers that run, and starts them all.
    pub fn restart(&mut self) {
        self.servers.clear();
        let flags: Vec<&str> = self.flags.iter().map(String::as_str).collect();
        for _ in 0..if self.data.name.starts_with("postgres") { 2 } else { 1 } {
            self.servers.push(Server::start(PROGRAM.as_ref(), &self.data, &flags));
        }
    }

    /// The server of the player with this number. Neighbours have different ones.
    pub fn at(&self, player: usize) -> &Server {
        &self.servers[player % self.servers.len()]
    }

    /// A table of the first player's, whose open seats the next ones take.
    pub fn table(&self, new: Value) -> String {
        let open = new["seats"].as_array().unwrap().iter().filter(|seat| *seat == "open").count();
        let table = self.at(0).open(&self.tokens[0], new);
        for player in 1..=open {
            assert!(self.at(player).join(&table, &self.tokens[player])["seat"].is_u64());
        }
        table
    }

    pub fn sit(&self, table: &str, player: usize) -> Client {
        Client::greet(self.at(player).port, table, json!({ "token": self.tokens[player] })).unwrap()
    }

    pub fn page(&self, table: &str, player: usize) -> Client {
        let hello = json!({ "token": self.tokens[player], "page": true });
        Client::greet(self.at(player).port, table, hello).unwrap()
    }

    pub fn watch(&self, table: &str) -> Client {
        Client::greet(self.at(1).port, table, json!({})).unwrap()
    }

    pub fn script(&self, table: &str) -> (u16, String) {
        self.at(1).call(&format!("GET /api/tables/{table}/script"), "", "")
    }

    /// The table's script, once `replay` has passed it.
    pub fn replayed(&self, table: &str) -> String {
        let ((status, script), file) = (self.script(table), self.data.folder().join("game.ron"));
        std::fs::write(&file, &script).unwrap();
        let replay = Command::new(PROGRAM).arg("replay").arg(file).output().unwrap();
        assert!(status == 200 && replay.status.success(), "{script}\n{replay:?}");
        script
    }

    pub fn log(&self) -> String {
        std::fs::read_to_string(self.data.folder().join("log")).unwrap()
    }
}

pub fn run_sql(data: &Data, sql: &str) {
    if data.psql(sql).is_none() {
        rusqlite::Connection::open(&data.name).unwrap().execute_batch(sql).unwrap();
    }
}

/// Plays the endless game of Merels on, until it has so many tokens.
pub fn play_to(clients: &mut [Client; 2], plies: usize) {
    for ply in clients[0].log.len()..plies {
        assert_eq!(clients[ply % 2].play(endless_merels(ply)), "ok");
        clients[1 - ply % 2].until(|other| other.log.len() > ply);
    }
}
