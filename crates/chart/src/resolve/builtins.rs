//! Lists of actions, and what the built-in ones among them do.

use std::collections::HashMap;

use super::Resolver;
use super::declarations::Sort;
use crate::builtin::{Builtin, Operation};
use crate::document::Name;
use crate::{
    Action, ActionId, Address, BuiltinId, Diagnostic, EventId, MessageId, Span, StateId, Trigger,
    Wait, WaitFor, WaitId,
};

#[derive(Default)]
pub(super) struct Known {
    /// Uses that are alike are one. A wait belongs to a state, so those that start one go by that too.
    ids: HashMap<(Builtin, Option<StateId>), BuiltinId>,
    /// Where each is first written.
    spans: Vec<Span>,
}

impl Resolver<'_> {
    pub(super) fn actions(&mut self, names: &[Name], trigger: Option<Trigger>) -> Vec<Action> {
        names.iter().filter_map(|name| self.action(name, trigger)).collect()
    }

    fn action(&mut self, name: &Name, trigger: Option<Trigger>) -> Option<Action> {
        let Name { text, span } = name;
        // A declared name is never a call, whatever brackets and commas it holds.
        let Some(builtin) = Builtin::parse(text).filter(|_| !self.is_call(Sort::Action, text))
        else {
            let index = self.look_up(Sort::Action, text, *span)?;
            self.check_payload(Sort::Action, index, *span, trigger);
            return Some(Action::Run(ActionId::new(index)));
        };
        let raised = text.strip_prefix("raise(").and_then(|rest| rest.strip_suffix(')'));
        let raised =
            raised.filter(|event| !event.contains(',') || self.is_declared(Sort::Event, event));
        match (raised, builtin) {
            (Some(event), _) => self.bare_event(event, *span).map(Action::Raise),
            (None, Ok(builtin)) => self.builtin(builtin, *span).map(Action::Builtin),
            (None, Err(form)) => {
                let hint = format!("it reads `{form}`; a name with a comma goes in single quotes");
                self.error(*span, format!("`{text}` has the wrong arguments"), hint);
                None
            }
        }
    }

    /// An event that the chart sends itself, which it has no payload for.
    fn bare_event(&mut self, name: &str, span: Span) -> Option<EventId> {
        let event = self.event(name, span)?;
        if let Some(payload) = &self.chart[event].payload {
            let message = format!("`{name}` cannot be raised: it carries a `{payload}`");
            self.error(span, message, "raise an event without a payload");
        }
        Some(event)
    }

    fn builtin(&mut self, mut builtin: Builtin, span: Span) -> Option<BuiltinId> {
        let (mut event, mut what) = (None, None);
        match &mut builtin {
            Builtin::Send { message, delay, .. } => {
                if message.to == Address::Itself {
                    event = Some(self.bare_event(&message.event, span)?);
                }
                message.event = self.renamed(&message.event).to_owned().into();
                if let Some(delay) = delay {
                    what = Some(self.length(&Name { text: delay.clone(), span })?);
                    *delay = self.renamed(delay).to_owned();
                }
            }
            Builtin::Spawn { src, id } => {
                what = Some(WaitFor::Invoke { src: src.clone(), id: id.clone() });
            }
            Builtin::Cancel(_) | Builtin::Stop(_) => {}
        }
        let (chart, state) = (&mut self.chart, self.wiring);
        let next = BuiltinId::new(chart.builtins.len());
        let key = (builtin.clone(), what.is_some().then_some(state));
        let id = *self.builtins.ids.entry(key).or_insert(next);
        if id != next {
            return Some(id);
        }
        let mut message = None;
        if let Builtin::Send { message: sent, .. } = &builtin {
            message = Some(MessageId::new(chart.messages.len()));
            chart.messages.push(sent.clone());
        }
        let operation = match (what, event, message) {
            (Some(what), ..) => {
                let wait = WaitId::new(chart.waits.len());
                chart.waits.push(Wait { state, what, started_by: Some(id), message });
                chart
                    .aliases
                    .extend(event.map(|event| (Trigger::Finished(wait), Trigger::Event(event))));
                Operation::Start(wait)
            }
            (None, Some(event), _) => Operation::Post(event),
            (None, None, Some(message)) => Operation::Send(message),
            (None, None, None) => Operation::Withdraw(Vec::new()),
        };
        chart.builtins.push((builtin, operation));
        self.builtins.spans.push(span);
        Some(id)
    }

    /// Tells each `cancel` and `stop_child` what it ends, and warns of an id that nothing has.
    pub(super) fn link_builtins(&mut self) {
        let chart = &mut self.chart;
        let [mut timers, mut children] = <[HashMap<String, Vec<WaitId>>; 2]>::default();
        for (wait, own) in (0..).map(WaitId).zip(&chart.waits) {
            match (&own.what, own.started_by.map(|builtin| &chart[builtin].0)) {
                (_, Some(Builtin::Send { id: Some(id), .. })) => {
                    timers.entry(id.clone()).or_default().push(wait);
                }
                (WaitFor::Invoke { .. }, _) => {
                    children.entry(chart.wait_label(wait)).or_default().push(wait);
                }
                _ => {}
            }
        }
        for ((builtin, operation), &span) in chart.builtins.iter_mut().zip(&self.builtins.spans) {
            let (id, known, noun) = match &*builtin {
                Builtin::Cancel(id) => (id.as_str(), &timers, "delayed event"),
                Builtin::Stop(id) => (id.as_str(), &children, "child"),
                Builtin::Send { message, .. } if let Address::Child(id) = &message.to => {
                    (&**id, &children, "child")
                }
                _ => continue,
            };
            match (known.get(id), operation) {
                (Some(waits), Operation::Withdraw(ended)) => ended.clone_from(waits),
                (Some(_), _) => {}
                (None, _) => self.diagnostics.push(Diagnostic::warning(
                    span,
                    format!("the chart starts no {noun} with the id `{id}`"),
                    format!("give the {noun} that `id`; until then this does nothing"),
                )),
            }
        }
    }
}
