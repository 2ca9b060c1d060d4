//! The field for typed moves.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;

use crate::session::Session;
use crate::widgets::text;

pub(super) fn field(session: Session) -> AnyView {
    let typed = RwSignal::new(String::new());
    // What one person began to type may name their cards.
    Effect::new(move |before: Option<_>| {
        let viewer = session.viewer.get();
        if before.is_some_and(|before| before != viewer) {
            typed.set(String::new());
        }
        viewer
    });
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        let tokens = session.listing.definition.spell(&typed.read_untracked());
        if session.play(&tokens) {
            typed.set(String::new());
        }
    };
    let example = text(move || {
        let legal = session.legal.read();
        let example = legal.first().filter(|_| !session.listing.definition.has_secrets());
        example.map_or_else(|| "Then press Enter".to_owned(), |token| format!("Such as {token}"))
    });
    view! {
        <form class="ui-typed" on:submit=submit>
            <label>
                <span>"Type a move"</span>
                <input
                    type="text"
                    placeholder=example
                    autocomplete="off"
                    autocapitalize="none"
                    spellcheck="false"
                    enterkeyhint="go"
                    prop:value=typed
                    on:input=move |event| typed.set(event_target_value(&event))
                />
            </label>
        </form>
    }
    .into_any()
}
