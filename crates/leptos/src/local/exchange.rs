//! Games going out, as a link, a script or a move list, and coming in as the same.

use leptos::prelude::*;
use turnchart_chart::{limits, text};
use turnchart_game::{GameOption, Link};
use turnchart_protocol::{Content, Found, Job, Written};
use turnchart_ui::widgets::{Button, Field, LinkField, Look, anew};
use turnchart_ui::{browser, route};
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{DragEvent, Event, FileList, HtmlInputElement};

use super::{Local, Start};
use crate::page::setup_of;
use crate::session::{Session, sentence};

const HOLDS: &str = "A link holds the whole game, up to the move on the board. So do a move \
    list and a script, which also runs as a test.";
const GIVES_AWAY: &str = "This game is not over. Its link and its files give away the deal: \
    whoever has them can see what is hidden.";
const OWN_CHART: &str = "All three hold the moves, and play them on the game’s own chart. The studio’s \
    own Share has the edited chart.";

#[component]
pub(super) fn Share(local: Local, is_edited: bool) -> impl IntoView {
    let (listing, frame) = (local.session.listing, local.session.frame.get_untracked());
    let (link, position) =
        local.referee.with_untracked(|own| (Link::of(own.game()).to_string(), own.position()));
    let is_secret = listing.definition.has_secrets() && frame.result.is_none();
    let (address, said) = (StoredValue::new(route::address(&link)), RwSignal::new(None::<String>));
    let is_shown = RwSignal::new(!is_secret);
    let copy = move || {
        browser::copy(&address.read_value(), move |is_copied| {
            is_shown.try_update(|is_shown| *is_shown |= !is_copied);
            said.try_set(Some(
                if is_copied { "The link is copied." } else { "Copy the link from the field." }
                    .to_owned(),
            ));
        });
    };
    let owner = Owner::current().unwrap_or_default();
    let save = Callback::new(move |is_list: bool| {
        let file = format!("{}.{}", listing.name(), if is_list { "txt" } else { "ron" });
        let download = move |script: Result<Written, String>| {
            let saved = script.and_then(|(script, faults)| {
                browser::download(&file, script.as_bytes())
                    .map(|()| faults.join(" "))
                    .map_err(|_| "the browser refused".to_owned())
            });
            said.set(Some(match saved {
                Ok(faults) if faults.is_empty() => format!("Saved as {file}."),
                Ok(faults) => {
                    format!("Saved as {file}, as far as the game’s own chart takes it. {faults}")
                }
                Err(why) => format!("It was not saved: {why}."),
            }));
        };
        owner.with(|| listing.run(&Job::Write { link: link.clone(), is_list }, Box::new(download)));
    });
    let field = move || match is_shown.get() {
        true => {
            view! { <LinkField label="Link to this game" link=address.get_value() /> }.into_any()
        }
        false => view! { <Button label="Show the link" on_press=move || is_shown.set(true) /> }
            .into_any(),
    };
    let position = position.map(|text| {
        let link = Link::fresh(listing.name(), setup_of(&frame).option(GameOption::POSITION.name, text));
        view! { <LinkField label="Link that starts from this position" link=route::address(&link.to_string()) /> }
    });
    view! {
        <div class="ui-body">
            {is_secret.then(|| view! { <p class="ui-banner" role="alert">{GIVES_AWAY}</p> })}
            <p>{HOLDS} " " {is_edited.then_some(OWN_CHART)}</p>
            {field}
            {position}
            <p class="ui-advice" role="status">{move || said.get()}</p>
            <div class="ui-actions">
                <Button label="Save as move list" on_press=move || save.run(true) />
                <Button label="Save as script" on_press=move || save.run(false) />
                <Button label="Copy link" look=Look::Primary on_press=copy />
            </div>
        </div>
    }
}

#[component]
pub(super) fn Open(session: Session, start: Start, close: Callback<()>) -> impl IntoView {
    let (pasted, fault) = (RwSignal::new(String::new()), RwSignal::new(None::<String>));
    let wanted = RwSignal::new(None::<(String, Content)>);
    let found = RwSignal::new(Vec::<Found>::new());
    let begin = move |(link, notes): Written| {
        start.run((Link::parse(&link), notes.iter().map(|note| sentence(note)).collect()));
    };
    Effect::new(move || {
        let Some((name, content)) = wanted.get() else { return };
        if let Content::Text(text) = &content
            && let Some((_, own)) =
                text.trim().split_once("#/").filter(|_| !text.trim().contains(char::is_whitespace))
        {
            close.run(());
            let _ = window().location().set_hash(&format!("/{own}"));
            return;
        }
        // A move list may take this game's set-up, but not its deal.
        let link = Link::fresh(session.listing.name(), setup_of(&session.frame.read_untracked()))
            .to_string();
        let open = move |read: Result<Vec<Found>, String>| {
            fault.set(read.as_ref().err().cloned());
            found.write().clear();
            match &read.unwrap_or_default()[..] {
                [(_, Ok(only))] => begin(only.clone()),
                [(_, Err(why))] => fault.set(Some(why.clone())),
                all => found.set(all.to_vec()),
            }
        };
        session.listing.run(&Job::Read { link, name, content }, Box::new(open));
    });
    let read_first = move |files: Option<FileList>| {
        let file = files?.get(0)?;
        let name = file.name();
        if file.size() > limits::BYTES as f64 {
            fault.set(Some(format!("{name}: {}", text::TextError::TooLarge)));
            return Some(());
        }
        spawn_local(async move {
            match JsFuture::from(file.array_buffer()).await {
                Ok(buffer) => {
                    _ = wanted.try_set(Some((
                        name,
                        Content::Bytes(js_sys::Uint8Array::new(&buffer).to_vec()),
                    )))
                }
                Err(_) => _ = fault.try_set(Some(format!("{name} cannot be read"))),
            }
        });
        Some(())
    };
    let chosen =
        move |event: Event| _ = read_first(event_target::<HtmlInputElement>(&event).files());
    let dropped = move |event: DragEvent| {
        _ = read_first(event.data_transfer().and_then(|data| data.files()))
            .map(|()| event.prevent_default())
    };
    let has_text = Signal::derive(move || !pasted.read().trim().is_empty());
    let open =
        move || wanted.set(Some(("pasted text".to_owned(), Content::Text(pasted.get_untracked()))));
    let row = move |(title, read): Found| match read {
        Ok(game) => {
            let moves = Link::parse(&game.0).tokens.len();
            view! { <li><button on:click=move |_| begin(game.clone())><b>{title}</b>" "<small>{moves} " moves"</small></button></li> }.into_any()
        }
        Err(why) => {
            view! { <li><b>{title}</b>" "<small class="ui-alert">{why}</small></li> }.into_any()
        }
    };
    let choice = move || {
        let all = Some(found.get()).filter(|all| !all.is_empty())?;
        Some(view! {
            <p role="alert">"It holds " {all.len()} " games. Choose one."</p>
            <ol class="ui-found">{all.into_iter().map(row).collect_view()}</ol>
        })
    };
    view! {
        <div class="ui-body">
            <Field label="Paste a move list, a script or a link">
                <textarea rows="7" spellcheck="false" on:drop=dropped bind:value=pasted></textarea>
            </Field>
            <Field label="Or choose a file"><input type="file" on:change=chosen /></Field>
            <pre class="ui-alert" role="alert">{move || fault.get()}</pre>
            {anew(choice)}
            <div class="ui-actions">
                <Button label="Open this game" look=Look::Primary enabled=has_text on_press=open />
            </div>
        </div>
    }
}
