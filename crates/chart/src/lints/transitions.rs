//! Transitions that are never taken, or that leave a state waiting for ever.

use std::collections::HashSet;

use crate::{Chart, Diagnostic, Kind, StateId, Trigger, WaitFor, WaitId, text};

/// The work that `turn.ron` invokes. Its answer is an ordinary event.
const BOT: &str = "bot";

/// Says for each transition whether it can be taken at all.
pub(super) fn never_taken(chart: &Chart, found: &mut Vec<Diagnostic>) -> Vec<bool> {
    let can_complete = completable(chart);
    let mut tried = HashSet::new();
    let judge = |transition: &'_ crate::Transition, unguarded: bool, repeated: bool| {
        let label = || text::head(&chart.trigger_label(transition.trigger)).to_owned();
        match transition.trigger {
            _ if unguarded => Some((
                format!(
                    "this `{}` transition is shadowed by an earlier one without a guard",
                    label()
                ),
                "move it above that one, or give that one a guard",
            )),
            _ if repeated => Some((
                format!(
                    "this `{}` transition is shadowed by an earlier one with the same guard",
                    label()
                ),
                "remove it, or change one of the guards",
            )),
            Trigger::Done(StateId::ROOT) => Some((
                "this transition is never taken: the machine stops when the chart itself is done"
                    .to_owned(),
                "move its actions to the chart's `exit`",
            )),
            Trigger::Done(state) if !can_complete[state.index()] => Some((
                format!("this transition is never taken: `{}` is never done", chart.label(state)),
                "give the state, or each of its regions, a final child",
            )),
            _ => None,
        }
    };
    let is_live = chart.transitions.iter().map(|transition| {
        let list = (transition.source, transition.trigger);
        let unguarded = tried.contains(&(list, None));
        let repeated = !tried.insert((list, transition.guard.as_ref()));
        let problem = judge(transition, unguarded, repeated);
        let is_live = problem.is_none();
        found.extend(
            problem.map(|(message, hint)| Diagnostic::warning(transition.span, message, hint)),
        );
        is_live
    });
    is_live.collect()
}

fn completable(chart: &Chart) -> Vec<bool> {
    let mut can = vec![false; chart.states.len()];
    for id in chart.state_ids().rev() {
        let children =
            || chart[id].children.iter().filter(|&&child| !chart[child].kind.is_history());
        can[id.index()] = children().any(|&child| chart[child].kind == Kind::Final)
            || (chart[id].kind == Kind::Parallel && children().all(|child| can[child.index()]));
    }
    can
}

/// An invocation without `on_done` answers with an ordinary event, once. If that event leaves its
/// state active, nothing starts it again. Work that sends many events is as common, so only the bot,
/// and an invocation that an include hides from the transition's author, are held to this.
pub(super) fn spent_invocations(chart: &Chart, found: &mut Vec<Diagnostic>) {
    let awaited: HashSet<Trigger> = chart.transitions.iter().map(|one| one.trigger).collect();
    let mut below: Vec<Option<WaitId>> = vec![None; chart.states.len()];
    for id in chart.state_ids().rev() {
        let answers_once = |&wait: &WaitId| {
            let WaitFor::Invoke { src, .. } = &chart[wait].what else { return false };
            // Where several seats decide at once, one invocation answers for each of them.
            let is_shared = chart[id]
                .parent
                .is_some_and(|up| chart[up].tags.iter().any(|tag| tag == "together"));
            !is_shared
                && (src == BOT || chart[id].span.file != 0)
                && !awaited.contains(&Trigger::Finished(wait))
        };
        let own = chart[id].waits.iter().copied().find(answers_once);
        below[id.index()] =
            own.or_else(|| chart[id].children.iter().find_map(|child| below[child.index()]));
    }
    for transition in &chart.transitions {
        let (Trigger::Event(event), Some(wait)) =
            (transition.trigger, below[transition.source.index()])
        else {
            continue;
        };
        let WaitFor::Invoke { src, .. } = &chart[wait].what else { continue };
        let is_hidden = chart[chart[wait].state].span.file != transition.span.file;
        if transition.targets.is_empty()
            && !transition.actions.is_empty()
            && (src == BOT || is_hidden)
        {
            let message = format!(
                "`{}` leaves the invocation `{}` spent: `{}` is not entered again, so it never answers twice",
                text::head(&chart[event].name),
                text::head(src),
                chart.label(chart[wait].state),
            );
            let hint = format!(
                "give the transition a target, such as `{}`",
                text::head(&chart.target_text(transition.source, transition.source))
            );
            found.push(Diagnostic::warning(transition.span, message, hint));
        }
    }
}
