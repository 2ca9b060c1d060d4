//! Writes a chart as the object that XState 5's `createMachine` takes.

use std::collections::{BTreeSet, HashSet};

use serde::{Serialize, Serializer};

use super::Export;
use super::xstate_in::{DECLARATIONS, array_index};
use crate::{Action, Chart, Guard, Kind, StateId, Transition, Trigger, WaitFor};

/// JSON whose objects keep their order, which is the chart's document order.
#[derive(Serialize)]
#[serde(untagged)]
enum Json {
    Flag(bool),
    Text(String),
    List(Vec<Json>),
    #[serde(serialize_with = "in_order")]
    Object(Vec<(String, Json)>),
}

fn in_order<S: Serializer>(entries: &[(String, Json)], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_map(entries.iter().map(|(key, value)| (key, value)))
}

impl Json {
    fn text(text: impl Into<String>) -> Self {
        Self::Text(text.into())
    }

    fn list(items: impl IntoIterator<Item = Self>) -> Self {
        Self::List(items.into_iter().collect())
    }

    /// Leaves out the fields that say nothing.
    fn fields<'k>(fields: impl IntoIterator<Item = (&'k str, Self)>) -> Self {
        let telling = fields.into_iter().filter(|(_, value)| match value {
            Self::Flag(flag) => *flag,
            Self::Text(text) => !text.is_empty(),
            Self::List(items) => !items.is_empty(),
            Self::Object(entries) => !entries.is_empty(),
        });
        Self::Object(telling.map(|(key, value)| (key.to_owned(), value)).collect())
    }

    fn call(name: &str, parameter: &str, value: Self) -> Self {
        Self::fields([("type", Self::text(name)), ("params", Self::fields([(parameter, value)]))])
    }
}

pub(super) fn write(chart: &Chart) -> Export {
    let text =
        serde_json::to_string_pretty(&state(chart, StateId::ROOT)).expect("every key is a string");
    let mut out = Export { text: text + "\n", notes: Vec::new() };
    out.note(
        "JSON has no functions, so put XState's own in place of these, as docs/from-xstate.md shows",
        helpers(chart),
    );
    out.note(
        "give XState's `setup` the lengths of the named delays, which are kept in `meta`",
        chart.delays.iter().map(|delay| &delay.name),
    );
    let order = |state: StateId| array_index(&chart[state].name).unwrap_or(u32::MAX);
    let reordered = chart.state_ids().filter(|&id| {
        chart[id].kind == Kind::Parallel
            && !chart[id].children.is_sorted_by_key(|&child| order(child))
    });
    out.note(
        "JavaScript puts keys that are numbers first, which reorders the regions of",
        reordered.map(|id| chart.label(id)),
    );
    let names = chart.states.iter().skip(1).map(|state| &state.name);
    out.note(
        "XState cannot run a state whose name is `__proto__` or starts with `#`",
        names.filter(|name| name.starts_with('#') || *name == "__proto__"),
    );
    out.note(
        "JavaScript puts keys that are numbers first, which reorders timers of one length in",
        chart.state_ids().filter(|&id| has_reordered_timers(chart, id)).map(|id| chart.label(id)),
    );
    let mut ids = HashSet::new();
    let shared = chart.waits.iter().filter_map(|wait| match &wait.what {
        WaitFor::Invoke { id: Some(id), .. } if !ids.insert(id) => Some(id),
        _ => None,
    });
    out.note(
        "XState cannot tell apart invocations that run at once and have the id",
        shared.collect::<BTreeSet<_>>(),
    );
    let to_root = chart.transitions.iter().filter(|one| one.targets.contains(&StateId::ROOT));
    out.note(
        "XState leaves out exit actions on a transition to the root, as from",
        to_root.map(|one| chart.label(one.source)),
    );
    out
}

/// Whether a named delay stands before a number of the same length.
fn has_reordered_timers(chart: &Chart, id: StateId) -> bool {
    let mut named = HashSet::new();
    chart[id].waits.iter().any(|&wait| match chart[wait].what {
        WaitFor::Delay(delay) => {
            named.insert(chart[delay].ms);
            false
        }
        WaitFor::Ms(ms) => named.contains(&ms),
        WaitFor::Invoke { .. } => false,
    })
}

/// The names that stand for what XState builds with functions.
fn helpers(chart: &Chart) -> BTreeSet<&'static str> {
    let raises = chart.all_actions().filter(|action| matches!(action, Action::Raise(_)));
    let mut helpers: BTreeSet<_> = raises.map(|_| "raise").collect();
    for guard in chart.transitions.iter().filter_map(|transition| transition.guard.as_ref()) {
        guard.visit(&mut |part| helpers.extend(helper(part)));
    }
    helpers
}

fn helper(guard: &Guard) -> Option<&'static str> {
    match guard {
        Guard::Named(_) => None,
        Guard::In(_) => Some("stateIn"),
        Guard::Not(_) => Some("not"),
        Guard::And(_) => Some("and"),
        Guard::Or(_) => Some("or"),
    }
}

fn state(chart: &Chart, id: StateId) -> Json {
    let own = &chart[id];
    let lists = chart.lists_of(id);
    let list = |trigger| Json::list(lists.get(trigger).iter().map(|one| transition(chart, one)));
    let (mut after, mut invoke) = (Vec::new(), Vec::new());
    for &wait in &own.waits {
        match &chart[wait].what {
            WaitFor::Invoke { src, id } => invoke.push(Json::fields([
                ("id", Json::text(id.clone().unwrap_or_default())),
                ("src", Json::text(src)),
                ("onDone", list(Trigger::Finished(wait))),
                ("onError", list(Trigger::Failed(wait))),
            ])),
            _ => after.push((chart.wait_label(wait), list(Trigger::Finished(wait)))),
        }
    }
    let (kind, history) = match own.kind {
        Kind::Atomic | Kind::Compound => ("", ""),
        Kind::Parallel => ("parallel", ""),
        Kind::Final => ("final", ""),
        Kind::History => ("history", "shallow"),
        Kind::DeepHistory => ("history", "deep"),
    };
    let initial = match own.initial {
        Some(target) if own.kind.is_history() => ("target", chart.target_text(id, target)),
        initial => ("initial", initial.map(|child| chart[child].name.clone()).unwrap_or_default()),
    };
    let children =
        own.children.iter().map(|&child| (chart[child].name.clone(), state(chart, child)));
    Json::fields([
        ("id", Json::Text(explicit_id(chart, id))),
        ("type", Json::text(kind)),
        ("history", Json::text(history)),
        ("description", Json::text(&own.description)),
        ("tags", Json::list(own.tags.iter().map(Json::text))),
        (initial.0, Json::Text(initial.1)),
        ("entry", actions(chart, &own.entry)),
        ("exit", actions(chart, &own.exit)),
        (
            "on",
            Json::Object(lists.events().map(|on| (chart.trigger_label(on), list(on))).collect()),
        ),
        ("always", list(Trigger::Always)),
        ("after", Json::Object(after)),
        ("onDone", list(Trigger::Done(id))),
        ("invoke", Json::List(invoke)),
        ("states", Json::Object(children.collect())),
        ("meta", Json::fields((id == StateId::ROOT).then(|| (DECLARATIONS, declarations(chart))))),
    ])
}

/// XState makes an id by joining names with dots, so a dot in a name could give two states one id.
fn explicit_id(chart: &Chart, id: StateId) -> String {
    if id == StateId::ROOT {
        chart.id().to_owned()
    } else if chart.names_below(StateId::ROOT, id).iter().any(|name| name.contains('.')) {
        format!("{}:{}", chart.id(), id.index())
    } else {
        String::new()
    }
}

fn declarations(chart: &Chart) -> Json {
    Json::fields(chart.telling_declarations().into_iter().map(|(list, declared)| {
        let entries =
            declared.into_iter().map(|(name, value)| (name.to_owned(), Json::Text(value)));
        (list.field(), Json::Object(entries.collect()))
    }))
}

fn transition(chart: &Chart, transition: &Transition) -> Json {
    let source = &chart[transition.source];
    // XState reads `.child` by putting the source's name before it, unescaped.
    let spell = |&target: &StateId| match chart.target_text(transition.source, target) {
        text if text.starts_with('.') && source.name.contains(['.', '\\']) => {
            Json::Text(chart.absolute(target))
        }
        text => Json::Text(text),
    };
    let target = match &transition.targets[..] {
        [only] => spell(only),
        targets => Json::list(targets.iter().map(spell)),
    };
    Json::fields([
        ("target", target),
        ("guard", transition.guard.as_ref().map_or(Json::Flag(false), |one| guard(chart, one))),
        ("actions", actions(chart, &transition.actions)),
        ("reenter", Json::Flag(transition.reenter)),
        ("description", Json::text(&transition.description)),
    ])
}

fn actions(chart: &Chart, actions: &[Action]) -> Json {
    Json::list(actions.iter().map(|&action| match action {
        Action::Run(action) => Json::text(&chart[action].name),
        Action::Raise(event) => Json::call("raise", "event", Json::text(&chart[event].name)),
    }))
}

fn guard(chart: &Chart, whole: &Guard) -> Json {
    let call = |parameter, value| Json::call(helper(whole).unwrap_or_default(), parameter, value);
    match whole {
        Guard::Named(name) => Json::text(&chart[*name].name),
        Guard::In(state) => call("state", Json::Text(chart.absolute(*state))),
        _ => call("guards", Json::list(whole.operands().iter().map(|part| guard(chart, part)))),
    }
}
