//! The text in the editor, and the drafts that something else has taken the place of.

use turnchart::prelude::*;
use turnchart::web::internal::{Store, effect};

/// The draft's text, as it is.
const DRAFT: &str = "turnchart.studio.draft";
/// A JSON list of texts, from the latest.
const EARLIER: &str = "turnchart.studio.earlier";
const MOST_EARLIER: usize = 20;

#[derive(Clone, Copy)]
pub struct Drafts {
    pub text: RwSignal<String>,
    pub earlier: RwSignal<Vec<String>>,
    is_saved: RwSignal<bool>,
    are_earlier_saved: RwSignal<bool>,
}

/// Each shipped game's title and chart.
pub fn shipped() -> impl Iterator<Item = (&'static str, &'static str)> {
    let games = turnchart_games::ALL.iter().map(Playable::definition);
    games.filter_map(|game| Some((game.title(), game.sources().first()?.1)))
}

fn stored_earlier() -> Vec<String> {
    Store::Lasting
        .get(EARLIER)
        .and_then(|list| serde_json::from_str(&list).ok())
        .unwrap_or_default()
}

impl Drafts {
    pub fn load() -> Self {
        let stored = Store::Lasting.get(DRAFT);
        let text =
            stored.clone().or_else(|| Some(shipped().next()?.1.to_owned())).unwrap_or_default();
        let drafts = Self {
            text: RwSignal::new(text),
            earlier: RwSignal::new(stored_earlier()),
            is_saved: RwSignal::new(true),
            are_earlier_saved: RwSignal::new(true),
        };
        let mut written = stored;
        effect(move || {
            let (text, there) = (drafts.text.get(), Store::Lasting.get(DRAFT));
            // What this tab did not write is another tab's draft.
            if let Some(theirs) = there.clone().filter(|_| there != written) {
                drafts.set_aside(theirs);
            }
            drafts.is_saved.set(Store::Lasting.set(DRAFT, &text));
            written = if drafts.is_saved.get_untracked() { Some(text) } else { there };
        });
        drafts
    }

    /// What will not outlast the page.
    pub fn warning(self) -> Option<&'static str> {
        match (self.is_saved.get(), self.are_earlier_saved.get()) {
            (false, _) => {
                Some("The draft is not being saved: the browser’s storage is full or blocked.")
            }
            (_, false) => Some(
                "The browser’s storage is full. Your earlier draft is under Open until you leave.",
            ),
            _ => None,
        }
    }

    /// Puts another chart in the editor. The draft that was there can be had back.
    pub fn replace(self, text: String) {
        let before = self.text.try_update(|own| std::mem::replace(own, text));
        before.into_iter().for_each(|before| self.set_aside(before));
    }

    fn set_aside(self, text: String) {
        if text.trim().is_empty() || shipped().any(|(_, own)| own == text) {
            return;
        }
        let mut earlier = vec![text];
        for other in stored_earlier().into_iter().chain(self.earlier.get_untracked()) {
            if !earlier.contains(&other) {
                earlier.push(other);
            }
        }
        earlier.truncate(MOST_EARLIER);
        let list = serde_json::to_string(&earlier).unwrap_or_default();
        self.are_earlier_saved.set(Store::Lasting.set(EARLIER, &list));
        self.earlier.set(earlier);
    }
}
