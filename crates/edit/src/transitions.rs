//! Edits of a transition.

use turnchart_chart::{StateId, TransitionId, Trigger};

use crate::document::{Document, Edited, Part};
use crate::states::StateEdit;
use crate::syntax::{Address, Tree, quoted};
use crate::writer::{Done, Snippet};

/// What a transition answers to.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum When {
    /// An event, or a wildcard.
    Event(String),
    /// Nothing but its guard.
    Always,
    /// Milliseconds, or a named delay.
    After(String),
    /// Its state is complete.
    Done,
}

/// What can be done to a transition.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TransitionEdit {
    /// What it answers to. A new event carries what the old one did.
    When(When),
    /// The type that its event carries, or if empty, none.
    Payload(String),
    /// A guard or an expression, or if empty, none. A new guard takes the event's payload.
    Guard(String),
    /// Its actions. A new one takes the event's payload.
    Actions(Vec<String>),
    /// Where it leads.
    Target(Option<StateId>),
    /// It changes places with its [rival](Document::rival).
    TryEarlier,
    /// Removes it.
    Delete,
}

impl When {
    fn list(&self) -> &'static str {
        match self {
            Self::Event(_) => "on",
            Self::Always => "always",
            Self::After(_) => "after",
            Self::Done => "on_done",
        }
    }
}

impl Document {
    /// What a transition answers to, unless it is an invocation's or an include's.
    pub fn when(&self, id: TransitionId) -> Option<When> {
        let part = Part::Transition(id);
        let state = self.states[self.chart[id].source.index()].as_ref()?;
        let &[list, _] = self.address(part).ok()?.strip_prefix(&state[..])? else { return None };
        Some(match self.tree.key(&self.tree.node(state).items[list])?.as_str() {
            "on" => When::Event(self.written(part, "event")),
            "after" => When::After(self.written(part, "delay")),
            "always" => When::Always,
            _ => When::Done,
        })
    }

    /// The type that a transition's event carries, or nothing.
    pub fn payload(&self, id: TransitionId) -> &str {
        match self.chart[id].trigger {
            Trigger::Event(event) => self.chart[event].payload.as_deref().unwrap_or_default(),
            _ => "",
        }
    }

    /// The transition that its state tries just before this one, for the same trigger.
    pub fn rival(&self, id: TransitionId) -> Option<TransitionId> {
        let (chart, own) = (&self.chart, &self.chart[id]);
        let mut all = chart[own.source].transitions.iter().copied();
        all.rfind(|&other| other < id && chart[other].trigger == own.trigger)
    }

    /// The first of `Event1`, `Event2`, … that is not declared.
    pub fn new_event_name(&self) -> String {
        let mut names = (1..).map(|number| format!("Event{number}"));
        names.find(|name| !self.is_declared("events", name)).unwrap_or_default()
    }

    /// Adds a transition for an event, which its state tries last.
    pub fn add_transition(&self, source: StateId, target: StateId, event: &str) -> Edited {
        let (mut draft, target) = (self.draft(), self.paths().spell(source, target));
        let text = format!("(event: {}, target: {})", quoted(event), quoted(&target));
        let added =
            draft.push(self.address(Part::State(source))?, "on", "[]", Snippet::new(text))?;
        let place = self.place(&draft, source, &added)?;
        self.declare_event(&mut draft, event, "")?;
        self.finish_at(&draft, source, Some(place))
    }

    /// Adds a state inside `parent`, and a transition to it. The part that comes back is that state.
    pub fn add_successor(&self, source: StateId, parent: StateId) -> Edited {
        let (grown, part) = self.edit_state(parent, &StateEdit::AddChild(self.new_state_name()))?;
        let (source, target) = (grown.find(&self.path(source)), grown.state_of(part));
        Ok((grown.add_transition(source, target, &self.new_event_name())?.0, part))
    }

    /// Edits a transition. The part that comes back is that, or the state that it was deleted from.
    pub fn edit_transition(&self, id: TransitionId, edit: &TransitionEdit) -> Edited {
        let (address, source) = (self.address(Part::Transition(id))?, self.chart[id].source);
        let (mut draft, payload) = (self.draft(), self.payload(id));
        let mut place = Some(self.place(&draft, source, address)?);
        match edit {
            TransitionEdit::When(when) => {
                let moved = self.set_when(&mut draft, id, when)?;
                place = Some(self.place(&draft, source, &moved)?);
                if let When::Event(event) = when {
                    self.declare_event(&mut draft, event, payload)?;
                }
            }
            TransitionEdit::Payload(payload) => match self.chart[id].trigger {
                Trigger::Event(event) => self.set_payload(&mut draft, event, payload)?,
                _ => return Err("only an event carries anything".to_owned()),
            },
            TransitionEdit::Guard(guard) => {
                draft.set_name(address, "guard", guard)?;
                for name in self.asked(guard) {
                    self.declare(&mut draft, "guards", &name, payload)?;
                }
            }
            TransitionEdit::Actions(names) => {
                draft.set_names(address, "actions", names)?;
                self.declare_actions(&mut draft, names, payload)?;
            }
            TransitionEdit::Target(target) if self.chart[id].targets == target.as_slice() => {}
            TransitionEdit::Target(target) => {
                let text = target.map(|target| self.paths().spell(source, target));
                draft.set_name(address, "target", &text.unwrap_or_default())?;
                draft.set(address, "targets", None)?;
            }
            TransitionEdit::TryEarlier => {
                let rival = self.rival(id).ok_or("it is tried first already")?;
                let rival = self.address(Part::Transition(rival))?;
                draft.swap(rival, address)?;
                place = Some(self.place(&draft, source, rival)?);
            }
            TransitionEdit::Delete => {
                draft.take_out(address)?;
                place = None;
            }
        }
        self.finish_at(&draft, source, place)
    }

    fn declare_event(&self, draft: &mut Tree, event: &str, payload: &str) -> Done {
        let is_wildcard = event == "*" || event.ends_with(".*");
        if is_wildcard { Ok(()) } else { self.declare(draft, "events", event, payload) }
    }

    /// Gives the address that the transition then has.
    fn set_when(&self, draft: &mut Tree, id: TransitionId, when: &When) -> Done<Address> {
        let before = self.when(id).ok_or("it answers an invocation")?;
        let address = self.address(Part::Transition(id))?;
        match when {
            _ if *when == before => return Ok(address.clone()),
            When::Event(name) | When::After(name) if name.is_empty() => {
                return Err("it needs an event or a delay".to_owned());
            }
            When::Event(event) => draft.set_name(address, "event", event)?,
            When::After(ms) if ms.parse::<u32>().is_ok() => {
                draft.set(address, "delay", Some(ms))?
            }
            When::After(delay) => draft.set_name(address, "delay", delay)?,
            When::Always | When::Done => {}
        }
        if when.list() == before.list() {
            return Ok(address.clone());
        }
        match before {
            When::Event(_) => draft.set(address, "event", None)?,
            When::After(_) => draft.set(address, "delay", None)?,
            When::Always | When::Done => {}
        }
        let snippet = draft.cut(address)?;
        draft.push(self.address(Part::State(self.chart[id].source))?, when.list(), "[]", snippet)
    }

    /// A transition's number among its state's, which declarations do not move.
    fn place(&self, draft: &Tree, source: StateId, address: &[usize]) -> Done<usize> {
        let all = draft.transitions(self.address(Part::State(source))?);
        Ok(all.iter().position(|own| own == address).unwrap_or(0))
    }

    fn finish_at(&self, draft: &Tree, source: StateId, place: Option<usize>) -> Edited {
        let edited = self.finish(draft)?;
        let own = edited.own_transitions().filter(|&(id, _)| edited.chart[id].source == source);
        let part = place.and_then(|place| own.map(|(id, _)| Part::Transition(id)).nth(place));
        Ok((edited, part.unwrap_or(Part::State(source))))
    }
}
