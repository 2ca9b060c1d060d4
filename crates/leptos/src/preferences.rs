//! What a player has chosen once, for every game.

use std::cell::RefCell;

use leptos::prelude::*;
use turnchart_game::Budget;

use crate::dom::effect;
use crate::saves::Store;

/// One use of a setting. Each has a signal of its own, because a signal that outlived its readers
/// would keep some memory for every one of them.
struct Use {
    name: &'static str,
    signal: RwSignal<String>,
    /// Without storage, this is how a value lasts as long as the page.
    latest: String,
}

thread_local! {
    static USES: RefCell<Vec<Use>> = const { RefCell::new(Vec::new()) };
}

/// A setting that outlives the page, such as a board's choice of view. It is empty until it is set.
pub fn remembered(name: &'static str) -> RwSignal<String> {
    let key = format!("turnchart.setting.{name}");
    let known =
        || USES.with_borrow(|all| Some(all.iter().find(|own| own.name == name)?.latest.clone()));
    // Another tab or an annex may have changed it.
    let mut stored = Store::Lasting.get(&key).or_else(known).unwrap_or_default();
    let signal = RwSignal::new(stored.clone());
    USES.with_borrow_mut(|all| {
        all.retain(|own| own.name != name || !own.signal.is_disposed());
        all.push(Use { name, signal, latest: String::new() });
    });
    spread(name, &stored);
    effect(move || {
        if *signal.read() != stored {
            stored = signal.get();
            spread(name, &stored);
            if !Store::Lasting.set(&key, &stored) {
                Store::Lasting.remove(&key);
            }
        }
    });
    signal
}

fn spread(name: &str, value: &str) {
    USES.with_borrow_mut(|all| {
        for own in all.iter_mut().filter(|own| own.name == name) {
            own.latest = value.to_owned();
            if own.signal.try_read_untracked().is_some_and(|shown| *shown != value) {
                own.signal.set(value.to_owned());
            }
        }
    });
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
