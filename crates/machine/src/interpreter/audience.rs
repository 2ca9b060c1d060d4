//! Which regions of a chart may hear an event, so that thousands of others need not be asked.

use std::collections::BTreeMap;
use std::ops::Range;

use turnchart_chart::Chart;
use turnchart_chart::backend::Node;

use crate::Trigger;

/// For each trigger, the run of slots that holds every state with a transition for it. All
/// wildcards count as `Any`.
pub(super) struct Audiences(BTreeMap<Trigger, Range<usize>>);

impl Audiences {
    pub fn new(chart: &Chart, nodes: &[Node]) -> Self {
        let mut all = BTreeMap::new();
        for transition in chart.transitions() {
            let (first, end) = nodes[transition.source.index()].slots;
            let is_wild = matches!(transition.trigger, Trigger::Family(_));
            let known =
                all.entry(if is_wild { Trigger::Any } else { transition.trigger }).or_insert(0..0);
            *known = join(known.clone(), first.into()..end.into());
        }
        Self(all)
    }

    /// `alias` is the event under whose name the trigger is heard too.
    pub fn of(&self, trigger: Trigger, alias: Option<Trigger>) -> Range<usize> {
        let heard = [Some(trigger), alias, (trigger != Trigger::Always).then_some(Trigger::Any)];
        heard.iter().flatten().filter_map(|own| self.0.get(own)).cloned().fold(0..0, join)
    }
}

fn join(one: Range<usize>, other: Range<usize>) -> Range<usize> {
    if one.is_empty() { other } else { one.start.min(other.start)..one.end.max(other.end) }
}
