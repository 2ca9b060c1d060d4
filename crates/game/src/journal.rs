//! What a chart did for a token, in a form that can be sent.

use serde::{Deserialize, Serialize};
use turnchart_machine::{Outline, Trace, Trigger};

/// One token, and all that followed until the next.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Step {
    /// How many tokens have been played after it.
    pub ply: usize,
    /// The numbers of the states that were active before it.
    pub before: Vec<usize>,
    /// What the chart did; nothing, for a viewer who may not read the token.
    pub lines: Vec<Line>,
}

/// An item of the inspection stream. States and transitions go by their numbers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Line {
    /// An event is offered to the active states.
    Event(String),
    /// A transition's guard of this name passed, or failed for a reason.
    Guard(usize, String, Option<String>),
    /// A transition's condition as a whole does not hold.
    Blocked(usize),
    /// A state is left.
    Exit(usize),
    /// A transition is taken.
    Transition(usize),
    /// An action runs.
    Action(String),
    /// An event is queued.
    Raise(String),
    /// A state is entered.
    Enter(usize),
}

impl Line {
    /// A trace with its names looked up. Some say nothing new.
    pub fn of(outline: &Outline, trace: Trace) -> Option<Self> {
        Some(match trace {
            Trace::Event(Trigger::Always) => return None,
            Trace::Event(trigger) => Self::Event(outline.trigger_label(trigger)),
            Trace::Guard(transition, guard, verdict) => {
                let reason = verdict.err().map(str::to_owned);
                Self::Guard(transition.index(), outline.guard_name(guard).to_owned(), reason)
            }
            Trace::Blocked(transition) => Self::Blocked(transition.index()),
            Trace::Exit(state) => Self::Exit(state.index()),
            Trace::Transition(transition) => Self::Transition(transition.index()),
            Trace::Action(action) => Self::Action(outline.action_name(action).to_owned()),
            Trace::Raise(event) => Self::Raise(outline.event_name(event).to_owned()),
            Trace::Enter(state) => Self::Enter(state.index()),
            _ => return None,
        })
    }
}
