//! Saving and restoring. States are stored by path, so a snapshot outlives edits that keep them.

use std::collections::{BTreeMap, HashMap};

use serde::{Deserialize, Serialize};
use turnchart_chart::Kind;
use turnchart_chart::backend::Node;

use crate::actor::Stage;
use crate::placement::{child_towards, children, record_of, slots_of};
use crate::saved_waits::{SavedWait, WaitFinder};
use crate::{Actor, Agenda, Effect, Inspector, Machine, Outline, Program, Rng, Runs, StateId};

/// The newest version of the format.
const FORMAT: u32 = 1;

/// A [`Machine`], saved: its active leaves and its history.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Configuration {
    format: u32,
    chart: String,
    active: Vec<String>,
    /// For each state with a history record, the leaves that it was last in.
    history: BTreeMap<String, Vec<String>>,
    done: bool,
}

impl Configuration {
    /// The same history, with other active leaves, given by their paths.
    pub fn with_active(self, paths: &[String]) -> Self {
        Self { active: paths.to_vec(), done: false, ..self }
    }
}

/// An [`Actor`], saved: its machine, rules, generator, timers and invocations.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot<R> {
    machine: Configuration,
    pending: Vec<SavedWait>,
    rng: Rng,
    rules: R,
}

/// Why a snapshot does not fit a chart.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the snapshot does not fit the chart: {0}")]
pub struct SnapshotError(pub(crate) String);

type Paths = HashMap<String, StateId>;

fn paths(outline: &Outline) -> Paths {
    outline.state_ids().map(|state| (outline.unique_path(state), state)).collect()
}

fn state_at(paths: &Paths, path: &str) -> Result<StateId, SnapshotError> {
    paths.get(path).copied().ok_or_else(|| SnapshotError(format!("there is no state `{path}`")))
}

impl<P: Program> Machine<P> {
    /// The machine as data that serde can store.
    pub fn save(&self) -> Configuration {
        let outline = self.outline();
        let leaves = |cells: &[StateId]| -> Vec<String> {
            cells
                .iter()
                .filter(|&&leaf| leaf != StateId::NONE)
                .map(|&leaf| outline.unique_path(leaf))
                .collect()
        };
        let mut history = BTreeMap::new();
        for state in outline.state_ids().filter(|&state| self.node(state).record != 0) {
            let record = leaves(&self.cells.as_ref()[record_of(self.node(state))]);
            if !record.is_empty() {
                history.insert(outline.unique_path(state), record);
            }
        }
        Configuration {
            format: FORMAT,
            chart: outline.id().to_owned(),
            active: leaves(self.slots()),
            history,
            done: self.done,
        }
    }

    /// The machine that was saved. No entry action runs again.
    pub fn restore(program: P, saved: &Configuration) -> Result<Self, SnapshotError> {
        if saved.format != FORMAT {
            let age = if saved.format > FORMAT { "newer than" } else { "not" };
            return Err(SnapshotError(format!(
                "its format, {}, is {age} this turnchart's {FORMAT}",
                saved.format
            )));
        }
        let (nodes, outline) = (program.nodes(), program.outline());
        if saved.chart != outline.id() {
            return Err(SnapshotError(format!(
                "it is of `{}`, not of `{}`",
                saved.chart,
                outline.id()
            )));
        }
        let paths = paths(outline);
        let mut cells = program.empty_cells();
        lay_out(
            nodes,
            &paths,
            StateId::ROOT,
            &saved.active,
            &mut cells.as_mut()[..program.width()],
        )?;
        for (path, leaves) in &saved.history {
            let state = state_at(&paths, path)?;
            if nodes[state.index()].record == 0 {
                return Err(SnapshotError(format!("`{path}` has no history state")));
            }
            lay_out(
                nodes,
                &paths,
                state,
                leaves,
                &mut cells.as_mut()[record_of(&nodes[state.index()])],
            )?;
        }
        let machine = Self { program, cells, done: saved.done };
        if saved.done && !machine.is_at_final() {
            return Err(SnapshotError("it is done, but in no final state".to_owned()));
        }
        Ok(machine)
    }
}

/// Puts `leaves` into `run`, the slots of `top`, if together they are a configuration of `top`.
fn lay_out(
    nodes: &[Node],
    paths: &Paths,
    top: StateId,
    leaves: &[String],
    run: &mut [StateId],
) -> Result<(), SnapshotError> {
    let offset = slots_of(&nodes[top.index()]).start;
    for path in leaves {
        let leaf = state_at(paths, path)?;
        if !nodes[leaf.index()].kind.is_leaf() || !nodes[top.index()].holds(top, leaf) {
            return Err(SnapshotError(format!("`{path}` is not a leaf state there")));
        }
        run[slots_of(&nodes[leaf.index()]).start - offset] = leaf;
    }
    if count_leaves(nodes, top, &|slot| run[slot - offset]) == Some(leaves.len()) {
        return Ok(());
    }
    Err(SnapshotError(format!("[{}] is not one leaf for each active region", leaves.join(", "))))
}

/// How many leaves `state` has active, unless a region of it has none.
fn count_leaves(
    nodes: &[Node],
    state: StateId,
    leaf_in: &dyn Fn(usize) -> StateId,
) -> Option<usize> {
    let node = &nodes[state.index()];
    let first = Some(leaf_in(slots_of(node).start)).filter(|&leaf| node.holds(state, leaf))?;
    match node.kind {
        Kind::Parallel => {
            children(nodes, state).map(|region| count_leaves(nodes, region, leaf_in)).sum()
        }
        Kind::Compound => count_leaves(nodes, child_towards(nodes, state, first), leaf_in),
        _ => Some(1),
    }
}

impl<P: Runs<R>, R, I: Inspector> Actor<P, R, I> {
    /// The actor as data that serde can store.
    pub fn snapshot(&self) -> Snapshot<R>
    where
        R: Clone,
    {
        let outline = self.machine.outline();
        let pending = self
            .agenda()
            .pending()
            .iter()
            .map(|pending| SavedWait::new(outline, pending.wait, pending.ms_left));
        Snapshot {
            machine: self.machine.save(),
            pending: pending.collect(),
            rng: self.stage.rng.clone(),
            rules: self.rules.clone(),
        }
    }

    /// The actor that was saved. No entry action runs again, and timers have the time that they had left.
    pub fn restore(program: P, snapshot: Snapshot<R>, inspector: I) -> Result<Self, SnapshotError> {
        let machine = Machine::restore(program, &snapshot.machine)?;
        let mut finder = WaitFinder::new(machine.outline(), |state| machine.is_in(state));
        let mut agenda = Agenda::default();
        for saved in &snapshot.pending {
            let wait = finder.find(saved)?;
            agenda.apply(
                saved.ms_left.map_or(Effect::Invoke(wait), |ms| Effect::StartTimer(wait, ms)),
            );
        }
        Ok(Self {
            machine,
            rules: snapshot.rules,
            stage: Stage { agenda, rng: snapshot.rng, inspector },
        })
    }
}
