//! The back end that runs a chart from data.

mod audience;
mod binding;
mod dispatch;

use std::collections::HashMap;
use std::marker::PhantomData;
use std::ops::Range;
use std::sync::{Arc, Mutex, PoisonError};

use smallvec::SmallVec;
use turnchart_chart::Chart;
use turnchart_chart::backend::{Edge, Node, Tables};

use self::audience::Audiences;
pub use self::binding::BindError;
use self::binding::Binding;
use crate::program::Layout;
use crate::{ByName, EventId, Outline, Program, StateId, TransitionId, Trigger};

/// Runs a chart that was read at run time. Clones share the chart.
///
/// [`new`](Interpreter::new) calls guards and actions by name, on a [`Behaviour`](crate::Behaviour).
/// [`bind`](Interpreter::bind) calls those of a compiled chart `C`, so that an edited chart can
/// drive compiled rules.
pub struct Interpreter<C = ByName> {
    loaded: Arc<Loaded>,
    /// The charts below it that have been loaded, by their numbers. None if it runs no others.
    system: Option<Arc<Charts>>,
    calls: PhantomData<fn() -> C>,
}

type Charts = Mutex<HashMap<usize, Arc<Loaded>>>;

struct Loaded {
    chart: Chart,
    outline: Outline,
    tables: Tables,
    is_plain: bool,
    /// Each state's transitions for exact triggers, sorted by trigger, then its wildcards in order.
    lists: Vec<(Trigger, TransitionId)>,
    /// For each state, where its exact transitions start in `lists`, where its wildcards do, and the end.
    list_bounds: Vec<[u32; 3]>,
    names: HashMap<String, EventId>,
    aliases: HashMap<Trigger, Trigger>,
    audiences: Audiences,
    binding: Binding,
}

impl<C> Interpreter<C> {
    fn load(outline: Outline, chart: Chart, binding: Binding) -> Self {
        let mut lists = Vec::with_capacity(chart.transitions().len());
        let list_bounds = chart.states().iter().map(|state| {
            let start = lists.len();
            lists.extend(
                state.transitions.iter().map(|&transition| (chart[transition].trigger, transition)),
            );
            let exact = lists[start..]
                .partition_point(|(on, _)| !matches!(on, Trigger::Family(_) | Trigger::Any));
            lists[start..start + exact].sort_by_key(|&(trigger, _)| trigger);
            [start, start + exact, lists.len()].map(|index| index as u32)
        });
        let list_bounds = list_bounds.collect();
        let names = chart
            .events()
            .iter()
            .enumerate()
            .map(|(index, event)| (event.name.clone(), EventId::new(index)))
            .collect();
        let tables = Tables::new(&chart);
        let system = chart.child_sources().next().map(|_| Arc::default());
        let loaded = Loaded {
            aliases: chart.aliases().iter().copied().collect(),
            audiences: Audiences::new(&chart, &tables.nodes),
            is_plain: tables.is_plain(),
            chart,
            outline,
            tables,
            lists,
            list_bounds,
            names,
            binding,
        };
        Self { loaded: Arc::new(loaded), system, calls: PhantomData }
    }

    /// The chart that it runs.
    pub fn chart(&self) -> &Chart {
        &self.loaded.chart
    }

    /// What an event of this name, declared or not, is to the chart.
    pub fn trigger_named(&self, name: &str) -> Trigger {
        let declared = self.loaded.names.get(name).copied();
        declared.map_or_else(|| self.chart().wildcard_for(name), Trigger::Event)
    }

    /// The event under whose name the end of a state or of an invocation is heard too.
    fn alias(&self, trigger: Trigger) -> Option<Trigger> {
        match trigger {
            Trigger::Always | Trigger::Event(_) => None,
            end => self.loaded.aliases.get(&end).copied(),
        }
    }

    /// An interpreter for the chart that `src` stands for. Each chart in a system is loaded once.
    fn child_program(&self, src: &str) -> Option<Interpreter> {
        let (_, number) = self.chart().child_sources().find(|&(own, _)| own == src)?;
        let mut known = self.system.as_ref()?.lock().unwrap_or_else(PoisonError::into_inner);
        let loaded = match known.get(&number) {
            Some(loaded) => Arc::clone(loaded),
            None => Interpreter::new(self.chart().child(src)?).loaded,
        };
        known.insert(number, Arc::clone(&loaded));
        Some(Interpreter { loaded, system: self.system.clone(), calls: PhantomData })
    }
}

impl<C> Clone for Interpreter<C> {
    fn clone(&self) -> Self {
        Self { loaded: Arc::clone(&self.loaded), system: self.system.clone(), calls: PhantomData }
    }
}

impl<C> Program for Interpreter<C> {
    fn outline(&self) -> &Outline {
        &self.loaded.outline
    }

    fn trigger_named(&self, name: &str) -> Trigger {
        Self::trigger_named(self, name)
    }
}

impl<C> Layout for Interpreter<C> {
    type Cells = SmallVec<[StateId; 8]>;

    fn empty_cells(&self) -> Self::Cells {
        SmallVec::from_elem(StateId::NONE, self.loaded.tables.cells)
    }

    fn width(&self) -> usize {
        self.loaded.tables.width
    }

    fn is_plain(&self) -> bool {
        self.loaded.is_plain
    }

    fn nodes(&self) -> &[Node] {
        &self.loaded.tables.nodes
    }

    fn edges(&self) -> &[Edge] {
        &self.loaded.tables.edges
    }

    fn targets(&self) -> &[StateId] {
        &self.loaded.tables.targets
    }

    fn audience(&self, trigger: Trigger) -> Range<usize> {
        self.loaded.audiences.of(trigger, self.alias(trigger))
    }

    fn compiled_event(&self, event: EventId) -> Option<EventId> {
        self.loaded.binding.events[event.index()]
    }
}
