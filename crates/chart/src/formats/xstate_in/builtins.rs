//! XState's actions for actors and time, in the form that its own objects have.

use super::names::parameter;
use crate::Address;
use crate::builtin::{Builtin, Message};
use crate::config::Value;
use crate::formats::import::Import;

impl Import<'_> {
    /// None for any other action. Only `raise` is known without `xstate.` before it, since people
    /// give their own actions names such as `cancel`.
    pub(super) fn actor_action(&mut self, value: &Value) -> Option<Builtin> {
        let name = value.field("type")?.as_str()?;
        let name = name.strip_prefix("xstate.").or((name == "raise").then_some(name))?;
        let mut text = |keys: &[&str]| {
            let found = parameter(value, keys).filter(|found| !found.is_empty())?;
            self.named(found, "event").map(|name| name.text)
        };
        let to = match name {
            "cancel" => return text(&["id", "sendId"]).map(Builtin::Cancel),
            "stopChild" => return text(&["id", "actorRef"]).map(Builtin::Stop),
            "spawnChild" => {
                return Some(Builtin::Spawn { src: text(&["src"])?, id: text(&["id"]) });
            }
            "raise" => Address::Itself,
            "emit" => Address::Outside,
            "sendParent" => Address::Parent,
            "sendTo" => match text(&["to"])?.as_str() {
                "#_internal" => Address::Itself,
                "#_parent" => Address::Parent,
                child => Address::Child(child.trim_start_matches("#_").to_owned().into()),
            },
            _ => return None,
        };
        let delay = text(&["delay"]).filter(|_| to != Address::Outside);
        let message = Message { to, event: text(&["event"])?.into() };
        Some(Builtin::Send { message, delay, id: text(&["id"]) })
    }
}
