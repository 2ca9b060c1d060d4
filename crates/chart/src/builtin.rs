//! The actions that XState builds in for actors and time: `send_to(helper, Ping, delay: 500)`.

use std::fmt;

use crate::outline::Text;
use crate::{EventId, MessageId, WaitId};

/// Whom a message is for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Address {
    /// The actor that sends it.
    Itself,
    /// The actor that invoked or spawned the sender.
    Parent,
    /// The sender's child of this id.
    Child(Text),
    /// The program around the system: what XState calls emitting.
    Outside,
}

/// An event that an actor sends. It goes by name, since the receiver has a chart of its own.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Message {
    pub to: Address,
    pub event: Text,
}

/// A built-in action as it is written.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    /// `delay` is milliseconds or a named delay, and `id` is what `Cancel` finds it by.
    Send {
        message: Message,
        delay: Option<String>,
        id: Option<String>,
    },
    Cancel(String),
    Spawn {
        src: String,
        id: Option<String>,
    },
    Stop(String),
}

/// What a step does for a built-in action.
#[derive(Clone, Debug)]
pub enum Operation {
    /// Queues an event behind all that are raised.
    Post(EventId),
    Send(MessageId),
    /// Starts a delayed message, or a child.
    Start(WaitId),
    /// Ends every run of these.
    Withdraw(Vec<WaitId>),
}

/// Each action's name, and how it is written.
const FORMS: [(&str, &str); 8] = [
    ("raise", "raise(Event, delay: 500, id: name)"),
    ("send_self", "send_self(Event)"),
    ("send_to", "send_to(child, Event, delay: 500, id: name)"),
    ("send_parent", "send_parent(Event, delay: 500, id: name)"),
    ("emit", "emit(Event)"),
    ("cancel", "cancel(name)"),
    ("spawn_child", "spawn_child(src, id: name)"),
    ("stop_child", "stop_child(name)"),
];

impl Builtin {
    /// None if `text` is no call of a built-in action. The error is the way to write that action.
    pub(crate) fn parse(text: &str) -> Option<Result<Self, &'static str>> {
        let (name, rest) = text.split_once('(')?;
        let &(_, form) = FORMS.iter().find(|(own, _)| *own == name)?;
        Some(rest.strip_suffix(')').and_then(|inside| Self::read(name, inside)).ok_or(form))
    }

    fn read(name: &str, mut rest: &str) -> Option<Self> {
        let (mut plain, mut delay, mut id) = (Vec::new(), None, None);
        loop {
            rest = rest.trim_start();
            match (rest.strip_prefix("delay:"), rest.strip_prefix("id:")) {
                (Some(after), _) if delay.is_none() => (delay, rest) = some(argument(after)?),
                (_, Some(after)) if id.is_none() => (id, rest) = some(argument(after)?),
                (None, None) => {
                    let (text, after) = argument(rest)?;
                    plain.push(text);
                    rest = after;
                }
                _ => return None,
            }
            match rest.trim_start() {
                "" => break,
                more => rest = more.strip_prefix(',')?,
            }
        }
        let is_plain = delay.is_none() && id.is_none();
        let (to, event) = match (name, &plain[..]) {
            ("raise", [event]) if delay.is_some() => (Address::Itself, event),
            ("send_self", [event]) if is_plain => (Address::Itself, event),
            ("send_to", [child, event]) => (Address::Child(child.clone().into()), event),
            ("send_parent", [event]) => (Address::Parent, event),
            ("emit", [event]) if is_plain => (Address::Outside, event),
            ("cancel", [id]) if is_plain => return Some(Self::Cancel(id.clone())),
            ("stop_child", [id]) if is_plain => return Some(Self::Stop(id.clone())),
            ("spawn_child", [src]) if delay.is_none() => {
                return Some(Self::Spawn { src: src.clone(), id });
            }
            _ => return None,
        };
        Some(Self::Send { message: Message { to, event: event.clone().into() }, delay, id })
    }
}

fn some((text, rest): (String, &str)) -> (Option<String>, &str) {
    (Some(text), rest)
}

/// The name that `text` starts with, bare or in single quotes, and what follows it.
fn argument(text: &str) -> Option<(String, &str)> {
    let text = text.trim_start();
    if let Some(quoted) = text.strip_prefix('\'') {
        return crate::guard::unquote(quoted);
    }
    let (name, rest) = text.split_at(text.find(',').unwrap_or(text.len()));
    (!name.trim().is_empty()).then(|| (name.trim().to_owned(), rest))
}

fn quote(name: &str) -> String {
    if name.is_empty() || name.trim() != name || name.contains([',', ':', '\'']) {
        return format!("'{}'", name.replace('\'', "''"));
    }
    name.to_owned()
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (delay, id) = match self {
            Self::Send { message: Message { to, event }, delay, id } => {
                match to {
                    Address::Itself if delay.is_some() => f.write_str("raise("),
                    Address::Itself => f.write_str("send_self("),
                    Address::Parent => f.write_str("send_parent("),
                    Address::Child(child) => write!(f, "send_to({}, ", quote(child)),
                    Address::Outside => f.write_str("emit("),
                }?;
                f.write_str(&quote(event))?;
                (delay, id)
            }
            Self::Spawn { src, id } => {
                write!(f, "spawn_child({}", quote(src))?;
                (&None, id)
            }
            Self::Cancel(id) => return write!(f, "cancel({})", quote(id)),
            Self::Stop(id) => return write!(f, "stop_child({})", quote(id)),
        };
        for (key, value) in [("delay", delay), ("id", id)] {
            value.iter().try_for_each(|value| write!(f, ", {key}: {}", quote(value)))?;
        }
        f.write_str(")")
    }
}
