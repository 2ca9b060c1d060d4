//! Runs a chart without its rules, from the start, through the steps that were chosen. Steps go by
//! names, so they outlive an edit.

use std::collections::{BTreeMap, BTreeSet};

use turnchart::chart::{Chart, Guard, Trigger, WaitId};
use turnchart::machine::{Actor, Endless, Interpreter, Rng, Switches, Trace};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_ui::trace_line;

/// The most of any list that the page is given.
const MOST: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Send(String),
    Wait(u64),
    /// The invocation of this path and label succeeds, or fails.
    End(String, bool),
}

/// An input, and the guards that were not at their defaults then.
pub type Step = (Input, Vec<String>);

/// Where the steps have led, and what can be done there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub paths: Vec<String>,
    pub is_done: bool,
    pub fault: Option<String>,
    pub ms: u64,
    /// The ids of the active states, and of what the last step entered, took and was refused.
    pub marks: [Vec<usize>; 4],
    /// Each event, and whether it would do anything.
    pub events: Vec<(String, bool)>,
    /// Each guard, and whether it passes by default.
    pub guards: Vec<(String, bool)>,
    /// The words on a button for each timer, and for each end of each invocation.
    pub waits: Vec<(String, Input)>,
    /// What a click on each of the active states' transitions stands for.
    pub clicks: BTreeMap<usize, Input>,
    /// The latest lines of the inspection stream, each with its kind.
    pub log: Vec<(String, String)>,
}

type Running = Actor<Interpreter, Switches, Vec<Trace>>;

/// Gathers the ids of the guards in an expression.
pub fn named(guard: &Guard, found: &mut BTreeSet<usize>) {
    match guard {
        Guard::Named(id) => drop(found.insert(id.index())),
        Guard::In(_) => {}
        Guard::Not(part) => named(part, found),
        Guard::And(parts) | Guard::Or(parts) => parts.iter().for_each(|part| named(part, found)),
    }
}

/// By default a guard passes, unless it guards an eventless transition: so events are taken, and
/// the chart does not run off by itself.
fn guards(chart: &Chart, flipped: &[String]) -> Vec<(String, bool)> {
    let mut eventless = BTreeSet::new();
    let always = chart.transitions().iter().filter(|own| own.trigger == Trigger::Always);
    always.filter_map(|own| own.guard.as_ref()).for_each(|guard| named(guard, &mut eventless));
    let names = chart.guards().iter().map(|guard| guard.name.clone()).enumerate();
    names
        .map(|(index, name)| (name.clone(), eventless.contains(&index) == flipped.contains(&name)))
        .collect()
}

fn switches(chart: &Chart, flipped: &[String]) -> Switches {
    let mut switches = Switches::default();
    switches.guards = guards(chart, flipped)
        .into_iter()
        .filter_map(|(name, is_on)| is_on.then_some(name))
        .collect();
    switches
}

/// An event that the chart does not declare, and that this wildcard is the closest match for.
fn stranger(chart: &Chart, trigger: Trigger) -> Option<String> {
    let name = match trigger {
        Trigger::Any => "(any other)".to_owned(),
        Trigger::Family(family) => format!("{}.(any other)", chart[family].prefix),
        _ => return None,
    };
    Some(name)
}

fn wait_name(actor: &Running, wait: WaitId) -> String {
    let outline = actor.machine().outline();
    format!("{}.{}", outline.path(outline.wait_state(wait)), outline.wait_label(wait))
}

fn take(actor: &mut Running, input: &Input) -> Result<(), Endless> {
    match input {
        Input::Send(event) => actor.send_named(event).map(drop),
        Input::Wait(ms) => actor.advance(*ms),
        Input::End(name, succeeds) => {
            let mut running = actor.agenda().pending().iter().map(|pending| pending.wait);
            match running.find(|&wait| wait_name(actor, wait) == *name) {
                Some(wait) if *succeeds => actor.finish(wait).map(drop),
                Some(wait) => actor.fail(wait).map(drop),
                None => Ok(()),
            }
        }
    }
}

pub fn run(chart: Chart, steps: &[Step], flipped: &[String]) -> Standing {
    let program = Interpreter::new(chart);
    let chart = program.chart();
    let mut standing = Standing { guards: guards(chart, &[]), ..Standing::default() };
    standing.guards.truncate(MOST);
    let first = switches(chart, steps.first().map_or(flipped, |(_, flipped)| flipped));
    let mut actor = match Actor::start_with(program.clone(), first, Rng::default(), Vec::new()) {
        Ok(actor) => actor,
        Err(endless) => return Standing { fault: Some(endless.to_string()), ..standing },
    };
    let mut last = 0;
    for (input, flipped) in steps {
        (last, *actor.rules_mut()) = (actor.inspector_mut().len(), switches(chart, flipped));
        if let Err(endless) = take(&mut actor, input) {
            standing.fault = Some(endless.to_string());
            break;
        }
        standing.ms += if let Input::Wait(ms) = input { *ms } else { 0 };
    }
    *actor.rules_mut() = switches(chart, flipped);
    let traces = std::mem::take(actor.inspector_mut());
    standing.look_back(&actor, &traces, last);
    standing.look_ahead(&actor);
    standing
}

impl Standing {
    fn look_back(&mut self, actor: &Running, traces: &[Trace], last: usize) {
        let (machine, mut marks) = (actor.machine(), <[BTreeSet<usize>; 4]>::default());
        let (chart, outline) = (machine.program().chart(), machine.outline());
        marks[0].extend(
            machine.leaves().flat_map(|leaf| outline.lineage(leaf)).map(|state| state.index()),
        );
        for trace in &traces[last..] {
            match trace {
                Trace::Enter(state) => marks[1].insert(state.index()),
                Trace::Transition(transition) => marks[2].insert(transition.index()),
                Trace::Blocked(transition) if chart[*transition].trigger != Trigger::Always => {
                    marks[3].insert(transition.index())
                }
                _ => false,
            };
        }
        self.marks = marks.map(|ids| ids.into_iter().take(MOST).collect());
        (self.paths, self.is_done) =
            (machine.paths().into_iter().take(MOST).collect(), machine.is_done());
        let lines = traces.iter().rev().filter_map(|&trace| trace_line(outline, trace)).take(MOST);
        self.log = lines.map(|(kind, words)| (kind.to_owned(), words)).collect();
        self.log.reverse();
    }

    fn look_ahead(&mut self, actor: &Running) {
        let machine = actor.machine();
        let (chart, outline) = (machine.program().chart(), machine.outline());
        let declared = chart.events().iter().map(|event| event.name.clone()).take(MOST);
        let wild = chart.transitions().iter().filter_map(|own| stranger(chart, own.trigger));
        let events = declared.chain(wild.collect::<BTreeSet<_>>().into_iter().take(MOST));
        self.events = events.map(|event| (event.clone(), actor.can_named(&event))).collect();
        let ending = |wait: WaitId, succeeds: bool| {
            let pending = actor.agenda().pending().iter().find(|pending| pending.wait == wait)?;
            Some(pending.ms_left.map_or_else(
                || Input::End(wait_name(actor, wait), succeeds),
                |ms| Input::Wait(ms.into()),
            ))
        };
        for pending in actor.agenda().pending().iter().take(MOST) {
            let label = outline.wait_label(pending.wait);
            let words = match pending.ms_left {
                Some(ms) => vec![format!(
                    "Wait {ms} ms in {}",
                    outline.state_name(outline.wait_state(pending.wait))
                )],
                None => vec![format!("Finish {label}"), format!("Fail {label}")],
            };
            self.waits.extend(words.into_iter().zip(
                [true, false].into_iter().filter_map(|succeeds| ending(pending.wait, succeeds)),
            ));
        }
        for &id in machine
            .leaves()
            .flat_map(|leaf| chart.lineage(leaf))
            .flat_map(|state| &chart[state].transitions)
            .take(MOST)
        {
            let input = match chart[id].trigger {
                Trigger::Event(event) => Some(Input::Send(chart[event].name.clone())),
                Trigger::Finished(wait) => ending(wait, true),
                Trigger::Failed(wait) => ending(wait, false),
                other => stranger(chart, other).map(Input::Send),
            };
            self.clicks.extend(input.map(|input| (id.index(), input)));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quarto(steps: &[(Input, &[&str])]) -> Standing {
        let owned = |(input, flipped): &(Input, &[&str])| {
            (input.clone(), flipped.iter().map(|&own| own.to_owned()).collect())
        };
        let chart = turnchart_games::ALL[0].definition().chart().unwrap();
        run(chart, &steps.iter().map(owned).collect::<Vec<_>>(), &[])
    }

    #[test]
    fn by_default_events_are_taken_and_the_game_does_not_end_by_itself() {
        let [select, place] = ["Select", "Place"].map(|event| Input::Send(event.to_owned()));
        assert_eq!(
            quarto(&[(select.clone(), &[]), (place.clone(), &[])]).paths,
            ["Playing.SelectPiece.HumanTurn"]
        );
        assert_eq!(quarto(&[(select, &[]), (place, &["line_made"])]).paths, ["End.Won"]);
    }
}
