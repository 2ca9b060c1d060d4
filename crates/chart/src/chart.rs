//! The resolved chart: every name looked up, every list in document order.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::builtin::{Builtin, Message, Operation};
use crate::children::Child;
use crate::{
    ActionId, BuiltinId, DelayId, Diagnostic, EventId, FamilyId, Guard, MessageId, Source, Span,
    StateId, TransitionId, WaitId,
};

/// A chart without errors, with its includes put in place.
#[derive(Clone, Debug)]
pub struct Chart {
    pub(crate) states: Vec<State>,
    pub(crate) transitions: Vec<Transition>,
    pub(crate) events: Vec<Declaration>,
    pub(crate) guards: Vec<Declaration>,
    pub(crate) actions: Vec<Declaration>,
    pub(crate) delays: Vec<Delay>,
    pub(crate) families: Vec<Family>,
    pub(crate) waits: Vec<Wait>,
    pub(crate) builtins: Vec<(Builtin, Operation)>,
    pub(crate) messages: Vec<Message>,
    pub(crate) aliases: Vec<(Trigger, Trigger)>,
    pub(crate) descriptions: BTreeMap<String, String>,
    pub(crate) children: Vec<Child>,
    /// The charts that `children` point into. In those, it is empty.
    pub(crate) system: Arc<[Chart]>,
    pub(crate) sources: Arc<[Source]>,
    /// What reading had to warn about, such as the parts of an import that were left behind.
    pub(crate) notes: Vec<Diagnostic>,
}

/// What sort of state a state is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// It has no children.
    Atomic,
    /// One of its children is active at a time.
    Compound,
    /// All of its children, its regions, are active at once.
    Parallel,
    /// Entering it completes its parent.
    Final,
    /// A target that stands for the child that its parent was last in.
    History,
    /// A target that stands for the leaves that its parent was last in.
    DeepHistory,
}

impl Kind {
    /// Whether this is one of the two history kinds, which are never active.
    #[inline]
    pub const fn is_history(self) -> bool {
        matches!(self, Self::History | Self::DeepHistory)
    }

    /// Whether this is atomic or final.
    #[inline]
    pub const fn is_leaf(self) -> bool {
        matches!(self, Self::Atomic | Self::Final)
    }
}

/// A state.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct State {
    /// Its `id`, which no sibling shares.
    pub name: String,
    /// What sort of state it is.
    pub kind: Kind,
    /// The state that holds it; none for the root.
    pub parent: Option<StateId>,
    /// The states that it holds, history states among them.
    pub children: Vec<StateId>,
    /// A compound state's first active child, or the `target` written on a history state.
    pub initial: Option<StateId>,
    /// What it is for. A game shows this as its prompt.
    pub description: String,
    /// Its tags.
    pub tags: Vec<String>,
    /// Data for the program that shows it, as JSON; empty if there is none.
    pub meta: String,
    /// What runs when it is entered.
    pub entry: Vec<Action>,
    /// What runs when it is left.
    pub exit: Vec<Action>,
    /// The transitions written on it, in the order in which they are tried.
    pub transitions: Vec<TransitionId>,
    /// The timers and invocations that run while it is active.
    pub waits: Vec<WaitId>,
    /// The file that it includes, as written.
    pub include: Option<String>,
    /// Where its `id` stands.
    pub span: Span,
    /// One past the last of its descendants.
    pub(crate) end: StateId,
}

/// What a transition answers to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Trigger {
    /// Nothing: it is taken as soon as its guard allows.
    Always,
    /// A declared event.
    Event(EventId),
    /// This state is complete.
    Done(StateId),
    /// This timer ran out, or this invocation succeeded.
    Finished(WaitId),
    /// This invocation failed.
    Failed(WaitId),
    /// Any event with this prefix.
    Family(FamilyId),
    /// Any event at all: `*`.
    Any,
}

/// A transition.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Transition {
    /// The state that it is written on.
    pub source: StateId,
    /// What it answers to.
    pub trigger: Trigger,
    /// Its condition.
    pub guard: Option<Guard>,
    /// What it runs, between the exits and the entries.
    pub actions: Vec<Action>,
    /// Where it leads: nowhere, to one state, or to one state in each of several regions.
    pub targets: Vec<StateId>,
    /// Whether the source is left and entered again when the target is the source or below it.
    pub reenter: bool,
    /// What it is for.
    pub description: String,
    /// Where it stands.
    pub span: Span,
}

/// One item in a list of actions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Runs a declared action.
    Run(ActionId),
    /// Queues an event, which the machine takes before the next one from outside.
    Raise(EventId),
    /// Sends, cancels, spawns or stops.
    Builtin(BuiltinId),
}

/// A declared event, guard or action.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Declaration {
    /// Its name.
    pub name: String,
    /// The name of the type that it carries or takes.
    pub payload: Option<String>,
    /// Whether it is an action that takes the random generator.
    pub random: bool,
    /// Whether it is a guard that the host answers, not the rules.
    pub host: bool,
    /// Whether it is a guard or an action whose uses may give it `params`.
    pub takes_params: bool,
    /// The `params` of one such use, as a JSON object. Each that differs is listed after all that
    /// are declared, under the same name.
    pub params: Option<String>,
    /// Where it is declared.
    pub span: Span,
}

/// A named delay.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Delay {
    /// Its name.
    pub name: String,
    /// Its length, unless the rules give another.
    pub ms: u32,
    /// Where it is declared.
    pub span: Span,
}

/// A prefix wildcard: `move.*` matches `move` and every event that starts with `move.`.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Family {
    /// The part before `.*`.
    pub prefix: String,
}

impl Family {
    /// Whether an event of this name belongs to the family.
    pub fn holds(&self, event: &str) -> bool {
        event
            .strip_prefix(&self.prefix)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

/// Something that a state starts on entry, cancels on exit, and waits for in between, or that one of
/// its actions starts.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Wait {
    /// The state.
    pub state: StateId,
    /// What it waits for.
    pub what: WaitFor,
    /// The action that starts it, if that is how it starts. It then outlives its state.
    pub started_by: Option<BuiltinId>,
    /// What it sends when its time is up.
    pub message: Option<MessageId>,
}

/// A timer or an invocation.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum WaitFor {
    /// A fixed number of milliseconds.
    Ms(u32),
    /// A named delay.
    Delay(DelayId),
    /// Work that the host does.
    Invoke {
        /// The name of the work.
        src: String,
        /// The `id` that tells it from other invocations of the same work, if one is written.
        id: Option<String>,
    },
}

macro_rules! lists {
    ($($(#[$doc:meta])* $list:ident: $item:ty $(, by $id:ty)?;)*) => {
        impl Chart {$(
            $(#[$doc])*
            pub fn $list(&self) -> &[$item] {
                &self.$list
            }
        )*}

        $($(impl std::ops::Index<$id> for Chart {
            type Output = $item;

            fn index(&self, id: $id) -> &$item {
                &self.$list[id.index()]
            }
        })?)*
    };
}

lists! {
    /// The states in document order, the root first.
    states: State, by StateId;
    /// The transitions, state by state.
    transitions: Transition, by TransitionId;
    /// The declared events.
    events: Declaration, by EventId;
    /// The declared guards, the host's among them.
    guards: Declaration, by crate::GuardId;
    /// The declared actions.
    actions: Declaration, by ActionId;
    /// The named delays.
    delays: Delay, by DelayId;
    /// The prefix wildcards in use.
    families: Family, by FamilyId;
    /// The timers and invocations, state by state.
    waits: Wait, by WaitId;
    /// The built-in actions in use, each as it is written and with what it does.
    builtins: (Builtin, Operation), by BuiltinId;
    /// What they send.
    messages: Message, by MessageId;
    /// The ends of states and waits that transitions also hear by name, each with that event.
    aliases: (Trigger, Trigger);
    /// The chart's file, then the files that it includes.
    sources: Source;
}

impl Chart {
    /// The root's name.
    pub fn id(&self) -> &str {
        &self[StateId::ROOT].name
    }

    /// What the chart says of a guard, an action, a delay or a `src`. It may be empty.
    pub fn description(&self, name: &str) -> &str {
        self.descriptions.get(name).map_or("", String::as_str)
    }

    /// What an event that the chart does not declare is to it: its longest prefix wildcard, or `*`.
    pub fn wildcard_for(&self, event: &str) -> Trigger {
        let families = self.families.iter().enumerate().filter(|(_, family)| family.holds(event));
        let longest = families.max_by_key(|(_, family)| family.prefix.len());
        longest.map_or(Trigger::Any, |(index, _)| Trigger::Family(FamilyId::new(index)))
    }

    /// The ids of all states, in document order.
    pub fn state_ids(&self) -> impl DoubleEndedIterator<Item = StateId> + use<> {
        (0..self.states.len()).map(StateId::new)
    }

    /// `state`, then its parent, and so on up to the root.
    pub fn lineage(&self, state: StateId) -> impl Iterator<Item = StateId> {
        std::iter::successors(Some(state), |&state| self[state].parent)
    }

    /// Whether `inner` is `outer` or below it.
    pub fn contains(&self, outer: StateId, inner: StateId) -> bool {
        (outer..self[outer].end).contains(&inner)
    }

    /// The names from the root's child down to `state`, joined by dots: `Playing.Place`.
    pub fn path(&self, state: StateId) -> String {
        self.names_below(StateId::ROOT, state).join(".")
    }

    /// The names on the way from `ancestor`, which is left out, down to `state`.
    pub(crate) fn names_below(&self, ancestor: StateId, state: StateId) -> Vec<&str> {
        let below = self.lineage(state).take_while(|&state| state != ancestor);
        let mut names: Vec<&str> = below.map(|state| self[state].name.as_str()).collect();
        names.reverse();
        names
    }

    /// `state` as a target that means the same anywhere in the chart: `#Quarto.End.Won`.
    pub(crate) fn absolute(&self, state: StateId) -> String {
        let names = std::iter::once(self.id()).chain(self.names_below(StateId::ROOT, state));
        format!("#{}", names.map(crate::path::escape).collect::<Vec<_>>().join("."))
    }

    /// The shortest way for a transition on `source` to name `target`.
    pub(crate) fn target_text(&self, source: StateId, target: StateId) -> String {
        let below = |ancestor| {
            let names = self.names_below(ancestor, target).into_iter();
            names.map(crate::path::escape).collect::<Vec<_>>().join(".")
        };
        match self[source].parent {
            _ if target != source && self.contains(source, target) => format!(".{}", below(source)),
            Some(parent) if target != parent && self.contains(parent, target) => below(parent),
            _ => self.absolute(target),
        }
    }

    /// `state` in a message: its path with long names cut short, or the chart's id for the root.
    pub(crate) fn label(&self, state: StateId) -> String {
        let names = self.names_below(StateId::ROOT, state);
        let names = if names.is_empty() { vec![self.id()] } else { names };
        names.into_iter().map(crate::text::head).collect::<Vec<_>>().join(".")
    }

    /// Whether a transition asks this guard.
    pub fn asks(&self, guard: crate::GuardId) -> bool {
        let mut found = false;
        let conditions = self.transitions.iter().filter_map(|one| one.guard.as_ref());
        conditions.for_each(|whole| whole.visit(&mut |part| found |= *part == Guard::Named(guard)));
        found
    }

    /// Whether a list of actions has this one.
    pub fn runs(&self, action: ActionId) -> bool {
        self.all_actions().any(|own| own == Action::Run(action))
    }

    /// Every item of every list of actions.
    pub(crate) fn all_actions(&self) -> impl Iterator<Item = Action> {
        let on_states = self.states.iter().flat_map(|state| state.entry.iter().chain(&state.exit));
        on_states.chain(self.transitions.iter().flat_map(|one| &one.actions)).copied()
    }
}
