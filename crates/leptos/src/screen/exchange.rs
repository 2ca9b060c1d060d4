//! Games going out, as a link or a script, and coming in, as a script, a move list or a link.

use leptos::ev::{DragEvent, Event};
use leptos::prelude::*;
use turnchart_worker::{Job, Link};
use web_sys::{FileList, HtmlInputElement};

use super::Screen;
use crate::session::Session;
use crate::widgets::{Button, live, text};
use crate::{browser, route, workers};

const GIVES_AWAY: &str = "This game is not over. Its link and its script give away the deal: \
    whoever has them can see what is hidden.";

pub(super) fn share(session: Session) -> AnyView {
    let game = session.game.read_untracked();
    let (link, name) = (Link::of(&game).to_string(), session.listing.name());
    let is_secret = game.definition().has_secrets() && game.outcome().is_none();
    let (address, said) = (StoredValue::new(route::address(&link)), RwSignal::new(String::new()));
    let is_shown = RwSignal::new(!is_secret);
    let copy = move || {
        browser::copy(&address.read_value(), move |is_copied| {
            is_shown.try_update(|is_shown| *is_shown |= !is_copied);
            said.try_set(
                if is_copied { "The link is copied." } else { "Copy the link from the field." }
                    .to_owned(),
            );
        });
    };
    let save = move || {
        workers::write(&Job::Write { link: link.clone() }, move |script| {
            let file = format!("{name}.ron");
            let saved = script.and_then(|(script, _)| {
                browser::download(&file, script.as_bytes())
                    .map_err(|_| "the browser refused".to_owned())
            });
            said.set(saved.map_or_else(
                |why| format!("It was not saved: {why}."),
                |()| format!("Saved as {file}."),
            ));
        });
    };
    let field = live(move || {
        Some(if is_shown.get() {
            let select =
                |event: leptos::ev::FocusEvent| event_target::<HtmlInputElement>(&event).select();
            view! {
                <label class="ui-field">
                    <span>"Link to this game"</span>
                    <input type="text" readonly value=address.get_value() on:focus=select />
                </label>
            }
            .into_any()
        } else {
            Button::new("Show the link").on(move || is_shown.set(true))
        })
    });
    view! {
        {is_secret.then(|| view! { <p class="ui-banner" role="alert">{GIVES_AWAY}</p> })}
        <p>"A link holds the whole game, up to the move on the board. So does a script, which also runs as a test."</p>
        {field}
        <p class="ui-advice" role="status">{text(move || said.get())}</p>
        <div class="ui-actions">
            {Button::new("Save as script").on(save)}
            {Button::new("Copy link").primary().on(copy)}
        </div>
    }
    .into_any()
}

pub(super) fn open(Screen { session, start, .. }: Screen) -> AnyView {
    let (pasted, fault) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let wanted = RwSignal::new(None::<(String, String)>);
    Effect::new(move || {
        let Some((name, text)) = wanted.get() else { return };
        if text.contains("#/") && !text.trim().contains(char::is_whitespace) {
            return start.run((Link::parse(&text), Vec::new()));
        }
        // A move list has no set-up of its own, and takes this game's.
        let mut link = Link::of(&session.game.read_untracked());
        link.tokens.clear();
        workers::write(&Job::Read { link: link.to_string(), name, text }, move |read| match read {
            Ok((link, notes)) => {
                start.run((Link::parse(&link), notes.iter().map(|note| sentence(note)).collect()))
            }
            Err(why) => fault.set(why),
        });
    });
    let read_first = move |files: Option<FileList>| {
        let Some(file) = files.and_then(|files| files.get(0)) else { return false };
        let name = file.name();
        browser::read_file(&file, move |read| match read {
            Ok(text) => drop(wanted.try_set(Some((name, text)))),
            Err(why) => drop(fault.try_set(why)),
        });
        true
    };
    let chosen =
        move |event: Event| _ = read_first(event_target::<HtmlInputElement>(&event).files());
    let dropped = move |event: DragEvent| {
        if read_first(event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
        }
    };
    let open =
        Button::new("Open this game").primary().when(move || !pasted.read().trim().is_empty());
    view! {
        <label class="ui-field">
            <span>"Paste a move list, a script or a link"</span>
            <textarea rows="7" spellcheck="false" on:drop=dropped on:input=move |event| pasted.set(event_target_value(&event))></textarea>
        </label>
        <label class="ui-field"><span>"Or choose a file"</span><input type="file" on:change=chosen /></label>
        <pre class="ui-alert" role="alert">{text(move || fault.get())}</pre>
        <div class="ui-actions">{open.on(move || wanted.set(Some(("pasted text".to_owned(), pasted.get_untracked()))))}</div>
    }
    .into_any()
}

fn sentence(note: &str) -> String {
    let mut sentence = format!("{}.", note.trim_end_matches('.'));
    sentence.get_mut(..1).map(str::make_ascii_uppercase);
    sentence
}
