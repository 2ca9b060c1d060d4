//! Two of XState's ways that a chart has no field for: done and error events that are heard by
//! name, and actions on `initial`.

use super::Resolver;
use super::declarations::Sort;
use crate::{Diagnostic, EventId, StateId, Trigger, WaitFor, WaitId};

impl Resolver<'_> {
    /// Finds the ends that the chart listens for under the names which XState gives them.
    pub(super) fn find_aliases(&mut self) {
        self.reading = 0;
        let chart = &self.chart;
        let events = chart.events.iter().map(|event| &event.name);
        let mut names = events.chain(chart.families.iter().map(|family| &family.prefix));
        if !names.any(|name| name.starts_with("xstate")) {
            return;
        }
        let parents = chart.state_ids().skip(1).filter(|&id| !chart[id].children.is_empty());
        let mut ends: Vec<_> = parents
            .map(|id| {
                (Trigger::Done(id), format!("xstate.done.state.{}.{}", chart.id(), chart.path(id)))
            })
            .collect();
        for wait in (0..chart.waits.len()).map(WaitId::new) {
            if let WaitFor::Invoke { .. } = chart[wait].what {
                let id = chart.wait_label(wait);
                ends.push((Trigger::Finished(wait), format!("xstate.done.actor.{id}")));
                ends.push((Trigger::Failed(wait), format!("xstate.error.actor.{id}")));
            }
        }
        let heard = ends.into_iter().map(|(end, name)| {
            let declared = self.index_of(Sort::Event, &name).map(EventId::new);
            let declared = declared.filter(|&event| chart[event].payload.is_none());
            (end, declared.map_or_else(|| chart.wildcard_for(&name), Trigger::Event))
        });
        let heard: Vec<_> = heard.filter(|&(_, alias)| alias != Trigger::Any).collect();
        self.chart.aliases.extend(heard);
    }

    /// Where a state is only ever entered by way of its `initial`, those actions follow its `entry`.
    pub(super) fn place_initial_actions(&mut self) {
        let chart = &self.chart;
        let mut is_bypassed = vec![false; chart.states.len()];
        for transition in &chart.transitions {
            for &target in &transition.targets {
                let (parent, is_history) = (chart[target].parent, chart[target].kind.is_history());
                let passed = chart.lineage(target).skip(1).take_while(|&above| {
                    !chart.contains(above, transition.source)
                        || (transition.reenter && above == transition.source)
                });
                passed.for_each(|state| is_bypassed[state.index()] = true);
                // What a history state remembers is entered directly, at any depth.
                if let (Some(parent), true) = (parent, is_history) {
                    is_bypassed[parent.index() + 1..chart[parent].end.index()].fill(true);
                }
            }
        }
        for (index, is_bypassed) in is_bypassed.into_iter().enumerate() {
            let names = &self.parts[index][0].text.initial_actions;
            match names.first() {
                Some(first) if is_bypassed => self.diagnostics.push(Diagnostic::warning(
                    first.span,
                    "`actions` on `initial` is not carried over, since a transition leads past it",
                    "move them to the transitions that target this state",
                )),
                _ => {
                    (self.reading, self.wiring) = (self.parts[index][0].used, StateId::new(index));
                    let actions = self.actions(names, Some(Trigger::Always));
                    self.chart.states[index].entry.extend(actions);
                }
            }
        }
    }
}
