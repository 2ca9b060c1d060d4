//! States, and the work that they invoke.

use std::rc::Rc;

use turnchart_chart::backend::{Data, Value as Plain};
use turnchart_chart::limits;

use super::names::{Place, Sort};
use super::transitions::state_name;
use super::{Lowering, array, chart_key, field, left_behind, object, string};
use crate::value::{Kind, Value};

/// The fields that only version 4 has at a machine's top.
const OLD: [&str; 4] = ["tsTypes", "schema", "predictableActionArguments", "preserveActionOrder"];
/// The fields that are for the compiler or for an editor.
const INERT: [&str; 6] = ["types", "schemas", "$schema", "version", "strict", "key"];

impl<'a> Lowering<'_, 'a> {
    pub(super) fn root(&mut self) -> Plain {
        let config = self.machine.config.clone();
        let id = config.field("id").and_then(Value::text);
        self.state(id.as_deref().unwrap_or("machine"), &config, 0)
    }

    /// Whether the machine shows that it is written for version 4.
    pub(super) fn is_old(&self) -> bool {
        let machine = &self.machine;
        machine.is_old
            || OLD.iter().any(|key| machine.config.field(key).is_some())
            || machine.implementations.iter().any(|own| own.field("services").is_some())
    }

    fn state(&mut self, name: &str, value: &Value<'a>, depth: usize) -> Plain {
        self.states += 1;
        if self.states > limits::STATES + 1 {
            self.past_limit(value.span, "the machine has more states than the limit of 20,000");
        }
        if !self.descend(value.span, depth) {
            return object(value.span, Vec::new());
        }
        let is_busy =
            ["entry", "exit", "after", "invoke"].iter().any(|key| value.field(key).is_some());
        let at = |trigger| Place { state: name, trigger, is_busy };
        self.fields(value, if depth == 0 { "the machine" } else { "a state" }, |own, key, value| {
            match key {
                "id" if depth == 0 => own.text(value),
                "id" | "type" => own.name(value, &format!("a state's `{key}`"), state_name),
                "history" | "parallel" if value.truth().is_none() => {
                    own.unknown(value, "a state's kind")
                }
                "history" | "parallel" | "description" | "tags" | "meta" => own.data(value, 0),
                "initial" if matches!(value.kind, Kind::Object(_)) => {
                    Some(own.transition(value, at("start")))
                }
                "initial" => own.name(value, "the initial state", state_name),
                "target" => Some(own.targets(value)),
                "entry" | "onEntry" => Some(own.actions(value, at("entry"))),
                "exit" | "onExit" => Some(own.actions(value, at("exit"))),
                "on" => Some(own.on(value, at(""))),
                "after" => Some(own.after(value, at("timeout"))),
                "always" => Some(own.transitions(value, at("always"))),
                "onDone" => Some(own.transitions(value, at("done"))),
                "invoke" => Some(array(
                    value.span,
                    own.items(value).map(|one| own.invocation(one, at(""))).collect(),
                )),
                "states" => Some(own.children(value, depth)),
                _ if OLD.contains(&key) || INERT.contains(&key) => None,
                _ => Some(left_behind(value)),
            }
        })
    }

    fn children(&mut self, value: &Value<'a>, depth: usize) -> Plain {
        let mut children = Vec::new();
        for (key, value) in self.entries(value, "`states`") {
            if let Some(Plain { data: Data::String(name), span }) =
                self.name(key, "a state's name", state_name)
            {
                let state = self.state(&name, value, depth + 1);
                children.push(((name, span), state));
            }
        }
        object(value.span, children)
    }

    fn invocation(&mut self, value: &Value<'a>, place: Place<'_>) -> Plain {
        // Version 4 takes a machine by itself.
        if let Kind::Machine(_) = value.kind {
            return object(
                value.span,
                Vec::from_iter(self.source(value, place).map(|src| field("src", src))),
            );
        }
        self.fields(value, "an invocation", |own, key, value| match key {
            "src" => own.source(value, place),
            "id" => own.text(value).or_else(|| own.name_if_missing(value)),
            "onDone" => Some(own.transitions(value, Place { trigger: "done", ..place })),
            "onError" => Some(own.transitions(value, Place { trigger: "error", ..place })),
            _ => Some(left_behind(value)),
        })
    }

    /// An id that is a constant from a missing import.
    pub(super) fn name_if_missing(&mut self, value: &Value<'a>) -> Option<Plain> {
        let Kind::Unknown(own) = &value.kind else { return None };
        own.path.as_ref().and_then(|_| self.name(value, "an id", state_name))
    }

    /// The `src` for what is invoked or spawned. If that is a machine, it becomes a child chart.
    pub(super) fn source(&mut self, value: &Value<'a>, place: Place<'_>) -> Option<Plain> {
        let (name, logic) = match value.field("type").unwrap_or(value).text() {
            Some(name) => (name.to_string(), self.implementation(Sort::Actor, &name)),
            None => {
                let id = || match &value.kind {
                    Kind::Machine(machine) => machine.config.field("id")?.text(),
                    _ => None,
                };
                let named = Value { name: value.name.clone().or_else(id), ..value.clone() };
                (self.name_code(Sort::Actor, &named, place)?, Some(value.clone()))
            }
        };
        let Some(logic) = logic else { return Some(string(value.span, name)) };
        // In version 4 a function may give the machine.
        let made = self.folder.result(&logic).filter(|made| matches!(made.kind, Kind::Machine(_)));
        match made.as_ref().unwrap_or(&logic).kind.clone() {
            Kind::Machine(machine) => {
                let number =
                    *self.numbers.entry(Rc::as_ptr(&machine)).or_insert(self.machines.len());
                self.machines.extend((number == self.machines.len()).then_some(machine));
                self.names.declare("actors", &name, string(value.span, chart_key(number)));
            }
            Kind::Unknown(own) if own.path.is_some() && looks_like_machine(&name, &logic) => {
                self.warn(
                    value.span,
                    format!("`{name}` is taken as work for the host, not as a chart"),
                    &*own.why,
                );
            }
            _ => self.describe(&name, &logic)?,
        }
        Some(string(value.span, name))
    }
}

/// Nothing is lost with a function from a missing import, but a child chart is with a machine.
fn looks_like_machine(src: &str, logic: &Value<'_>) -> bool {
    logic
        .name
        .as_deref()
        .into_iter()
        .chain([src])
        .any(|name| name.to_lowercase().contains("machine"))
}
