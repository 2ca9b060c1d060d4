//! What a player has chosen once, for every game.

use leptos::prelude::*;
use turnchart_game::Budget;
use turnchart_ui::remembered;
use turnchart_ui::widgets::Select;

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

    pub fn field(&self) -> impl IntoView + use<> {
        view! { <Select label=self.title choices=choices(self.values) value=self.signal() /> }
    }
}

/// Values with their words, as a [`Select`] takes them.
pub(crate) fn choices(all: &[(&str, &str)]) -> Vec<(String, String)> {
    all.iter().map(|&(value, words)| (value.to_owned(), words.to_owned())).collect()
}

/// What a bot may spend, for a value of [`THINKING`].
pub(crate) fn budget(thinking: &str) -> Budget {
    Budget::default().ms(thinking.parse().unwrap_or(1_000).min(60_000))
}
