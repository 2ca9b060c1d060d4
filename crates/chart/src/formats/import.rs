//! What importers share. Other formats declare nothing, so a name is declared by its first use.

use std::collections::HashSet;
use std::ops::Range;

use crate::document::{Document, Name, StateText};
use crate::{Diagnostic, Span};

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
}

impl List {
    pub const ALL: [Self; 5] =
        [Self::Events, Self::Guards, Self::Actions, Self::HostGuards, Self::Delays];

    /// The field that holds it in RON, and in an XState export's `meta`.
    pub fn field(self) -> &'static str {
        ["events", "guards", "actions", "host_guards", "delays"][self as usize]
    }
}

/// A document in the making.
pub(super) struct Import<'d> {
    file: usize,
    diagnostics: &'d mut Vec<Diagnostic>,
    document: Document,
    declared: HashSet<(List, String)>,
}

impl<'d> Import<'d> {
    pub fn new(file: usize, diagnostics: &'d mut Vec<Diagnostic>) -> Self {
        Self { file, diagnostics, document: Document::default(), declared: HashSet::new() }
    }

    pub fn finish(self, root: StateText) -> Document {
        Document { root, ..self.document }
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

    /// Declares `name` with this payload or length, unless it is declared. Says whether it was new.
    pub fn declare(&mut self, list: List, name: &Name, value: Name) -> bool {
        let namespace = if list == List::HostGuards { List::Guards } else { list };
        let is_new = self.declared.insert((namespace, name.text.clone()));
        if is_new {
            let document = &mut self.document;
            match list {
                List::Events => document.events.push((name.clone(), value)),
                List::Guards => document.guards.push((name.clone(), value)),
                List::Actions => document.actions.push((name.clone(), value)),
                List::HostGuards => document.host_guards.push(name.clone()),
                List::Delays => document.delays.push((name.clone(), value)),
            }
        }
        is_new
    }

    /// Notes a use of a guard, an action or an event, and gives its name back.
    pub fn used(&mut self, list: List, name: Name) -> Name {
        let is_wildcard = list == List::Events && (name.text == "*" || name.text.ends_with(".*"));
        if !is_wildcard {
            self.declare(list, &name, Name::default());
        }
        name
    }

    /// Notes a use of milliseconds or of a named delay, and gives it back.
    pub fn delay(&mut self, name: Name) -> Name {
        let is_number = name.text.starts_with(|first: char| first.is_ascii_digit() || first == '-')
            && name.text.parse::<f64>().is_ok();
        let ms = Name { text: UNKNOWN_DELAY_MS.to_string(), span: name.span };
        if !is_number && self.declare(List::Delays, &name, ms) {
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

    /// The action that raises `event`.
    pub fn raise(&mut self, event: Name) -> Name {
        let Name { text, span } = self.used(List::Events, event);
        Name { text: format!("raise({text})"), span }
    }
}
