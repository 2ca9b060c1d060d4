//! The chart's text, which is the one source. Every change to it is saved, and can be undone.

use leptos::prelude::*;
use turnchart_edit::History;

use crate::drafts::Draft;

/// How a change stands to the text before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Change {
    /// It is a step of its own.
    Step,
    /// It goes on with the last step, as a word's next letter does.
    Letter,
    /// It takes the place of most of the text, which stays as a draft of its own.
    Replacement,
}

#[derive(Clone, Copy)]
pub struct Text {
    value: RwSignal<String>,
    history: RwSignal<History>,
    draft: StoredValue<Draft>,
    pub is_saved: RwSignal<bool>,
    /// Drafts that were left when the storage would not take them.
    pub unsaved: RwSignal<Vec<Draft>>,
}

impl Text {
    pub fn resumed() -> Self {
        let draft = Draft::resumed();
        Self {
            value: RwSignal::new(draft.text.clone()),
            history: RwSignal::default(),
            draft: StoredValue::new(draft),
            is_saved: RwSignal::new(true),
            unsaved: RwSignal::default(),
        }
    }

    pub fn value(self) -> ReadSignal<String> {
        self.value.read_only()
    }

    fn show(self, text: String) {
        self.is_saved.set(self.draft.write_value().save(&text));
        self.value.set(text);
    }

    fn leave_for(self, text: &str) {
        let left = std::mem::replace(&mut *self.draft.write_value(), Draft::of(text.to_owned()));
        // Another tab may have changed it since, or deleted it.
        if !Draft::of(left.text.clone()).keep() {
            self.unsaved.write().push(left);
        }
    }

    /// Puts another chart in the editor.
    pub fn open(self, text: &str) {
        let text = turnchart::chart::text::tidy(text);
        self.leave_for(&text);
        self.history.set(History::default());
        self.show(text);
    }

    pub fn change(self, text: String, change: Change) {
        if text == *self.value.read_untracked() {
            return;
        }
        self.history.write().record(&self.value.read_untracked(), &text, change == Change::Letter);
        if change == Change::Replacement {
            self.leave_for(&text);
        }
        self.show(text);
    }

    pub fn can_undo(self) -> bool {
        self.history.read().can_undo()
    }

    pub fn can_redo(self) -> bool {
        self.history.read().can_redo()
    }

    pub fn undo(self) {
        self.step(History::undo);
    }

    pub fn redo(self) {
        self.step(History::redo);
    }

    fn step(self, step: fn(&mut History, &mut String)) {
        let mut text = self.value.get_untracked();
        step(&mut self.history.write(), &mut text);
        self.show(text);
    }
}
