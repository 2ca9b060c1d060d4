//! A chart as it was written, in any format: names and their places, nothing looked up yet.

use crate::{Kind, Span};

/// A piece of text and where it stands.
#[derive(Clone, Debug, Default)]
pub(crate) struct Name {
    pub text: String,
    pub span: Span,
}

/// One file. Each declaration is a name and its payload, or for a delay its milliseconds.
#[derive(Debug, Default)]
pub(crate) struct Document {
    pub events: Vec<(Name, Name)>,
    pub guards: Vec<(Name, Name)>,
    pub actions: Vec<(Name, Name)>,
    pub host_guards: Vec<Name>,
    pub delays: Vec<(Name, Name)>,
    /// Each `src` that stands for a chart, and that chart's key in `charts`, or its file.
    pub actors: Vec<(Name, Name)>,
    pub descriptions: Vec<(Name, Name)>,
    /// The other charts that the file holds. Only a file's main chart has any.
    pub charts: Vec<(Name, Document)>,
    pub root: StateText,
}

/// The `kind` of a state as written; whether it is atomic or compound follows from its children.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize)]
#[serde(rename = "Kind")]
pub(crate) enum KindText {
    Parallel,
    Final,
    History,
    DeepHistory,
}

impl From<KindText> for Kind {
    fn from(kind: KindText) -> Self {
        match kind {
            KindText::Parallel => Self::Parallel,
            KindText::Final => Self::Final,
            KindText::History => Self::History,
            KindText::DeepHistory => Self::DeepHistory,
        }
    }
}

#[derive(Debug, Default)]
pub(crate) struct StateText {
    pub id: Name,
    /// Only in an import: the name by which `#name` finds it from anywhere in its file.
    pub alias: Option<Name>,
    pub kind: Option<KindText>,
    pub initial: Option<Name>,
    /// Where a history state leads before it has a record.
    pub target: Option<Name>,
    pub description: String,
    pub tags: Vec<Name>,
    pub meta: Option<Name>,
    /// Only in an import: what runs when the state is entered by way of its `initial`.
    pub initial_actions: Vec<Name>,
    pub include: Option<Name>,
    /// Names that the included chart declares, and what each is called here.
    pub rename: Vec<(Name, Name)>,
    pub entry: Vec<Name>,
    pub exit: Vec<Name>,
    pub on: Vec<TransitionText>,
    pub always: Vec<TransitionText>,
    pub after: Vec<TransitionText>,
    pub on_done: Vec<TransitionText>,
    pub invoke: Vec<InvokeText>,
    pub states: Vec<StateText>,
}

#[derive(Clone, Debug, Default, serde::Deserialize)]
#[serde(rename = "Transition", default, deny_unknown_fields)]
pub(crate) struct TransitionText {
    /// Only under `on`: an event, `*` or `prefix.*`.
    pub event: Option<Name>,
    /// Only under `after`: milliseconds, or a named delay.
    pub delay: Option<Name>,
    /// A guard's name, or an expression of them.
    pub guard: Option<Name>,
    /// Actions' names, and `raise(Event)`.
    pub actions: Vec<Name>,
    pub target: Option<Name>,
    /// One target in each of several regions.
    pub targets: Vec<Name>,
    pub reenter: bool,
    pub description: String,
    /// Only in an import, where one key stands for a whole list: the transition's own place.
    #[serde(skip)]
    pub place: Option<Span>,
}

#[derive(Debug, serde::Deserialize)]
#[serde(rename = "Invoke", deny_unknown_fields)]
pub(crate) struct InvokeText {
    pub src: Name,
    #[serde(default)]
    pub id: Option<Name>,
    #[serde(default)]
    pub on_done: Vec<TransitionText>,
    #[serde(default)]
    pub on_error: Vec<TransitionText>,
}

impl Document {
    /// The files that it and the charts in it include or run.
    pub fn files(&self) -> Vec<&Name> {
        let keys: std::collections::HashSet<&str> =
            self.charts.iter().map(|(key, _)| key.text.as_str()).collect();
        let mut files = Vec::new();
        for chart in std::iter::once(self).chain(self.charts.iter().map(|(_, chart)| chart)) {
            files.extend(chart.root.all().filter_map(|state| state.include.as_ref()));
            let run = chart.actors.iter().map(|(_, chart)| chart);
            files.extend(run.filter(|chart| !keys.contains(&*chart.text)));
        }
        files
    }

    /// The names of its events, guards, actions and delays.
    pub fn declared_names(&self) -> impl Iterator<Item = &str> {
        let pairs = [&self.events, &self.guards, &self.actions, &self.delays].into_iter().flatten();
        pairs.map(|(name, _)| name).chain(&self.host_guards).map(|name| name.text.as_str())
    }
}

impl StateText {
    /// This state and those below it, in document order.
    pub fn all(&self) -> impl Iterator<Item = &Self> {
        let mut open = vec![self];
        std::iter::from_fn(move || {
            open.pop().inspect(|state| open.extend(state.states.iter().rev()))
        })
    }
}

impl TransitionText {
    /// The place that a message about the whole transition points at.
    pub fn span(&self) -> Option<Span> {
        let names = [&self.event, &self.delay, &self.guard, &self.target].into_iter().flatten();
        let first = names.chain(&self.targets).chain(&self.actions).next();
        self.place.or(first.map(|name| name.span))
    }
}
