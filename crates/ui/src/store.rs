//! The browser's storage, which may be full or blocked, and which all sites of an origin share.

use std::cell::Cell;

use leptos::prelude::window;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{Storage, StorageEvent};

use crate::browser;

thread_local! {
    static HAS_ASKED_TO_PERSIST: Cell<bool> = const { Cell::new(false) };
}

/// Where something is kept. Each site has keys of its own, which end in `@` and its path. A key
/// without that is every site's, until the site stores its own.
#[derive(Clone, Copy)]
pub enum Store {
    /// Shared by all tabs, and kept when they close.
    Lasting,
    /// This tab's own.
    Tab,
}

/// The end of this site's keys.
fn ending() -> String {
    ending_at(&window().location().pathname().unwrap_or_default())
}

fn ending_at(path: &str) -> String {
    format!("@{}/", path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

/// A stored key as the site with this ending knows it, unless it is another site's.
fn own_key<'a>(stored: &'a str, ending: &str) -> Option<&'a str> {
    match stored.find("@/").map(|at| stored.split_at(at)) {
        Some((key, own)) => (own == ending).then_some(key),
        None => Some(stored),
    }
}

/// Asks the browser not to evict what is stored, as Safari does after a week without a visit.
fn persist() {
    let manager = window().navigator().storage();
    // A page that was not loaded over HTTPS has none.
    if !HAS_ASKED_TO_PERSIST.replace(true)
        && !manager.is_undefined()
        && let Ok(answer) = manager.persist()
    {
        spawn_local(async { drop(JsFuture::from(answer).await) });
    }
}

impl Store {
    fn open(self) -> Option<Storage> {
        match self {
            Self::Lasting => window().local_storage().ok()?,
            Self::Tab => window().session_storage().ok()?,
        }
    }

    /// What is stored under a key.
    pub fn get(self, key: &str) -> Option<String> {
        let storage = self.open()?;
        let get = |key: &str| storage.get_item(key).ok()?;
        get(&format!("{key}{}", ending())).or_else(|| get(key))
    }

    /// Tells whether it was stored.
    pub fn set(self, key: &str, value: &str) -> bool {
        let key = format!("{key}{}", ending());
        let is_stored = self.open().is_some_and(|storage| storage.set_item(&key, value).is_ok());
        if is_stored && matches!(self, Self::Lasting) && !value.is_empty() {
            persist();
        }
        is_stored
    }

    /// Leaves nothing under a key.
    pub fn remove(self, key: &str) {
        if let Some(storage) = self.open() {
            let _ = storage.remove_item(&format!("{key}{}", ending()));
            let _ = storage.remove_item(key);
        }
    }

    /// Every key that has a value, once.
    pub fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        let (ending, mut keys) = (ending(), Vec::new());
        for stored in (0..storage.length().unwrap_or(0)).filter_map(|at| storage.key(at).ok()?) {
            let key = own_key(&stored, &ending).map(str::to_owned);
            keys.extend(key.filter(|key| !keys.contains(key)));
        }
        keys
    }

    /// Calls `then` with each lasting key that another tab of this site sets or removes, until the
    /// reactive owner is cleaned up.
    pub fn watch(then: impl Fn(&str) + 'static) {
        browser::listen("storage", move |event: StorageEvent| {
            event.key().as_deref().and_then(|key| own_key(key, &ending())).map(&then);
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_site_is_its_folder_however_its_page_is_named() {
        assert_eq!(ending_at("/games/index.html"), ending_at("/games/"));
        assert_eq!(ending_at("/"), "@/");
    }

    #[test]
    fn a_site_sees_its_own_keys_and_those_of_no_site_but_not_anothers() {
        let seen = |stored| own_key(stored, "@/games/");
        assert_eq!(seen("turnchart.game.quarto.1@/games/"), Some("turnchart.game.quarto.1"));
        assert_eq!(seen("turnchart.game.quarto.1"), Some("turnchart.game.quarto.1"));
        assert_eq!(seen("turnchart.game.quarto.1@/"), None);
        assert_eq!(seen("turnchart.game.quarto.1@/old@/games/"), None);
    }
}
