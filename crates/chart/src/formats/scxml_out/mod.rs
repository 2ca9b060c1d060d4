//! Writes a chart as SCXML. What the standard has no word for is kept in turnchart's namespace,
//! which other readers skip.

mod content;
mod xml;

use std::collections::{HashMap, HashSet};

use self::xml::{Element, Tokens};
use super::Export;
use super::import::List;
use super::scxml_in::{OURS, SCXML};
use crate::{Chart, Kind, StateId, Transition, Trigger, WaitFor, WaitId};

struct Writer<'c> {
    chart: &'c Chart,
    states: Vec<String>,
    events: Vec<String>,
    /// An invocation's id, or a timer's id and event.
    waits: Vec<String>,
}

pub(super) fn write(chart: &Chart) -> Export {
    let mut ids = Tokens::default();
    let writer = Writer::new(chart, &mut ids);
    let mut scxml = Element::new("scxml")
        .with("xmlns", SCXML)
        .with("xmlns:tc", OURS)
        .with("version", "1.0")
        .with("name", &writer.states[0])
        .with("tc:format", "1");
    for (list, declared) in
        chart.telling_declarations().into_iter().filter(|(list, _)| *list != List::Actors)
    {
        scxml.children.extend(declared.into_iter().map(|(name, value)| {
            Element::new("tc:declare")
                .with("list", list.field())
                .with("name", name)
                .with("value", value)
        }));
    }
    let scxml = if chart.has_busy_root() {
        // `<scxml>` holds states and nothing else, and only its own `<final>` ends the machine.
        let end = ids.take("done");
        let finish = Element::new("transition")
            .with("event", format!("done.state.{}", writer.states[0]))
            .with("target", &end);
        let root = writer.state(StateId::ROOT).with("tc:root", "true").holding([finish.implied()]);
        scxml.holding([root, Element::new("final").with("id", end).implied()])
    } else {
        writer.fill(scxml, StateId::ROOT)
    };
    let (mut out, mut damaged) = (Export::default(), Vec::new());
    out.line(0, r#"<?xml version="1.0" encoding="UTF-8"?>"#);
    scxml.write(0, &mut out, &mut damaged);
    out.note("XML cannot hold the control characters in", damaged);
    writer.note_differences(&mut out);
    out
}

impl<'c> Writer<'c> {
    fn new(chart: &'c Chart, ids: &mut Tokens) -> Self {
        let mut uses = HashMap::<&str, usize>::new();
        chart.states.iter().for_each(|state| *uses.entry(&state.name).or_default() += 1);
        let mut states: Vec<String> = Vec::new();
        for state in &chart.states {
            let parent =
                state.parent.filter(|&parent| parent != StateId::ROOT && uses[&*state.name] > 1);
            // A dot would make `done.state.a` match `done.state.a.b`.
            let above =
                parent.map_or(String::new(), |parent| format!("{}_", states[parent.index()]));
            states.push(ids.take(&format!("{above}{}", state.name.replace('.', "_"))));
        }
        let mut names = Tokens::default();
        // An ordinary event must not pass for one that SCXML sends by itself.
        let events = chart.events.iter().map(|event| {
            let reserved = ["done.state.", "done.invoke.", "error.platform."];
            let mark =
                if reserved.iter().any(|own| event.name.starts_with(own)) { "_" } else { "" };
            names.take(&format!("{mark}{}", event.name))
        });
        let events = events.collect();
        let waits = chart.waits.iter().enumerate().map(|(index, wait)| {
            let (state, label) =
                (&states[wait.state.index()], chart.wait_label(WaitId::new(index)));
            let label = label.replace('.', "_");
            match wait.what {
                WaitFor::Invoke { .. } => ids.take(&label),
                _ => ids.take(&names.take(&format!("after-{label}-{state}"))),
            }
        });
        Self { chart, waits: waits.collect(), states, events }
    }

    fn state(&self, id: StateId) -> Element {
        let element = match self.chart[id].kind {
            Kind::Atomic | Kind::Compound => Element::new("state"),
            Kind::Parallel => Element::new("parallel"),
            Kind::Final => Element::new("final"),
            Kind::History => Element::new("history").with("type", "shallow"),
            Kind::DeepHistory => Element::new("history").with("type", "deep"),
        };
        self.fill(element.with("id", &self.states[id.index()]), id)
    }

    fn fill(&self, element: Element, id: StateId) -> Element {
        let (chart, state) = (self.chart, &self.chart[id]);
        let element = element
            .with_if(state.name != self.states[id.index()], "tc:name", &state.name)
            .with("tc:description", &state.description)
            .with("tc:meta", &state.meta)
            .holding(state.tags.iter().map(|tag| Element::new("tc:tag").with("name", tag)));
        if state.kind.is_history() {
            return element.holding([self.history_default(id)]);
        }
        let mut entry = Element::new("onentry").holding(self.actions(&state.entry));
        let mut exit = Element::new("onexit").holding(self.actions(&state.exit));
        let mut invocations = Vec::new();
        for &wait in &state.waits {
            let token = &self.waits[wait.index()];
            let (ms, name) = match &chart[wait].what {
                WaitFor::Ms(ms) => (*ms, ""),
                WaitFor::Delay(delay) => (chart[*delay].ms, &*chart[*delay].name),
                WaitFor::Invoke { src, id } => {
                    let invoke = Element::new("invoke").with("id", token).with("src", src);
                    invocations.push(invoke.with("tc:name", id.clone().unwrap_or_default()));
                    continue;
                }
            };
            let send = Element::new("send").with("id", token).with("event", token);
            entry.children.push(send.with("delay", format!("{ms}ms")).with("tc:name", name));
            exit.children.push(Element::new("cancel").with("sendid", token).implied());
        }
        element
            .with("initial", self.targets(state.initial))
            .holding([entry, exit].into_iter().filter(|block| !block.children.is_empty()))
            .holding(invocations)
            .holding(chart.transitions_of(id).map(|transition| self.transition(transition)))
            .holding(state.children.iter().map(|&child| self.state(child)))
    }

    fn history_default(&self, id: StateId) -> Element {
        let (chart, element) = (self.chart, Element::new("transition"));
        let parent = &chart[chart[id].parent.unwrap_or(id)];
        let regions =
            parent.children.iter().copied().filter(|&child| !chart[child].kind.is_history());
        match (chart[id].initial, parent.initial) {
            (Some(target), _) => element.with("target", self.targets([target])),
            (None, Some(initial)) => element.with("target", self.targets([initial])).implied(),
            (None, None) => element.with("target", self.targets(regions)).implied(),
        }
    }

    fn targets(&self, states: impl IntoIterator<Item = StateId>) -> String {
        states.into_iter().map(|state| &*self.states[state.index()]).collect::<Vec<_>>().join(" ")
    }

    fn event(&self, element: Element, event: crate::EventId) -> Element {
        let (token, name) = (&self.events[event.index()], &self.chart[event].name);
        element.with("event", token).with_if(token != name, "tc:name", name)
    }

    fn transition(&self, transition: &Transition) -> Element {
        let (chart, element) = (self.chart, Element::new("transition"));
        let element = match transition.trigger {
            Trigger::Always => element,
            Trigger::Event(event) => self.event(element, event),
            Trigger::Done(state) => {
                element.with("event", format!("done.state.{}", self.states[state.index()]))
            }
            Trigger::Finished(wait) => {
                let is_invoke = matches!(chart[wait].what, WaitFor::Invoke { .. });
                let prefix = if is_invoke { "done.invoke." } else { "" };
                element.with("event", format!("{prefix}{}", self.waits[wait.index()]))
            }
            Trigger::Failed(wait) => {
                element.with("event", format!("error.platform.{}", self.waits[wait.index()]))
            }
            Trigger::Family(family) => {
                let token = Tokens::default().take(&chart[family].prefix);
                let is_renamed = token != chart[family].prefix;
                element.with("event", token + ".*").with_if(
                    is_renamed,
                    "tc:name",
                    chart.trigger_label(transition.trigger),
                )
            }
            Trigger::Any => element.with("event", "*"),
        };
        let stays = !transition.reenter && chart.may_stay_inside(transition);
        self.guarded(element, transition.guard.as_ref())
            .with("target", self.targets(transition.targets.iter().copied()))
            .with_if(stays, "type", "internal")
            .with("tc:description", &transition.description)
            .holding(self.actions(&transition.actions))
    }

    /// turnchart reads its export back as the same chart. These are for other readers.
    fn note_differences(&self, out: &mut Export) {
        let chart = self.chart;
        out.note(
            "SCXML has no named guards or actions, so another reader must supply",
            chart.guards.iter().chain(&chart.actions).map(|declared| &declared.name),
        );
        out.note(
            "the export holds one chart, so these become work for the host",
            chart.child_sources().map(|(src, _)| src),
        );
        let renamed =
            chart.events.iter().zip(&self.events).filter(|(event, token)| event.name != **token);
        out.note(
            "another reader will know these events by a name that SCXML allows",
            renamed.map(|(event, _)| &event.name),
        );
        let names: HashSet<&str> = self.events.iter().map(String::as_str).collect();
        let extends =
            |name: &&String| crate::text::prefixes(name).any(|prefix| names.contains(prefix));
        out.note(
            "in SCXML an event also matches the longer names",
            self.events.iter().filter(extends),
        );
        let is_left = |one: &&Transition| {
            let is_internal =
                chart[one.source].kind == Kind::Compound && !one.targets.contains(&one.source);
            !one.reenter
                && !is_internal
                && one.targets.iter().any(|&to| chart.contains(one.source, to))
        };
        out.note(
            "another reader will leave and enter these states on a transition that stays inside them",
            chart.transitions.iter().filter(is_left).map(|one| chart.label(one.source)),
        );
        out.note(
            "another reader follows SCXML where it differs from XState, in the parallel states",
            chart
                .state_ids()
                .filter(|&id| chart[id].kind == Kind::Parallel)
                .map(|id| chart.label(id)),
        );
        let is_odd = |&id: &StateId| {
            let is_region =
                chart[id].parent.is_some_and(|parent| chart[parent].kind == Kind::Parallel);
            chart[id].kind == Kind::Final && (is_region || !chart[id].transitions.is_empty())
        };
        out.note(
            "SCXML allows no final state that is a region or has transitions",
            chart.state_ids().filter(is_odd).map(|id| chart.label(id)),
        );
    }
}
