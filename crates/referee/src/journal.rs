//! What the chart did for each of the latest tokens, for the live chart and the inspector.

use std::collections::VecDeque;

use turnchart_game::{Line, Match, Seat, Step};
use turnchart_machine::{Outline, Trace};

/// The most lines of one change. Only a chart that loops has more.
const LINES: usize = 500;

#[derive(Default)]
pub(crate) struct Journal {
    steps: VecDeque<Step>,
    /// How many tokens it holds. Earlier ones are played again when they are looked at.
    depth: usize,
}

pub(crate) fn lines(outline: &Outline, traces: Vec<Trace>) -> Vec<Line> {
    traces.into_iter().filter_map(|trace| Line::of(outline, trace)).take(LINES).collect()
}

impl Journal {
    /// The tokens on both sides of the one that the match stands at.
    pub fn around(game: &Match, depth: usize) -> Self {
        let mut journal = Self { steps: VecDeque::new(), depth };
        if depth < 2 {
            return journal;
        }
        let last = game.full_log().len().min(game.log().len() + depth / 2);
        let first = (last + 1).saturating_sub(depth);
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
            let before = journal.before(&again);
            if again.apply(&entry.token).is_ok() {
                journal.record(&mut again, before);
            }
        }
        journal
    }

    pub fn is_kept(&self) -> bool {
        self.depth > 0
    }

    /// Follows a match that has gone back or forward in its log.
    pub fn follow(&mut self, game: &mut Match) {
        if self.depth > 0 {
            game.take_traces();
            if self.steps.iter().all(|step| step.ply != game.log().len()) {
                *self = Self::around(game, self.depth);
            }
        }
    }

    /// The states that are active, for [`record`](Self::record).
    pub fn before(&self, game: &Match) -> Vec<usize> {
        let leaves = if self.depth > 0 { game.leaves() } else { Vec::new() };
        leaves
            .into_iter()
            .flat_map(|leaf| game.outline().lineage(leaf))
            .map(|state| state.index())
            .collect()
    }

    /// The inspection stream since it was last read, if a journal is kept.
    pub fn traces(&self, game: &mut Match) -> Vec<Trace> {
        if self.depth > 0 { game.take_traces() } else { Vec::new() }
    }

    /// Notes what the match has done since the states `before` were active.
    pub fn record(&mut self, game: &mut Match, before: Vec<usize>) {
        let (ply, traces) = (game.log().len(), self.traces(game));
        let lines = lines(game.outline(), traces);
        match self.steps.iter_mut().find(|step| step.ply == ply) {
            Some(step) => {
                step.lines.extend(lines.into_iter().take(LINES.saturating_sub(step.lines.len())))
            }
            None if self.depth > 0 => {
                let mut step = Step::default();
                (step.ply, step.before, step.lines) = (ply, before, lines);
                self.steps.push_back(step);
            }
            None => {}
        }
        if self.steps.len() > self.depth {
            self.steps.pop_front();
        }
    }

    /// Forgets the tokens after `ply`.
    pub fn cut(&mut self, ply: usize) {
        self.steps.retain(|step| step.ply <= ply);
    }

    /// The steps, without the lines of the moves that a viewer may not read.
    pub fn read_by(&self, game: &Match, viewer: Option<Seat>) -> Vec<Step> {
        let Some(first) = self.steps.front() else { return Vec::new() };
        let from = first.ply.saturating_sub(1).min(game.log().len());
        let tokens = game.readings(viewer, from).take(2 * self.depth);
        let concealed: Vec<usize> = (from + 1..)
            .zip(tokens)
            .filter(|(_, entry)| entry.is_concealed())
            .map(|(ply, _)| ply)
            .collect();
        let mut steps = Vec::from(self.steps.clone());
        steps
            .iter_mut()
            .filter(|step| concealed.contains(&step.ply))
            .for_each(|step| step.lines.clear());
        steps
    }
}
