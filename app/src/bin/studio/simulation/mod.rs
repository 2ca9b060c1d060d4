//! Runs a chart and its children without their rules, from the start, through the steps that were
//! chosen. Steps go by names, so they outlive an edit.

mod standing;

use std::collections::{BTreeSet, VecDeque};

use turnchart::chart::{Chart, Guard, Trigger};
use turnchart::machine::system::{ActorRef, Observer, Waiting};
use turnchart::machine::{Endless, Interpreter, Rng, Switches, System, Trace};
use turnchart::prelude::{Deserialize, Serialize};
use turnchart_ui::trace_line;

pub use self::standing::Standing;

/// The most of any list that the page is given.
const MOST: usize = 200;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    /// An actor's path, and an event.
    Send(String, String),
    Wait(u64),
    /// The invocation of this name succeeds, or fails.
    End(String, bool),
}

/// The actor that is shown, and the states that are folded in its picture unless it is the root.
#[derive(Default, Serialize, Deserialize)]
pub struct Inside {
    pub path: String,
    pub folded: Vec<usize>,
}

/// An input, and the guards that were not at their defaults then.
pub type Step = (Input, Vec<String>);

/// What the actors have done.
#[derive(Default)]
struct Record {
    /// The latest lines of all actors, each with its kind.
    log: VecDeque<(String, String)>,
    /// What each did in the last step, by its path.
    last: Vec<(String, Trace)>,
}

impl Observer for Record {
    fn observe(&mut self, actor: ActorRef<'_>, trace: Trace) {
        let path = actor.path();
        if let Some((kind, words)) = trace_line(actor.outline(), trace) {
            let words = if path.is_empty() { words } else { format!("{path}: {words}") };
            self.log.push_back((kind.to_owned(), words));
            self.log.drain(..self.log.len().saturating_sub(MOST));
        }
        self.last.push((path, trace));
    }
}

type Running = System<Interpreter, Switches, Record>;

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
fn guards(root: &Chart) -> Vec<(String, bool)> {
    let mut eventless = BTreeSet::new();
    for chart in root.with_descendants() {
        let always = chart.transitions().iter().filter(|own| own.trigger == Trigger::Always);
        let mut ids = BTreeSet::new();
        always.filter_map(|own| own.guard.as_ref()).for_each(|guard| named(guard, &mut ids));
        eventless.extend(ids.into_iter().map(|id| &chart.guards()[id].name));
    }
    let mut seen = BTreeSet::new();
    let names = root.with_descendants().flat_map(Chart::guards).map(|guard| &guard.name);
    names
        .filter(|&name| seen.insert(name))
        .map(|name| (name.clone(), !eventless.contains(name)))
        .collect()
}

fn wait_name(Waiting { actor, wait, .. }: Waiting<'_>) -> String {
    let outline = actor.outline();
    format!(
        "{}/{}.{}",
        actor.path(),
        outline.path(outline.wait_state(wait)),
        outline.wait_label(wait)
    )
}

fn take(system: &mut Running, input: &Input) -> Result<(), Endless> {
    match input {
        Input::Send(actor, event) => system.send_to(actor, event).map(drop),
        Input::Wait(ms) => system.advance(*ms),
        Input::End(name, succeeds) => {
            let run = system.invocations().find(|&own| wait_name(own) == *name).map(|own| own.run);
            match run {
                Some(run) if *succeeds => system.finish(run).map(drop),
                Some(run) => system.fail(run).map(drop),
                None => Ok(()),
            }
        }
    }
}

/// Where the steps lead, as seen in the actor `inside`, or once that is gone in the root.
pub fn run(chart: Chart, steps: &[Step], flipped: &[String], inside: &Inside) -> Standing {
    let defaults = guards(&chart);
    let switches = |flipped: &[String]| {
        let passing = defaults.iter().filter(|(name, is_on)| *is_on != flipped.contains(name));
        let mut switches = Switches::default();
        switches.guards = passing.map(|(name, _)| name.clone()).collect();
        switches
    };
    let switch = |system: &mut Running, flipped: &[String]| {
        let switches = switches(flipped);
        system.all_rules().for_each(|own: &mut Switches| own.clone_from(&switches));
    };
    let mut standing =
        Standing { guards: defaults.iter().take(MOST).cloned().collect(), ..Standing::default() };
    let first = switches(steps.first().map_or(flipped, |(_, flipped)| flipped));
    let mut system =
        match System::start_with(Interpreter::new(chart), first, Rng::default(), Record::default())
        {
            Ok(system) => system,
            Err(endless) => return Standing { fault: Some(endless.to_string()), ..standing },
        };
    for (input, flipped) in steps {
        system.observer_mut().last.clear();
        switch(&mut system, flipped);
        if let Err(endless) = take(&mut system, input) {
            standing.fault = Some(endless.to_string());
            break;
        }
        standing.ms += if let Input::Wait(ms) = input { *ms } else { 0 };
    }
    switch(&mut system, flipped);
    let record = std::mem::take(system.observer_mut());
    standing.look(&system, record, inside);
    standing
}

#[cfg(test)]
mod tests {
    use super::*;

    fn quarto(steps: &[(Input, &[&str])]) -> Standing {
        let owned = |(input, flipped): &(Input, &[&str])| {
            (input.clone(), flipped.iter().map(|&own| own.to_owned()).collect())
        };
        let chart = turnchart_games::ALL[0].definition().chart().unwrap();
        run(chart, &steps.iter().map(owned).collect::<Vec<_>>(), &[], &Inside::default())
    }

    #[test]
    fn by_default_events_are_taken_and_the_game_does_not_end_by_itself() {
        let [select, place] =
            ["Select", "Place"].map(|event| Input::Send(String::new(), event.to_owned()));
        assert_eq!(
            quarto(&[(select.clone(), &[]), (place.clone(), &[])]).paths,
            ["Playing.SelectPiece.HumanTurn"]
        );
        assert_eq!(quarto(&[(select, &[]), (place, &["line_made"])]).paths, ["End.Won"]);
    }

    #[test]
    fn a_child_is_stepped_into_and_takes_events_of_its_own() {
        let json = r#"{"initial": "busy", "states": {"busy": {"invoke": {"src": "kid", "onDone": "over"}}, "over": {}},
            "meta": {"turnchart": {"charts": {"kid": {"initial": "a", "states": {"a": {"on": {"END": "b"}}, "b": {"type": "final"}}}}}}}"#;
        let kid = Inside { path: "kid".into(), folded: Vec::new() };
        let chart = || crate::work::parse(json).unwrap();
        assert_eq!(run(chart(), &[], &[], &Inside::default()).actors, ["kid"]);
        let inside = run(chart(), &[], &[], &kid);
        assert_eq!(inside.paths, ["a"]);
        assert!(inside.picture.contains(r#"data-path="b""#));
        let end = inside.clicks.values().next().unwrap().clone();
        let after = run(chart(), &[(end, Vec::new())], &[], &kid);
        assert_eq!((after.paths, after.inside), (vec!["over".to_owned()], String::new()));
    }
}
