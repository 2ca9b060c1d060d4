//! What the page is shown of a simulation.

use std::collections::{BTreeMap, BTreeSet};

use turnchart::chart::{Chart, StateId, Trigger, WaitId};
use turnchart::machine::Trace;
use turnchart::machine::system::{ActorRef, Waiting};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_diagram::Options;

use super::{Input, Inside, MOST, Record, Running, wait_name};
use crate::reading::LARGEST_PICTURE;

/// Where the steps have led, and what can be done there.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// The path of the actor that all this is about. The root's is empty.
    pub inside: String,
    /// That actor's chart, unless it is the root.
    pub picture: String,
    /// The paths of all other actors but the root.
    pub actors: Vec<String>,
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

/// An event that the chart does not declare, and that this wildcard is the closest match for.
fn stranger(chart: &Chart, trigger: Trigger) -> Option<String> {
    let name = match trigger {
        Trigger::Any => "(any other)".to_owned(),
        Trigger::Family(family) => format!("{}.(any other)", chart[family].prefix),
        _ => return None,
    };
    Some(name)
}

/// The input that ends a timer or an invocation.
fn ending(waiting: Waiting<'_>, succeeds: bool) -> Input {
    waiting
        .ms_left
        .map_or_else(|| Input::End(wait_name(waiting), succeeds), |ms| Input::Wait(ms.into()))
}

impl Standing {
    pub(super) fn look(&mut self, system: &Running, record: Record, inside: &Inside) {
        let Some(actor) = system.actor(&inside.path).or_else(|| system.actor("")) else { return };
        let root = system.machine().program().chart();
        let below = |chart: Option<Chart>, src| chart.as_ref().unwrap_or(root).child(src);
        let child = actor.sources().into_iter().fold(None, below);
        if let Some(child) = &child {
            let folded = inside.folded.iter().copied().map(StateId::new);
            let picture = turnchart_diagram::draw(
                child,
                &folded.fold(Options::new().embedded(), Options::fold),
            );
            self.picture =
                Some(picture).filter(|svg| svg.len() <= LARGEST_PICTURE).unwrap_or_default();
        }
        self.inside = actor.path();
        let others =
            system.actors().skip(1).map(ActorRef::path).filter(|path| *path != self.inside);
        self.actors = others.take(MOST).collect();
        let chart = child.as_ref().unwrap_or(root);
        self.look_back(actor, chart, record);
        self.look_ahead(
            actor,
            chart,
            &system.timers().take(MOST).chain(system.invocations().take(MOST)).collect::<Vec<_>>(),
        );
    }

    fn look_back(&mut self, actor: ActorRef<'_>, chart: &Chart, record: Record) {
        let mut marks = <[BTreeSet<usize>; 4]>::default();
        marks[0].extend(
            actor
                .leaves()
                .into_iter()
                .flat_map(|leaf| chart.lineage(leaf))
                .map(|state| state.index()),
        );
        for (_, trace) in record.last.iter().filter(|(path, _)| *path == self.inside) {
            match trace {
                Trace::Enter(state) => marks[1].insert(state.index()),
                Trace::Transition(transition) => marks[2].insert(transition.index()),
                // An earlier actor at this path may have had another chart.
                Trace::Blocked(id)
                    if chart
                        .transitions()
                        .get(id.index())
                        .is_some_and(|own| own.trigger != Trigger::Always) =>
                {
                    marks[3].insert(id.index())
                }
                _ => false,
            };
        }
        self.marks = marks.map(|ids| ids.into_iter().take(MOST).collect());
        (self.paths, self.is_done) =
            (actor.paths().into_iter().take(MOST).collect(), actor.is_done());
        self.log = record.log.into();
    }

    fn look_ahead(&mut self, actor: ActorRef<'_>, chart: &Chart, waiting: &[Waiting<'_>]) {
        let declared = chart.events().iter().map(|event| event.name.clone()).take(MOST);
        let wild = chart.transitions().iter().filter_map(|own| stranger(chart, own.trigger));
        let events = declared.chain(wild.collect::<BTreeSet<_>>().into_iter().take(MOST));
        self.events = events.map(|event| (event.clone(), actor.can(&event))).collect();
        for &own in waiting {
            let (outline, path) = (own.actor.outline(), own.actor.path());
            let (label, state) =
                (outline.wait_label(own.wait), outline.state_name(outline.wait_state(own.wait)));
            let whose = if path == self.inside {
                String::new()
            } else {
                format!(" ({})", if path.is_empty() { outline.id() } else { &path })
            };
            let words = match own.ms_left {
                Some(ms) => vec![format!("Wait {ms} ms in {state}{whose}")],
                None => vec![format!("Finish {label}{whose}"), format!("Fail {label}{whose}")],
            };
            self.waits
                .extend(words.into_iter().zip([true, false].map(|succeeds| ending(own, succeeds))));
        }
        let end = |wait: WaitId, succeeds| {
            let own =
                waiting.iter().find(|own| own.wait == wait && own.actor.path() == self.inside);
            own.map(|&own| ending(own, succeeds))
        };
        let states = actor.leaves().into_iter().flat_map(|leaf| chart.lineage(leaf));
        for &id in states.flat_map(|state| &chart[state].transitions).take(MOST) {
            let send = |event| Input::Send(self.inside.clone(), event);
            let input = match chart[id].trigger {
                Trigger::Event(event) => Some(send(chart[event].name.clone())),
                Trigger::Finished(wait) => end(wait, true),
                Trigger::Failed(wait) => end(wait, false),
                other => stranger(chart, other).map(send),
            };
            self.clicks.extend(input.map(|input| (id.index(), input)));
        }
    }
}
