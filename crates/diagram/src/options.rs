//! What to fold, what to mark, and where the picture will be shown.

use std::collections::{BTreeMap, BTreeSet};

use turnchart_chart::{StateId, TransitionId};

use crate::geometry::{Flow, Size};

/// How a state or a transition stands out. Marks never move anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Mark {
    /// A state that the machine is in.
    Active,
    /// A transition just taken, or a state just passed through.
    Taken,
    /// A transition whose guard refused.
    Refused,
    /// Reached by a test. The picture gets a legend.
    Covered,
    /// Reached by no test. The picture gets a legend.
    Missed,
}

impl Mark {
    pub(crate) fn class(self) -> &'static str {
        match self {
            Self::Active => "tc-active",
            Self::Taken => "tc-taken",
            Self::Refused => "tc-refused",
            Self::Covered => "tc-covered",
            Self::Missed => "tc-missed",
        }
    }
}

/// Which way the arrows run inside the states of a picture.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Flows(pub(crate) BTreeMap<StateId, Flow>);

impl Flows {
    /// Each state that has an inside, and whether that flows to the right rather than down.
    pub fn iter(&self) -> impl Iterator<Item = (StateId, bool)> {
        self.0.iter().map(|(&state, &flow)| (state, flow == Flow::Right))
    }
}

impl FromIterator<(StateId, bool)> for Flows {
    fn from_iter<I: IntoIterator<Item = (StateId, bool)>>(all: I) -> Self {
        let flow = |(state, is_right)| (state, if is_right { Flow::Right } else { Flow::Down });
        Self(all.into_iter().map(flow).collect())
    }
}

/// How [`draw`](crate::draw) draws. Ids that the chart does not have are ignored.
#[derive(Clone, Debug)]
#[must_use]
pub struct Options {
    pub(crate) folded: BTreeSet<StateId>,
    pub(crate) states: BTreeMap<StateId, Mark>,
    pub(crate) transitions: BTreeMap<TransitionId, Mark>,
    pub(crate) embedded: bool,
    pub(crate) frame: Size,
}

impl Default for Options {
    fn default() -> Self {
        Self::new()
    }
}

impl Options {
    /// A standalone file with nothing folded or marked, shaped to suit a page.
    pub fn new() -> Self {
        Self {
            folded: BTreeSet::new(),
            states: BTreeMap::new(),
            transitions: BTreeMap::new(),
            embedded: false,
            frame: Size { width: 5, height: 6 },
        }
    }

    /// Hides what is inside `state`. Arrows into and out of it end at its border.
    pub fn fold(mut self, state: StateId) -> Self {
        self.folded.insert(state);
        self
    }

    /// Marks a state.
    pub fn mark_state(mut self, state: StateId, mark: Mark) -> Self {
        self.states.insert(state, mark);
        self
    }

    /// Marks a transition.
    pub fn mark_transition(mut self, transition: TransitionId, mark: Mark) -> Self {
        self.transitions.insert(transition, mark);
        self
    }

    /// Draws an element for a page, not a file: it takes the page's colour scheme, and each state
    /// that holds others has a button to fold it.
    pub fn embedded(mut self) -> Self {
        self.embedded = true;
        self
    }

    /// Prefers the arrangement that can be shown largest in a frame of these proportions.
    pub fn frame(mut self, width: u16, height: u16) -> Self {
        self.frame = Size { width: width.max(1).into(), height: height.max(1).into() };
        self
    }
}
