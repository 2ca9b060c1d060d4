//! Declarations that nothing uses.

use std::collections::HashSet;

use crate::builtin::Operation;
use crate::{Action, Chart, Diagnostic, Guard, Span, Trigger, WaitFor, text};

/// Each declaration that the chart never mentions: what it declares, its name and its place.
fn unmentioned(chart: &Chart) -> Vec<(&'static str, &str, Span)> {
    let mut mentioned = HashSet::new();
    for transition in &chart.transitions {
        if let Trigger::Event(event) = transition.trigger {
            mentioned.insert(("event", event.index()));
        }
        transition.guard.iter().for_each(|guard| {
            guard.visit(&mut |part| {
                if let Guard::Named(guard) = part {
                    mentioned.insert(("guard", guard.index()));
                }
            });
        });
    }
    mentioned.extend(chart.all_actions().filter_map(|action| match action {
        Action::Run(action) => Some(("action", action.index())),
        Action::Raise(event) => Some(("event", event.index())),
        Action::Builtin(builtin) => match chart[builtin].1 {
            Operation::Post(event) => Some(("event", event.index())),
            _ => None,
        },
    }));
    mentioned.extend(chart.aliases.iter().filter_map(|(_, alias)| match alias {
        Trigger::Event(event) => Some(("event", event.index())),
        _ => None,
    }));
    mentioned.extend(chart.waits.iter().filter_map(|wait| match wait.what {
        WaitFor::Delay(delay) => Some(("delay", delay.index())),
        _ => None,
    }));
    let mut all = Vec::new();
    for (noun, list) in
        [("event", &chart.events), ("guard", &chart.guards), ("action", &chart.actions)]
    {
        let with_params: HashSet<&str> =
            list.iter().filter(|one| one.params.is_some()).map(|one| &*one.name).collect();
        let others = list.iter().enumerate().filter(|(_, one)| !with_params.contains(&*one.name));
        all.extend(others.map(|(index, one)| (noun, index, &*one.name, one.span)));
    }
    all.extend(
        chart.delays.iter().enumerate().map(|(index, one)| ("delay", index, &*one.name, one.span)),
    );
    let left = all.into_iter().filter(|&(noun, index, ..)| !mentioned.contains(&(noun, index)));
    left.map(|(noun, _, name, span)| (noun, name, span)).collect()
}

/// The declared names that the chart never mentions.
pub(crate) fn unused_names(chart: &Chart) -> HashSet<&str> {
    unmentioned(chart).into_iter().map(|(_, name, _)| name).collect()
}

/// An included file is not to blame for what one includer leaves unused.
pub(super) fn declarations(chart: &Chart, found: &mut Vec<Diagnostic>) {
    let takes_any = chart.transitions.iter().any(|transition| transition.trigger == Trigger::Any);
    let families: HashSet<&str> = chart.families.iter().map(|family| &*family.prefix).collect();
    let is_matched = |name| {
        takes_any || text::prefixes(name).chain([name]).any(|prefix| families.contains(prefix))
    };
    for (noun, name, span) in unmentioned(chart) {
        if span.file == 0 && !(noun == "event" && is_matched(name)) {
            let hint = format!("use it, or remove it from `{noun}s`");
            found.push(Diagnostic::warning(span, format!("unused {noun} `{name}`"), hint));
        }
    }
}
