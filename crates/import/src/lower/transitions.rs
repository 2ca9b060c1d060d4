//! Transitions, their events, delays and guards.

use turnchart_chart::backend::{Data, Value as Plain};

use super::names::{Place, Sort};
use super::{Lowering, array, field, left_behind, object, string};
use crate::value::{Kind, Value};

/// How version 4's own events start, and how version 5's do.
const RENAMED: [(&str, &str); 3] = [
    ("done.invoke.", "xstate.done.actor."),
    ("error.platform.", "xstate.error.actor."),
    ("done.state.", "xstate.done.state."),
];

/// `States.Idle` from a missing import is `States_Idle`, which no state is called by chance.
pub(super) fn state_name(path: &[String]) -> Option<String> {
    (!path.is_empty()).then(|| path.join("_"))
}

/// `Events.GO` is `GO`.
pub(super) fn event_name(path: &[String]) -> Option<String> {
    path.last().cloned()
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn on(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        self.keyed(value, "event", place, |own, key| {
            let event = own.name(key, "an event's name", event_name)?;
            let name = event.as_str()?;
            let renamed = RENAMED
                .iter()
                .find_map(|(old, new)| Some(format!("{new}{}", name.strip_prefix(old)?)));
            Some(renamed.filter(|_| own.is_old()).map_or(event, |name| string(key.span, name)))
        })
    }

    pub(super) fn after(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        self.keyed(value, "delay", place, |own, key| own.delay(key, place))
    }

    /// Lists of transitions by their keys, or version 4's array, whose items hold theirs under `under`.
    fn keyed(
        &mut self,
        value: &Value<'a>,
        under: &str,
        place: Place<'_>,
        lower_key: impl Fn(&mut Self, &Value<'a>) -> Option<Plain>,
    ) -> Plain {
        let is_array = matches!(value.kind, Kind::Array(_));
        let entries = match is_array {
            true => self
                .items(value)
                .filter_map(|item| {
                    Some((item.field(under).or_else(|| self.unknown(item, "a transition"))?, item))
                })
                .collect(),
            false => self.entries(value, if under == "event" { "`on`" } else { "`after`" }),
        };
        let (mut fields, mut items) = (Vec::new(), Vec::new());
        for (key, value) in entries {
            let Some(Plain { data: Data::String(name), span }) = lower_key(self, key) else {
                continue;
            };
            let trigger = if place.trigger.is_empty() { &name } else { place.trigger };
            let place =
                Place { trigger: if trigger.is_empty() { "always" } else { trigger }, ..place };
            if is_array {
                let mut item = self.transition(value, place);
                super::fields_of(&mut item).push(field(under, string(span, name)));
                items.push(item);
            } else if value.is_nothing() {
                fields.push(((name, span), Plain { span: value.span, data: Data::Null }));
            } else {
                let list = self.transitions(value, place);
                fields.push(((name, span), list));
            }
        }
        if is_array { array(value.span, items) } else { object(value.span, fields) }
    }

    /// Milliseconds, or the name of a delay, which is declared if its length is constant.
    pub(super) fn delay(&mut self, value: &Value<'a>, place: Place<'_>) -> Option<Plain> {
        let Some(name) = value.text() else {
            return self.name_code(Sort::Delay, value, place).map(|name| string(value.span, name));
        };
        if let Some(length) = self.implementation(Sort::Delay, &name) {
            match self.folder.result(&length).unwrap_or(length.clone()).kind {
                Kind::Number(ms) => {
                    self.names.declare("delays", &name, string(length.span, ms.ceil().to_string()))
                }
                _ => self.describe(&name, &length)?,
            }
        }
        self.text(value)
    }

    pub(super) fn transitions(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        array(value.span, self.items(value).map(|one| self.transition(one, place)).collect())
    }

    pub(super) fn transition(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        let target = value.field("target").unwrap_or(value);
        let is_to_itself = target.text().is_some_and(|target| &*target == place.state);
        if is_to_itself && place.is_busy && value.field("internal").is_none() && self.is_old() {
            let message = "this transition stays in its state, where XState 4 would enter it again"
                .to_owned();
            self.warn(target.span, message, "add `internal: false`, which means that in both");
        }
        match &value.kind {
            Kind::Object(_) => {}
            Kind::String(_) | Kind::Number(_) | Kind::Array(_) => {
                return object(value.span, vec![field("target", self.targets(value))]);
            }
            // If it is a whole transition and not a name, no state is called that.
            Kind::Unknown(own) if own.path.is_some() => {
                return object(value.span, vec![field("target", self.targets(value))]);
            }
            _ => {
                return self
                    .unknown(value, "a transition")
                    .unwrap_or(object(value.span, Vec::new()));
            }
        }
        self.fields(value, "a transition", |own, key, value| match key {
            "target" if place.trigger == "start" && value.items().len() == 1 => {
                own.name(&value.items()[0], "the initial state", state_name)
            }
            "target" => Some(own.targets(value)),
            "guard" | "cond" => own.guard(value, place, 0),
            "in" => own.state_value(value, 0),
            "actions" => Some(own.actions(value, place)),
            "reenter" | "internal" => match value.truth() {
                Some(flag) => Some(Plain { span: value.span, data: Data::Boolean(flag) }),
                None => own.unknown(value, &format!("`{key}`")),
            },
            "description" => own.data(value, 0),
            "event" | "delay" => None,
            _ => Some(left_behind(value)),
        })
    }

    pub(super) fn targets(&mut self, value: &Value<'a>) -> Plain {
        array(
            value.span,
            self.items(value).filter_map(|one| self.name(one, "a target", state_name)).collect(),
        )
    }

    /// A state's id or path, or a state value such as `{ a: "b" }`.
    fn state_value(&mut self, value: &Value<'a>, depth: usize) -> Option<Plain> {
        match value.kind {
            _ if !self.descend(value.span, depth) => None,
            Kind::Object(_) => {
                Some(self.fields(value, "a state value", |own, _, below| {
                    own.state_value(below, depth + 1)
                }))
            }
            _ => self.name(value, "a state that is asked about", state_name),
        }
    }

    fn guard(&mut self, value: &Value<'a>, place: Place<'_>, depth: usize) -> Option<Plain> {
        if !self.descend(value.span, depth) || !self.spend(value.span, 1) {
            return None;
        }
        let call = |name: &str, key, operand| {
            object(
                value.span,
                vec![
                    field("type", string(value.span, format!("xstate.{name}"))),
                    field(key, operand),
                ],
            )
        };
        if let Some((name, operand)) = logic(value) {
            if name == "stateIn" {
                return Some(call(name, "state", self.state_value(operand, 0)?));
            }
            let guards = self
                .items(operand)
                .map(|one| self.guard(one, place, depth + 1))
                .collect::<Option<_>>()?;
            return Some(call(name, "guards", array(operand.span, guards)));
        }
        let Some(name) = value.field("type").unwrap_or(value).text() else {
            return self.name_code(Sort::Guard, value, place).map(|name| string(value.span, name));
        };
        match self.implementation(Sort::Guard, &name) {
            // A name for other guards is those guards.
            Some(own) if logic(&own).is_some() || own.text().is_some_and(|other| other != name) => {
                return self.guard(&own, Place { state: &name, trigger: "", ..place }, depth + 1);
            }
            Some(code) => self.describe(&name, &code)?,
            None => {}
        }
        self.call(value, "guards")
    }
}

/// The name and the operand of `not(…)`, `and([…])`, `or([…])` or `stateIn(…)`, if that is known.
fn logic<'v, 'a>(value: &'v Value<'a>) -> Option<(&'v str, &'v Value<'a>)> {
    let Kind::Call(name, arguments) = &value.kind else { return None };
    let operand = arguments.first()?;
    let is_known = match (&**name, &operand.kind) {
        ("not", _) | ("stateIn", Kind::String(_) | Kind::Object(_)) => true,
        ("and" | "or", Kind::Array(guards)) => !guards.is_empty(),
        _ => false,
    };
    is_known.then_some((&**name, operand))
}
