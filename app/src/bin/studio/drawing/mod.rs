//! Editing a chart on its diagram. Each edit is made to the text, and the diagram follows that.

mod canvas;
mod controls;
mod forms;
mod transition_form;

use std::sync::Arc;

use leptos::html::Div;
use leptos::prelude::*;
use turnchart::chart::StateId;
use turnchart::chart::formats::Format;
use turnchart_edit::{Document, Edited, Part, StateEdit, TransitionEdit};
use turnchart_ui::widgets::{Button, Look};

use self::canvas::Canvas;
use self::forms::Form;
use crate::studio::Studio;
use crate::text::{Change, Text};
use crate::work::{self, Task};

/// An edit is made in the page itself, so its text must be quick to read.
const LARGEST: usize = 256 << 10;

#[derive(Clone, Copy)]
pub struct Drawing {
    text: Text,
    /// The last text that had no error, if that is RON.
    pub document: RwSignal<Option<Arc<Document>>>,
    /// A part of that document.
    pub chosen: RwSignal<Part>,
    /// Why the last edit was not made.
    refusal: RwSignal<Option<String>>,
    /// Whether the chosen part's name is to be typed next.
    is_naming: RwSignal<bool>,
    canvas: NodeRef<Div>,
}

impl Drawing {
    pub fn new(text: Text) -> Self {
        Self {
            text,
            document: RwSignal::default(),
            chosen: RwSignal::new(Part::CHART),
            refusal: RwSignal::default(),
            is_naming: RwSignal::default(),
            canvas: NodeRef::new(),
        }
    }

    /// Whether the document is the text as it stands.
    pub fn is_current(self) -> bool {
        self.document.read().as_ref().is_some_and(|own| own.text() == *self.text.value().read())
    }

    /// Takes up a sound text that was typed, opened or undone to.
    pub fn follow(self, text: &str) {
        let before = self.document.get_untracked();
        if before.as_ref().is_some_and(|own| own.text() == text) {
            return;
        }
        let document = (text.len() <= LARGEST).then(|| Document::parse(text).ok()).flatten();
        let size = |own: &Document| (own.chart().states().len(), own.chart().transitions().len());
        if document.as_ref().map(size) != before.as_deref().map(size) {
            self.chosen.set(Part::CHART);
        }
        self.document.set(document.map(Arc::new));
        self.refusal.set(None);
    }

    /// Chooses the part that is written at a byte of the text.
    pub fn choose_at(self, at: usize) {
        let document = self.document.get_untracked().filter(|_| untrack(|| self.is_current()));
        let part = document.map(|document| document.part_at(at));
        part.into_iter()
            .filter(|&part| part != self.chosen.get_untracked())
            .for_each(|part| self.chosen.set(part));
    }

    /// Something about the chosen part.
    fn about<T: Default>(self, about: impl FnOnce(&Document, Part) -> T) -> T {
        self.document.get().map(|document| about(&document, self.chosen.get())).unwrap_or_default()
    }

    /// Makes an edit, as one step of undo, and tells whether it could be made.
    fn edit(self, edit: impl FnOnce(&Document, Part) -> Edited) -> bool {
        let document = self.document.get_untracked().filter(|_| untrack(|| self.is_current()));
        let document = document.ok_or_else(|| "the text has to be mended first".to_owned());
        match document.and_then(|document| edit(&document, self.chosen.get_untracked())) {
            Ok((document, part)) => {
                self.text.change(document.text().to_owned(), Change::Step);
                self.document.set(Some(Arc::new(document)));
                self.chosen.set(part);
                self.refusal.set(None);
                true
            }
            Err(why) => {
                self.refusal.set(Some(format!("That cannot be done: {why}.")));
                false
            }
        }
    }

    /// Edits the chosen state, or the one that the chosen transition is written on.
    fn edit_state(self, edit: &StateEdit) {
        self.edit(|document, part| document.edit_state(document.state_of(part), edit));
    }

    fn edit_transition(self, edit: &TransitionEdit) {
        if let Part::Transition(id) = self.chosen.get_untracked() {
            self.edit(|document, _| document.edit_transition(id, edit));
        }
    }

    fn add_state(self, parent: StateId) {
        let add = |document: &Document, _| {
            document.edit_state(parent, &StateEdit::AddChild(document.new_state_name()))
        };
        self.is_naming.set(self.edit(add));
    }

    fn add_sibling(self) {
        let parent = untrack(|| {
            self.about(|document, part| document.chart()[document.state_of(part)].parent)
        });
        self.add_state(parent.unwrap_or(StateId::ROOT));
    }

    fn add_transition(self, source: StateId, target: StateId) {
        let add = |document: &Document, _| {
            document.add_transition(source, target, &document.new_event_name())
        };
        self.is_naming.set(self.edit(add));
    }

    /// Adds a transition from the chosen state to the next beside it, to be led elsewhere if need be.
    fn add_transition_on(self) {
        let ends = |document: &Document, part| {
            let (chart, source) = (document.chart(), document.state_of(part));
            let siblings = &chart[chart[source].parent.unwrap_or(source)].children;
            let next = siblings.iter().find(|&&own| own > source).or(siblings.first());
            Some((source, next.copied().unwrap_or(source)))
        };
        untrack(|| self.about(ends))
            .into_iter()
            .for_each(|(source, target)| self.add_transition(source, target));
    }

    fn delete(self) {
        match self.chosen.get_untracked() {
            Part::State(_) => self.edit_state(&StateEdit::Delete),
            Part::Transition(_) => self.edit_transition(&TransitionEdit::Delete),
        }
        turnchart_ui::settle();
        self.focus_canvas();
    }

    /// A field that loses the focus makes its edit.
    fn focus_canvas(self) {
        self.canvas.get_untracked().inspect(|canvas| drop(canvas.focus()));
    }
}

#[component]
pub fn DrawingPane(studio: Studio) -> impl IntoView {
    let drawing = studio.drawing;
    let can_edit = Memo::new(move |_| drawing.document.read().is_some());
    let below = move || match can_edit.get() {
        true => view! { <Form studio /> }.into_any(),
        false => view! { <Conversion studio /> }.into_any(),
    };
    view! { <div class="studio-simulator"><Canvas studio />{below}</div> }
}

/// What stands in for the form where the text cannot be edited.
#[component]
fn Conversion(studio: Studio) -> impl IntoView {
    let convert = move || {
        let Some(text) = studio.sound.get_untracked() else { return };
        let task = Task::Export { format: Format::Ron.name().to_owned() };
        work::ask(&text, &task, move |done: Result<(String, Vec<String>), String>| match done {
            Ok((ron, notes)) => {
                studio.open(&ron);
                studio.notice.set((!notes.is_empty()).then(|| notes.join(". ")));
            }
            Err(why) => studio.notice.set(Some(why)),
        });
    };
    let size = Memo::new(move |_| studio.sound.read().as_ref().map(|text| text.len() <= LARGEST));
    let offer = move || {
        match size.get() {
        None => view! { <p>"The diagram can be edited once the text has no error."</p> }.into_any(),
        Some(false) => view! { <p>"A chart of over 256 KiB is edited in its text."</p> }.into_any(),
        Some(true) => view! {
            <p>"The diagram edits RON. Convert this chart, and it stays as it is now among your drafts."</p>
            <Button label="Convert to RON" look=Look::Primary on_press=convert />
        }
        .into_any(),
    }
    };
    view! { <div class="studio-form studio-offer">{offer}</div> }
}
