//! XState's transitions, in all of their shorthands.

use crate::config::{Data, Value};
use crate::document::{InvokeText, Name, StateText, TransitionText};
use crate::formats::import::{Import, List, guard_text};

const TRANSITION_FIELDS: &[&str] = &["target", "guard", "actions", "reenter", "description"];

impl Import<'_> {
    pub(super) fn on(&mut self, value: &Value, state: &mut StateText) {
        for (event, list) in self.keyed(value, "event") {
            if event.text.is_empty() {
                state.always.extend(list);
                continue;
            }
            if !list.is_empty() {
                let event = self.used(List::Events, event);
                let label = |text| TransitionText { event: Some(event.clone()), ..text };
                state.on.extend(list.into_iter().map(label));
            }
        }
    }

    pub(super) fn after(&mut self, value: &Value) -> Vec<TransitionText> {
        let mut lists = self.keyed(value, "delay");
        lists.sort_by_key(|(delay, _)| super::array_index(&delay.text).unwrap_or(u32::MAX));
        let mut after = Vec::new();
        for (delay, list) in lists {
            let delay = self.delay(delay);
            after.extend(
                list.into_iter().map(|text| TransitionText { delay: Some(delay.clone()), ..text }),
            );
        }
        after
    }

    /// Lists of transitions by their key: an object of them, or version 4's array whose items each
    /// hold theirs under `key`.
    fn keyed(&mut self, value: &Value, key: &str) -> Vec<(Name, Vec<TransitionText>)> {
        let Data::Array(array) = &value.data else {
            let entries = self.unique_entries(value).into_iter();
            let lists = entries.map(|(key, value)| match value.data {
                // `EVENT: undefined` forbids an event; JSON can only say that with null.
                Data::Null => (key, vec![TransitionText::default()]),
                _ => (key, self.transitions(value)),
            });
            let mut lists: Vec<(Name, Vec<_>)> = lists.collect();
            lists.retain(|(key, list)| self.can_copy(key.span, list.len(), key.text.len()));
            return lists;
        };
        let lists = array.iter().filter_map(|item| {
            let Some(name) = item.field(key) else {
                self.expected(item, &format!("a transition with its `{key}`"));
                return None;
            };
            Some((self.string(name)?, vec![self.transition(item, key)]))
        });
        lists.collect()
    }

    pub(super) fn transitions(&mut self, value: &Value) -> Vec<TransitionText> {
        value.items().iter().map(|item| self.transition(item, "")).collect()
    }

    /// The caller has read the field `key`.
    fn transition(&mut self, value: &Value, key: &str) -> TransitionText {
        let mut text = TransitionText { place: Some(value.span), ..TransitionText::default() };
        let mut conditions = Vec::new();
        if !value.is_object() {
            text.targets = self.strings(value);
        } else {
            for (field, value) in self.fields(value) {
                match field.text.as_str() {
                    "target" => text.targets = self.strings(value),
                    "guard" | "cond" => conditions.extend(self.guard(value, 0)),
                    "in" => conditions.insert(0, self.in_state(value)),
                    "actions" => text.actions = self.actions(value),
                    "reenter" => text.reenter = self.boolean(value),
                    "internal" => text.reenter = !self.boolean(value),
                    "description" => text.description = self.string(value).unwrap_or_default().text,
                    other if other == key => {}
                    _ => self.unread(&field, value, TRANSITION_FIELDS),
                }
            }
        }
        text.targets.retain(|target| !target.text.is_empty());
        let written = ["guard", "cond", "in"].into_iter().find_map(|key| value.field(key));
        text.guard = written.and_then(|written| guard_text(conditions, written.span));
        text
    }

    pub(super) fn invocations(&mut self, value: &Value) -> Vec<InvokeText> {
        value.items().iter().map(|item| self.invocation(item)).collect()
    }

    fn invocation(&mut self, value: &Value) -> InvokeText {
        let (mut src, mut id, mut on_done, mut on_error) = (None, None, Vec::new(), Vec::new());
        for (key, value) in self.fields(value) {
            match key.text.as_str() {
                "src" if value.field("states").is_some() => {
                    let hint = "export it to RON, and name that file under `actors`";
                    self.left_behind(key.span, "the machine written in `src`", hint);
                    src = value.field("id").and_then(|id| self.string(id));
                }
                "src" => src = self.named(value, "actor"),
                "id" => id = self.string(value),
                "onDone" => on_done = self.transitions(value),
                "onError" => on_error = self.transitions(value),
                _ => self.unread(&key, value, &["src", "onDone", "onError"]),
            }
        }
        let src = src.or_else(|| id.clone()).unwrap_or_else(|| {
            let span = value.span;
            self.warn(
                span,
                "this invocation has no name, so it is called `actor`",
                "give it a `src`",
            );
            Name { text: "actor".to_owned(), span }
        });
        InvokeText { src, id, on_done, on_error }
    }
}
