//! What a player has chosen once, for every game.

use std::cell::RefCell;

use leptos::prelude::*;
use turnchart_game::Budget;

use crate::dom::effect;
use crate::saves::Store;

thread_local! {
    static KNOWN: RefCell<Vec<(&'static str, ArcRwSignal<String>)>> = const { RefCell::new(Vec::new()) };
}

/// A setting that outlives the page, such as a board's choice of view. It is empty until it is set.
pub fn remembered(name: &'static str) -> RwSignal<String> {
    let key = format!("turnchart.setting.{name}");
    let shared = KNOWN.with_borrow_mut(|known| {
        known.iter().find(|(own, _)| *own == name).map(|(_, value)| value.clone()).unwrap_or_else(
            || {
                let value = ArcRwSignal::new(Store::Lasting.get(&key).unwrap_or_default());
                known.push((name, value.clone()));
                value
            },
        )
    });
    // Another tab or an annex may have changed it.
    if let Some(stored) = Store::Lasting.get(&key).filter(|own| *own != *shared.read_untracked()) {
        shared.set(stored);
    }
    let value = RwSignal::from(shared.clone());
    // A signal forgets the readers that have gone only when it notifies.
    on_cleanup(move || shared.notify());
    let mut stored = value.get_untracked();
    effect(move || {
        if *value.read() != stored {
            stored = value.get();
            // Without storage it lasts as long as the page.
            if !Store::Lasting.set(&key, &stored) {
                Store::Lasting.remove(&key);
            }
        }
    });
    value
}

/// A setting with a few values; the empty one is its default.
pub(crate) struct Choice {
    pub name: &'static str,
    pub title: &'static str,
    pub values: &'static [(&'static str, &'static str)],
}

pub(crate) const THEME: Choice = Choice {
    name: "theme",
    title: "Theme",
    values: &[("", "Classic wood"), ("future", "Futuristic"), ("contrast", "High contrast")],
};

pub(crate) const PACE: Choice = Choice {
    name: "pace",
    title: "Bots’ pace",
    values: &[("0", "No pause"), ("250", "Brisk"), ("", "Normal"), ("4000", "Slow")],
};

pub(crate) const THINKING: Choice = Choice {
    name: "thinking",
    title: "Bots’ time to think",
    values: &[
        ("100", "0.1 seconds"),
        ("", "1 second"),
        ("3000", "3 seconds"),
        ("10000", "10 seconds"),
    ],
};

impl Choice {
    pub fn signal(&self) -> RwSignal<String> {
        remembered(self.name)
    }
}

/// What a bot may spend, for a value of [`THINKING`].
pub(crate) fn budget(thinking: &str) -> Budget {
    Budget::default().ms(thinking.parse().unwrap_or(1_000).min(60_000))
}
