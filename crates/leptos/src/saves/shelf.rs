//! The saved games that all tabs share.

use std::cmp::Reverse;

use super::Store;
use super::format::Save;
use crate::{browser, route};

const PREFIX: &str = "turnchart.game.";

#[derive(Clone, PartialEq)]
pub(crate) struct Shelved {
    pub key: String,
    pub save: Result<Save, String>,
}

pub(super) fn new_key(game: &str) -> String {
    format!("{PREFIX}{game}.{}", browser::random(48))
}

/// Every saved game, from the one played last.
pub(crate) fn shelved() -> Vec<Shelved> {
    let keys = Store::Lasting.keys().into_iter().filter(|key| key.starts_with(PREFIX));
    let mut all: Vec<Shelved> = Vec::new();
    for shelved in keys.filter_map(Shelved::read) {
        // A sort would cost the page several kilobytes.
        let rank =
            |shelved: &Shelved| Reverse(shelved.save.as_ref().map_or(u64::MAX, |save| save.time));
        all.insert(all.partition_point(|other| rank(other) < rank(&shelved)), shelved);
    }
    all
}

impl Shelved {
    pub(super) fn read(key: String) -> Option<Self> {
        Some(Self { save: Save::parse(&Store::Lasting.get(&key)?), key })
    }

    /// The name of its game, which even a damaged save has.
    pub fn game(&self) -> &str {
        let name = self.key.strip_prefix(PREFIX).and_then(|rest| rest.rsplit_once('.'));
        name.map_or("", |(game, _)| game)
    }

    pub fn visit(&self) {
        route::go(&format!("#/{}", self.game()), Some(&self.key), Vec::new());
    }

    pub fn delete(&self) {
        Store::Lasting.remove(&self.key);
    }
}
