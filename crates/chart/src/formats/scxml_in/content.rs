//! SCXML's executable content: what stands in `<onentry>`, `<onexit>` and `<transition>`.

use std::collections::HashMap;

use roxmltree::Node;

use super::transitions::Private;
use super::xml::{elements, is_ours, standard_name};
use super::{OURS, Reader};
use crate::Address;
use crate::builtin::{Builtin, Message};
use crate::document::{Name, StateText, TransitionText};
use crate::formats::import::List;

/// A CSS2 time, such as `1.5s` or `200ms`.
fn milliseconds(time: &str) -> Option<u32> {
    let time = time.trim();
    let (number, unit) = match time.strip_suffix("ms") {
        Some(number) => (number, 1.0),
        None => (time.strip_suffix('s')?, 1_000.0),
    };
    let ms = (number.trim().parse::<f64>().ok()? * unit).round();
    (0.0..=f64::from(u32::MAX)).contains(&ms).then_some(ms as u32)
}

/// Whom a `<send>` is for, if it sends a fixed event by SCXML's own means.
fn address(node: Node<'_, '_>) -> Option<Address> {
    const OWN_MEANS: [&str; 2] = ["scxml", "http://www.w3.org/TR/scxml/#SCXMLEventProcessor"];
    let is_fixed = standard_name(node) == "send"
        && node.has_attribute("event")
        && node.attribute("type").is_none_or(|means| OWN_MEANS.contains(&means))
        && !["targetexpr", "delayexpr", "typeexpr"].iter().any(|&name| node.has_attribute(name));
    match node.attribute("target") {
        _ if !is_fixed => None,
        None | Some("#_internal") => Some(Address::Itself),
        Some("#_parent") => Some(Address::Parent),
        Some(other) => other.strip_prefix("#_").map(|id| Address::Child(id.to_owned().into())),
    }
}

/// The state in one of whose blocks the action stands.
fn owner(action: Node<'_, '_>) -> roxmltree::NodeId {
    action.ancestors().nth(2).unwrap_or(action).id()
}

impl<'x> Reader<'x, '_> {
    pub(super) fn actions(&mut self, block: Node<'x, 'x>) -> Vec<Name> {
        elements(block).filter_map(|node| self.action(node)).collect()
    }

    /// Reads a state's `<onentry>` blocks, in which a delayed `<send>` is the state's timer if it
    /// is cancelled on exit, and nowhere else.
    pub(super) fn entry(
        &mut self,
        blocks: &[Node<'x, 'x>],
        state: &mut StateText,
        private: &mut HashMap<String, Private>,
    ) {
        let mut lists = HashMap::new();
        for node in blocks.iter().copied().flat_map(elements) {
            let id = node.attribute("id").unwrap_or_default();
            let is_timer = match self.is_export {
                true => !node.has_attribute((OURS, "action")),
                false => self.cancelled.contains(&(owner(node), id)) && self.cancels[id] == 1,
            };
            let is_timer = is_timer && address(node) == Some(Address::Itself);
            let ms = node.attribute("delay").and_then(milliseconds).filter(|_| is_timer);
            let Some(ms) = ms else {
                state.entry.extend(self.action(node));
                continue;
            };
            let span = self.place(node);
            let delay = Name { text: ms.to_string(), span };
            let event = self.sent_event(node).unwrap_or_default();
            if self.is_export {
                let delay = self.our(node, "name").map_or(delay, |name| self.import.delay(name));
                private.insert(
                    node.attribute("event").unwrap_or_default().to_owned(),
                    Private::Timer(delay),
                );
                continue;
            }
            self.timers.insert((owner(node), id));
            // A state has one list for each delay, so sends with the same delay share a transition.
            let raise = self.import.raise(event);
            let index = *lists.entry(ms).or_insert_with(|| {
                state
                    .after
                    .push(TransitionText { delay: Some(delay), ..TransitionText::default() });
                state.after.len() - 1
            });
            state.after[index].actions.push(raise);
        }
    }

    fn sent_event(&mut self, node: Node<'x, 'x>) -> Option<Name> {
        self.check_attributes(node, &["event", "id", "target", "delay", "type"]);
        elements(node).for_each(|child| self.unread(child));
        self.our(node, "name").or_else(|| self.attribute(node, "event"))
    }

    fn action(&mut self, node: Node<'x, 'x>) -> Option<Name> {
        let span = self.place(node);
        if let Some(Ok(builtin)) = node.attribute((OURS, "action")).and_then(Builtin::parse) {
            return Some(self.import.builtin(builtin, span));
        }
        let delay = node.attribute("delay").map_or(Some(0), milliseconds);
        match standard_name(node) {
            "raise" if let Some(event) = self.sent_event(node) => {
                return Some(self.import.raise(event));
            }
            "send" if let (Some(to), Some(ms)) = (address(node), delay) => {
                let event = self.sent_event(node)?;
                if ms == 0 && node.attribute("target") == Some("#_internal") {
                    return Some(self.import.raise(event));
                }
                let message = Message { to, event: event.text.into() };
                let (delay, id) = ((ms > 0).then(|| ms.to_string()), node.attribute("id"));
                let builtin = Builtin::Send { message, delay, id: id.map(str::to_owned) };
                return Some(self.import.builtin(builtin, span));
            }
            "cancel" if let Some(id) = node.attribute("sendid") => {
                let is_implied = self.timers.contains(&(owner(node), id));
                return (!is_implied)
                    .then(|| self.import.builtin(Builtin::Cancel(id.to_owned()), span));
            }
            "" if is_ours(node, "action") => {
                let name = self
                    .attribute(node, "name")
                    .unwrap_or(Name { text: String::new(), span: self.place(node) });
                return Some(self.import.used(List::Actions, name));
            }
            _ => {}
        }
        self.unread(node);
        None
    }
}
