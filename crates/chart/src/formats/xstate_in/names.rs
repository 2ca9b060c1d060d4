//! XState's actions and guards: a name, `{type, params}`, or one of those that XState builds in.

use jsonc_parser::ast::Value;

use super::json;
use crate::document::Name;
use crate::formats::import::{Import, List};
use crate::guard::GuardText;
use crate::{Guard, limits, path, text};

/// The `type` of an object, without the prefix that XState's own have.
fn built_in<'v>(value: &'v Value<'v>) -> Option<&'v str> {
    let name: &str = &json::field(value, "type")?.as_string_lit()?.value;
    Some(name.strip_prefix("xstate.").unwrap_or(name))
}

/// The first of `keys` that stands in the object's `params` or in the object itself.
fn parameter<'v>(value: &'v Value<'v>, keys: &[&str]) -> Option<&'v Value<'v>> {
    let mut homes = json::field(value, "params").into_iter().chain([value]);
    homes.find_map(|home| keys.iter().find_map(|key| json::field(home, key)))
}

impl Import<'_> {
    /// A string, or the `type` of an object, whose other fields are named as lost.
    pub(super) fn named(&mut self, value: &Value<'_>, noun: &str) -> Option<Name> {
        if value.as_object().is_none() {
            return self.string(value);
        }
        let Some(name) = json::field(value, "type") else {
            self.expected(value, &format!("the {noun}'s name, or an object with a `type`"));
            return None;
        };
        let name = self.string(name)?;
        for (key, value) in self.fields(value) {
            if key.text != "type" && !json::is_empty(value) {
                let what = format!("`{}` of the {noun} `{}`", key.text, text::head(&name.text));
                let hint = format!(
                    "the {noun} keeps its name; give each use that differs a name of its own"
                );
                self.left_behind(key.span, &what, hint);
            }
        }
        Some(name)
    }

    pub(super) fn actions(&mut self, value: &Value<'_>) -> Vec<Name> {
        json::items(value).iter().filter_map(|item| self.action(item)).collect()
    }

    fn action(&mut self, value: &Value<'_>) -> Option<Name> {
        let span = self.place(value);
        if value.as_null_keyword().is_some()
            || (value.as_object().is_some() && json::is_empty(value))
        {
            let hint = "JSON cannot hold a function: give the action a name";
            self.left_behind(span, "an action without a name", hint);
            return None;
        }
        if let (Some("raise"), Some(event)) = (built_in(value), parameter(value, &["event"])) {
            if parameter(value, &["delay"]).is_some_and(|delay| !json::is_empty(delay)) {
                self.left_behind(span, "a `raise` with a `delay`", "use `after` on a state");
                return None;
            }
            let event = self.named(event, "event")?;
            return Some(self.raise(event));
        }
        let name = self.named(value, "action")?;
        if name.text.starts_with("xstate.") {
            let message =
                format!("`{}` is read as an ordinary action: it does nothing by itself", name.text);
            self.warn(name.span, message, "give it a name, and implement it in Rust");
        }
        Some(self.used(List::Actions, name))
    }

    pub(super) fn guard(&mut self, value: &Value<'_>, depth: usize) -> Option<GuardText> {
        if depth > limits::LEVELS {
            self.too_deep(self.place(value));
            return None;
        }
        let listed = json::field(value, "params").filter(|params| params.as_array().is_some());
        let operands =
            parameter(value, &["guards", "guard", "children"]).or(listed).map(json::items);
        let mut all = |operands: &[Value<'_>]| {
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
                let name = self.named(value, "guard")?;
                Some(Guard::Named(self.used(List::Guards, name).text))
            }
        }
    }

    /// The guard for a state's id or path, or for a state value such as `{"a": "b"}`.
    pub(super) fn in_state(&mut self, value: &Value<'_>) -> GuardText {
        let mut leaves = Vec::new();
        self.state_value("", value, &mut leaves);
        if leaves.len() == 1 { leaves.remove(0) } else { Guard::And(leaves) }
    }

    fn state_value(&mut self, above: &str, value: &Value<'_>, leaves: &mut Vec<GuardText>) {
        /// Each leaf repeats the path above it, so their number and its length are held down.
        const MOST: usize = 1_000;
        if above.len() > MOST || leaves.len() > MOST {
            let message =
                format!("this state value is past the limit of {MOST} states, or bytes in a path");
            return self.error(self.place(value), message, "name the state by its `#id`");
        }
        if value.as_object().is_none() {
            return leaves
                .extend(self.string(value).map(|name| Guard::In(format!("{above}{}", name.text))));
        }
        for (key, value) in self.entries(value) {
            let state = format!("{above}{}", path::escape(&key.text));
            if json::is_empty(value) {
                leaves.push(Guard::In(state));
            } else {
                self.state_value(&format!("{state}."), value, leaves);
            }
        }
    }
}
