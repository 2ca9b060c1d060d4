//! A chart's names, small enough to compile into a program that never reads the chart itself.

use std::borrow::Cow;

use crate::builtin::Message;
use crate::{
    ActionId, Address, Chart, Declaration, EventId, GuardId, MessageId, StateId, TransitionId,
    Trigger, WaitFor, WaitId,
};

/// Borrowed in generated code, owned in the interpreter.
pub type Text = Cow<'static, str>;

/// The names behind the ids that a running machine gives out.
#[derive(Clone, Debug)]
pub struct Outline(Lists);

/// The outline that holds these lists.
pub const fn outline(lists: Lists) -> Outline {
    Outline(lists)
}

impl std::ops::Deref for Outline {
    type Target = Lists;

    #[inline]
    fn deref(&self) -> &Lists {
        &self.0
    }
}

#[derive(Clone, Debug)]
pub struct Lists {
    pub states: Cow<'static, [StateOutline]>,
    pub transitions: Cow<'static, [TransitionOutline]>,
    pub events: Cow<'static, [Signature]>,
    pub guards: Cow<'static, [Signature]>,
    pub actions: Cow<'static, [Signature]>,
    pub delays: Cow<'static, [Text]>,
    pub waits: Cow<'static, [WaitOutline]>,
    /// Whether any action draws on chance.
    pub has_chance: bool,
    pub messages: Cow<'static, [Message]>,
    /// The waits that actions start.
    pub detached: Cow<'static, [WaitId]>,
}

#[derive(Clone, Debug)]
pub struct StateOutline {
    pub name: Text,
    pub parent: Option<StateId>,
    pub description: Text,
    pub tags: Cow<'static, [Text]>,
    pub meta: Text,
}

#[derive(Clone, Debug)]
pub struct TransitionOutline {
    pub source: StateId,
    pub target: Option<StateId>,
    pub label: Text,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Signature {
    pub name: Text,
    pub payload: Option<Text>,
    pub params: Option<Text>,
}

#[derive(Clone, Debug)]
pub struct WaitOutline {
    pub state: StateId,
    pub label: Text,
    /// An invocation's `src`; none for a timer.
    pub src: Option<Text>,
    /// Whether an invocation has an `id`.
    pub has_id: bool,
    /// The action that starts it, as it is written.
    pub action: Option<Text>,
    pub message: Option<MessageId>,
}

impl From<&Chart> for Outline {
    fn from(chart: &Chart) -> Self {
        let text = |text: &String| Text::from(text.clone());
        let signatures = |list: &[Declaration]| {
            list.iter()
                .map(|one| Signature {
                    name: text(&one.name),
                    payload: one.payload.as_ref().map(text),
                    params: one.params.as_ref().map(text),
                })
                .collect()
        };
        let states = chart.states().iter().map(|state| StateOutline {
            name: text(&state.name),
            parent: state.parent,
            description: text(&state.description),
            tags: state.tags.iter().map(text).collect(),
            meta: text(&state.meta),
        });
        let transitions =
            chart.transitions().iter().enumerate().map(|(index, transition)| TransitionOutline {
                source: transition.source,
                target: transition.targets.first().copied(),
                label: chart.transition_label(TransitionId::new(index)).into(),
            });
        let waits = chart.waits().iter().enumerate().map(|(index, wait)| WaitOutline {
            state: wait.state,
            label: chart.wait_label(WaitId::new(index)).into(),
            src: if let WaitFor::Invoke { src, .. } = &wait.what { Some(text(src)) } else { None },
            has_id: matches!(wait.what, WaitFor::Invoke { id: Some(_), .. }),
            action: wait.started_by.map(|builtin| chart[builtin].0.to_string().into()),
            message: wait.message,
        });
        let detached = (0..chart.waits.len())
            .map(WaitId::new)
            .filter(|&wait| chart[wait].started_by.is_some());
        Self(Lists {
            states: states.collect(),
            transitions: transitions.collect(),
            events: signatures(chart.events()),
            guards: signatures(chart.guards()),
            actions: signatures(chart.actions()),
            delays: chart.delays().iter().map(|delay| text(&delay.name)).collect(),
            waits: waits.collect(),
            has_chance: chart.actions().iter().any(|action| action.random),
            messages: chart.messages.clone().into(),
            detached: detached.collect(),
        })
    }
}

impl Outline {
    /// The chart's `id`.
    pub fn id(&self) -> &str {
        self.state_name(StateId::ROOT)
    }

    /// The ids of all states, in document order.
    pub fn state_ids(&self) -> impl ExactSizeIterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId::new)
    }

    /// The ids of all transitions.
    pub fn transition_ids(&self) -> impl ExactSizeIterator<Item = TransitionId> + use<> {
        (0..self.transitions.len()).map(TransitionId::new)
    }

    /// A state's own name.
    pub fn state_name(&self, state: StateId) -> &str {
        &self.states[state.index()].name
    }

    /// A state's description, which may be empty.
    pub fn description(&self, state: StateId) -> &str {
        &self.states[state.index()].description
    }

    /// A state's own tags.
    pub fn tags(&self, state: StateId) -> impl Iterator<Item = &str> {
        self.states[state.index()].tags.iter().map(|tag| &**tag)
    }

    /// A state's own `meta`, as JSON.
    pub fn meta(&self, state: StateId) -> Option<&str> {
        Some(&*self.states[state.index()].meta).filter(|meta| !meta.is_empty())
    }

    /// Whom a message is for, and its event's name.
    pub fn message(&self, message: MessageId) -> (&Address, &str) {
        let Message { to, event } = &self.messages[message.index()];
        (to, event)
    }

    /// `state`, then its parent, and so on up to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |state| self.states[state.index()].parent)
    }

    /// The names from the root's child down to `state`, joined by dots: `Playing.Place`.
    pub fn path(&self, state: StateId) -> String {
        self.join(state, str::to_owned)
    }

    /// The [path](Self::path) with the dots inside names escaped, so that no two states share one.
    pub fn unique_path(&self, state: StateId) -> String {
        self.join(state, crate::path::escape)
    }

    fn join(&self, state: StateId, spell: fn(&str) -> String) -> String {
        let below_root = self.lineage(state).take_while(|&state| state != StateId::ROOT);
        let mut names: Vec<String> =
            below_root.map(|state| spell(self.state_name(state))).collect();
        names.reverse();
        names.join(".")
    }

    /// The state that a transition is written on, and its first target.
    pub fn transition_ends(&self, transition: TransitionId) -> (StateId, Option<StateId>) {
        let TransitionOutline { source, target, .. } = self.transitions[transition.index()];
        (source, target)
    }

    /// A transition as diagrams label it.
    pub fn transition_label(&self, transition: TransitionId) -> &str {
        &self.transitions[transition.index()].label
    }

    /// The event of this name.
    pub fn event(&self, name: &str) -> Option<EventId> {
        self.events.iter().position(|event| event.name == name).map(EventId::new)
    }

    /// An event's name.
    pub fn event_name(&self, event: EventId) -> &str {
        &self.events[event.index()].name
    }

    /// A guard's name.
    pub fn guard_name(&self, guard: GuardId) -> &str {
        &self.guards[guard.index()].name
    }

    /// An action's name.
    pub fn action_name(&self, action: ActionId) -> &str {
        &self.actions[action.index()].name
    }

    /// The `params` that a guard is asked with, as JSON.
    pub fn guard_params(&self, guard: GuardId) -> Option<&str> {
        self.guards[guard.index()].params.as_deref()
    }

    /// The `params` that an action is run with, as JSON.
    pub fn action_params(&self, action: ActionId) -> Option<&str> {
        self.actions[action.index()].params.as_deref()
    }

    /// The state that a timer or an invocation belongs to.
    pub fn wait_state(&self, wait: WaitId) -> StateId {
        self.waits[wait.index()].state
    }

    /// A timer's milliseconds or delay, or an invocation's `id` or `src`.
    pub fn wait_label(&self, wait: WaitId) -> &str {
        &self.waits[wait.index()].label
    }

    /// An invocation's `src`; none for a timer.
    pub fn invocation_src(&self, wait: WaitId) -> Option<&str> {
        self.waits[wait.index()].src.as_deref()
    }

    /// A trigger for people: `Place`, `after 500`, `bot failed`.
    pub fn trigger_label(&self, trigger: Trigger) -> String {
        match trigger {
            Trigger::Always => "always".to_owned(),
            Trigger::Event(event) => self.event_name(event).to_owned(),
            Trigger::Done(state) => format!("{} done", self.state_name(state)),
            Trigger::Finished(wait) if let Some(sent) = self.waits[wait.index()].message => {
                self.message(sent).1.to_owned()
            }
            Trigger::Finished(wait) if self.invocation_src(wait).is_none() => {
                format!("after {}", self.wait_label(wait))
            }
            Trigger::Finished(wait) => format!("{} done", self.wait_label(wait)),
            Trigger::Failed(wait) => format!("{} failed", self.wait_label(wait)),
            Trigger::Family(_) | Trigger::Any => "an undeclared event".to_owned(),
        }
    }
}
