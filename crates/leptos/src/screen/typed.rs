//! The field for typed moves.

use leptos::prelude::*;
use web_sys::SubmitEvent;

use crate::session::Session;

#[component]
pub(super) fn TypedMove(session: Session) -> impl IntoView {
    let (typed, definition) = (RwSignal::new(String::new()), session.listing.definition);
    let viewer = Memo::new(move |_| session.moment.get().2);
    // What one person began to type may name their cards.
    Effect::watch(move || viewer.get(), move |_, _, _| typed.set(String::new()), false);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        if session.play(definition.spell(&typed.get_untracked()).join(" ")) {
            typed.set(String::new());
        }
    };
    let example = move || {
        let legal = session.legal.read();
        let example = legal.first().filter(|_| !definition.has_secrets());
        example.map_or_else(|| "Then Enter".to_owned(), |token| format!("Such as “{token}”"))
    };
    view! {
        <form class="ui-typed" on:submit=submit>
            <label>
                <span>"Type a move"</span>
                <input type="text" autocomplete="off" autocapitalize="none" spellcheck="false" enterkeyhint="go" placeholder=example bind:value=typed />
            </label>
        </form>
    }
}
