//! What importers share. Other formats declare nothing, so a name is declared by its first use.

use std::collections::HashSet;
use std::ops::Range;

use crate::builtin::Builtin;
use crate::document::{Document, Name, StateText};
use crate::guard::GuardText;
use crate::labels::{PARAMS, split_params};
use crate::{Address, Diagnostic, Guard, Span, limits, text};

pub(super) const KEEP_DATA_IN_RUST: &str =
    "keep the data in the Rust type that implements the guards and actions";

/// The length of a named delay that the imported file gives none for.
const UNKNOWN_DELAY_MS: u32 = 1_000;

/// A list of declarations.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum List {
    Events,
    Guards,
    Actions,
    HostGuards,
    Delays,
    Actors,
    Descriptions,
}

impl List {
    pub const ALL: [Self; 7] = [
        Self::Events,
        Self::Guards,
        Self::Actions,
        Self::HostGuards,
        Self::Delays,
        Self::Actors,
        Self::Descriptions,
    ];

    /// The field that holds it in RON, and in an XState export's `meta`.
    pub fn field(self) -> &'static str {
        ["events", "guards", "actions", "host_guards", "delays", "actors", "descriptions"]
            [self as usize]
    }
}

/// A document in the making.
pub(super) struct Import<'d> {
    file: usize,
    diagnostics: &'d mut Vec<Diagnostic>,
    document: Document,
    declared: HashSet<(List, String)>,
    /// The guards and actions that are declared to take `params`.
    pub with_params: HashSet<(List, String)>,
    copied_bytes: usize,
    hints: usize,
}

impl<'d> Import<'d> {
    pub fn new(file: usize, diagnostics: &'d mut Vec<Diagnostic>) -> Self {
        Self {
            file,
            diagnostics,
            document: Document::default(),
            declared: HashSet::new(),
            with_params: HashSet::new(),
            copied_bytes: 0,
            hints: 0,
        }
    }

    /// The document so far. What is read next is another chart, with declarations of its own.
    pub fn finish(&mut self, root: StateText) -> Document {
        self.declared.clear();
        self.with_params.clear();
        Document { root, ..std::mem::take(&mut self.document) }
    }

    pub fn span(&self, bytes: Range<usize>) -> Span {
        Span { file: self.file, start: bytes.start, end: bytes.end }
    }

    pub fn error(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.diagnostics.push(Diagnostic::error(span, message, hint));
    }

    pub fn too_deep(&mut self, span: Span) {
        self.diagnostics.push(Diagnostic::too_deep(span));
    }

    pub fn warn(&mut self, span: Span, message: impl Into<String>, hint: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(span, message, hint));
    }

    /// Names something that a chart has no place for.
    pub fn left_behind(&mut self, span: Span, what: &str, hint: impl Into<String>) {
        self.warn(span, format!("{what} is not carried over"), hint);
    }

    /// Names a field or an attribute that a chart has no place for, or that is misspelt.
    pub fn unread_key(&mut self, key: &Name, known: &[&str]) {
        let hint = match &*key.text {
            "context" | "input" | "output" | "data" => KEEP_DATA_IN_RUST.to_owned(),
            "meta" => "only a state keeps it; a transition has a `description`".to_owned(),
            _ => self
                .nearest(&key.text, known.iter().copied())
                .filter(|name| strsim::osa_distance(name, text::head(&key.text)) <= 2)
                .map_or("a chart has no place for it".to_owned(), |name| {
                    format!("did you mean `{name}`?")
                }),
        };
        self.left_behind(key.span, &format!("`{}`", key.text), hint);
    }

    /// Warns of a transition for one of the events that another engine makes up for itself.
    pub fn never_sent(&mut self, event: &Name) {
        let message =
            format!("`{}` is read as an ordinary event: the machine never sends it", event.text);
        self.warn(
            event.span,
            message,
            "use the done, error or delayed transitions of the state that it is about",
        );
    }

    pub fn nearest<'n>(
        &mut self,
        wrong: &str,
        names: impl ExactSizeIterator<Item = &'n str>,
    ) -> Option<&'n str> {
        self.hints += 1;
        text::can_hint(self.hints, names.len()).then(|| text::nearest(wrong, names)).flatten()
    }

    /// The one of `words` that `name` is, or else should be.
    pub fn one_of<'w>(&mut self, name: Name, what: &str, words: &[&'w str]) -> Option<&'w str> {
        let nearest = text::nearest(&name.text, words.iter().copied())?;
        if nearest != name.text {
            self.error(
                name.span,
                format!("unknown {what} `{}`", name.text),
                format!("did you mean `{nearest}`?"),
            );
        }
        Some(nearest)
    }

    pub fn history_target(&mut self, targets: impl IntoIterator<Item = Name>) -> Option<Name> {
        let mut targets = targets.into_iter();
        let first = targets.next();
        for other in targets {
            self.left_behind(other.span, "a history state's second target", "give it one target");
        }
        first
    }

    /// Whether there is room to write out a shorthand, which takes `copies` of `bytes` bytes.
    pub fn can_copy(&mut self, span: Span, copies: usize, bytes: usize) -> bool {
        let had_room = self.copied_bytes <= limits::INCLUDED_BYTES;
        self.copied_bytes = self.copied_bytes.saturating_add(copies.saturating_mul(bytes));
        let has_room = self.copied_bytes <= limits::INCLUDED_BYTES;
        if had_room && !has_room {
            let message = "written out, the chart's transitions are past the limit of 64 MiB";
            self.error(span, message, "split it into several charts");
        }
        has_room
    }

    /// Declares `name` with this payload or length, unless it is declared. Says whether it was new.
    pub fn declare(&mut self, list: List, name: &Name, value: Name) -> bool {
        let namespace = if list == List::HostGuards { List::Guards } else { list };
        let is_new = self.declared.insert((namespace, name.text.clone()));
        if is_new {
            self.with_params.extend(value.text.contains(PARAMS).then(|| (list, name.text.clone())));
            let document = &mut self.document;
            match list {
                List::Events => document.events.push((name.clone(), value)),
                List::Guards => document.guards.push((name.clone(), value)),
                List::Actions => document.actions.push((name.clone(), value)),
                List::HostGuards => document.host_guards.push(name.clone()),
                List::Delays => document.delays.push((name.clone(), value)),
                List::Actors => document.actors.push((name.clone(), value)),
                List::Descriptions => document.descriptions.push((name.clone(), value)),
            }
        }
        is_new
    }

    /// Notes a use of a guard, an action or an event, and gives its name back.
    pub fn used(&mut self, list: List, name: Name) -> Name {
        let is_wildcard = list == List::Events && (name.text == "*" || name.text.ends_with(".*"));
        let has_params = split_params(&name.text)
            .is_some_and(|(own, _)| self.with_params.contains(&(list, own.to_owned())));
        if !is_wildcard && !has_params {
            self.declare(list, &name, Name::default());
        }
        name
    }

    /// Notes a use of milliseconds or of a named delay, and gives it back.
    pub fn delay(&mut self, name: Name) -> Name {
        let is_number = name.text.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        if let (true, Ok(ms)) = (is_number, name.text.parse::<f64>()) {
            // Time moves in whole milliseconds, and a timer is never early.
            let is_named = self.declared.contains(&(List::Delays, name.text.clone()));
            return if is_named { name } else { Name { text: ms.ceil().to_string(), ..name } };
        }
        let ms = Name { text: UNKNOWN_DELAY_MS.to_string(), span: name.span };
        if self.declare(List::Delays, &name, ms) {
            self.warn(
                name.span,
                format!("the length of the delay `{}` is not in this file", name.text),
                format!(
                    "it is taken as {UNKNOWN_DELAY_MS} ms; export to RON and set it under `delays`"
                ),
            );
        }
        name
    }

    /// Notes what a built-in action uses, and gives it as a chart writes it.
    pub fn builtin(&mut self, mut builtin: Builtin, span: Span) -> Name {
        if let Builtin::Send { message, delay, id } = &mut builtin {
            if message.to == Address::Itself {
                self.used(List::Events, Name { text: message.event.to_string(), span });
            }
            *delay = delay.take().map(|text| self.delay(Name { text, span }).text);
            *id = id.take().filter(|_| delay.is_some());
        }
        Name { text: builtin.to_string(), span }
    }

    /// The action that raises `event`.
    pub fn raise(&mut self, event: Name) -> Name {
        let Name { text, span } = self.used(List::Events, event);
        Name { text: format!("raise({text})"), span }
    }
}

/// All of `conditions` as a chart writes a guard.
pub(super) fn guard_text(mut conditions: Vec<GuardText>, span: Span) -> Option<Name> {
    let guard = if conditions.len() > 1 { Guard::And(conditions) } else { conditions.pop()? };
    let text = match guard {
        Guard::Named(name) => name,
        // The brackets tell it from a guard whose name is `not ready`.
        expression => format!("({})", expression.write(&String::clone, &String::clone)),
    };
    Some(Name { text, span })
}
