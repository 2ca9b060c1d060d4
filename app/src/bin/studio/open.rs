//! A chart coming in: a shipped game's, a file, or an earlier draft.

use leptos::prelude::*;
use turnchart::chart::StateId;
use turnchart_ui::widgets::{Button, Field, Icon, Look};
use turnchart_ui::{browser, settle};
use wasm_bindgen::JsValue;
use web_sys::{FileList, HtmlInputElement};

use crate::drafts::{Draft, shipped};
use crate::studio::Studio;
use crate::work;

/// A larger draft is not read just to name it.
const LARGEST_NAMED: usize = 100_000;

/// Opens the first of these files, and tells whether there is one.
pub fn open_file(studio: Studio, files: Option<FileList>) -> bool {
    let Some(file) = files.and_then(|files| files.get(0)) else { return false };
    let name = file.name();
    browser::read_file(&file, false, move |read| {
        let fault = match read {
            _ if studio.notice.is_disposed() => return,
            Ok(text) if is_saved_game(&text) => {
                format!("{name} is a saved game, not a chart. Open it on its game’s page.")
            }
            Ok(text) => return studio.open(&text),
            Err(why) => why,
        };
        studio.sheet.set(None);
        studio.notice.set(Some(fault));
    });
    true
}

fn is_saved_game(text: &str) -> bool {
    let mut lines = text.lines().map(str::trim);
    lines
        .find(|line| !line.is_empty() && !line.starts_with("//"))
        .is_some_and(|line| line.starts_with("Replay"))
}

/// "Lamp, 12 lines", and what is in it: "Off, On".
fn describe(text: &str) -> (String, String) {
    let (name, contents) = match (text.len() <= LARGEST_NAMED).then(|| work::parse(text)) {
        _ if turnchart::chart::backend::is_source("", text) => {
            let lines = text.lines().filter(|line| !line.starts_with("import"));
            let words: Vec<_> = lines.flat_map(str::split_whitespace).take(16).collect();
            ("XState source".to_owned(), words.join(" "))
        }
        Some(Ok(chart)) => {
            let inner =
                chart.state_ids().filter(|&own| own != StateId::ROOT && chart[own].span.file == 0);
            let names: Vec<_> = inner.map(|own| chart[own].name.as_str()).take(12).collect();
            (chart.id().to_owned(), names.join(", "))
        }
        unread => {
            let words: Vec<_> = text.split_whitespace().take(16).collect();
            (
                if unread.is_some() { "A draft with errors" } else { "A large draft" }.to_owned(),
                words.join(" "),
            )
        }
    };
    let lines = text.lines().count();
    (
        format!("{name:.24}, {lines} line{}", if lines == 1 { "" } else { "s" }),
        format!("{contents:.120}"),
    )
}

fn date(ms: u64) -> String {
    let style = js_sys::JSON::parse(r#"{"dateStyle": "medium", "timeStyle": "short"}"#);
    let date = js_sys::Date::new(&JsValue::from(ms as f64));
    if ms == 0 {
        String::new()
    } else {
        date.to_locale_string("en-GB", &style.unwrap_or_default()).into()
    }
}

#[component]
pub fn Sources(studio: Studio) -> impl IntoView {
    let game = move |(label, text): (&str, &'static str)| {
        view! { <Button label on_press=move || studio.open(text) /> }
    };
    let mut drafts = [studio.text.unsaved.get_untracked(), Draft::all()].concat();
    drafts.retain(|draft| draft.text != *studio.text.value().read_untracked());
    let earlier = (!drafts.is_empty()).then(|| {
        let rows =
            drafts.into_iter().map(|draft| view! { <Earlier studio draft /> }).collect_view();
        view! { <h3>"Your earlier drafts"</h3><ul class="studio-drafts">{rows}</ul> }
    });
    let chosen =
        move |event| _ = open_file(studio, event_target::<HtmlInputElement>(&event).files());
    view! {
        <div class="ui-body">
            <h3>"A shipped game"</h3>
            <div class="studio-choices">{shipped().map(game).collect_view()}</div>
            <Field label="A file of RON, SCXML, or XState source or JSON. You can also drop or paste one in the editor.">
                <input type="file" on:change=chosen />
            </Field>
            {earlier}
        </div>
    }
}

/// A draft that is deleted can be had back until the dialog closes.
#[component]
fn Earlier(studio: Studio, draft: Draft) -> impl IntoView {
    let ((title, contents), date) = (describe(&draft.text), date(draft.time));
    let (draft, is_deleted) = (StoredValue::new(draft), RwSignal::new(false));
    let delete = move |deletes: bool| {
        let draft = draft.get_value();
        if deletes {
            draft.delete()
        } else {
            _ = draft.keep()
        }
        studio.text.unsaved.write().retain(|own| own.text != draft.text);
        is_deleted.set(deletes);
        settle();
    };
    let label = format!("Delete {title}");
    let button = move || match is_deleted.get() {
        true => view! { <Button label="Keep it" on_press=move || delete(false) /> }.into_any(),
        false => {
            let (label, look) = (label.clone(), Look::Bare);
            view! { <Button label icon=Icon::DELETE look on_press=move || delete(true) /> }
                .into_any()
        }
    };
    view! {
        <li data-deleted=is_deleted>
            <button on:click=move |_| studio.open(&draft.read_value().text)>
                <b>{title}</b>" "<small>{date}</small>" "<small>{contents}</small>
            </button>
            {button}
        </li>
    }
}
