//! Writes a chart in RON, laid out as a person would.

use std::collections::HashSet;

use super::Export;
use super::import::List;
use crate::{Action, Chart, Guard, Kind, StateId, Transition, Trigger, WaitFor};

const COLUMNS: usize = 100;

/// A piece of RON, which goes on one line if it fits.
enum Ron {
    Word(String),
    /// What opens it, what it holds, and what closes it.
    Group(String, Vec<Ron>, &'static str),
}

impl Ron {
    fn string(text: &str) -> Self {
        // Rust's escapes are RON's.
        Self::Word(format!("{text:?}"))
    }

    fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::Group("[".to_owned(), items.into_iter().collect(), "]")
    }

    fn labelled(key: &str, value: Self) -> Self {
        match value {
            Self::Group(open, items, close) => Self::Group(format!("{key}: {open}"), items, close),
            Self::Word(word) => Self::Word(format!("{key}: {word}")),
        }
    }

    /// Leaves out the fields that say nothing.
    fn fields<'k>(name: &str, fields: impl IntoIterator<Item = (&'k str, Option<Self>)>) -> Self {
        let fields = fields.into_iter().filter_map(|(key, value)| match value? {
            Self::Group(_, items, _) if items.is_empty() => None,
            value => Some(Self::labelled(key, value)),
        });
        Self::Group(format!("{name}("), fields.collect(), ")")
    }

    /// Appends itself to `line`, unless that would take it past `room` bytes.
    fn flatten(&self, line: &mut String, room: usize) -> bool {
        match self {
            Self::Word(word) => line.push_str(word),
            Self::Group(open, items, close) => {
                let padding = if *close == "}" { " " } else { "" };
                line.extend([open, padding]);
                for (index, item) in items.iter().enumerate() {
                    line.push_str(if index == 0 { "" } else { ", " });
                    if !item.flatten(line, room) {
                        return false;
                    }
                }
                line.extend([padding, close]);
            }
        }
        line.len() <= room
    }

    fn write(&self, out: &mut Export, depth: usize) {
        let comma = if depth == 0 { "" } else { "," };
        let mut line = String::new();
        match (self.flatten(&mut line, COLUMNS.saturating_sub(4 * depth + 1)), self) {
            (false, Self::Group(open, items, close)) => {
                out.line(depth, open);
                items.iter().for_each(|item| item.write(out, depth + 1));
                out.line(depth, format!("{close}{comma}"));
            }
            _ => out.line(depth, line + comma),
        }
    }
}

struct Writer<'c> {
    chart: &'c Chart,
    guards: HashSet<&'c str>,
}

pub(super) fn write(chart: &Chart) -> Export {
    let mut out = Export::default();
    let charts = chart.descendants().into_iter().map(|(key, chart)| {
        Ron::labelled(&format!("{key:?}"), Writer::new(chart).state(StateId::ROOT, Vec::new()))
    });
    Writer::new(chart).state(StateId::ROOT, charts.collect()).write(&mut out, 0);
    out
}

fn description(text: &str) -> (&'static str, Option<Ron>) {
    ("description", (!text.is_empty()).then(|| Ron::string(text)))
}

impl<'c> Writer<'c> {
    fn new(chart: &'c Chart) -> Self {
        Self { chart, guards: chart.guards.iter().map(|guard| &*guard.name).collect() }
    }

    fn declarations(&self, list: List) -> Ron {
        let declared = self.chart.declared(list).into_iter();
        if list == List::HostGuards {
            return Ron::list(declared.map(|(name, _)| Ron::string(name)));
        }
        let entries = declared.map(|(name, value)| match list {
            List::Delays => Ron::Word(format!("{name:?}: {value}")),
            _ => Ron::Word(format!("{name:?}: {value:?}")),
        });
        Ron::Group("{".to_owned(), entries.collect(), "}")
    }

    /// `charts` are the other charts in the file.
    fn state(&self, id: StateId, charts: Vec<Ron>) -> Ron {
        let (chart, state) = (self.chart, &self.chart[id]);
        let is_root = id == StateId::ROOT;
        let mut fields = vec![
            ("format", is_root.then(|| Ron::Word(super::ron_in::FORMAT.to_string()))),
            ("id", Some(Ron::string(&state.name))),
        ];
        if is_root {
            fields.extend(List::ALL.map(|list| (list.field(), Some(self.declarations(list)))));
        }
        let lists = chart.lists_of(id);
        let plain = |trigger| {
            Some(Ron::list(lists.get(trigger).iter().map(|one| self.transition(one, None))))
        };
        let (mut on, mut after, mut invoke) = (Vec::new(), Vec::new(), Vec::new());
        for trigger in lists.events() {
            let event = || Some(("event", Ron::string(&chart.trigger_label(trigger))));
            on.extend(lists.get(trigger).iter().map(|one| self.transition(one, event())));
        }
        for &wait in &state.waits {
            let delay = || match &chart[wait].what {
                WaitFor::Ms(ms) => Some(("delay", Ron::Word(ms.to_string()))),
                _ => Some(("delay", Ron::string(&chart.wait_label(wait)))),
            };
            if let WaitFor::Invoke { src, id } = &chart[wait].what {
                invoke.push(Ron::fields(
                    "",
                    [
                        ("src", Some(Ron::string(src))),
                        ("id", id.as_deref().map(Ron::string)),
                        ("on_done", plain(Trigger::Finished(wait))),
                        ("on_error", plain(Trigger::Failed(wait))),
                    ],
                ));
            } else {
                after.extend(
                    lists
                        .get(Trigger::Finished(wait))
                        .iter()
                        .map(|one| self.transition(one, delay())),
                );
            }
        }
        let is_implied = matches!(state.kind, Kind::Atomic | Kind::Compound);
        let initial = state.initial.filter(|initial| {
            state
                .children
                .first()
                .is_some_and(|first| first != initial || chart[*first].kind.is_history())
        });
        let target = state.initial.filter(|_| state.kind.is_history());
        fields.extend([
            ("kind", (!is_implied).then(|| Ron::Word(format!("{:?}", state.kind)))),
            description(&state.description),
            ("tags", Some(Ron::list(state.tags.iter().map(|tag| Ron::string(tag))))),
            ("meta", (!state.meta.is_empty()).then(|| Ron::string(&state.meta))),
            ("initial", initial.map(|initial| Ron::string(&chart[initial].name))),
            ("target", target.map(|target| Ron::string(&chart.target_text(id, target)))),
            ("entry", Some(self.actions(&state.entry))),
            ("exit", Some(self.actions(&state.exit))),
            ("on", Some(Ron::list(on))),
            ("always", plain(Trigger::Always)),
            ("after", Some(Ron::list(after))),
            ("on_done", plain(Trigger::Done(id))),
            ("invoke", Some(Ron::list(invoke))),
            (
                "states",
                Some(Ron::list(state.children.iter().map(|&child| self.state(child, Vec::new())))),
            ),
            ("charts", Some(Ron::Group("{".to_owned(), charts, "}"))),
        ]);
        Ron::fields(if is_root { "Chart" } else { "State" }, fields)
    }

    fn actions(&self, actions: &[Action]) -> Ron {
        Ron::list(actions.iter().map(|&action| Ron::string(&self.chart.action_label(action))))
    }

    fn guard(&self, guard: &Guard) -> Ron {
        let mut text = self.chart.guard_label(guard);
        // A declared name is never read as an expression.
        while !matches!(guard, Guard::Named(_)) && self.guards.contains(&*text) {
            text = format!("({text})");
        }
        Ron::string(&text)
    }

    fn transition(&self, transition: &Transition, key: Option<(&str, Ron)>) -> Ron {
        let spell = |&target| Ron::string(&self.chart.target_text(transition.source, target));
        let fields = [
            ("guard", transition.guard.as_ref().map(|guard| self.guard(guard))),
            ("actions", Some(self.actions(&transition.actions))),
            match &transition.targets[..] {
                [only] => ("target", Some(spell(only))),
                targets => ("targets", Some(Ron::list(targets.iter().map(spell)))),
            },
            ("reenter", transition.reenter.then(|| Ron::Word("true".to_owned()))),
            description(&transition.description),
        ];
        Ron::fields("", key.map(|(key, value)| (key, Some(value))).into_iter().chain(fields))
    }
}
