//! Random edits, each made on the text and on a model that knows nothing of text.

use std::collections::BTreeMap;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use turnchart_chart::{Chart, Guard, Kind, StateId, TransitionId, Trigger};
use turnchart_edit::{Document, Edited, History, Part, StateEdit, TransitionEdit, When};

use crate::{BLANK, QUARTO, UNTIDY};

const NAMES: [&str; 9] = ["A", "B", "X", "Y", "v1.2", "#it's", "a \"b\"\\", "né 🎲", "// no"];
const KINDS: [Kind; 5] = [Kind::Atomic, Kind::Parallel, Kind::Final, Kind::History, Kind::Atomic];

/// The chart's name, then each state's down to this one.
type Path = Vec<String>;

#[derive(Clone, Debug, Default, PartialEq)]
struct State {
    /// None for the kinds that follow from having children.
    kind: Option<Kind>,
    description: String,
    entry: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
struct Transition {
    source: Path,
    trigger: String,
    /// Its guards, and the states that it watches.
    guard: (Vec<String>, Vec<Path>),
    actions: Vec<String>,
    targets: Vec<Path>,
}

#[derive(Debug, PartialEq)]
struct Model {
    states: BTreeMap<Path, State>,
    transitions: Vec<Transition>,
}

fn path(chart: &Chart, state: StateId) -> Path {
    let mut path: Path = chart.lineage(state).map(|own| chart[own].name.clone()).collect();
    path.reverse();
    path
}

fn gather(chart: &Chart, guard: &Guard, found: &mut (Vec<String>, Vec<Path>)) {
    match guard {
        Guard::Named(id) => found.0.push(chart[*id].name.clone()),
        Guard::In(state) => found.1.push(path(chart, *state)),
        Guard::Not(part) => gather(chart, part, found),
        Guard::And(parts) | Guard::Or(parts) => {
            parts.iter().for_each(|own| gather(chart, own, found))
        }
    }
}

fn written(kind: Kind) -> Option<Kind> {
    Some(kind).filter(|kind| !matches!(kind, Kind::Atomic | Kind::Compound | Kind::Parallel))
}

impl Model {
    fn of(chart: &Chart) -> Self {
        let labels = |all: &[_]| all.iter().map(|&own| chart.action_label(own)).collect();
        let state = |id: StateId| {
            let (own, kind) = (&chart[id], written(chart[id].kind));
            (
                path(chart, id),
                State { kind, description: own.description.clone(), entry: labels(&own.entry) },
            )
        };
        let transition = |own: &turnchart_chart::Transition| {
            let mut guard = Default::default();
            own.guard.iter().for_each(|own| gather(chart, own, &mut guard));
            Transition {
                source: path(chart, own.source),
                trigger: chart.trigger_label(own.trigger),
                guard,
                actions: labels(&own.actions),
                targets: own.targets.iter().map(|&target| path(chart, target)).collect(),
            }
        };
        let transitions = chart.transitions().iter().map(transition).collect();
        Self { states: chart.state_ids().map(state).collect(), transitions }
    }

    /// Only the order among a state's transitions for one trigger has a meaning.
    fn sorted(mut self) -> Self {
        self.transitions.sort_by_key(|own| (own.source.clone(), own.trigger.clone()));
        self
    }

    fn rebase(&mut self, from: &[String], to: &[String]) {
        let moved = |path: &mut Path| {
            if path.starts_with(from) {
                path.splice(..from.len(), to.to_vec());
            }
        };
        let mut states: Vec<_> = std::mem::take(&mut self.states).into_iter().collect();
        states.iter_mut().for_each(|(path, _)| moved(path));
        self.states = states.into_iter().collect();
        for own in &mut self.transitions {
            own.targets.iter_mut().chain(&mut own.guard.1).chain([&mut own.source]).for_each(moved);
        }
    }

    fn edit_state(&mut self, chart: &Chart, id: StateId, edit: &StateEdit) {
        let at = path(chart, id);
        let (name, outer) = at.split_last().expect("a path has the chart's name");
        let with = |outer: &[String], name: &String| [outer, std::slice::from_ref(name)].concat();
        let state = self.states.get_mut(&at).expect("it is modelled");
        match edit {
            StateEdit::AddChild(name) => {
                drop(self.states.insert(with(&at, name), State::default()))
            }
            StateEdit::Rename(name) => self.rebase(&at, &with(outer, name)),
            StateEdit::MoveInto(parent) => self.rebase(&at, &with(&path(chart, *parent), name)),
            StateEdit::Kind(kind) => state.kind = written(*kind),
            StateEdit::Description(words) => state.description.clone_from(words),
            StateEdit::Entry(names) => state.entry.clone_from(names),
            StateEdit::Delete => {
                self.states.retain(|path, _| !path.starts_with(&at));
                self.transitions.retain_mut(|own| {
                    let had_targets = !own.targets.is_empty();
                    own.targets.retain(|target| !target.starts_with(&at));
                    !own.source.starts_with(&at) && had_targets != own.targets.is_empty()
                });
            }
            _ => {}
        }
    }
}

struct Dice(Pcg32);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn name(&mut self) -> String {
        NAMES[self.below(NAMES.len())].to_owned()
    }

    fn names(&mut self) -> Vec<String> {
        (0..self.below(4)).map(|_| self.name()).collect()
    }

    fn state(&mut self, chart: &Chart) -> StateId {
        StateId::new(self.below(chart.states().len()))
    }

    fn edit_state(&mut self, document: &Document, model: &mut Model, sort: usize) -> Edited {
        let (chart, id) = (document.chart(), self.state(document.chart()));
        let edit = match sort {
            0 | 1 => StateEdit::AddChild(self.name()),
            2 => StateEdit::Rename(self.name()),
            3 => StateEdit::MoveInto(self.state(chart)),
            4 => StateEdit::Delete,
            5 => StateEdit::Kind(KINDS[self.below(KINDS.len())]),
            6 => StateEdit::MakeInitial,
            7 => StateEdit::Description(self.names().join("\n")),
            _ => StateEdit::Entry(self.names()),
        };
        let (edited, part) = document.edit_state(id, &edit)?;
        model.edit_state(chart, id, &edit);
        let (after, own) = (edited.chart(), id);
        match edit {
            StateEdit::MakeInitial => {
                assert_eq!(after[own].parent.and_then(|it| after[it].initial), Some(own))
            }
            StateEdit::Rename(_) => {
                assert!(after.state_ids().all(|it| after[it].initial == chart[it].initial))
            }
            StateEdit::Kind(kind) if !after[own].children.is_empty() => {
                assert_eq!(after[own].kind == Kind::Parallel, kind == Kind::Parallel);
            }
            _ => {}
        }
        Ok((edited, part))
    }

    fn edit_transition(&mut self, document: &Document, model: &mut Model, sort: usize) -> Edited {
        let chart = document.chart();
        let (source, target, name) = (self.state(chart), self.state(chart), self.name());
        if sort < 11 || chart.transitions().is_empty() {
            let (guard, actions, targets) =
                (Default::default(), Vec::new(), vec![path(chart, target)]);
            let added = Transition {
                source: path(chart, source),
                trigger: name.clone(),
                guard,
                actions,
                targets,
            };
            model.transitions.push(added);
            return document.add_transition(source, target, &name);
        }
        let id = TransitionId::new(self.below(chart.transitions().len()));
        let own = &mut model.transitions[id.index()];
        let edit = match sort {
            11 => {
                let (when, label) = match self.below(4) {
                    0 => (When::Always, "always".to_owned()),
                    1 => (When::After("250".to_owned()), "after 250 ms".to_owned()),
                    _ => (When::Event(name.clone()), name),
                };
                own.trigger = label;
                // In another list, it is tried last.
                if document.when(id).as_ref().map(std::mem::discriminant)
                    != Some(std::mem::discriminant(&when))
                {
                    model.transitions[id.index()..].rotate_left(1);
                }
                TransitionEdit::When(when)
            }
            12 => {
                let watched = chart.guard_label(&Guard::In(target));
                own.guard = (vec!["ready".to_owned()], vec![path(chart, target)]);
                TransitionEdit::Guard(format!("ready and not {watched}"))
            }
            13 => {
                own.actions = self.names();
                TransitionEdit::Actions(own.actions.clone())
            }
            14 => {
                let target = Some(target).filter(|_| self.below(4) > 0);
                own.targets = target.iter().map(|&target| path(chart, target)).collect();
                TransitionEdit::Target(target)
            }
            15 => {
                let is_rival = |other: &turnchart_chart::Transition| {
                    (other.source, other.trigger) == (chart[id].source, chart[id].trigger)
                };
                let rival = chart.transitions()[..id.index()].iter().rposition(is_rival);
                model.transitions.swap(rival.unwrap_or(0), id.index());
                TransitionEdit::TryEarlier
            }
            _ => {
                model.transitions.remove(id.index());
                TransitionEdit::Delete
            }
        };
        let (edited, part) = document.edit_transition(id, &edit)?;
        if let (TransitionEdit::When(When::Always), Part::Transition(id)) = (&edit, part) {
            assert_eq!(edited.chart()[id].trigger, Trigger::Always);
        }
        Ok((edited, part))
    }
}

#[test]
fn random_edits_read_back_as_the_intended_chart_and_undo_restores_every_byte() {
    let mut made = [0; 17];
    for seed in 0..18 {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        let mut document = Document::parse([UNTIDY, QUARTO, BLANK][seed as usize % 3]).unwrap();
        let (mut history, mut texts) = (History::default(), Vec::new());
        for _ in 0..50 {
            let (mut model, sort) = (Model::of(document.chart()), dice.below(made.len()));
            let edit = if sort < 9 { Dice::edit_state } else { Dice::edit_transition };
            let (before, edited) = (document.text(), edit(&mut dice, &document, &mut model, sort));
            let edited = match edited {
                Ok((edited, _)) => edited,
                Err(why) => {
                    let is_own_fault =
                        ["in the text", "unknown", "xpected"].iter().any(|own| why.contains(own));
                    assert!(!is_own_fault, "seed {seed}, sort {sort}: {why}\n{before}");
                    continue;
                }
            };
            let both = format!("seed {seed}, sort {sort}:\n{before}\n{}", edited.text());
            assert_eq!(Model::of(edited.chart()).sorted(), model.sorted(), "{both}");
            // Only a deleted state takes comments with it: those that are inside it.
            let notes = |text: &str| text.matches(" note ").count();
            assert!(sort == 4 || notes(edited.text()) == notes(before), "{both}");
            history.record(before, edited.text(), false);
            texts.extend((before != edited.text()).then(|| before.to_owned()));
            made[sort] += 1;
            document = edited;
        }
        let mut text = document.text().to_owned();
        for before in texts.iter().rev() {
            history.undo(&mut text);
            assert_eq!(text, *before, "seed {seed}");
        }
        texts.iter().for_each(|_| history.redo(&mut text));
        assert_eq!(text, document.text(), "seed {seed}");
    }
    assert!(made.iter().all(|&count| count >= 5), "too many were refused: {made:?}");
}
