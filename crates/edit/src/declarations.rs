//! A name is declared when an edit first uses it, and no longer when an edit takes its last use.

use turnchart_chart::{Action, Chart, Declaration, EventId, Span, Trigger};

use crate::document::{Document, Part};
use crate::expression;
use crate::syntax::{Tree, quoted};
use crate::writer::{Done, Snippet};

fn declared<'a>(chart: &'a Chart, list: &str) -> &'a [Declaration] {
    match list {
        "events" => chart.events(),
        "guards" => chart.guards(),
        _ => chart.actions(),
    }
}

/// The declarations that `check` calls unused, each as its list and its name.
fn unused(chart: &Chart) -> Vec<(&'static str, &str)> {
    let warned: Vec<Span> = chart.warnings().diagnostics().iter().map(|own| own.span).collect();
    let names = ["events", "guards", "actions"].into_iter().flat_map(|list| {
        let all = declared(chart, list).iter();
        all.map(move |own| (if own.host { "host_guards" } else { list }, &*own.name, own.span))
    });
    let delays = chart.delays().iter().map(|own| ("delays", &*own.name, own.span));
    let unused = names.chain(delays).filter(|(.., span)| span.file == 0 && warned.contains(span));
    unused.map(|(list, name, _)| (list, name)).collect()
}

impl Document {
    pub(crate) fn is_declared(&self, list: &str, name: &str) -> bool {
        declared(&self.chart, list).iter().any(|own| own.name == name)
    }

    /// Declaring moves the chart's fields, so an edit does it last.
    pub(crate) fn declare(&self, draft: &mut Tree, list: &str, name: &str, payload: &str) -> Done {
        let is_there = draft.field(&[], list).and_then(|own| draft.field(&own, name)).is_some();
        if !is_there && !self.is_declared(list, name) {
            let entry = Snippet::new(format!("{}: {}", quoted(name), quoted(payload)));
            draft.push(&[], list, "{}", entry)?;
        }
        Ok(())
    }

    /// The guards that a `guard` field asks.
    pub(crate) fn asked(&self, guard: &str) -> Vec<String> {
        let before_params = guard.split_once("({").map(|(name, _)| name);
        if let Some(name) =
            [guard].into_iter().chain(before_params).find(|name| self.is_declared("guards", name))
        {
            return vec![name.to_owned()];
        }
        let names = expression::names(guard).into_iter().filter(|name| !name.is_state);
        names.map(|name| name.text).collect()
    }

    pub(crate) fn declare_actions(
        &self,
        draft: &mut Tree,
        names: &[String],
        payload: &str,
    ) -> Done {
        for name in names.iter().filter(|name| !self.is_declared("actions", name)) {
            match name.strip_suffix(')').and_then(|call| call.split_once('(')) {
                Some(("raise" | "send_self", given)) => {
                    let event = given.split(',').next().unwrap_or_default().trim();
                    self.declare(draft, "events", event, "")?;
                }
                Some(_) => {}
                None => self.declare(draft, "actions", name, payload)?,
            }
        }
        Ok(())
    }

    /// Gives an event a payload, and so the guards and actions that are its alone and took its last.
    pub(crate) fn set_payload(&self, draft: &mut Tree, event: EventId, payload: &str) -> Done {
        let chart = &self.chart;
        let (mut own, mut others) = (vec![("events", chart[event].name.clone())], Vec::new());
        for (id, _) in self.own_transitions() {
            let part = Part::Transition(id);
            let guards =
                self.asked(&self.written(part, "guard")).into_iter().map(|own| ("guards", own));
            let actions = self.listed(part, "actions").into_iter().map(|own| ("actions", own));
            let is_own = chart[id].trigger == Trigger::Event(event);
            if is_own { &mut own } else { &mut others }.extend(guards.chain(actions));
        }
        let on_states =
            chart.states().iter().flat_map(|state| state.entry.iter().chain(&state.exit));
        others.extend(on_states.map(|&own: &Action| ("actions", chart.action_label(own))));
        for (list, name) in own.iter().filter(|name| !others.contains(name)) {
            let follows =
                |own: &&Declaration| own.name == *name && own.payload == chart[event].payload;
            let entry = draft.field(&[], list).and_then(|map| draft.field(&map, name));
            if let Some((old, entry)) = declared(chart, list).iter().find(follows).zip(entry) {
                let params = if old.takes_params { turnchart_chart::backend::PARAMS } else { "" };
                let parts = [payload, params, if old.random { "Rng" } else { "" }];
                let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).collect();
                draft.splice(draft.span(&entry), &quoted(&parts.join(", ")))?;
            }
        }
        Ok(())
    }

    /// The document that a draft of this one has become.
    pub(crate) fn finish(&self, draft: &Tree) -> Done<Self> {
        let edited = Self::parse(&draft.text)?;
        let mut orphans = unused(&edited.chart);
        if !orphans.is_empty() {
            let before = unused(&self.chart);
            orphans.retain(|name| !before.contains(name));
        }
        if orphans.is_empty() {
            return Ok(edited);
        }
        let mut draft = edited.draft();
        for (list, name) in orphans {
            let entry = draft.field(&[], list).and_then(|map| draft.field(&map, name));
            let item = || {
                draft
                    .list(&[], list)
                    .into_iter()
                    .find(|own| draft.name(own).as_deref() == Some(name))
            };
            entry.or_else(item).map_or(Ok(()), |entry| draft.take_out(&entry))?;
        }
        Self::parse(&draft.text)
    }
}
