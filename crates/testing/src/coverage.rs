//! Which of a chart's states and transitions have been reached.

use turnchart_chart::Chart;
use turnchart_machine::{StateId, Trace, TransitionId};

/// The states that were entered and the transitions that were taken, in matches on one chart.
#[derive(Clone, Debug, Default)]
pub struct Coverage {
    states: Vec<bool>,
    transitions: Vec<bool>,
}

fn mark(reached: &mut Vec<bool>, index: usize) {
    reached.resize(reached.len().max(index + 1), false);
    reached[index] = true;
}

fn marked(reached: &[bool]) -> impl Iterator<Item = usize> {
    (0..reached.len()).filter(|&index| reached[index])
}

impl Coverage {
    /// Notes an item of the inspection stream.
    pub fn record(&mut self, trace: Trace) {
        match trace {
            Trace::Enter(state) => mark(&mut self.states, state.index()),
            Trace::Transition(transition) => mark(&mut self.transitions, transition.index()),
            _ => {}
        }
    }

    /// Adds all that `other` has reached.
    pub fn add(&mut self, other: &Self) {
        marked(&other.states).for_each(|index| mark(&mut self.states, index));
        marked(&other.transitions).for_each(|index| mark(&mut self.transitions, index));
    }

    /// Whether a state was entered.
    pub fn has_state(&self, state: StateId) -> bool {
        self.states.get(state.index()) == Some(&true)
    }

    /// Whether a transition was taken.
    pub fn has_transition(&self, transition: TransitionId) -> bool {
        self.transitions.get(transition.index()) == Some(&true)
    }

    /// How many of the transitions that were taken here `other` lacks.
    pub fn beyond(&self, other: &Self) -> usize {
        let taken = marked(&self.transitions).map(TransitionId::new);
        taken.filter(|&transition| !other.has_transition(transition)).count()
    }

    /// The chart's states that can be entered and were not. The root and history states never count.
    pub fn missed_states(&self, chart: &Chart) -> Vec<StateId> {
        let states = chart.state_ids().skip(1).filter(|&state| !chart[state].kind.is_history());
        states.filter(|&state| !self.has_state(state)).collect()
    }

    /// The chart's transitions that were not taken.
    pub fn missed_transitions(&self, chart: &Chart) -> Vec<TransitionId> {
        let transitions = (0..chart.transitions().len()).map(TransitionId::new);
        transitions.filter(|&transition| !self.has_transition(transition)).collect()
    }

    /// The counts in a line, then a line for each thing that was missed, with its place in the chart.
    pub fn report(&self, chart: &Chart) -> String {
        let (states, transitions) = (self.missed_states(chart), self.missed_transitions(chart));
        let all_states = Self::default().missed_states(chart).len();
        let all_transitions = chart.transitions().len();
        let place = |span: turnchart_chart::Span| {
            let source = &chart.sources()[span.file];
            format!("{}:{}", source.name, source.locate(span.start).0)
        };
        let counts = format!(
            "{}: {} of {all_states} states, {} of {all_transitions} transitions",
            chart.id(),
            all_states - states.len(),
            all_transitions - transitions.len(),
        );
        let states = states.into_iter().map(|state| {
            format!("\n  {}: never entered {}", place(chart[state].span), chart.path(state))
        });
        let transitions = transitions.into_iter().map(|id| {
            let (transition, label) = (&chart[id], chart.transition_label(id));
            let targets = transition.targets.iter().map(|&to| format!(" -> {}", chart.path(to)));
            let (source, targets) = (chart.path(transition.source), targets.collect::<String>());
            format!("\n  {}: never took {source}: {label}{targets}", place(transition.span))
        });
        states.chain(transitions).fold(counts, |report, line| report + &line)
    }
}
