//! What ties a chart's names to the rules: those of a compiled chart, or the names themselves.

use turnchart_chart::Chart;
use turnchart_chart::backend::{Action, Operation, Signature};

use super::Interpreter;
use crate::{Compiled, EventId, Outline, Trigger};

/// An edited chart names something that the compiled rules do not have.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", .0.join("\n"))]
pub struct BindError(Vec<String>);

/// From the chart's numbers to the numbers that the calls go by.
pub(super) struct Binding {
    pub events: Vec<Option<EventId>>,
    /// The other way: what each of the calls' events is to the chart.
    pub triggers: Vec<Trigger>,
    pub guards: Vec<usize>,
    pub actions: Vec<usize>,
    pub delays: Vec<Option<usize>>,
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
        for (_, operation) in chart.builtins() {
            if let Operation::Post(event) = operation {
                is_raised[event.index()] = true;
            }
        }
        for (_, alias) in chart.aliases() {
            if let Trigger::Event(event) = alias {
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
                .map(|event| {
                    outline
                        .event(&event.name)
                        .map_or_else(|| chart.wildcard_for(&event.name), Trigger::Event)
                })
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
    let same = known.iter().position(|own| own.name == *name && own.params == wanted.params);
    match &known[index].payload {
        _ if same.is_none() => {
            Err(format!("the game's {noun} `{name}` was not compiled with these `params`"))
        }
        payload if *payload == wanted.payload => Ok(same.unwrap_or(index)),
        Some(payload) => Err(format!("the game's {noun} `{name}` has the payload `{payload}`")),
        None => Err(format!("the game's {noun} `{name}` has no payload")),
    }
}
