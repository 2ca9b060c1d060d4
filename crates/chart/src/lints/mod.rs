//! What is allowed in a chart, but probably not meant. Each lint takes time linear in the chart.

mod games;
mod loops;
mod reach;
mod transitions;
mod unused;

pub(crate) use unused::unused_names;

use crate::{Chart, Diagnostic, Report};

impl Chart {
    /// What reading the chart from another format left behind or had to assume.
    pub fn import_warnings(&self) -> Report {
        Report::new(self.sources.clone(), self.notes.clone())
    }

    /// What an import left behind, and what the lints find: unreachable states, dead ends,
    /// transitions that are never taken, eventless loops, spent invocations and unused names.
    pub fn warnings(&self) -> Report {
        let mut found = self.notes.clone();
        self.with_descendants().for_each(|chart| chart.lint(&mut found));
        Report::new(self.sources.clone(), found)
    }

    fn lint(&self, found: &mut Vec<Diagnostic>) {
        let is_live = transitions::never_taken(self, found);
        let is_reached = reach::unreachable(self, &is_live, found);
        reach::dead_ends(self, &is_reached, &is_live, found);
        loops::eventless(self, &is_live, found);
        transitions::spent_invocations(self, found);
        games::lint(self, found);
        unused::declarations(self, found);
    }
}
