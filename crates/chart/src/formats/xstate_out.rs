//! Writes a chart as the object that XState 5's `createMachine` takes.

use std::collections::{BTreeSet, HashSet};

use super::Export;
use super::import::List;
use super::json_out::Json;
use super::xstate_in::{CHARTS, DECLARATIONS, array_index};
use crate::builtin::{Builtin, Message};
use crate::{
    Action, Address, Chart, Declaration, Guard, Kind, StateId, Transition, Trigger, WaitFor,
};

pub(super) fn write(chart: &Chart) -> Export {
    let charts = chart.descendants().into_iter();
    let charts =
        charts.map(|(key, chart)| (key.to_owned(), machine(chart, &List::ALL, Vec::new())));
    let config = machine(chart, &List::ALL, charts.collect());
    let text = serde_json::to_string_pretty(&config).expect("every key is a string");
    let (mut out, mut helpers) = (Export { text: text + "\n", notes: Vec::new() }, BTreeSet::new());
    config.calls(&mut |name| helpers.extend([name]));
    out.note(
        "JSON has no functions, so it only names these, which `--to typescript` calls",
        helpers,
    );
    out.note(
        "give XState's `setup` the lengths of the named delays, which are kept in `meta`",
        chart.delays.iter().map(|delay| &delay.name),
    );
    note_differences(chart, &mut out);
    out
}

/// Where XState does not run the export as turnchart runs the chart.
pub(super) fn note_differences(chart: &Chart, out: &mut Export) {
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

/// The chart's config. Its `meta` keeps the declarations in `lists`, and the other `charts`.
pub(super) fn machine(chart: &Chart, lists: &[List], charts: Vec<(String, Json)>) -> Json {
    let declared =
        chart.telling_declarations().into_iter().filter(|(list, _)| lists.contains(list));
    let declared = declared.map(|(list, declared)| {
        let entries =
            declared.into_iter().map(|(name, value)| (name.to_owned(), Json::Text(value)));
        (list.field(), Json::Object(entries.collect()))
    });
    let ours = Json::fields(declared.chain([(CHARTS, Json::Object(charts))]));
    let meta = match meta(chart, StateId::ROOT) {
        own if matches!(&ours, Json::Object(entries) if entries.is_empty()) => own,
        Json::Data(serde_json::Value::Object(own)) => {
            let own = own.into_iter().map(|(key, value)| (key, Json::Data(value)));
            Json::Object(own.chain([(DECLARATIONS.to_owned(), ours)]).collect())
        }
        own => Json::fields([("value", own), (DECLARATIONS, ours)]),
    };
    state(chart, StateId::ROOT, meta)
}

fn meta(chart: &Chart, id: StateId) -> Json {
    serde_json::from_str(&chart[id].meta).map_or(Json::Flag(false), Json::Data)
}

fn state(chart: &Chart, id: StateId, own_meta: Json) -> Json {
    let own = &chart[id];
    let lists = chart.lists_of(id);
    let list = |trigger| Json::list(lists.get(trigger).iter().map(|one| transition(chart, one)));
    let (mut after, mut invoke) = (Vec::new(), Vec::new());
    for &wait in &own.waits {
        match &chart[wait].what {
            WaitFor::Invoke { src, id } => invoke.push(Json::fields([
                ("id", child_id(chart, src, id)),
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
    let children = own
        .children
        .iter()
        .map(|&child| (chart[child].name.clone(), state(chart, child, meta(chart, child))));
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
        ("meta", own_meta),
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
        Action::Run(action) => reference(&chart[action]),
        Action::Raise(event) => Json::call("raise", [("event", Json::text(&chart[event].name))]),
        Action::Builtin(id) => builtin(chart, &chart[id].0),
    }))
}

fn reference(declared: &Declaration) -> Json {
    match declared.params.as_deref().map(serde_json::from_str) {
        Some(Ok(params)) => {
            Json::fields([("type", Json::text(&declared.name)), ("params", Json::Data(params))])
        }
        _ => Json::text(&declared.name),
    }
}

/// A child without an `id` goes by its `src` here, and in XState only if that is spelled out.
fn child_id(chart: &Chart, src: &str, id: &Option<String>) -> Json {
    let is_addressed = || {
        let mut ends = chart.events.iter().filter_map(|event| event.name.strip_prefix("xstate."));
        ends.any(|end| end.split_once(".actor.").is_some_and(|(_, child)| child == src))
            || chart.builtins.iter().any(|(builtin, _)| match builtin {
                Builtin::Send { message: Message { to: Address::Child(child), .. }, .. } => {
                    child == src
                }
                Builtin::Stop(child) => child == src,
                _ => false,
            })
    };
    Json::text(id.as_deref().unwrap_or_else(|| if is_addressed() { src } else { "" }))
}

fn builtin(chart: &Chart, builtin: &Builtin) -> Json {
    let optional = |text: &Option<String>| Json::text(text.clone().unwrap_or_default());
    match builtin {
        Builtin::Send { message: Message { to, event }, delay, id } => {
            let (name, to) = match to {
                Address::Itself if delay.is_some() => ("xstate.raise", ""),
                Address::Itself => ("xstate.sendTo", "#_internal"),
                Address::Parent => ("xstate.sendParent", ""),
                Address::Child(child) => ("xstate.sendTo", &**child),
                Address::Outside => ("xstate.emit", ""),
            };
            let ms = delay.as_ref().and_then(|delay| delay.parse::<u32>().ok());
            let delay = ms.map_or_else(|| optional(delay), |ms| Json::Data(ms.into()));
            let (to, event) = (Json::text(to), Json::text(&**event));
            Json::call(name, [("to", to), ("event", event), ("delay", delay), ("id", optional(id))])
        }
        Builtin::Spawn { src, id } => Json::call(
            "xstate.spawnChild",
            [("src", Json::text(src)), ("id", child_id(chart, src, id))],
        ),
        Builtin::Cancel(id) => Json::call("xstate.cancel", [("sendId", Json::text(id))]),
        Builtin::Stop(id) => Json::call("xstate.stopChild", [("actorRef", Json::text(id))]),
    }
}

fn guard(chart: &Chart, whole: &Guard) -> Json {
    let name = match whole {
        Guard::Named(name) => return reference(&chart[*name]),
        Guard::In(state) => {
            return Json::call("stateIn", [("state", Json::Text(chart.absolute(*state)))]);
        }
        Guard::Not(_) => "not",
        Guard::And(_) => "and",
        Guard::Or(_) => "or",
    };
    Json::call(
        name,
        [("guards", Json::list(whole.operands().iter().map(|part| guard(chart, part))))],
    )
}
