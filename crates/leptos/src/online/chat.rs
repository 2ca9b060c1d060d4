//! What the players write to each other.

use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_protocol::{CHAT_LIMIT, ChatLine, Request};
use turnchart_ui::remembered;
use turnchart_ui::widgets::Button;
use web_sys::SubmitEvent;

use super::Connection;
use crate::session::Session;

#[component]
pub(super) fn Chat(session: Session, connection: Connection) -> impl IntoView {
    let (setting, typed, list) =
        (remembered("chat"), RwSignal::new(String::new()), NodeRef::<Ol>::new());
    let is_muted = Signal::derive(move || !setting.read().is_empty());
    let mute = move || setting.set(if is_muted.get_untracked() { "" } else { "muted" }.to_owned());
    Effect::new(move || {
        connection.chat.track();
        is_muted.track();
        if let Some(list) = list.get() {
            request_animation_frame(move || list.set_scroll_top(list.scroll_height()));
        }
    });
    let send = move |event: SubmitEvent| {
        event.prevent_default();
        let text = std::mem::take(&mut *typed.write());
        if !text.trim().is_empty() {
            connection.request(Request { chat: Some(text), ..Request::default() });
        }
    };
    let line = move |ChatLine { seat, text, .. }| view! { <li><b>{move || session.name(seat)}</b> " " <bdi>{text}</bdi></li> };
    let lines = move || if is_muted.get() { Vec::new() } else { connection.chat.get() };
    view! {
        <section class="ui-chat" aria-label="Chat">
            <ol node_ref=list aria-live="polite" hidden=is_muted><For each=lines key=|line| line.number children=line /></ol>
            <form on:submit=send>
                <input
                    type="text"
                    aria-label="Chat message"
                    placeholder=move || if is_muted.get() { "The chat is muted" } else { "Say something" }
                    autocomplete="off"
                    enterkeyhint="send"
                    maxlength=CHAT_LIMIT
                    disabled=move || is_muted.get() || session.moment.get().2.is_none()
                    bind:value=typed
                />
                <Button label="Mute" pressed=is_muted on_press=mute />
            </form>
        </section>
    }
}
