//! What several exports say about a chart in the same words.

use super::import::List;
use crate::{Chart, Declaration, Kind, StateId, Transition, TransitionId, Trigger, WaitFor};

impl Chart {
    pub(super) fn transitions_of(&self, state: StateId) -> impl Iterator<Item = &Transition> {
        self[state].transitions.iter().map(|&transition| &self[transition])
    }

    /// The state's transitions, gathered by what they answer to, in the order of first mention.
    pub(super) fn lists_of(&self, state: StateId) -> Lists<'_> {
        let mut lists = Lists::default();
        for transition in self.transitions_of(state) {
            let list = lists.by_trigger.entry(transition.trigger).or_default();
            if list.is_empty() {
                lists.triggers.push(transition.trigger);
            }
            list.push(transition);
        }
        lists
    }

    /// One list of declarations: each name with its payload, or its milliseconds.
    pub(super) fn declared(&self, list: List) -> Vec<(&str, String)> {
        let (declarations, host) = match list {
            List::Events => (&self.events, false),
            List::Guards => (&self.guards, false),
            List::Actions => (&self.actions, false),
            List::HostGuards => (&self.guards, true),
            List::Actors => {
                // A `src` finds the chart with that key by itself.
                let renamed = self.children.iter().filter(|child| child.src != child.key);
                return renamed.map(|child| (&*child.src, child.key.clone())).collect();
            }
            List::Descriptions => {
                return self
                    .descriptions
                    .iter()
                    .map(|(name, text)| (&**name, text.clone()))
                    .collect();
            }
            List::Delays => {
                return self
                    .delays
                    .iter()
                    .map(|delay| (&*delay.name, delay.ms.to_string()))
                    .collect();
            }
        };
        let payload = |declaration: &Declaration| {
            let parts = [
                declaration.payload.as_deref(),
                declaration.takes_params.then_some(crate::labels::PARAMS),
                declaration.random.then_some("Rng"),
            ];
            parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
        };
        let listed = declarations
            .iter()
            .filter(|declaration| declaration.host == host && declaration.params.is_none());
        listed.map(|declaration| (&*declaration.name, payload(declaration))).collect()
    }

    /// The declarations that an importer could not work out from their uses.
    pub(super) fn telling_declarations(&self) -> Vec<(List, Vec<(&str, String)>)> {
        let unused = crate::lints::unused_names(self);
        let lists = List::ALL.into_iter().map(|list| {
            let mut declared = self.declared(list);
            declared.retain(|(name, value)| {
                list == List::HostGuards || !value.is_empty() || unused.contains(name)
            });
            (list, declared)
        });
        lists.filter(|(_, declared)| !declared.is_empty()).collect()
    }

    /// Whether the root does more than hold its children, so that it needs a box or an element.
    pub(super) fn has_busy_root(&self) -> bool {
        let root = &self[StateId::ROOT];
        let watches_root = |transition: &Transition| {
            let mut found = transition.targets.contains(&StateId::ROOT);
            transition.guard.iter().for_each(|guard| {
                guard.visit(&mut |part| found |= *part == crate::Guard::In(StateId::ROOT));
            });
            found
        };
        root.kind != Kind::Compound
            || root.entry.len() + root.exit.len() + root.transitions.len() + root.waits.len() > 0
            || root.children.iter().any(|&child| self[child].kind.is_history())
            || self.transitions.iter().any(watches_root)
    }

    /// The lines in a state's box: its name, then what it does without leaving.
    pub(super) fn box_lines(&self, id: StateId) -> Vec<String> {
        let state = &self[id];
        let mut lines = vec![match state.kind {
            Kind::History => format!("{} (H)", state.name),
            Kind::DeepHistory => format!("{} (H*)", state.name),
            _ => state.name.clone(),
        }];
        if !state.tags.is_empty() {
            lines.push(format!("tags {}", state.tags.join(", ")));
        }
        for (word, actions) in [("entry", &state.entry), ("exit", &state.exit)] {
            let labels: Vec<_> = actions.iter().map(|&action| self.action_label(action)).collect();
            lines.extend((!labels.is_empty()).then(|| format!("{word} / {}", labels.join(", "))));
        }
        lines.extend(state.waits.iter().filter_map(|&wait| match &self[wait].what {
            WaitFor::Invoke { src, .. } => Some(format!("invoke {src}")),
            _ => None,
        }));
        let stays = state.transitions.iter().filter(|&&one| self[one].targets.is_empty());
        lines.extend(stays.map(|&one| self.transition_label(one)));
        lines
    }

    /// A transition's label on an arrow.
    pub(super) fn arrow_label(&self, id: TransitionId) -> String {
        let transition = &self[id];
        let mark = if transition.reenter && self.may_stay_inside(transition) { " ↻" } else { "" };
        self.transition_label(id) + mark
    }

    /// Whether `reenter` can make a difference to the transition.
    pub(super) fn may_stay_inside(&self, transition: &Transition) -> bool {
        transition.targets.iter().any(|&target| {
            self.contains(transition.source, target) || self[target].kind.is_history()
        })
    }
}

/// A state's transitions by trigger.
#[derive(Default)]
pub(super) struct Lists<'c> {
    triggers: Vec<Trigger>,
    by_trigger: std::collections::HashMap<Trigger, Vec<&'c Transition>>,
}

impl<'c> Lists<'c> {
    pub fn get(&self, trigger: Trigger) -> &[&'c Transition] {
        self.by_trigger.get(&trigger).map_or(&[], Vec::as_slice)
    }

    /// The triggers that are written under `on`.
    pub fn events(&self) -> impl Iterator<Item = Trigger> {
        let triggers = self.triggers.iter().copied();
        triggers.filter(|on| matches!(on, Trigger::Event(_) | Trigger::Family(_) | Trigger::Any))
    }
}
