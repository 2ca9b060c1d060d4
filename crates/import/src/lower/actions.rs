//! Actions: names, XState's built-in ones, and code.

use turnchart_chart::backend::{PARAMS, Value as Plain};

use super::names::{Place, Sort};
use super::transitions::event_name;
use super::{Fields, Lowering, array, field, left_behind, object, string};
use crate::value::{Kind, Value};

/// XState's actions whose work reaches beyond the context, so that a chart loses it if they are code.
const FAR_REACHING: &str = "raise send sendTo sendParent cancel spawnChild stop stopChild emit \
    enqueueActions choose pure forwardTo respond escalate";

impl<'a> Lowering<'_, 'a> {
    pub(super) fn actions(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        array(value.span, self.items(value).filter_map(|one| self.action(one, place)).collect())
    }

    fn action(&mut self, value: &Value<'a>, place: Place<'_>) -> Option<Plain> {
        let name = value.field("type").unwrap_or(value).text();
        let code = match &name {
            Some(name) => self.implementation(Sort::Action, name),
            None => Some(value.clone()),
        };
        let Some(code) = code else { return self.call(value, "actions") };
        let Kind::Call(function, arguments) = &code.kind else {
            return self.code(value, &code, place);
        };
        if let Some(fields) = self.builtin(function, arguments, place) {
            return Some(object(value.span, fields));
        }
        let action = self.code(value, &code, place)?;
        let spawns = || self.source_text(code.origin).contains("spawn(");
        if FAR_REACHING.split(' ').any(|own| own == &**function) || spawns() {
            let name = action.field("type").unwrap_or(&action).as_str().unwrap_or_default();
            let message = format!(
                "what this `{function}` does is code, so it becomes the ordinary action `{name}`"
            );
            self.warn(code.origin, message, "it sends, starts and stops nothing by itself; only constant events and ids carry over");
            self.spend(code.origin, 16);
        }
        Some(action)
    }

    /// The action `value`, whose implementation is `code`.
    fn code(&mut self, value: &Value<'a>, code: &Value<'a>, place: Place<'_>) -> Option<Plain> {
        match value.field("type").unwrap_or(value).text() {
            Some(name) => self.describe(&name, code).and_then(|()| self.call(value, "actions")),
            None => self.name_code(Sort::Action, value, place).map(|name| string(value.span, name)),
        }
    }

    /// A use of a guard or an action from `list`, which keeps its `params` if those are constant.
    pub(super) fn call(&mut self, value: &Value<'a>, list: &'static str) -> Option<Plain> {
        let (name, params) = (value.field("type").and_then(Value::text), value.field("params"));
        let (Some(name), Some(params @ Value { kind: Kind::Object(own), .. })) = (name, params)
        else {
            return self.reference(value);
        };
        let before = self.diagnostics.len();
        let data = self.data(params, 0)?;
        if self.diagnostics.len() > before || own.may_hide("") || data.is_empty() {
            self.diagnostics.truncate(if self.is_past_limit { usize::MAX } else { before });
            return self.reference(value);
        }
        self.names.declare(list, &name, string(value.span, PARAMS));
        Some(object(
            value.span,
            vec![field("type", string(value.span, &*name)), field("params", data)],
        ))
    }

    /// A name, or an object with a `type`, whose other fields the chart's reader names as lost.
    pub(super) fn reference(&mut self, value: &Value<'a>) -> Option<Plain> {
        let Kind::Object(own) = &value.kind else { return self.text(value) };
        let mut fields =
            vec![field("type", self.name(value.field("type")?, "a name", event_name)?)];
        if !self.spend(value.span, own.entries().len()) {
            return None;
        }
        for entry in own.entries() {
            if let (Some(key), Some(value)) =
                (entry.key.text().filter(|key| &**key != "type"), &entry.value)
            {
                fields.push(((key.to_string(), entry.key.span), left_behind(value)));
            }
        }
        Some(object(value.span, fields))
    }

    /// An event whose name is constant, even if a function makes the rest of it.
    fn event(&mut self, value: &Value<'a>) -> Option<Plain> {
        let made = self.folder.result(value);
        let event = made.as_ref().unwrap_or(value);
        let is_constant = match (&event.kind, event.field("type").map(|name| &name.kind)) {
            (Kind::Object(own), Some(Kind::String(_))) => !own.may_hide("type"),
            (Kind::Object(_), Some(Kind::Unknown(own))) => own.path.is_some(),
            (kind, _) => matches!(kind, Kind::String(_)),
        };
        is_constant.then(|| self.reference(event)).flatten()
    }

    /// An id or an address that is constant.
    fn id(&mut self, value: &Value<'a>) -> Option<Plain> {
        let made = self.folder.result(value);
        match made.as_ref().unwrap_or(value) {
            own @ Value { kind: Kind::Unknown(_), .. } if self.source_text(own.span) == "self" => {
                Some(string(own.span, "#_internal"))
            }
            own => self.text(own).or_else(|| self.name_if_missing(own)),
        }
    }

    /// A call of one of XState's actions in the form of its own objects, if all that matters is constant.
    fn builtin(
        &mut self,
        function: &str,
        arguments: &[Value<'a>],
        place: Place<'_>,
    ) -> Option<Fields> {
        let first = arguments.first()?;
        let options = arguments
            .get(if function == "sendTo" { 2 } else { 1 })
            .filter(|options| !options.is_nothing());
        if options.is_some_and(
            |options| !matches!(&options.kind, Kind::Object(own) if !own.may_hide("delay")),
        ) {
            return None;
        }
        let option = |key| options.and_then(|options| options.field(key));
        let (name, mut fields) = match function {
            "raise" | "sendParent" | "emit" => (function, vec![field("event", self.event(first)?)]),
            "sendTo" => (
                function,
                vec![field("to", self.id(first)?), field("event", self.event(arguments.get(1)?)?)],
            ),
            "send" => {
                let to = option("to")
                    .map_or(Some(string(first.span, "#_internal")), |to| self.id(to))?;
                ("sendTo", vec![field("to", to), field("event", self.event(first)?)])
            }
            "cancel" => (function, vec![field("id", self.id(first)?)]),
            "stop" | "stopChild" => ("stopChild", vec![field("id", self.id(first)?)]),
            "spawnChild" => (function, vec![field("src", self.source(first, place)?)]),
            _ => return None,
        };
        if let Some(delay) = option("delay") {
            let made =
                self.folder.result(delay).filter(|made| matches!(made.kind, Kind::Number(_)));
            fields.push(field("delay", self.delay(made.as_ref().unwrap_or(delay), place)?));
        }
        if let Some(id) = option("id").filter(|_| !["cancel", "stopChild"].contains(&name)) {
            match self.id(id) {
                Some(id) => fields.push(field("id", id)),
                None => self.warn(
                    id.span,
                    "an id that is code is not carried over".to_owned(),
                    "give a constant",
                ),
            }
        }
        for key in ["input", "systemId"] {
            if let Some(value) = option(key) {
                self.warn(
                    value.span,
                    format!("`{key}` is not carried over"),
                    "a child's rules are made from its parent's, in Rust",
                );
            }
        }
        fields.push(field("type", string(first.span, format!("xstate.{name}"))));
        self.spend(first.span, 16).then_some(fields)
    }
}
