//! The browser's storage, which may be full or blocked.

use leptos::prelude::window;
use web_sys::Storage;

/// Where something is kept.
#[derive(Clone, Copy)]
pub enum Store {
    /// Shared by all tabs, and kept when they close.
    Lasting,
    /// This tab's own.
    Tab,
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
        self.open()?.get_item(key).ok()?
    }

    /// Tells whether it was stored.
    pub fn set(self, key: &str, value: &str) -> bool {
        self.open().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    pub(crate) fn remove(self, key: &str) {
        let _ = self.open().map(|storage| storage.remove_item(key));
    }

    pub(crate) fn keys(self) -> Vec<String> {
        let Some(storage) = self.open() else { return Vec::new() };
        (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?).collect()
    }
}
