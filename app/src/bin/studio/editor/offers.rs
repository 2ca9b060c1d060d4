//! The list of names that could go on from what is being typed.

use leptos::html::{Textarea, Ul};
use leptos::prelude::*;
use turnchart_edit::{Completion, complete};
use web_sys::KeyboardEvent;

use super::caret;
use crate::studio::Studio;
use crate::text::Change;

#[derive(Clone, Copy)]
pub struct Offers {
    studio: Studio,
    area: NodeRef<Textarea>,
    shown: RwSignal<Option<Completion>>,
    /// The index of the name that Enter takes.
    current: RwSignal<usize>,
}

impl Offers {
    pub fn new(studio: Studio, area: NodeRef<Textarea>) -> Self {
        Self { studio, area, shown: RwSignal::default(), current: RwSignal::default() }
    }

    pub fn open(self) {
        let both = self.area.get_untracked().zip(self.studio.drawing.document.get_untracked());
        self.shown.set(both.and_then(|(area, known)| {
            complete(&area.value(), caret::selection(&area).end, &known)
        }));
        self.current.set(0);
    }

    /// The text area loses the focus as it leaves the page, when the signals are gone.
    pub fn close(self) {
        self.shown.try_maybe_update(|shown| (shown.take().is_some(), ()));
    }

    pub fn current_id(self) -> Option<String> {
        self.shown.read().as_ref().map(|_| format!("studio-offer-{}", self.current.get()))
    }

    fn take(self, index: usize) {
        let Some((area, shown)) = self.area.get_untracked().zip(self.shown.get_untracked()) else {
            return;
        };
        let (mut text, name, at) = (area.value(), &shown.names[index], caret::selection(&area).end);
        let rest = text[at..].find(|letter: char| !letter.is_alphanumeric() && letter != '_');
        text.replace_range(shown.start.min(at)..at + rest.unwrap_or(0), name);
        area.set_value(&text);
        caret::set(&area, shown.start + name.len());
        self.studio.text.change(text, Change::Step);
        self.close();
    }

    pub fn key(self, event: &KeyboardEvent) {
        let count = self.shown.read_untracked().as_ref().map(|shown| shown.names.len());
        let current = self.current.get_untracked();
        match (event.key().as_str(), count) {
            _ if event.is_composing() => return,
            (" ", _) if event.ctrl_key() => self.open(),
            ("ArrowDown", Some(count)) => self.current.set((current + 1) % count),
            ("ArrowUp", Some(count)) => self.current.set((current + count - 1) % count),
            ("Enter" | "Tab", Some(_)) => self.take(current),
            ("Escape", Some(_)) => self.close(),
            ("ArrowLeft" | "ArrowRight" | "Home" | "End" | "PageUp" | "PageDown", _) => {
                return self.close();
            }
            _ => return,
        }
        event.prevent_default();
    }
}

#[component]
pub fn OffersList(offers: Offers) -> impl IntoView {
    let option = move |(index, name): (usize, String)| {
        let is_current = move || if offers.current.get() == index { "true" } else { "false" };
        view! {
            <li id=format!("studio-offer-{index}") role="option" aria-selected=is_current on:click=move |_| offers.take(index)>
                {name}
            </li>
        }
    };
    move || {
        let Completion { start, names } = offers.shown.get()?;
        let (line, column) = caret::place(&offers.studio.text.value().read_untracked(), start);
        let list = NodeRef::<Ul>::new();
        list.on_load(|list| turnchart_ui::browser::reveal(&list));
        Some(view! {
            <ul
                node_ref=list
                role="listbox"
                aria-label="Names"
                style=format!("--row:{line};--column:{column}")
                on:mousedown=|event| event.prevent_default()
            >
                {names.into_iter().enumerate().map(option).collect_view()}
            </ul>
        })
    }
}
