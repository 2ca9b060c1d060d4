//! XState's actions and guards: a name, `{type, params}`, or one of those that XState builds in.

use crate::config::{Data, Value};
use crate::document::Name;
use crate::formats::import::{Import, List};
use crate::guard::GuardText;
use crate::{Guard, limits, path, text};

/// The `type` of an object, without the prefix that XState's own have.
fn built_in(value: &Value) -> Option<&str> {
    let name = value.field("type")?.as_str()?;
    Some(name.strip_prefix("xstate.").unwrap_or(name))
}

/// The first of `keys` that stands in the object's `params` or in the object itself.
pub(super) fn parameter<'v>(value: &'v Value, keys: &[&str]) -> Option<&'v Value> {
    let mut homes = value.field("params").into_iter().chain([value]);
    homes.find_map(|home| keys.iter().find_map(|key| home.field(key)))
}

impl Import<'_> {
    /// A string, or the `type` of an object, whose other fields are named as lost.
    pub(super) fn named(&mut self, value: &Value, noun: &str) -> Option<Name> {
        if !value.is_object() {
            return self.string(value);
        }
        let Some(name) = value.field("type") else {
            self.expected(value, &format!("the {noun}'s name, or an object with a `type`"));
            return None;
        };
        let name = self.string(name)?;
        for (key, value) in self.fields(value) {
            if key.text != "type" && !value.is_empty() {
                let what = format!("`{}` of the {noun} `{}`", key.text, text::head(&name.text));
                let hint = format!(
                    "the {noun} keeps its name; give each use that differs a name of its own"
                );
                self.left_behind(key.span, &what, hint);
            }
        }
        Some(name)
    }

    /// The same, with its `params` if it is declared to take them.
    fn call(&mut self, value: &Value, list: List, noun: &str) -> Option<Name> {
        match (value.field("type"), value.field("params").filter(|params| params.is_object())) {
            (Some(name), Some(params))
                if name
                    .as_str()
                    .is_some_and(|name| self.with_params.contains(&(list, name.to_owned()))) =>
            {
                self.string(name).map(|name| Name {
                    text: format!("{}({})", name.text, params.to_json()),
                    ..name
                })
            }
            _ => self.named(value, noun),
        }
    }

    pub(super) fn actions(&mut self, value: &Value) -> Vec<Name> {
        value.items().iter().filter_map(|item| self.action(item)).collect()
    }

    fn action(&mut self, value: &Value) -> Option<Name> {
        let span = value.span;
        if value.is_null() || (value.is_object() && value.is_empty()) {
            let hint = "JSON cannot hold a function: give the action a name";
            self.left_behind(span, "an action without a name", hint);
            return None;
        }
        let delay = parameter(value, &["delay"]).filter(|delay| !delay.is_empty());
        if let (Some("raise"), Some(event), None) =
            (built_in(value), parameter(value, &["event"]), delay)
        {
            let event = self.named(event, "event")?;
            return Some(self.raise(event));
        }
        if let Some(builtin) = self.actor_action(value) {
            return Some(self.builtin(builtin, span));
        }
        let name = self.call(value, List::Actions, "action")?;
        if name.text.starts_with("xstate.") {
            let message =
                format!("`{}` is read as an ordinary action: it does nothing by itself", name.text);
            self.warn(name.span, message, "give it a name, and implement it in Rust");
        }
        Some(self.used(List::Actions, name))
    }

    pub(super) fn guard(&mut self, value: &Value, depth: usize) -> Option<GuardText> {
        if depth > limits::LEVELS {
            self.too_deep(value.span);
            return None;
        }
        let listed = value.field("params").filter(|params| matches!(params.data, Data::Array(_)));
        let operands =
            parameter(value, &["guards", "guard", "children"]).or(listed).map(Value::items);
        let mut all = |operands: &[Value]| {
            operands.iter().filter_map(|operand| self.guard(operand, depth + 1)).collect::<Vec<_>>()
        };
        match (built_in(value), operands, parameter(value, &["state", "stateValue"])) {
            (Some("and"), Some(operands @ [_, ..]), _) => Some(Guard::And(all(operands))),
            (Some("or"), Some(operands @ [_, ..]), _) => Some(Guard::Or(all(operands))),
            (Some("not"), Some(operand @ [_]), _) => {
                all(operand).pop().map(Box::new).map(Guard::Not)
            }
            (Some("stateIn"), _, Some(state)) => Some(self.in_state(state)),
            _ => {
                let name = self.call(value, List::Guards, "guard")?;
                Some(Guard::Named(self.used(List::Guards, name).text))
            }
        }
    }

    /// The guard for a state's id or path, or for a state value such as `{"a": "b"}`.
    pub(super) fn in_state(&mut self, value: &Value) -> GuardText {
        let mut leaves = Vec::new();
        self.state_value("", value, &mut leaves);
        if leaves.len() == 1 { leaves.remove(0) } else { Guard::And(leaves) }
    }

    fn state_value(&mut self, above: &str, value: &Value, leaves: &mut Vec<GuardText>) {
        /// Each leaf repeats the path above it, so their number and its length are held down.
        const MOST: usize = 1_000;
        if above.len() > MOST || leaves.len() > MOST {
            let message =
                format!("this state value is past the limit of {MOST} states, or bytes in a path");
            return self.error(value.span, message, "name the state by its `#id`");
        }
        if !value.is_object() {
            return leaves
                .extend(self.string(value).map(|name| Guard::In(format!("{above}{}", name.text))));
        }
        for (key, value) in self.entries(value) {
            let state = format!("{above}{}", path::escape(&key.text));
            if value.is_empty() {
                leaves.push(Guard::In(state));
            } else {
                self.state_value(&format!("{state}."), value, leaves);
            }
        }
    }
}
