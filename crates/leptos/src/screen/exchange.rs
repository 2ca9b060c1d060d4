//! Games going out, as a link or a script, and coming in, as a script, a move list or a link.

use leptos::prelude::*;
use turnchart_worker::{Job, Link};
use web_sys::{DragEvent, Event, FileList, HtmlInputElement};

use super::Screen;
use crate::dom::{El, effect, el};
use crate::session::{Session, is_secret};
use crate::widgets::{Button, field, link_field};
use crate::{browser, route, workers};

const HOLDS: &str = "A link holds the whole game, up to the move on the board. So does a script, \
    which also runs as a test.";
const GIVES_AWAY: &str = "This game is not over. Its link and its script give away the deal: \
    whoever has them can see what is hidden.";

pub(super) fn share(session: Session) -> El {
    let game = session.game.read_untracked();
    let (link, name) = (Link::of(&game).to_string(), session.listing.name());
    let is_secret = is_secret(&game);
    let (address, said) = (route::address(&link), RwSignal::new(String::new()));
    let is_shown = RwSignal::new(!is_secret);
    let copied = address.clone();
    let copy = move || {
        browser::copy(&copied, move |is_copied| {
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
            let saved = script.and_then(|(script, faults)| {
                browser::download(&file, script.as_bytes())
                    .map(|()| faults.join(" "))
                    .map_err(|_| "the browser refused".to_owned())
            });
            said.set(saved.map_or_else(
                |why| format!("It was not saved: {why}."),
                |faults| match faults.as_str() {
                    "" => format!("Saved as {file}."),
                    _ => format!(
                        "Saved as {file}, as far as the game’s own chart takes it. {faults}"
                    ),
                },
            ));
        });
    };
    let link = move || match is_shown.get() {
        true => link_field("Link to this game", &address),
        false => Button::new("Show the link").on(move || is_shown.set(true)),
    };
    let actions =
        [Button::new("Save as script").on(save), Button::new("Copy link").primary().on(copy)];
    el("div.ui-body")
        .maybe(is_secret.then(|| el("p.ui-banner").set("role", "alert").text(GIVES_AWAY)))
        .add(el("p").text(HOLDS))
        .slot(move || Some(link()))
        .add(el("p.ui-advice").set("role", "status").says(move || said.get()))
        .add(actions.into_iter().fold(el("div.ui-actions"), El::add))
}

pub(super) fn open(Screen { session, start, sheet, .. }: Screen) -> El {
    let (pasted, fault) = (RwSignal::new(String::new()), RwSignal::new(String::new()));
    let wanted = RwSignal::new(Vec::<String>::new());
    effect(move || {
        let Ok([name, text]) = <[String; 2]>::try_from(wanted.get()) else { return };
        if text.contains("#/") && !text.trim().contains(char::is_whitespace) {
            sheet.set(None);
            return drop(
                text.trim().split_once('#').map(|(_, own)| window().location().set_hash(own)),
            );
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
        browser::read_file(&file, true, move |read| match read {
            Ok(text) => drop(wanted.try_set(vec![name, text])),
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
    let open = open.on(move || wanted.set(vec!["pasted text".to_owned(), pasted.get()]));
    let area = el("textarea").set("rows", "7").set("spellcheck", "false").on("drop", dropped);
    el("div.ui-body")
        .add(field("Paste a move list, a script or a link", area.edits(pasted)))
        .add(field("Or choose a file", el("input").set("type", "file").on("change", chosen)))
        .add(el("pre.ui-alert").set("role", "alert").says(move || fault.get()))
        .add(el("div.ui-actions").add(open))
}

fn sentence(note: &str) -> String {
    let mut sentence = format!("{}.", note.trim_end_matches('.'));
    sentence.get_mut(..1).map(str::make_ascii_uppercase);
    sentence
}
