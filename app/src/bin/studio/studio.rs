//! What the studio's panes share, and how it follows the text.

use leptos::html::Section;
use leptos::prelude::*;
use turnchart_ui::browser;
use turnchart_ui::diagram::Viewport;

use crate::drawing::Drawing;
use crate::play::Replayed;
use crate::reading::{Drawn, Problem, Reading, View};
use crate::simulation::{Input, Step};
use crate::text::Text;
use crate::work::{self, Task};

/// How long typing must rest before the text is read.
const REST_MS: u32 = 80;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tab {
    Edit,
    Simulate,
    Play,
}

#[derive(Clone, Copy)]
pub enum Sheet {
    Open,
    Download,
    Share,
}

#[derive(Clone, Copy)]
pub struct Studio {
    pub text: Text,
    pub problems: RwSignal<Vec<Problem>>,
    /// The last text that had no error, and its picture.
    pub sound: RwSignal<Option<String>>,
    pub drawn: RwSignal<Drawn>,
    pub picture: RwSignal<String>,
    pub folded: RwSignal<Vec<usize>>,
    pub viewport: RwSignal<Option<Viewport>>,
    pub drawing: Drawing,
    pub steps: RwSignal<Vec<Step>>,
    /// The guards that are switched from their defaults.
    pub flipped: RwSignal<Vec<String>>,
    pub replayed: StoredValue<Option<Replayed>>,
    pub notice: RwSignal<Option<String>>,
    pub tab: RwSignal<Tab>,
    pub sheet: RwSignal<Option<Sheet>>,
    /// The pane that the picture is drawn for.
    pub pane: NodeRef<Section>,
    /// Its room. To measure that after an edit, the page would be laid out before the worker starts.
    frame: StoredValue<(u16, u16)>,
}

impl Studio {
    pub fn new() -> Self {
        let text = Text::resumed();
        let studio = Self {
            text,
            problems: RwSignal::default(),
            sound: RwSignal::default(),
            drawn: RwSignal::default(),
            picture: RwSignal::default(),
            folded: RwSignal::default(),
            viewport: RwSignal::default(),
            drawing: Drawing::new(text),
            steps: RwSignal::default(),
            flipped: RwSignal::default(),
            replayed: StoredValue::new(None),
            notice: RwSignal::default(),
            tab: RwSignal::new(Tab::Simulate),
            sheet: RwSignal::default(),
            pane: NodeRef::new(),
            frame: StoredValue::new((1, 1)),
        };
        browser::listen("resize", move |_: web_sys::Event| studio.measure());
        Effect::new(move || {
            text.value().track();
            studio.folded.track();
            let read = move || untrack(|| studio.read());
            // An edit on the diagram is whole, unlike a word that is being typed.
            if untrack(|| studio.drawing.is_current()) {
                read()
            } else {
                browser::after(REST_MS, move || {
                    studio.measure();
                    read()
                })
            }
        });
        studio
    }

    pub fn has_errors(self) -> bool {
        self.problems.read().iter().any(|problem| problem.is_error)
    }

    /// Whether the picture is of the text as it stands.
    pub fn is_drawn(self) -> bool {
        self.sound.read().as_ref() == Some(&self.text.value().read())
    }

    pub fn take(self, input: Input) {
        self.steps.write().push((input, self.flipped.get_untracked()));
    }

    /// Puts another chart in the editor. The one that was there is among the drafts.
    pub fn open(self, text: &str) {
        self.text.open(text);
        self.start_afresh();
        self.replayed.set_value(None);
        self.notice.set(None);
        self.sheet.set(None);
    }

    /// Forgets what was done with another chart.
    fn start_afresh(self) {
        self.steps.write().clear();
        self.flipped.write().clear();
        self.viewport.set(None);
        self.folded.maybe_update(|folded| !std::mem::take(folded).is_empty());
    }

    fn measure(self) {
        let height = window().inner_height().ok().and_then(|own| own.as_f64()).unwrap_or(0.0) * 0.6;
        if let Some(pane) = self.pane.get_untracked() {
            self.frame.set_value((pane.client_width() as u16, height as u16));
        }
    }

    fn read(self) {
        let mut last = self.drawn.get();
        last.folded = self.folded.get();
        let view = View { last, frame: self.frame.get_value() };
        let text = self.text.value().get();
        work::ask(&text.clone(), &Task::Read(view), move |done| {
            let failed = |why| Reading {
                problems: vec![Problem::general(true, why, "try a smaller chart")],
                drawn: None,
            };
            untrack(|| self.show(text, done.unwrap_or_else(failed)));
        });
    }

    fn show(self, text: String, Reading { problems, drawn }: Reading) {
        if *self.problems.read() != problems {
            self.problems.set(problems);
        }
        let Some((drawn, svg)) = drawn else { return };
        let is_another = self.sound.read().is_some() && drawn.replaces(&self.drawn.read());
        if is_another {
            self.start_afresh();
        }
        if *self.folded.read() != drawn.folded {
            self.folded.set(drawn.folded.clone());
        }
        self.drawing.follow(&text);
        self.drawn.set(drawn);
        self.picture.set(svg);
        if self.sound.read().as_ref() != Some(&text) {
            self.sound.set(Some(text));
        }
    }
}
