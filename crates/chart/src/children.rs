//! The charts that a chart invokes and spawns.

use std::collections::HashSet;
use std::sync::Arc;

use crate::Chart;

/// A `src` that stands for a chart.
#[derive(Clone, Debug)]
pub(crate) struct Child {
    pub src: String,
    /// The chart's place in the system.
    pub index: usize,
    /// The name that an export gives the chart, which no other in the system has.
    pub key: String,
}

impl Chart {
    /// Each `src` that stands for a chart, with a number that is the same wherever in the system
    /// that chart is run.
    pub fn child_sources(&self) -> impl Iterator<Item = (&str, usize)> {
        self.children.iter().map(|child| (child.src.as_str(), child.index))
    }

    /// The chart that is run where `src` is invoked or spawned. None if that is work for the host.
    pub fn child(&self, src: &str) -> Option<Self> {
        let child = self.children.iter().find(|child| child.src == src)?;
        Some(Self { system: Arc::clone(&self.system), ..self.system.get(child.index)?.clone() })
    }

    /// The chart of [`child`](Self::child), to look at. Its own children are not attached.
    pub(crate) fn chart_of(&self, src: &str) -> Option<&Self> {
        self.system.get(self.children.iter().find(|child| child.src == src)?.index)
    }

    /// The `id` of the chart that `src` stands for, and the names of that chart's top states.
    pub fn child_summary(&self, src: &str) -> Option<(&str, impl Iterator<Item = &str>)> {
        let chart = self.chart_of(src)?;
        Some((chart.id(), chart.states[0].children.iter().map(|&state| &*chart[state].name)))
    }

    /// This chart, and every chart that can run below it, to look at. [`child`](Self::child) gives
    /// one that can be run or exported.
    pub fn with_descendants(&self) -> impl Iterator<Item = &Self> {
        std::iter::once(self).chain(self.descendants().into_iter().map(|(_, chart)| chart))
    }

    /// Every chart that can run below this one, with its key, each after those that it runs.
    pub(crate) fn descendants(&self) -> Vec<(&str, &Self)> {
        let (mut found, mut seen) = (Vec::new(), HashSet::new());
        let mut way = vec![(None, self.children.iter())];
        while let Some((own, rest)) = way.last_mut() {
            let Some(child) = rest.next() else {
                found.extend(*own);
                way.pop();
                continue;
            };
            if let Some(chart) = self.system.get(child.index).filter(|_| seen.insert(child.index)) {
                way.push((Some((child.key.as_str(), chart)), chart.children.iter()));
            }
        }
        found
    }
}
