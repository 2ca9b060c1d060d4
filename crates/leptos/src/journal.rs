//! What the machine did for each of the latest moves, for the live chart and the inspector.

use std::collections::VecDeque;

use turnchart_game::Match;
use turnchart_machine::{StateId, Trace};

/// The journal holds this many moves. Earlier ones are played again when they are looked at.
const MOVES: usize = 40;
/// And this many lines of one change. Only a chart that loops has more.
const LINES: usize = 500;

/// One token, and all that followed until the next.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Step {
    /// How many tokens have been played after it.
    pub ply: usize,
    pub token: String,
    /// The states that were active before it.
    pub before: Vec<StateId>,
    pub traces: Vec<Trace>,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Journal(VecDeque<Step>);

/// The active states, and those around them.
pub(crate) fn active(game: &Match) -> Vec<StateId> {
    game.leaves().into_iter().flat_map(|leaf| game.outline().lineage(leaf)).collect()
}

impl Journal {
    /// The moves on both sides of the one that the match stands at.
    pub fn around(game: &Match) -> Self {
        let last = game.full_log().len().min(game.log().len() + MOVES / 2);
        let first = (last + 1).saturating_sub(MOVES);
        let mut journal = Self::default();
        let mut again = match game.restart(game.setup().clone()) {
            Ok(mut start) if first == 0 => {
                journal.record(&mut start, Vec::new());
                start
            }
            _ => game.clone(),
        };
        let first = first.saturating_sub(1);
        if !again.full_log().is_empty() {
            again.seek(first);
        }
        again.take_traces();
        for entry in &game.full_log()[first..last] {
            let before = active(&again);
            if again.apply(&entry.token).is_ok() {
                journal.record(&mut again, before);
            }
        }
        journal
    }

    /// Notes what the match has done since the states `before` were active.
    pub fn record(&mut self, game: &mut Match, before: Vec<StateId>) {
        let (ply, mut traces) = (game.log().len(), game.take_traces());
        traces.truncate(LINES);
        let token = game.log().last().map(|entry| entry.token.clone()).unwrap_or_default();
        match self.0.iter_mut().find(|step| step.ply == ply) {
            Some(step) => step.traces.extend(traces),
            None => self.0.push_back(Step { ply, token, before, traces }),
        }
        if self.0.len() > MOVES {
            self.0.pop_front();
        }
    }

    /// Forgets the moves after `ply`.
    pub fn cut(&mut self, ply: usize) {
        self.0.retain(|step| step.ply <= ply);
    }

    pub fn step(&self, ply: usize) -> Option<&Step> {
        self.0.iter().find(|step| step.ply == ply)
    }

    pub fn steps(&self) -> impl Iterator<Item = &Step> {
        self.0.iter()
    }
}
