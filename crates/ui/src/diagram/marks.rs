//! What stands out in a diagram, read from the inspection stream.

use turnchart_machine::{Outline, StateId, Trace, TransitionId, Trigger};

/// The states and transitions that stand out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks {
    /// The active states, and those around them.
    pub active: Vec<StateId>,
    /// States that were entered on the way, and left again.
    pub passed: Vec<StateId>,
    /// Transitions that were taken.
    pub taken: Vec<TransitionId>,
    /// Transitions whose guards refused.
    pub refused: Vec<TransitionId>,
}

impl Marks {
    /// These states are active, and `traces` led there.
    pub fn after(active: Vec<StateId>, traces: &[Trace]) -> Self {
        let mut marks = Self { active, ..Self::default() };
        for trace in traces {
            match *trace {
                Trace::Enter(state) if !marks.active.contains(&state) => marks.passed.push(state),
                Trace::Transition(transition) => marks.taken.push(transition),
                _ => {}
            }
        }
        marks
    }

    /// These states are active, and refused an event as `traces` tell.
    pub fn refusal(active: Vec<StateId>, traces: &[Trace]) -> Self {
        let refused = traces.iter().filter_map(|trace| match *trace {
            Trace::Blocked(transition) => Some(transition),
            _ => None,
        });
        Self { active, refused: refused.collect(), ..Self::default() }
    }

    /// The moment of the last of `traces`, which began with the states `before` active.
    pub fn at(before: &[StateId], traces: &[Trace]) -> Self {
        let mut active = before.to_vec();
        for trace in traces {
            match *trace {
                Trace::Exit(state) => active.retain(|&own| own != state),
                Trace::Enter(state) => active.push(state),
                _ => {}
            }
        }
        let mut marks = Self::after(active, traces);
        match traces.last() {
            Some(&Trace::Guard(transition, _, Err(_))) => marks.refused.push(transition),
            Some(&Trace::Guard(transition, _, Ok(()))) => marks.taken.push(transition),
            _ => {}
        }
        marks
    }
}

/// A line of the inspection stream for people: its kind, and its words. Some say nothing new.
pub fn trace_line(outline: &Outline, trace: Trace) -> Option<(&'static str, String)> {
    Some(match trace {
        Trace::Event(Trigger::Always) => return None,
        Trace::Event(trigger) => ("event", outline.trigger_label(trigger)),
        Trace::Guard(_, guard, Ok(())) => ("guard", format!("{} ✓", outline.guard_name(guard))),
        Trace::Guard(_, guard, Err(why)) => {
            ("guard", format!("{} ✗ {why}", outline.guard_name(guard)).trim_end().to_owned())
        }
        Trace::Action(action) => ("action", outline.action_name(action).to_owned()),
        Trace::Raise(event) => ("raise", outline.event_name(event).to_owned()),
        Trace::Exit(state) => ("exit", outline.state_name(state).to_owned()),
        Trace::Enter(state) => ("enter", outline.state_name(state).to_owned()),
        _ => return None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_state_that_was_entered_and_left_is_passed_through_until_its_own_moment_is_chosen() {
        let [place, check, select] = [1, 2, 3].map(StateId::new);
        let traces =
            [Trace::Exit(place), Trace::Enter(check), Trace::Exit(check), Trace::Enter(select)];
        let end = Marks::at(&[place], &traces);
        assert_eq!((end.active, end.passed), (vec![select], vec![check]));
        let middle = Marks::at(&[place], &traces[..2]);
        assert_eq!((middle.active, middle.passed), (vec![check], vec![]));
    }
}
