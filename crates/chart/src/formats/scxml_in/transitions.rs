//! SCXML's transitions: their events, conditions and types.

use std::collections::{HashMap, HashSet};

use roxmltree::Node;

use super::Reader;
use super::xml::{is_below, standard_name};
use crate::document::{Name, StateText, TransitionText};
use crate::formats::import::{List, guard_text};
use crate::guard::{self, GuardText};
use crate::{Guard, Span, text};

/// The list that an event of a state's own belongs to.
pub(super) enum Private {
    Done,
    Timer(Name),
    /// This one of the state's invocations succeeded.
    Finished(usize),
    Failed(usize),
}

/// The broad descriptors that match an event which this element sends.
pub(super) fn catch_alls(node: Node<'_, '_>) -> &'static [&'static str] {
    match (standard_name(node), node.parent().map(standard_name)) {
        ("invoke", _) => &["done", "error", "error.platform"],
        ("final", Some("state")) => &["done", "done.state"],
        _ => &[],
    }
}

impl<'x> Reader<'x, '_> {
    pub(super) fn transitions(
        &mut self,
        nodes: &[Node<'x, 'x>],
        state: &mut StateText,
        private: &HashMap<String, Private>,
    ) {
        let mut wildcards = HashSet::new();
        for &node in nodes {
            let text = self.transition(node);
            let events = self.words(node, "event");
            if events.is_empty() {
                state.always.push(text);
                continue;
            }
            if !self.import.can_copy(self.place(node), events.len() - 1, node.range().len()) {
                continue;
            }
            for event in events {
                let text = text.clone();
                match private.get(self.stem(&event.text)) {
                    Some(Private::Done) => state.on_done.push(text),
                    Some(Private::Timer(delay))
                        if self.import.can_copy(event.span, 1, delay.text.len()) =>
                    {
                        state.after.push(TransitionText { delay: Some(delay.clone()), ..text });
                    }
                    Some(Private::Timer(_)) => {}
                    Some(Private::Finished(index)) => state.invoke[*index].on_done.push(text),
                    Some(Private::Failed(index)) => state.invoke[*index].on_error.push(text),
                    None => {
                        let event =
                            self.our(node, "name").unwrap_or_else(|| self.descriptor(event));
                        self.check_order(&event, &mut wildcards);
                        state.on.push(TransitionText {
                            event: Some(self.import.used(List::Events, event)),
                            ..text
                        });
                    }
                }
            }
        }
    }

    /// In SCXML `error` matches `error.send` too. That takes a wildcard, if the file names both.
    fn descriptor(&mut self, event: Name) -> Name {
        let stem = event.text.trim_end_matches(['.', '*']);
        if self.is_export {
            return event;
        }
        let unsent = ["done.invoke", "error.execution", "error.communication"];
        if self.catch_alls.contains(stem) || unsent.iter().any(|own| stem.starts_with(own)) {
            self.import.never_sent(&event);
        }
        if stem.is_empty() {
            Name { text: "*".to_owned(), ..event }
        } else if stem == event.text && !self.prefixes.contains(stem) {
            event
        } else {
            let stem = self.import.used(List::Events, Name { text: stem.to_owned(), ..event });
            Name { text: stem.text + ".*", ..event }
        }
    }

    /// SCXML tries transitions as they are written, and a chart the most specific first.
    fn check_order(&mut self, event: &Name, wildcards: &mut HashSet<String>) {
        let stem = event.text.trim_end_matches(['.', '*']);
        let mut broader = text::prefixes(stem).chain((!stem.is_empty()).then_some(""));
        if broader.any(|prefix| wildcards.contains(prefix)) {
            let message =
                format!("`{}` is tried before the wildcard above it, unlike in SCXML", event.text);
            self.import.warn(event.span, message, "move it above the wildcard, or remove it");
        }
        if event.text.ends_with('*') {
            wildcards.insert(stem.to_owned());
        }
    }

    fn transition(&mut self, node: Node<'x, 'x>) -> TransitionText {
        self.check_attributes(node, &["event", "cond", "target", "type"]);
        let source = node.parent().unwrap_or(node);
        let targets = self.targets(node, "target");
        let written = self.attribute(node, "type");
        let kind =
            written.and_then(|name| self.import.one_of(name, "type", &["internal", "external"]));
        let can_be_internal = standard_name(source) != "parallel"
            && targets.iter().all(|(target, _)| is_below(*target, source));
        let stays = kind == Some("internal") && (self.is_export || can_be_internal);
        let may_stay = targets.iter().any(|&(target, _)| {
            target == source || is_below(target, source) || standard_name(target) == "history"
        });
        let cond = self.our(node, "cond").or_else(|| self.attribute(node, "cond"));
        TransitionText {
            guard: cond.and_then(|cond| self.condition(cond)),
            actions: self.actions(node),
            reenter: may_stay && !stays && standard_name(source) != "scxml",
            targets: targets.into_iter().map(|(_, name)| name).collect(),
            description: self.our(node, "description").unwrap_or_default().text,
            place: Some(self.place(node)),
            ..TransitionText::default()
        }
    }

    /// Names and `In('id')`, joined by `!`, `&&` and `||`. Anything else becomes one guard's name.
    fn condition(&mut self, cond: Name) -> Option<Name> {
        if !self.is_export && matches!(cond.text.trim(), "" | "true") {
            return None;
        }
        let is_name = |name: &str| {
            name != "false" && name.chars().all(|one| one.is_alphanumeric() || "_-$".contains(one))
        };
        let parsed = guard::parse(&cond.text).ok().filter(|parsed| {
            let mut is_plain = true;
            parsed.visit(&mut |part| {
                is_plain &= !matches!(part, Guard::Named(name) if !is_name(name))
            });
            is_plain || self.is_export
        });
        let Some(parsed) = parsed else {
            let message =
                format!("the condition `{}` becomes a guard of that name", text::head(&cond.text));
            self.import.warn(
                cond.span,
                message,
                "a chart has no data model: implement the guard in Rust",
            );
            return Some(self.import.used(List::Guards, cond));
        };
        let bound = self.bind(parsed, cond.span)?;
        guard_text(vec![bound], cond.span)
    }

    /// Declares the expression's guards, and finds its states.
    fn bind(&mut self, guard: GuardText, span: Span) -> Option<GuardText> {
        let mut all = |parts: Vec<GuardText>| {
            parts.into_iter().map(|part| self.bind(part, span)).collect::<Option<Vec<_>>>()
        };
        Some(match guard {
            Guard::And(parts) => Guard::And(all(parts)?),
            Guard::Or(parts) => Guard::Or(all(parts)?),
            Guard::Not(part) => Guard::Not(Box::new(self.bind(*part, span)?)),
            Guard::Named(text) => {
                Guard::Named(self.import.used(List::Guards, Name { text, span }).text)
            }
            Guard::In(id) => Guard::In(
                self.look_up(Name { text: id.trim_matches('"').to_owned(), span })?.1.text,
            ),
        })
    }
}
