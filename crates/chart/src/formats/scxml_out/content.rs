//! Actions as SCXML's executable content, and guards as its conditions.

use super::Writer;
use super::xml::{Element, Tokens};
use crate::builtin::{Builtin, Message, Operation};
use crate::{Action, Address, BuiltinId, Guard, Trigger, WaitFor, guard};

impl Writer<'_> {
    pub(super) fn actions(&self, actions: &[Action]) -> impl Iterator<Item = Element> {
        actions.iter().map(|&action| match action {
            Action::Run(action) => {
                Element::new("tc:action").with("name", self.chart[action].label())
            }
            Action::Raise(event) => self.event(Element::new("raise"), event),
            Action::Builtin(id) => {
                self.builtin(id).with("tc:action", self.chart.action_label(action))
            }
        })
    }

    /// As much of a built-in action as another reader can do.
    fn builtin(&self, id: BuiltinId) -> Element {
        let chart = self.chart;
        let token = |name: &str| Tokens::default().take(name);
        let (builtin, operation) = &chart[id];
        let (Message { to, event }, id) = match builtin {
            Builtin::Send { message, id, .. } => (message, id),
            Builtin::Cancel(id) => return Element::new("cancel").with("sendid", token(id)),
            Builtin::Spawn { .. } | Builtin::Stop(_) => return Element::new("tc:builtin"),
        };
        let target = match to {
            Address::Itself => String::new(),
            Address::Parent => "#_parent".to_owned(),
            Address::Child(child) => format!("#_{}", token(child)),
            Address::Outside => return Element::new("tc:builtin"),
        };
        let (own, ms) = match *operation {
            Operation::Post(event) => (Some(Trigger::Event(event)), None),
            Operation::Start(wait) => {
                let alias = chart.aliases.iter().find(|(end, _)| *end == Trigger::Finished(wait));
                let ms = match chart[wait].what {
                    WaitFor::Ms(ms) => Some(ms),
                    WaitFor::Delay(delay) => Some(chart[delay].ms),
                    WaitFor::Invoke { .. } => None,
                };
                (alias.map(|&(_, event)| event), ms)
            }
            _ => (None, None),
        };
        let event = match own {
            Some(Trigger::Event(event)) => self.events[event.index()].clone(),
            _ => token(event),
        };
        Element::new("send")
            .with("event", event)
            .with("target", target)
            .with("delay", ms.map(|ms| format!("{ms}ms")).unwrap_or_default())
            .with("id", id.as_deref().map(token).unwrap_or_default())
    }

    /// A guard whose name is an expression, as an import makes it, goes back as that expression.
    /// turnchart then needs the condition a second time, with the name as a name.
    pub(super) fn guarded(&self, element: Element, guard: Option<&Guard>) -> Element {
        let Some(guard) = guard else { return element };
        let is_alone = matches!(guard, Guard::Named(_));
        let as_code =
            |name: &str| match name.contains(['<', '>', '=', '.', '(', '[', '&', '|', '!']) {
                true if is_alone => name.to_owned(),
                true => format!("({name})"),
                false => guard::quote(name),
            };
        let (code, names) = (self.condition(guard, &as_code), self.condition(guard, &guard::quote));
        element.with("cond", &code).with_if(code != names, "tc:cond", names)
    }

    fn condition(&self, whole: &Guard, spell: &dyn Fn(&str) -> String) -> String {
        let operands = whole.operands().iter().map(|part| match part {
            Guard::And(_) | Guard::Or(_) => format!("({})", self.condition(part, spell)),
            _ => self.condition(part, spell),
        });
        let operands: Vec<String> = operands.collect();
        match whole {
            Guard::Named(name) => spell(&self.chart[*name].label()),
            Guard::In(state) => format!("In('{}')", self.states[state.index()]),
            Guard::Not(_) => format!("!{}", operands.concat()),
            Guard::And(_) => operands.join(" && "),
            Guard::Or(_) => operands.join(" || "),
        }
    }
}
