//! Timers and invocations in a snapshot, where they go by their states and labels.

use std::collections::HashMap;

use serde::{Deserialize, Serialize};

use crate::{Outline, SnapshotError, StateId, WaitId};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct SavedWait {
    state: String,
    name: String,
    /// None for an invocation.
    pub ms_left: Option<u32>,
    /// The action that started it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    action: Option<String>,
}

impl SavedWait {
    pub fn new(outline: &Outline, wait: WaitId, ms_left: Option<u32>) -> Self {
        Self {
            state: outline.unique_path(outline.wait_state(wait)),
            name: outline.wait_label(wait).to_owned(),
            ms_left,
            action: outline.waits[wait.index()].action.as_deref().map(str::to_owned),
        }
    }
}

/// The waits that can be running, by state, label and whether they are timers. A state can invoke
/// the same source twice, so each has a list.
pub(crate) struct WaitFinder<'o> {
    outline: &'o Outline,
    free: HashMap<(String, String, bool), Vec<WaitId>>,
}

impl<'o> WaitFinder<'o> {
    pub fn new(outline: &'o Outline, is_active: impl Fn(StateId) -> bool) -> Self {
        let mut free: HashMap<_, Vec<WaitId>> = HashMap::new();
        for (wait, own) in outline.waits.iter().enumerate().rev() {
            if own.action.is_some() || is_active(own.state) {
                let key =
                    (outline.unique_path(own.state), own.label.to_string(), own.src.is_none());
                free.entry(key).or_default().push(WaitId::new(wait));
            }
        }
        Self { outline, free }
    }

    /// A state's own wait is used up by this. One that an action starts can run many times.
    pub fn find(&mut self, saved: &SavedWait) -> Result<WaitId, SnapshotError> {
        let SavedWait { state, name, ms_left, action } = saved;
        let missing = || SnapshotError(format!("no active state `{state}` waits for `{name}`"));
        let key = (state.clone(), name.clone(), ms_left.is_some());
        let waits = self.free.get_mut(&key).ok_or_else(missing)?;
        let started_by = |wait: &WaitId| self.outline.waits[wait.index()].action.as_deref();
        let same = waits.iter().rposition(|wait| started_by(wait) == action.as_deref());
        // A state's timer may since have become a delayed event, as SCXML's `<send>` has.
        let index =
            same.or(waits.len().checked_sub(1).filter(|_| action.is_none())).ok_or_else(missing)?;
        Ok(if started_by(&waits[index]).is_some() { waits[index] } else { waits.remove(index) })
    }
}
