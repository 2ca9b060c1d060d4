//! The saved games that all tabs share.

use std::cmp::Reverse;

use leptos::prelude::*;
use turnchart_ui::{Store, browser, route};

use super::format::Save;

const PREFIX: &str = "turnchart.game.";

thread_local! {
    static CHANGED: ArcTrigger = ArcTrigger::new();
}

pub(super) fn changed() {
    CHANGED.with(Notify::notify);
}

/// Runs the present effect again when games are added or deleted, here or in another tab.
pub(crate) fn follow_shelf() {
    CHANGED.with(Track::track);
    Store::watch(|key| key.starts_with(PREFIX).then(changed).unwrap_or_default());
}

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
    let mut all: Vec<Shelved> = keys.filter_map(Shelved::read).collect();
    all.sort_by_key(|shelved| Reverse(shelved.save.as_ref().map_or(u64::MAX, |save| save.time)));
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
        changed();
    }
}
