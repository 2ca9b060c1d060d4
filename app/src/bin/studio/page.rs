//! The studio's page: the text on one side, and on the other its simulation or a game on it.

use leptos::web_sys::{DragEvent, Event, FileList, HtmlInputElement};
use turnchart::prelude::*;
use turnchart::web::internal::{
    Button, El, Icon, after, dialog, effect, el, field, read_file, rewrite,
};

use crate::drafts::{Drafts, shipped};
use crate::play::Replayed;
use crate::reading::{Drawn, Problem, Reading};
use crate::simulation::{Input, Step};
use crate::work::{self, Task};
use crate::{downloads, editor, link, play, simulator};

/// How long typing must rest before the text is read.
const REST_MS: u32 = 80;

#[derive(Clone, Copy)]
pub struct Studio {
    pub drafts: Drafts,
    pub problems: RwSignal<Vec<Problem>>,
    /// The last text that had no error, and its picture.
    pub sound: RwSignal<Option<String>>,
    pub drawn: RwSignal<Drawn>,
    pub picture: RwSignal<String>,
    pub folded: RwSignal<Vec<usize>>,
    pub steps: RwSignal<Vec<Step>>,
    /// The guards that are switched from their defaults.
    pub flipped: RwSignal<Vec<String>>,
    pub replayed: StoredValue<Option<Replayed>>,
    notice: RwSignal<Option<String>>,
    sheet: RwSignal<Option<Sheet>>,
}

#[derive(Clone, Copy)]
enum Sheet {
    Open,
    Download,
    Share,
}

impl Studio {
    pub fn has_errors(self) -> bool {
        self.problems.read().iter().any(|problem| problem.is_error)
    }

    pub fn take(self, input: Input) {
        self.steps.write().push((input, self.flipped.get_untracked()));
    }

    fn start_from(self, text: String) {
        self.drafts.replace(text);
        self.folded.write().clear();
        self.steps.write().clear();
        self.flipped.write().clear();
        self.notice.set(None);
        self.sheet.set(None);
    }

    fn open(self, files: Option<FileList>) -> bool {
        let Some(file) = files.and_then(|files| files.get(0)) else { return false };
        read_file(&file, false, move |read| match read {
            _ if self.notice.is_disposed() => {}
            Ok(text) => self.start_from(text),
            Err(why) => {
                self.sheet.set(None);
                self.notice.set(Some(why));
            }
        });
        true
    }

    fn follow_text(self, pane: El) {
        effect(move || {
            self.drafts.text.track();
            self.folded.track();
            let pane = pane.clone();
            after(REST_MS, move || untrack(|| self.read(&pane)));
        });
    }

    fn read(self, pane: &El) {
        let size = (pane.client_width() as u16, (pane.client_height() * 2 / 3) as u16);
        let text = self.drafts.text.get();
        work::ask(
            &text.clone(),
            &Task::Read { folded: self.folded.get(), frame: size },
            move |done| {
                let failed = |why| Reading {
                    problems: vec![Problem::general(true, why, "try a smaller chart")],
                    drawn: None,
                };
                let Reading { problems, drawn } = done.unwrap_or_else(failed);
                self.problems.set(problems);
                let Some((drawn, svg)) = drawn else { return };
                // Folds go by the states' numbers, which a new state changes.
                if drawn.states != self.drawn.read_untracked().states
                    && !self.folded.read_untracked().is_empty()
                {
                    self.folded.write().clear();
                }
                self.drawn.set(drawn);
                self.picture.set(svg);
                if self.sound.read_untracked().as_ref() != Some(&text) {
                    self.sound.set(Some(text));
                }
            },
        );
    }
}

pub fn page(query: &str) -> El {
    let studio = Studio {
        drafts: Drafts::load(),
        problems: RwSignal::default(),
        sound: RwSignal::default(),
        drawn: RwSignal::default(),
        picture: RwSignal::default(),
        folded: RwSignal::default(),
        steps: RwSignal::default(),
        flipped: RwSignal::default(),
        replayed: StoredValue::new(None),
        notice: RwSignal::default(),
        sheet: RwSignal::default(),
    };
    if let Some((text, fault)) = link::read(query) {
        if !text.is_empty() {
            studio.start_from(text);
        }
        studio.notice.set(fault.map(|why| format!("The link does not open whole: {why}.")));
        // A reload must bring back the edits, and not the link.
        if fault.is_none() {
            rewrite(String::new(), "#/studio".to_owned());
        }
    }
    let (pane, plays) = (el("section.studio-run").set("aria-label", "Run"), RwSignal::new(false));
    studio.follow_text(pane.clone());
    let dropped = move |event: DragEvent| {
        if studio.open(event.data_transfer().and_then(|data| data.files())) {
            event.prevent_default();
        }
    };
    let tool = move |label, icon, sheet| {
        Button::new(label).tool(icon).on(move || studio.sheet.set(Some(sheet)))
    };
    let tab = move |label, own: bool| {
        Button::new(label).pressed(move || plays.get() == own).on(move || plays.set(own))
    };
    let notice = move || studio.notice.get().or_else(|| studio.drafts.warning().map(str::to_owned));
    let bar = el("div.studio-bar")
        .add(el("h1").text("Studio"))
        .add(tool("Open", Icon::OPEN, Sheet::Open))
        .add(tool("Download", Icon::DOWNLOAD, Sheet::Download))
        .add(tool("Share", Icon::SHARE, Sheet::Share));
    let text = el("section.studio-text").set("aria-label", "Text").add(bar);
    let text = text
        .slot(move || notice().map(|words| el("p.ui-banner").set("role", "alert").text(&words)));
    let pane = pane
        .add(el("div.studio-bar").add(tab("Simulate", false)).add(tab("Play", true)))
        .slot(move || {
            let run = if plays.get() { play::play } else { simulator::simulator };
            Some(untrack(|| run(studio)))
        });
    el("div.studio")
        .on("dragover", |event: Event| event.prevent_default())
        .on("drop", dropped)
        .add(editor::editor(studio.drafts.text, studio.problems).into_iter().fold(text, El::add))
        .add(pane)
        .slot(move || studio.sheet.get().map(|sheet| untrack(|| sheet.view(studio))))
}

impl Sheet {
    fn view(self, studio: Studio) -> El {
        let (title, body) = match self {
            Self::Open => ("Open a chart", sources(studio)),
            Self::Download => ("Download", downloads::downloads(studio)),
            Self::Share => ("Share", downloads::share(studio)),
        };
        dialog(title, body, Box::new(move || studio.sheet.set(None)))
    }
}

/// "Lamp, 12 lines": its first `id`, in whichever format it is.
fn title(draft: &str) -> String {
    let id =
        draft.split_once("id").and_then(|(_, rest)| rest.trim_start_matches('"').split('"').nth(1));
    let lines = draft.lines().count();
    format!("{:.24}, {lines} line{}", id.unwrap_or("Draft"), if lines == 1 { "" } else { "s" })
}

fn sources(studio: Studio) -> El {
    let start = move |title: &str, text: String| {
        Button::new(title).on(move || studio.start_from(text.clone()))
    };
    let choices = |heading: &str, buttons: Vec<El>| {
        let group = (!buttons.is_empty()).then(|| el("div.ui-body").add(el("h3").text(heading)))?;
        Some(group.add(buttons.into_iter().fold(el("div.studio-choices"), El::add)))
    };
    let games = shipped().map(|(title, text)| start(title, text.to_owned()));
    let earlier = studio.drafts.earlier.get().into_iter().map(|text| start(&title(&text), text));
    let chosen =
        move |event: Event| _ = studio.open(event_target::<HtmlInputElement>(&event).files());
    let words =
        "A file of RON, XState JSON or SCXML. You can also drop or paste one in the editor.";
    el("div.ui-body")
        .maybe(choices("A shipped game", games.collect()))
        .add(field(words, el("input").set("type", "file").on("change", chosen)))
        .maybe(choices("Your earlier drafts", earlier.collect()))
}
