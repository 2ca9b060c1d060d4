//! The field for typed moves.

use leptos::prelude::*;
use web_sys::Event;

use crate::dom::{El, effect, el};
use crate::session::Session;

pub(super) fn field(session: Session) -> El {
    let (typed, definition) = (RwSignal::new(String::new()), session.listing.definition);
    // What one person began to type may name their cards.
    effect(move || {
        session.viewer.track();
        typed.set(String::new());
    });
    let submit = move |event: Event| {
        event.prevent_default();
        if session.play(&definition.spell(&typed.get())) {
            typed.set(String::new());
        }
    };
    let example = move || {
        let legal = session.legal.read();
        let example = legal.first().filter(|_| !definition.has_secrets());
        Some(example.map_or_else(|| "Then Enter".to_owned(), |token| format!("Such as “{token}”")))
    };
    let input = el("input")
        .set("type", "text")
        .set("autocomplete", "off")
        .set("autocapitalize", "none")
        .set("spellcheck", "false")
        .set("enterkeyhint", "go")
        .bind("placeholder", example)
        .edits(typed);
    el("form.ui-typed")
        .on("submit", submit)
        .add(el("label").add(el("span").text("Type a move")).add(input))
}
