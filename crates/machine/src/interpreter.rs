//! The back end that runs a chart from data.

use std::collections::HashMap;
use std::marker::PhantomData;
use std::sync::Arc;

use smallvec::SmallVec;
use turnchart_chart::backend::{Action, Edge, Guard, Node, Signature, Tables, WaitFor};
use turnchart_chart::{Chart, FamilyId, Kind};

use crate::program::{Dispatch, Layout, Signal};
use crate::selection::Selection;
use crate::step::Step;
use crate::{
    ByName, Calls, Compiled, Effect, EventId, Host, Outline, Program, Runs, StateId, Trace,
    TransitionId, Trigger,
};

/// Runs a chart that was read at run time. Clones share the chart.
///
/// [`new`](Interpreter::new) calls guards and actions by name, on a [`Behaviour`](crate::Behaviour).
/// [`bind`](Interpreter::bind) calls those of a compiled chart `C`, so that an edited chart can
/// drive compiled rules.
pub struct Interpreter<C = ByName> {
    loaded: Arc<Loaded>,
    calls: PhantomData<fn() -> C>,
}

/// An edited chart names something that the compiled rules do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct BindError(Vec<String>);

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
    binding: Binding,
}

/// From the chart's numbers to the numbers that the calls go by.
struct Binding {
    events: Vec<Option<EventId>>,
    /// The other way: what each of the calls' events is to the chart.
    triggers: Vec<Trigger>,
    guards: Vec<usize>,
    actions: Vec<usize>,
    delays: Vec<Option<usize>>,
}

impl Interpreter {
    /// An interpreter for `chart` that calls guards and actions by name.
    pub fn new(chart: Chart) -> Self {
        let events = (0..chart.events().len()).map(EventId::new);
        let binding = Binding {
            events: events.clone().map(Some).collect(),
            triggers: events.map(Trigger::Event).collect(),
            guards: (0..chart.guards().len()).collect(),
            actions: (0..chart.actions().len()).collect(),
            delays: (0..chart.delays().len()).map(Some).collect(),
        };
        Self::load(Outline::from(&chart), chart, binding)
    }
}

impl<C: Compiled> Interpreter<C> {
    /// An interpreter for `chart` that calls the guards and actions of the compiled chart `C`.
    pub fn bind(chart: Chart) -> Result<Self, BindError> {
        let (compiled, outline) = (C::default(), Outline::from(&chart));
        let known = compiled.outline();
        let mut errors = Vec::new();
        let lists = chart.states().iter().flat_map(|state| [&state.entry, &state.exit]);
        let actions =
            lists.chain(chart.transitions().iter().map(|transition| &transition.actions)).flatten();
        let mut is_raised = vec![false; chart.events().len()];
        for action in actions {
            if let Action::Raise(event) = action {
                is_raised[event.index()] = true;
            }
        }
        // An event that the chart raises for itself needs nothing from the rules.
        let events = outline.events.iter().zip(is_raised).map(|(event, is_raised)| {
            let found = find("event", event, &known.events);
            found
                .map_err(|error| errors.extend((!is_raised).then_some(error)))
                .ok()
                .map(EventId::new)
        });
        let events = events.collect();
        let mut find_all = |noun, wanted: &[Signature], known| {
            wanted
                .iter()
                .filter_map(|one| find(noun, one, known).map_err(|error| errors.push(error)).ok())
                .collect()
        };
        let binding = Binding {
            events,
            triggers: known
                .events
                .iter()
                .map(|event| trigger_for(&chart, outline.event(&event.name), &event.name))
                .collect(),
            guards: find_all("guard", &outline.guards, &known.guards),
            actions: find_all("action", &outline.actions, &known.actions),
            delays: outline
                .delays
                .iter()
                .map(|delay| known.delays.iter().position(|own| own == delay))
                .collect(),
        };
        if errors.is_empty() {
            Ok(Self::load(outline, chart, binding))
        } else {
            Err(BindError(errors))
        }
    }
}

fn find(noun: &str, wanted: &Signature, known: &[Signature]) -> Result<usize, String> {
    let name = &wanted.name;
    let Some(index) = known.iter().position(|own| own.name == *name) else {
        let names: Vec<&str> = known.iter().map(|own| &*own.name).collect();
        return Err(format!("the game has no {noun} `{name}`; it has {}", names.join(", ")));
    };
    match &known[index].payload {
        payload if *payload == wanted.payload => Ok(index),
        Some(payload) => Err(format!("the game's {noun} `{name}` has the payload `{payload}`")),
        None => Err(format!("the game's {noun} `{name}` has no payload")),
    }
}

/// An undeclared event stands for its longest prefix wildcard, or else for `*`.
fn trigger_for(chart: &Chart, declared: Option<EventId>, name: &str) -> Trigger {
    declared.map(Trigger::Event).unwrap_or_else(|| {
        let families = chart.families().iter().enumerate().filter(|(_, family)| family.holds(name));
        let longest = families.max_by_key(|(_, family)| family.prefix.len());
        longest.map_or(Trigger::Any, |(index, _)| Trigger::Family(FamilyId::new(index)))
    })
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
        let loaded = Loaded {
            is_plain: tables.is_plain(),
            chart,
            outline,
            tables,
            lists,
            list_bounds,
            names,
            binding,
        };
        Self { loaded: Arc::new(loaded), calls: PhantomData }
    }

    /// The chart that it runs.
    pub fn chart(&self) -> &Chart {
        &self.loaded.chart
    }

    /// What an event of this name, declared or not, is to the chart.
    pub fn trigger_named(&self, name: &str) -> Trigger {
        trigger_for(self.chart(), self.loaded.names.get(name).copied(), name)
    }

    /// The transitions of `state` that answer to `trigger`, in the order in which they are tried.
    fn candidates(&self, state: StateId, trigger: Trigger) -> impl Iterator<Item = TransitionId> {
        let Loaded { chart, lists, list_bounds, .. } = &*self.loaded;
        let [start, wild, end] = list_bounds[state.index()].map(|index| index as usize);
        let exact = &lists[start..wild];
        let exact = exact[exact.partition_point(|&(on, _)| on < trigger)..]
            .iter()
            .take_while(move |&&(on, _)| on == trigger);
        let wild = lists[wild..end].iter().filter(move |&&(on, _)| match (on, trigger) {
            (Trigger::Family(family), Trigger::Event(event)) => {
                chart[family].holds(&chart[event].name)
            }
            (Trigger::Family(family), Trigger::Family(inner)) => {
                chart[family].holds(&chart[inner].prefix)
            }
            _ => on == Trigger::Any && trigger != Trigger::Always,
        });
        exact.chain(wild).map(|&(_, transition)| transition)
    }

    fn holds<R, H: Host<R>>(
        &self,
        guard: &Guard,
        transition: TransitionId,
        event: Option<&C::Event>,
        selection: &mut Selection<'_, Self, R, H>,
    ) -> bool
    where
        C: Calls<R>,
    {
        match guard {
            &Guard::Named(guard) => {
                let name = &self.chart()[guard].name;
                match C::guard(
                    selection.rules,
                    self.loaded.binding.guards[guard.index()],
                    name,
                    event,
                ) {
                    Some(verdict) => selection.guard(transition, guard, verdict),
                    None => selection.host_guard(transition, guard, name),
                }
            }
            &Guard::In(state) => selection.is_in(state),
            Guard::Not(part) => !self.holds(part, transition, event, selection),
            Guard::And(parts) => {
                parts.iter().all(|part| self.holds(part, transition, event, selection))
            }
            Guard::Or(parts) => {
                parts.iter().any(|part| self.holds(part, transition, event, selection))
            }
        }
    }

    fn run<R, H: Host<R>>(
        &self,
        actions: &[Action],
        event: Option<&C::Event>,
        step: &mut Step<'_, Self, R, H>,
    ) where
        C: Calls<R>,
    {
        for &action in actions {
            match action {
                Action::Raise(event) => step.raise(event),
                Action::Run(action) => {
                    step.action(action);
                    let index = self.loaded.binding.actions[action.index()];
                    C::action(
                        step.rules,
                        index,
                        &self.chart()[action].name,
                        event,
                        step.host.rng(),
                    );
                }
            }
        }
    }
}

impl<C> Clone for Interpreter<C> {
    fn clone(&self) -> Self {
        Self { loaded: Arc::clone(&self.loaded), calls: PhantomData }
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

    fn compiled_event(&self, event: EventId) -> Option<EventId> {
        self.loaded.binding.events[event.index()]
    }
}

impl<R, C: Calls<R>> Runs<R> for Interpreter<C> {
    type Event = C::Event;
}

impl<R, C: Calls<R>> Dispatch<R, C::Event> for Interpreter<C> {
    fn trigger(&self, event: &C::Event) -> Trigger {
        self.loaded
            .binding
            .triggers
            .get(C::event_id(event).index())
            .copied()
            .unwrap_or(Trigger::Any)
    }

    fn offer<H: Host<R>>(
        &self,
        leaf: StateId,
        signal: &Signal<C::Event>,
        selection: &mut Selection<'_, Self, R, H>,
    ) {
        let trigger = match signal {
            Signal::Event(event) => Dispatch::<R, _>::trigger(self, event),
            Signal::Bare(trigger) => *trigger,
        };
        let mut state = leaf;
        while let Some(node) = self.nodes().get(state.index()) {
            if node.kind == Kind::Parallel && selection.belongs_to_regions(state, signal) {
                return;
            }
            for transition in self.candidates(state, trigger) {
                let guard = self.chart()[transition].guard.as_ref();
                if guard
                    .is_none_or(|guard| self.holds(guard, transition, signal.event(), selection))
                {
                    selection.choose::<()>(transition);
                    return;
                }
                selection.blocked(transition);
            }
            state = node.parent;
        }
    }

    fn exit<H: Host<R>>(&self, leaf: StateId, levels: usize, step: &mut Step<'_, Self, R, H>) {
        for id in self.chart().lineage(leaf).take(levels) {
            let state = &self.chart()[id];
            step.trace(Trace::Exit(id));
            self.run(&state.exit, None, step);
            state.waits.iter().for_each(|&wait| step.effect(Effect::Cancel(wait)));
        }
    }

    fn act<H: Host<R>>(
        &self,
        transition: TransitionId,
        signal: &Signal<C::Event>,
        step: &mut Step<'_, Self, R, H>,
    ) {
        self.run(&self.chart()[transition].actions, signal.event(), step);
    }

    fn enter<H: Host<R>>(&self, id: StateId, levels: usize, step: &mut Step<'_, Self, R, H>) {
        let chart = self.chart();
        match (levels, chart[id].parent) {
            (0, _) => return,
            (2.., Some(parent)) => self.enter(parent, levels - 1, step),
            _ => {}
        }
        step.trace(Trace::Enter(id));
        self.run(&chart[id].entry, None, step);
        for &wait in &chart[id].waits {
            step.effect(match chart[wait].what {
                WaitFor::Ms(ms) => Effect::StartTimer(wait, ms),
                WaitFor::Delay(delay) => {
                    let index = self.loaded.binding.delays[delay.index()];
                    let own =
                        index.and_then(|index| C::delay(step.rules, index, &chart[delay].name));
                    Effect::StartTimer(wait, own.unwrap_or(chart[delay].ms))
                }
                WaitFor::Invoke { .. } => Effect::Invoke(wait),
            });
        }
    }
}
