//! The parts of a chart in words, as diagrams and exports write them.

use crate::{
    Action, Chart, Declaration, Guard, Transition, TransitionId, Trigger, WaitFor, WaitId,
};

/// What a guard or an action is declared with if it takes `params`.
pub const PARAMS: &str = "{params}";

/// The name and the `params` in `track({"level": 2})`.
pub(crate) fn split_params(text: &str) -> Option<(&str, &str)> {
    let at = text.find("({").filter(|_| text.ends_with("})"))?;
    Some((&text[..at], &text[at + 1..text.len() - 1]))
}

impl Declaration {
    /// Its name, and its `params` in brackets.
    pub fn label(&self) -> String {
        self.params
            .as_ref()
            .map_or_else(|| self.name.clone(), |params| format!("{}({params})", self.name))
    }
}

impl Chart {
    /// The timer or invocation for people: its milliseconds, its delay's name, or its id or source.
    pub fn wait_label(&self, wait: WaitId) -> String {
        match &self[wait].what {
            WaitFor::Ms(ms) => ms.to_string(),
            WaitFor::Delay(delay) => self[*delay].name.clone(),
            WaitFor::Invoke { src, id } => id.as_ref().unwrap_or(src).clone(),
        }
    }

    /// The trigger for people: `Place`, `always`, `after 500 ms`, `bot failed`.
    pub fn trigger_label(&self, trigger: Trigger) -> String {
        match trigger {
            Trigger::Always => "always".to_owned(),
            Trigger::Event(event) => self[event].name.clone(),
            Trigger::Done(_) => "done".to_owned(),
            Trigger::Finished(wait) => match self[wait].what {
                WaitFor::Ms(ms) => format!("after {ms} ms"),
                WaitFor::Delay(_) => format!("after {}", self.wait_label(wait)),
                WaitFor::Invoke { .. } => format!("{} done", self.wait_label(wait)),
            },
            Trigger::Failed(wait) => format!("{} failed", self.wait_label(wait)),
            Trigger::Family(family) => format!("{}.*", self[family].prefix),
            Trigger::Any => "*".to_owned(),
        }
    }

    /// The guard as a chart would write it.
    pub fn guard_label(&self, guard: &Guard) -> String {
        match guard {
            Guard::Named(guard) => self[*guard].label(),
            _ => guard.write(&|&guard| self[guard].label(), &|&state| self.absolute(state)),
        }
    }

    /// The action as a chart would write it.
    pub fn action_label(&self, action: Action) -> String {
        match action {
            Action::Run(action) => self[action].label(),
            Action::Raise(event) => format!("raise({})", self[event].name),
            Action::Builtin(builtin) => self[builtin].0.to_string(),
        }
    }

    /// The transition as diagrams label it: `Place [square_free] / put_piece`.
    pub fn transition_label(&self, transition: TransitionId) -> String {
        let Transition { trigger, guard, actions, .. } = &self[transition];
        let mut label = self.trigger_label(*trigger);
        if let Some(guard) = guard {
            label += &format!(" [{}]", self.guard_label(guard));
        }
        if !actions.is_empty() {
            let actions: Vec<String> =
                actions.iter().map(|&action| self.action_label(action)).collect();
            label += &format!(" / {}", actions.join(", "));
        }
        label
    }
}
