//! Declared events, guards, actions and delays, and their uses.

use std::collections::{HashMap, HashSet};

use super::Resolver;
use crate::document::Name;
use crate::labels::{PARAMS, split_params};
use crate::{Declaration, Delay, DelayId, EventId, FamilyId, GuardId, Span, Trigger};

/// The payload that stands for the random generator.
const RNG: &str = "Rng";

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Event,
    Guard,
    Action,
    Delay,
}

impl Sort {
    fn noun(self) -> &'static str {
        ["event", "guard", "action", "delay"][self as usize]
    }
}

#[derive(Default)]
pub(super) struct Names<'a> {
    /// For each [`Sort`], each name's position in the chart's list.
    declared: [HashMap<&'a str, usize>; 4],
    /// Two files may declare the same name alike; one file may not.
    in_files: HashSet<(usize, Sort, &'a str)>,
    /// The position of each use with `params`, by that of its declaration.
    uses: HashMap<(Sort, usize, String), usize>,
    pub families: HashMap<&'a str, FamilyId>,
}

impl<'a> Resolver<'a> {
    pub(super) fn declare(&mut self, used: usize) {
        let document = self.uses[used].document;
        self.reading = used;
        let lists = [
            (Sort::Event, &document.events),
            (Sort::Guard, &document.guards),
            (Sort::Action, &document.actions),
        ];
        for (sort, list) in lists {
            for (name, payload) in list {
                let declaration = self.read_declaration(sort, name, payload);
                self.add_declaration(sort, name, declaration);
            }
        }
        for actor in &document.actors {
            self.actors.entry(&actor.0.text).or_insert((self.uses[used].file, actor));
        }
        for (name, text) in &document.descriptions {
            let name = self.renamed(&name.text).to_owned();
            self.chart.descriptions.entry(name).or_insert_with(|| text.text.clone());
        }
        for name in &document.host_guards {
            let plain = self.read_declaration(Sort::Guard, name, &Name::default());
            self.add_declaration(Sort::Guard, name, Declaration { host: true, ..plain });
        }
        for (name, ms) in &document.delays {
            let ms = self.milliseconds(ms);
            // The includer is read first, so its length for a delay wins over the include's.
            if self.enter_name(Sort::Delay, name, self.chart.delays.len()).is_none() {
                let (name, span) = (self.renamed(&name.text).to_owned(), name.span);
                self.chart.delays.push(Delay { name, ms, span });
            }
        }
    }

    fn read_declaration(&mut self, sort: Sort, name: &Name, payload: &Name) -> Declaration {
        let parts = payload.text.split(',').map(str::trim).filter(|part| !part.is_empty());
        let takes_params = sort != Sort::Event && parts.clone().any(|part| part == PARAMS);
        let parts = parts.filter(|&part| !(takes_params && part == PARAMS));
        let (random, types): (Vec<&str>, Vec<&str>) = parts.partition(|&part| part == RNG);
        if sort != Sort::Action && !random.is_empty() {
            self.error(
                payload.span,
                "only an action can take `Rng`",
                "roll in an action, and keep the result",
            );
        }
        if types.len() > 1 {
            self.error(
                payload.span,
                "a payload is one type",
                "name one type that holds all of the parts",
            );
        }
        if name.text.is_empty() {
            self.error(
                name.span,
                format!("this {} has an empty name", sort.noun()),
                "give it a name",
            );
        }
        if sort == Sort::Event && (name.text == "*" || name.text.ends_with(".*")) {
            self.error(
                name.span,
                "a wildcard is not an event",
                "use it under `on` without declaring it",
            );
        }
        let payload = types.first().map(|&payload| payload.to_owned());
        Declaration {
            name: self.renamed(&name.text).to_owned(),
            payload,
            random: !random.is_empty(),
            host: false,
            takes_params,
            params: None,
            span: name.span,
        }
    }

    /// Notes that `name` is at `index`, or gives the index that it already has.
    fn enter_name(&mut self, sort: Sort, name: &'a Name, index: usize) -> Option<usize> {
        if !self.names.in_files.insert((self.reading, sort, &name.text)) {
            self.error(
                name.span,
                format!("duplicate {} `{}`", sort.noun(), name.text),
                "declare it once",
            );
        }
        let name = self.renamed(&name.text);
        Some(*self.names.declared[sort as usize].entry(name).or_insert(index))
            .filter(|&first| first != index)
    }

    fn list(&mut self, sort: Sort) -> &mut Vec<Declaration> {
        match sort {
            Sort::Event => &mut self.chart.events,
            Sort::Guard => &mut self.chart.guards,
            _ => &mut self.chart.actions,
        }
    }

    fn add_declaration(&mut self, sort: Sort, name: &'a Name, new: Declaration) {
        let next = self.list(sort).len();
        let Some(first) = self.enter_name(sort, name, next) else {
            return self.list(sort).push(new);
        };
        let old = &self.list(sort)[first];
        let span = old.span;
        let differs = (&old.payload, old.random, old.host, old.takes_params)
            != (&new.payload, new.random, new.host, new.takes_params);
        if differs && (span.file != new.span.file || !self.uses[self.reading].renames.is_empty()) {
            let other = &self.chart.sources[new.span.file].name;
            let message =
                format!("`{other}` declares the {} `{}` differently", sort.noun(), new.name);
            self.error(span, message, "rename one of them, or declare both alike");
        }
    }

    pub(super) fn milliseconds(&mut self, ms: &Name) -> u32 {
        ms.text.parse().unwrap_or_else(|_| {
            let hint = format!("give a whole number of milliseconds, up to {}", u32::MAX);
            self.error(ms.span, format!("`{}` is not a length of time", ms.text), hint);
            0
        })
    }

    pub(super) fn is_declared(&self, sort: Sort, name: &str) -> bool {
        self.index_of(sort, name).is_some()
    }

    pub(super) fn index_of(&self, sort: Sort, name: &str) -> Option<usize> {
        self.names.declared[sort as usize].get(self.renamed(name)).copied()
    }

    pub(super) fn look_up(&mut self, sort: Sort, name: &str, span: Span) -> Option<usize> {
        let found = self.index_of(sort, name);
        if let (None, Sort::Guard | Sort::Action, Some((name, params))) =
            (found, sort, split_params(name))
        {
            let declared = self.look_up(sort, name, span)?;
            return self.with_params(sort, declared, params, span);
        }
        if found.is_none() {
            let chart = &self.chart;
            let nearest = match sort {
                Sort::Event => self.nearest(name, chart.events.iter().map(|event| &*event.name)),
                Sort::Guard => self.nearest(name, chart.guards.iter().map(|guard| &*guard.name)),
                Sort::Action => {
                    self.nearest(name, chart.actions.iter().map(|action| &*action.name))
                }
                Sort::Delay => self.nearest(name, chart.delays.iter().map(|delay| &*delay.name)),
            };
            let noun = sort.noun();
            let hint = match nearest {
                Some(nearest) => {
                    format!("did you mean `{nearest}`? If not, declare it under `{noun}s`")
                }
                None => format!("declare it under `{noun}s`"),
            };
            self.error(span, format!("unknown {noun} `{name}`"), hint);
        }
        found
    }

    fn with_params(
        &mut self,
        sort: Sort,
        declared: usize,
        params: &str,
        span: Span,
    ) -> Option<usize> {
        let own = self.list(sort)[declared].clone();
        let (message, hint) = match serde_json::from_str::<serde_json::Value>(params) {
            _ if !own.takes_params => {
                (format!("`{}` takes no `params`", own.name), format!("declare it with `{PARAMS}`"))
            }
            Err(error) => (
                format!("these `params` are not JSON: {error}"),
                r#"write them as `name({"level": 2})`"#.to_owned(),
            ),
            Ok(params) => {
                let next = self.list(sort).len();
                let index =
                    *self.names.uses.entry((sort, declared, params.to_string())).or_insert(next);
                self.list(sort).extend(
                    (index == next)
                        .then(|| Declaration { params: Some(params.to_string()), ..own }),
                );
                return Some(index);
            }
        };
        self.error(span, message, hint);
        None
    }

    /// Whether `text` is a declared name, alone or with `params`.
    pub(super) fn is_call(&self, sort: Sort, text: &str) -> bool {
        self.is_declared(sort, text)
            || split_params(text).is_some_and(|(name, _)| self.is_declared(sort, name))
    }

    pub(super) fn event(&mut self, name: &str, span: Span) -> Option<EventId> {
        self.look_up(Sort::Event, name, span).map(EventId::new)
    }

    pub(super) fn delay(&mut self, name: &Name) -> Option<DelayId> {
        self.look_up(Sort::Delay, &name.text, name.span).map(DelayId::new)
    }

    /// `trigger` is none where it is itself in error.
    pub(super) fn named_guard(
        &mut self,
        name: &str,
        span: Span,
        trigger: Option<Trigger>,
    ) -> Option<GuardId> {
        let index = self.look_up(Sort::Guard, name, span)?;
        self.check_payload(Sort::Guard, index, span, trigger);
        Some(GuardId::new(index))
    }

    pub(super) fn check_payload(
        &mut self,
        sort: Sort,
        index: usize,
        span: Span,
        trigger: Option<Trigger>,
    ) {
        let Declaration { name, payload, .. } = self.list(sort)[index].clone();
        let (Some(wanted), Some(trigger)) = (payload, trigger) else { return };
        let given = match trigger {
            Trigger::Event(event) => match &self.chart[event] {
                Declaration { payload: Some(given), .. } if *given == wanted => return,
                Declaration { name, payload: Some(given), .. } => {
                    format!("`{name}` carries a `{given}`")
                }
                Declaration { name, .. } => format!("`{name}` carries nothing"),
            },
            _ => "no event brings one here".to_owned(),
        };
        let message = format!("the {} `{name}` takes a `{wanted}`, but {given}", sort.noun());
        self.error(
            span,
            message,
            format!("use it on a transition for an event that carries a `{wanted}`"),
        );
    }
}
