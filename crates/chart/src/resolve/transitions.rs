//! Each state's actions, transitions, timers and invocations.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::declarations::Sort;
use super::{Part, Resolver};
use crate::document::{InvokeText, Name, TransitionText};
use crate::guard::{self, GuardText};
use crate::{
    Family, FamilyId, Guard, Span, StateId, Transition, TransitionId, Trigger, Wait, WaitFor,
    WaitId,
};

/// Where a guard is written.
#[derive(Clone, Copy)]
struct Site<'a> {
    source: StateId,
    part: Part<'a>,
    trigger: Option<Trigger>,
    span: Span,
}

impl<'a> Resolver<'a> {
    pub(super) fn wire(&mut self, id: StateId) {
        let parts = self.parts[id.index()].clone();
        self.wiring = id;
        self.wire_initial(id, &parts);
        let mut timers = HashMap::new();
        for &part in &parts {
            let text = part.text;
            self.reading = part.used;
            let entry = self.actions(&text.entry, Some(Trigger::Always));
            let exit = self.actions(&text.exit, Some(Trigger::Always));
            let state = &mut self.chart.states[id.index()];
            state.entry.extend(entry);
            state.exit.extend(exit);
            state.tags.extend(text.tags.iter().map(|tag| tag.text.clone()));
            if let Some(meta) = text.meta.as_ref().filter(|_| state.meta.is_empty()) {
                state.meta.clone_from(&meta.text);
                if let Err(error) = serde_json::from_str::<serde_json::Value>(&meta.text) {
                    let hint = r##"write it as `r#"{"view": "form"}"#`"##;
                    self.error(meta.span, format!("`meta` is not JSON: {error}"), hint);
                }
            }
            for transition in &text.on {
                let trigger = self.event_trigger(id, transition);
                self.add_transition(id, part, transition, trigger);
            }
            self.add_plain(id, part, &text.always, Trigger::Always);
            for transition in &text.after {
                let trigger = self.timer_trigger(id, transition, &mut timers);
                self.add_transition(id, part, transition, trigger);
            }
            self.add_plain(id, part, &text.on_done, Trigger::Done(id));
            text.invoke.iter().for_each(|invoke| self.add_invoke(id, part, invoke));
        }
        self.order_transitions(id);
        let state = &self.chart[id];
        let is_busy =
            state.transitions.len() + state.entry.len() + state.exit.len() + state.waits.len() > 0;
        if state.kind.is_history() && is_busy {
            let message =
                "a history state is never active, so it cannot have actions or transitions";
            self.error(state.span, message, "move them to its parent");
        }
    }

    /// Exact lists are tried first, then prefixes from the longest, then `*`.
    fn order_transitions(&mut self, id: StateId) {
        let chart = &mut self.chart;
        chart.states[id.index()].transitions.sort_by_key(|transition| {
            Reverse(match chart.transitions[transition.index()].trigger {
                Trigger::Any => 0,
                Trigger::Family(family) => 1 + chart.families[family.index()].prefix.len(),
                _ => usize::MAX,
            })
        });
    }

    fn event_trigger(&mut self, source: StateId, text: &'a TransitionText) -> Option<Trigger> {
        self.misplaced(&text.delay, "delay", "under `after`");
        let Some(event) = &text.event else {
            let span = text.span().unwrap_or(self.chart[source].span);
            self.error(
                span,
                "a transition under `on` has no `event`",
                "add one, or move it to `always`",
            );
            return None;
        };
        if event.text == "*" {
            return Some(Trigger::Any);
        }
        let Some(prefix) = event.text.strip_suffix(".*") else {
            return self.event(&event.text, event.span).map(Trigger::Event);
        };
        let families = &mut self.chart.families;
        Some(Trigger::Family(*self.names.families.entry(prefix).or_insert_with(|| {
            families.push(Family { prefix: prefix.to_owned() });
            FamilyId::new(families.len() - 1)
        })))
    }

    fn timer_trigger(
        &mut self,
        source: StateId,
        text: &TransitionText,
        timers: &mut HashMap<WaitFor, WaitId>,
    ) -> Option<Trigger> {
        self.misplaced(&text.event, "event", "under `on`");
        let Some(delay) = &text.delay else {
            let span = text.span().unwrap_or(self.chart[source].span);
            self.error(
                span,
                "a transition under `after` has no `delay`",
                "add one, such as `delay: 500`",
            );
            return None;
        };
        let what = self.length(delay)?;
        Some(Trigger::Finished(
            *timers.entry(what.clone()).or_insert_with(|| self.add_wait(source, what)),
        ))
    }

    /// Milliseconds, or a named delay.
    pub(super) fn length(&mut self, delay: &Name) -> Option<WaitFor> {
        let is_number = delay.text.starts_with(|first: char| first.is_ascii_digit());
        if is_number && !self.is_declared(Sort::Delay, &delay.text) {
            return Some(WaitFor::Ms(self.milliseconds(delay)));
        }
        self.delay(delay).map(WaitFor::Delay)
    }

    fn add_wait(&mut self, state: StateId, what: WaitFor) -> WaitId {
        let wait = WaitId::new(self.chart.waits.len());
        self.chart.waits.push(Wait { state, what, started_by: None, message: None });
        self.chart.states[state.index()].waits.push(wait);
        wait
    }

    fn add_invoke(&mut self, source: StateId, part: Part<'a>, text: &InvokeText) {
        let id = text.id.as_ref().map(|id| id.text.clone());
        let wait = self.add_wait(source, WaitFor::Invoke { src: text.src.text.clone(), id });
        self.add_plain(source, part, &text.on_done, Trigger::Finished(wait));
        self.add_plain(source, part, &text.on_error, Trigger::Failed(wait));
    }

    /// Adds transitions from a list that says by itself what they answer to.
    fn add_plain(
        &mut self,
        source: StateId,
        part: Part<'a>,
        list: &[TransitionText],
        trigger: Trigger,
    ) {
        for text in list {
            self.misplaced(&text.event, "event", "under `on`");
            self.misplaced(&text.delay, "delay", "under `after`");
            self.add_transition(source, part, text, Some(trigger));
        }
    }

    /// Without a trigger, which was in error, the rest is still checked.
    fn add_transition(
        &mut self,
        source: StateId,
        part: Part<'a>,
        text: &TransitionText,
        trigger: Option<Trigger>,
    ) {
        let span = text.span().unwrap_or(self.chart[source].span);
        let guard = text
            .guard
            .as_ref()
            .and_then(|name| self.guard(name, Site { source, part, trigger, span: name.span }));
        let actions = self.actions(&text.actions, trigger);
        let names = text.target.iter().chain(&text.targets);
        let targets: Vec<StateId> =
            names.filter_map(|name| self.target(source, part, &name.text, name.span)).collect();
        self.check_together(&targets, span);
        let Some(trigger) = trigger else { return };
        self.chart.states[source.index()]
            .transitions
            .push(TransitionId::new(self.chart.transitions.len()));
        let (reenter, description) = (text.reenter, text.description.clone());
        self.chart.transitions.push(Transition {
            source,
            trigger,
            guard,
            actions,
            targets,
            reenter,
            description,
            span,
        });
    }

    fn guard(&mut self, name: &Name, site: Site<'_>) -> Option<Guard> {
        // A declared name is never an expression, whatever spaces or brackets it holds.
        if self.is_call(Sort::Guard, &name.text) {
            return self.named_guard(&name.text, site.span, site.trigger).map(Guard::Named);
        }
        match guard::parse(&name.text) {
            Ok(expression) => self.expression(&expression, site),
            Err(why) => {
                let hint = "declare it under `guards`, or write an expression: `a and not (b or in(Some.State))`";
                self.error(
                    site.span,
                    format!("unknown guard `{}`, which is no expression either: {why}", name.text),
                    hint,
                );
                None
            }
        }
    }

    fn expression(&mut self, text: &GuardText, site: Site<'_>) -> Option<Guard> {
        let mut all = |parts: &[GuardText]| {
            parts.iter().filter_map(|part| self.expression(part, site)).collect()
        };
        Some(match text {
            Guard::And(parts) => Guard::And(all(parts)),
            Guard::Or(parts) => Guard::Or(all(parts)),
            Guard::Not(part) => Guard::Not(Box::new(self.expression(part, site)?)),
            Guard::Named(name) => Guard::Named(self.named_guard(name, site.span, site.trigger)?),
            Guard::In(path) => {
                Guard::In(self.watched_state(site.source, site.part, path, site.span)?)
            }
        })
    }
}
