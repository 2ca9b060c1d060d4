//! SCXML's executable content: what stands in `<onentry>`, `<onexit>` and `<transition>`.

use std::collections::HashMap;

use roxmltree::Node;

use super::Reader;
use super::transitions::Private;
use super::xml::{elements, is_ours, standard_name};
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

/// Whether this is a `<send>` of a fixed event to the machine itself.
fn is_sent_home(node: Node<'_, '_>) -> bool {
    standard_name(node) == "send"
        && node.has_attribute("event")
        && node.attribute("target").is_none_or(|target| target == "#_internal")
        && !["targetexpr", "delayexpr", "type"].iter().any(|&name| node.has_attribute(name))
}

/// SCXML takes what is raised before what was sent, where a chart has one queue for both.
fn overtakes_a_send(node: Node<'_, '_>) -> bool {
    let is_raise = |node: &Node<'_, '_>| standard_name(*node) == "raise";
    let is_external = |node: Node<'_, '_>| {
        is_sent_home(node) && !node.has_attribute("target") && !node.has_attribute("delay")
    };
    is_raise(&node)
        && node.prev_siblings().skip(1).take_while(|own| !is_raise(own)).any(is_external)
}

/// The state in one of whose blocks the action stands.
fn owner(action: Node<'_, '_>) -> roxmltree::NodeId {
    action.ancestors().nth(2).unwrap_or(action).id()
}

impl<'x> Reader<'x, '_> {
    pub(super) fn actions(&mut self, block: Node<'x, 'x>) -> Vec<Name> {
        elements(block).filter_map(|node| self.action(node)).collect()
    }

    /// Reads a state's `<onentry>` blocks, in which a delayed `<send>` is a timer.
    pub(super) fn entry(
        &mut self,
        blocks: &[Node<'x, 'x>],
        state: &mut StateText,
        private: &mut HashMap<String, Private>,
    ) {
        let mut lists = HashMap::new();
        for node in blocks.iter().copied().flat_map(elements) {
            let ms = node.attribute("delay").and_then(milliseconds).filter(|_| is_sent_home(node));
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
            let key = (owner(node), node.attribute("id").unwrap_or_default());
            self.timers.insert(key);
            if !self.cancelled.contains(&key) {
                let message = "this `<send>` becomes a timer, which stops when its state is left";
                self.import.warn(
                    span,
                    message,
                    "to say the same in SCXML, `<cancel>` it in `<onexit>`",
                );
            }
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
        self.check_attributes(node, &["event", "id", "target", "delay"]);
        elements(node).for_each(|child| self.unread(child));
        self.our(node, "name").or_else(|| self.attribute(node, "event"))
    }

    fn action(&mut self, node: Node<'x, 'x>) -> Option<Name> {
        match standard_name(node) {
            "raise" | "send" if node.has_tag_name("raise") || is_sent_home(node) => {
                let is_prompt =
                    node.attribute("delay").is_none_or(|delay| milliseconds(delay) == Some(0));
                if is_prompt && let Some(event) = self.sent_event(node) {
                    if overtakes_a_send(node) {
                        self.import.warn(
                            event.span,
                            "this event is taken after the `<send>` above it, unlike in SCXML",
                            "move it above the `<send>`",
                        );
                    }
                    return Some(self.import.raise(event));
                }
            }
            "cancel"
                if node
                    .attribute("sendid")
                    .is_some_and(|id| self.timers.contains(&(owner(node), id))) =>
            {
                return None;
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
