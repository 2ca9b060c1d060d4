//! Undo and redo, for whatever changes the text.

use std::ops::Range;

/// The one stretch in which two texts differ.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Splice {
    /// The bytes of the first that go.
    pub range: Range<usize>,
    /// What the second has there.
    pub text: String,
}

impl Splice {
    /// What makes `from` into `to`.
    pub fn between(from: &str, to: &str) -> Self {
        let same = |pairs: &mut dyn Iterator<Item = (char, char)>| {
            pairs.take_while(|(a, b)| a == b).map(|(own, _)| own.len_utf8()).sum::<usize>()
        };
        let start = same(&mut from.chars().zip(to.chars()));
        let end = same(&mut from[start..].chars().rev().zip(to[start..].chars().rev()));
        Self { range: start..from.len() - end, text: to[start..to.len() - end].to_owned() }
    }

    /// Changes the text, and gives what would change it back.
    fn apply(self, text: &mut String) -> Self {
        let range = self.range.start..self.range.start + self.text.len();
        let undone = text[self.range.clone()].to_owned();
        text.replace_range(self.range, &self.text);
        Self { range, text: undone }
    }
}

/// The steps that led to a text, and those that were undone. It must be told of every change.
#[derive(Debug, Default)]
pub struct History {
    undo: Vec<Splice>,
    redo: Vec<Splice>,
}

impl History {
    /// Notes a change as one step. One that `continues` the last, as a word's letters do, joins it.
    pub fn record(&mut self, from: &str, to: &str, continues: bool) {
        if from == to {
            return;
        }
        let mut from = from.to_owned();
        if let Some(last) = self.undo.pop_if(|_| continues && self.redo.is_empty()) {
            last.apply(&mut from);
        }
        self.undo.push(Splice::between(to, &from));
        self.redo.clear();
    }

    /// Whether there is a step to undo.
    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    /// Whether there is a step to redo.
    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    /// Takes the last step back.
    pub fn undo(&mut self, text: &mut String) {
        self.redo.extend(self.undo.pop().map(|step| step.apply(text)));
    }

    /// Takes the step that was undone last.
    pub fn redo(&mut self, text: &mut String) {
        self.undo.extend(self.redo.pop().map(|step| step.apply(text)));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn letters_that_continue_a_step_are_undone_with_it() {
        let mut history = History::default();
        history.record("é", "é a", false);
        history.record("é a", "é ab", true);
        history.record("é ab", "è ab", false);
        let mut text = "è ab".to_owned();
        let steps = [History::undo, History::undo, History::redo].map(|step| {
            step(&mut history, &mut text);
            text.clone()
        });
        assert_eq!(steps, ["é ab", "é", "é ab"]);
    }
}
