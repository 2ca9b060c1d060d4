//! The studio's page: the text on one side, and on the other its diagram or a game on it.

use leptos::prelude::*;
use turnchart_ui::widgets::{Banner, Button, Dialog, Icon, Look, anew};
use turnchart_ui::{Store, browser, route};
use web_sys::{DragEvent, KeyboardEvent};

use crate::downloads::{Downloads, Share};
use crate::drafts::BLANK;
use crate::drawing::DrawingPane;
use crate::editor::Editor;
use crate::link;
use crate::open::{Sources, open_file};
use crate::play::{Play, Replayed};
use crate::simulator::Simulator;
use crate::studio::{Sheet, Studio, Tab};

const TABS: [(Tab, &str); 3] =
    [(Tab::Edit, "Edit"), (Tab::Simulate, "Simulate"), (Tab::Play, "Play")];
/// In the browser tab's own storage: the name of the one of `TABS` that shows.
const TAB: &str = "turnchart.studio.tab";
const UNSAVED: &str = "The draft is not being saved: the browser’s storage is full or blocked. \
    Download it, or delete earlier drafts under Open.";

pub fn page(query: &str) -> AnyView {
    let studio = Studio::new();
    let Studio { text, tab, .. } = studio;
    let shown = Store::Tab.get(TAB).unwrap_or_default();
    TABS.iter().filter(|(_, name)| *name == shown).for_each(|&(own, _)| tab.set(own));
    Effect::new(move || {
        let shown = TABS.iter().find(|(own, _)| *own == tab.get());
        Store::Tab.set(TAB, shown.map_or("", |(_, name)| name));
    });
    follow_link(studio, query);
    browser::listen("keydown", move |event| undo_by_key(studio, &event));
    let dropped = move |event: DragEvent| {
        if open_file(studio, event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
        }
    };
    let button = move |(own, label): (Tab, &str)| {
        let pressed = Signal::derive(move || tab.get() == own);
        view! { <Button label pressed on_press=move || tab.set(own) /> }
    };
    let shown = Memo::new(move |_| tab.get());
    let pane = move || match shown.get() {
        Tab::Edit => view! { <DrawingPane studio /> }.into_any(),
        Tab::Simulate => view! { <Simulator studio /> }.into_any(),
        Tab::Play => view! { <Play studio /> }.into_any(),
    };
    let is_unsaved = Memo::new(move |_| !text.is_saved.get());
    view! {
        <div class="studio" on:dragover=|event| event.prevent_default() on:drop=dropped>
            <div class="studio-head">
                <Tools studio />
                {anew(move || studio.notice.get().map(|words| view! { <Banner words /> }))}
                {move || is_unsaved.get().then(|| view! { <Banner words=UNSAVED /> })}
            </div>
            <section class="studio-run" aria-label="Diagram" node_ref=studio.pane>
                <div class="studio-bar">{TABS.map(button)}</div>
                {anew(pane)}
            </section>
            <section class="studio-text" aria-label="Text"><Editor studio /></section>
            {anew(move || studio.sheet.get().map(|sheet| dialog(studio, sheet)))}
        </div>
    }
    .into_any()
}

fn follow_link(studio: Studio, query: &str) {
    let Some((linked, fault)) = link::read(query) else { return };
    if !linked.is_empty() {
        studio.open(&linked);
    }
    studio.notice.set(fault.map(|why| format!("The link does not open whole: {why}.")));
    match link::game(query).map(Replayed::linked) {
        Some(Ok(game)) => {
            studio.replayed.set_value(Some(game));
            studio.tab.set(Tab::Play);
        }
        Some(Err(why)) => studio.notice.set(Some(format!("The link’s game cannot start: {why}."))),
        None => {}
    }
    // A reload must bring back the edits, and not the link. A damaged one stays until there are any.
    let text = studio.text.value();
    let opened = text.get_untracked();
    Effect::new(move |was_left: Option<bool>| {
        let is_left = was_left == Some(true) || fault.is_none() || *text.read() != opened;
        if is_left && was_left != Some(true) {
            route::rewrite(String::new(), "#/studio".to_owned());
        }
        is_left
    });
}

/// A field of a form has its own undo, until what it holds is made an edit.
fn undo_by_key(studio: Studio, event: &KeyboardEvent) {
    let is_elsewhere =
        browser::source(event, "dialog,input[data-typed],.studio-play input").is_some();
    if is_elsewhere || event.alt_key() || !(event.ctrl_key() || event.meta_key()) {
        return;
    }
    match (event.key().to_lowercase().as_str(), event.shift_key()) {
        ("z", false) => studio.text.undo(),
        ("z", true) | ("y", false) => studio.text.redo(),
        _ => return,
    }
    event.prevent_default();
}

#[component]
fn Tools(studio: Studio) -> impl IntoView {
    let (text, look) = (studio.text, Look::Tool);
    let opens = move |sheet| move || studio.sheet.set(Some(sheet));
    let new = move || {
        studio.open(BLANK);
        studio.tab.set(Tab::Edit);
    };
    let (can_undo, can_redo) =
        (Signal::derive(move || text.can_undo()), Signal::derive(move || text.can_redo()));
    view! {
        <div class="studio-bar">
            <h1>"Studio"</h1>
            <Button label="New" icon=Icon::PLUS look on_press=new />
            <Button label="Open" icon=Icon::OPEN look on_press=opens(Sheet::Open) />
            <Button label="Download" icon=Icon::DOWNLOAD look on_press=opens(Sheet::Download) />
            <Button label="Share" icon=Icon::SHARE look on_press=opens(Sheet::Share) />
            <Button label="Undo edit" icon=Icon::UNDO look=Look::Bare enabled=can_undo on_press=move || text.undo() />
            <Button label="Redo edit" icon=Icon::REDO look=Look::Bare enabled=can_redo on_press=move || text.redo() />
        </div>
    }
}

fn dialog(studio: Studio, sheet: Sheet) -> impl IntoView {
    let title = match sheet {
        Sheet::Open => "Open a chart",
        Sheet::Download => "Download",
        Sheet::Share => "Share",
    };
    view! {
        <Dialog title on_close=move || studio.sheet.set(None)>
            {match sheet {
                Sheet::Open => view! { <Sources studio /> }.into_any(),
                Sheet::Download => view! { <Downloads studio /> }.into_any(),
                Sheet::Share => view! { <Share studio /> }.into_any(),
            }}
        </Dialog>
    }
}
