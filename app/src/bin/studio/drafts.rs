//! Every draft has a key of its own in the browser's storage, and stays until it is deleted. A tab
//! writes over no text but the one that it last saw there.

use std::cmp::Reverse;

use turnchart::prelude::*;
use turnchart_ui::{Store, browser};

/// The start of each draft's key. Its value is `1 TIME TEXT`: the format, and when it was changed.
const PREFIX: &str = "turnchart.studio.draft.";
/// In the tab's own storage: `KEY TEXT`, of what is in its editor.
const IN_TAB: &str = "turnchart.studio.open";
/// What the first release stored: a text, and a JSON list of those that it had replaced.
const ONLY: &str = "turnchart.studio.draft";
const EARLIER: &str = "turnchart.studio.earlier";

pub const BLANK: &str = r#"Chart(
    format: 1,
    id: "Game",
    states: [
        State(id: "Start"),
    ],
)
"#;

#[derive(Clone, PartialEq)]
pub struct Draft {
    key: String,
    /// Milliseconds since 1970, or 0 where that is not known.
    pub time: u64,
    pub text: String,
}

/// Each shipped chart, under the title of the game that it is named for.
pub fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    let games = turnchart_games::ALL.iter().map(Playable::definition);
    let games = games.filter(|game| game.title() == game.outline().id());
    games.filter_map(|game| Some((game.title(), game.sources().first()?.1)))
}

fn is_worth_keeping(text: &str) -> bool {
    !text.trim().is_empty() && text != BLANK && shipped().all(|(_, own)| own != text)
}

fn new_key() -> String {
    format!("{PREFIX}{}", browser::random(48))
}

fn earlier() -> Vec<String> {
    let list = Store::Lasting.get(EARLIER).unwrap_or_default();
    serde_json::from_str(&list).unwrap_or_default()
}

impl Draft {
    /// One that is stored once it is saved.
    pub fn new(text: String) -> Self {
        Self { key: new_key(), time: 0, text }
    }

    fn parse(key: String, stored: &str) -> Option<Self> {
        let (time, text) = stored.strip_prefix("1 ")?.split_once(' ')?;
        Some(Self { key, time: time.parse().ok()?, text: text.to_owned() })
    }

    fn read(key: String) -> Option<Self> {
        Self::parse(key.clone(), &Store::Lasting.get(&key)?)
    }

    fn stored() -> impl Iterator<Item = Self> {
        let keys = Store::Lasting.keys().into_iter().filter(|key| key.starts_with(PREFIX));
        keys.filter_map(Self::read)
    }

    /// Every text that is stored, once, from the latest.
    pub fn all() -> Vec<Self> {
        let first = Store::Lasting.get(ONLY).into_iter().chain(earlier()).map(Self::new);
        let mut all: Vec<_> = Self::stored().chain(first).collect();
        all.sort_by_key(|draft| Reverse(draft.time));
        let mut kept: Vec<Self> = Vec::new();
        for draft in all {
            if is_worth_keeping(&draft.text) && kept.iter().all(|own| own.text != draft.text) {
                kept.push(draft);
            }
        }
        kept
    }

    /// What this tab had in its editor, or else the latest draft, or else a shipped chart.
    pub fn resumed() -> Self {
        let in_tab = Store::Tab.get(IN_TAB).and_then(|stored| {
            let (key, text) = stored.split_once(' ')?;
            Some(Self { key: key.to_owned(), time: 0, text: text.to_owned() })
        });
        let first = || Self::new(shipped().next().map_or(BLANK, |(_, text)| text).to_owned());
        let latest = || Self::all().into_iter().next().inspect(Self::keep_in_tab);
        in_tab.or_else(latest).unwrap_or_else(first)
    }

    fn keep_in_tab(&self) {
        if !Store::Tab.set(IN_TAB, &format!("{} {}", self.key, self.text)) {
            Store::Tab.remove(IN_TAB);
        }
    }

    /// The draft that has this text, or else a new one.
    pub fn of(text: String) -> Self {
        Self::stored().find(|own| own.text == text).unwrap_or_else(|| Self::new(text))
    }

    /// Gives it another text, and tells whether that will outlast the tab.
    pub fn save(&mut self, text: &str) -> bool {
        let there = Self::read(self.key.clone());
        if there.is_some_and(|theirs| theirs.text != self.text) {
            self.key = new_key();
        }
        (self.time, self.text) = (js_sys::Date::now() as u64, text.to_owned());
        self.keep_in_tab();
        self.keep()
    }

    /// Stores it as it is, and tells whether it will outlast the tab.
    pub fn keep(&self) -> bool {
        if !is_worth_keeping(&self.text) {
            Store::Lasting.remove(&self.key);
            return true;
        }
        Store::Lasting.set(&self.key, &format!("1 {} {}", self.time, self.text))
    }

    pub fn delete(&self) {
        Self::stored()
            .filter(|own| own.text == self.text)
            .for_each(|own| Store::Lasting.remove(&own.key));
        if Store::Lasting.get(ONLY).as_ref() == Some(&self.text) {
            Store::Lasting.remove(ONLY);
        }
        let mut earlier = earlier();
        if earlier.contains(&self.text) {
            earlier.retain(|own| *own != self.text);
            Store::Lasting.set(EARLIER, &serde_json::to_string(&earlier).unwrap_or_default());
        }
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_draft_of_format_1_opens_whole() {
        let draft =
            super::Draft::parse(String::new(), "1 1798156800000 Chart(\n id: \"A\")").unwrap();
        assert_eq!((draft.time, &*draft.text), (1_798_156_800_000, "Chart(\n id: \"A\")"));
    }
}
