//! Reads a chart written in RON.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::ops::Range;

use ron::error::SpannedError;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;
use serde::de::{self, Deserializer, MapAccess, Visitor};

use crate::document::{Document, InvokeText, KindText, Name, StateText, TransitionText};
use crate::{Diagnostic, Source, Span, limits, text};

/// The newest version of the format.
pub(super) const FORMAT: u32 = 1;

thread_local! {
    /// The number and address of the file being read. serde has no positions, but a raw value is
    /// a slice of the file, so its address says where it stands.
    static READING: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
    /// For each slip that was corrected in that text, where the right word ends, and the wrong one did.
    static CORRECTED: RefCell<Vec<(usize, usize)>> = const { RefCell::new(Vec::new()) };
}

/// The most slips that are corrected, each of which takes another reading of the file.
const MOST_SLIPS: usize = 50;

/// Where a byte of the text that is being read stands in the file.
fn in_file(at: usize) -> usize {
    CORRECTED.with_borrow(|ends| {
        ends.iter().rfind(|(right, _)| *right <= at).map_or(at, |(right, wrong)| at - right + wrong)
    })
}

impl<'de> Deserialize<'de> for Name {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let raw = <&RawValue>::deserialize(deserializer)?;
        let is_plain = |ron: &str| {
            let inside = ron.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inside.is_some_and(|inside| !inside.contains(['"', '\\']))
        };
        let mut ron = raw.get_ron().trim();
        let text = if is_plain(ron) {
            ron[1..ron.len() - 1].to_owned()
        } else {
            ron = raw.trim().get_ron();
            ron::from_str::<String>(ron)
                .or_else(|_| ron::from_str::<u64>(ron).map(|number| number.to_string()))
                .map_err(|_| de::Error::custom("expected a name in double quotes"))?
        };
        let (file, address) = READING.get();
        let start = in_file(ron.as_ptr().addr().saturating_sub(address));
        Ok(Self { text, span: Span { file, start, end: start + ron.len() } })
    }
}

/// A map that keeps its order and its repeated keys.
struct Entries<T = Name>(Vec<(Name, T)>);

impl<T> Default for Entries<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Entries<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, T: Deserialize<'de>> Visitor<'de> for Entries<T> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"declarations such as { "Place": "Square" }"#)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self, A::Error> {
        while let Some(entry) = map.next_entry()? {
            self.0.push(entry);
        }
        Ok(self)
    }
}

/// The `format` field. It is refused as it is read, ahead of fields that only a newer format has.
#[derive(Deserialize)]
#[serde(try_from = "u32")]
struct Format;

impl TryFrom<u32> for Format {
    type Error = String;

    fn try_from(format: u32) -> Result<Self, String> {
        match format {
            FORMAT => Ok(Self),
            0 => Err("there is no format 0: formats count from 1".to_owned()),
            _ => Err(format!(
                "this chart has format {format}, which is newer than this turnchart's {FORMAT}"
            )),
        }
    }
}

/// `Chart(…)` is a state with a few more fields, and RON cannot flatten one struct into another.
macro_rules! state_fields {
    ($name:ident { $($(#[$attribute:meta])* $field:ident: $type:ty,)* }) => {
        #[derive(Deserialize)]
        #[serde(deny_unknown_fields)]
        struct $name {
            $($(#[$attribute])* $field: $type,)*
            id: Name,
            #[serde(default)] kind: Option<KindText>,
            #[serde(default)] initial: Option<Name>,
            #[serde(default)] target: Option<Name>,
            #[serde(default)] description: String,
            #[serde(default)] tags: Vec<Name>,
            #[serde(default)] meta: Option<Name>,
            #[serde(default)] include: Option<Name>,
            #[serde(default)] rename: Entries,
            #[serde(default)] entry: Vec<Name>,
            #[serde(default)] exit: Vec<Name>,
            #[serde(default)] on: Vec<TransitionText>,
            #[serde(default)] always: Vec<TransitionText>,
            #[serde(default)] after: Vec<TransitionText>,
            #[serde(default)] on_done: Vec<TransitionText>,
            #[serde(default)] invoke: Vec<InvokeText>,
            #[serde(default)] states: Vec<State>,
        }

        impl From<$name> for StateText {
            fn from(state: $name) -> Self {
                let $name {
                    id, kind, initial, target, description, tags, include, entry, exit, on, always,
                    after, on_done, invoke, states, rename, meta, ..
                } = state;
                let states = states.into_iter().map(Self::from).collect();
                Self {
                    id, kind, initial, target, description, tags, include, entry, exit, on, always,
                    after, on_done, invoke, states, meta, rename: rename.0, alias: None,
                    initial_actions: Vec::new(),
                }
            }
        }
    };
}

state_fields!(State {});
state_fields!(Chart {
    #[serde(rename = "format")]
    _format: Format,
    #[serde(default)]
    events: Entries,
    #[serde(default)]
    guards: Entries,
    #[serde(default)]
    actions: Entries,
    #[serde(default)]
    host_guards: Vec<Name>,
    #[serde(default)]
    delays: Entries,
    #[serde(default)]
    actors: Entries,
    #[serde(default)]
    descriptions: Entries,
    #[serde(default)]
    charts: Entries<Chart>,
});

/// A misspelt field or kind goes to `slips` and is read as what was meant, so that it hides no
/// other mistake.
pub(super) fn read(
    source: &Source,
    file: usize,
    slips: &mut Vec<Diagnostic>,
) -> Result<Document, Diagnostic> {
    let most = MOST_SLIPS.min(limits::BYTES / source.text.len().max(1));
    let mut source = Cow::Borrowed(source);
    CORRECTED.take();
    loop {
        let error = match parse(&source.text, file) {
            Ok(document) => return Ok(document),
            Err(error) => error,
        };
        let (range, corrected) = (place(&source, &error), CORRECTED.with_borrow(Vec::len));
        let span = Span { file, start: in_file(range.start), end: in_file(range.end) };
        let diagnostic = explain(&error.code, span);
        let Some(right) =
            meant(&error.code, source.text.get(range.clone())).filter(|_| corrected < most)
        else {
            // What was taken for a slip is a field too many, and has been reported.
            let is_told =
                CORRECTED.with_borrow(|ends| ends.last().is_some_and(|last| last.1 == span.end));
            return Err(slips.pop_if(|_| is_told).unwrap_or(diagnostic));
        };
        slips.push(diagnostic);
        CORRECTED.with_borrow_mut(|ends| ends.push((range.start + right.len(), span.end)));
        source.to_mut().text.replace_range(range, right);
    }
}

fn parse(text: &str, file: usize) -> Result<Document, SpannedError> {
    READING.set((file, text.as_ptr().addr()));
    // ron counts four steps for each level of states; the rest is room for the innermost one.
    let options = ron::Options::default()
        .with_default_extension(Extensions::IMPLICIT_SOME)
        .with_recursion_limit(4 * limits::LEVELS + 40);
    options.from_str(text).map(document)
}

fn document(mut chart: Chart) -> Document {
    use std::mem::take;
    let mut charts = Vec::new();
    for (key, inner) in take(&mut chart.charts.0) {
        let mut inner = document(inner);
        charts.append(&mut inner.charts);
        charts.push((key, inner));
    }
    Document {
        charts,
        actors: take(&mut chart.actors.0),
        descriptions: take(&mut chart.descriptions.0),
        events: take(&mut chart.events.0),
        guards: take(&mut chart.guards.0),
        actions: take(&mut chart.actions.0),
        host_guards: take(&mut chart.host_guards),
        delays: take(&mut chart.delays.0),
        root: chart.into(),
    }
}

fn place(source: &Source, error: &SpannedError) -> Range<usize> {
    let [start, end] = [error.span.start, error.span.end].map(|at| source.offset(at.line, at.col));
    let skipped =
        source.text.get(start..end).map_or(0, |text| text.len() - text.trim_start().len());
    start + skipped..end
}

/// The field or kind of which the `written` one is a slip of the pen.
fn meant(error: &ron::Error, written: Option<&str>) -> Option<&'static str> {
    let (ron::Error::NoSuchStructField { expected, found, .. }
    | ron::Error::NoSuchEnumVariant { expected, found, .. }) = error
    else {
        return None;
    };
    let is_near = |name: &&str| {
        strsim::osa_distance(&name.to_lowercase(), &text::head(found).to_lowercase()) <= 2
    };
    text::nearest(found, expected.iter().copied())
        .filter(is_near)
        .filter(|_| written == Some(found))
}

fn explain(error: &ron::Error, span: Span) -> Diagnostic {
    let suggest =
        |found: &str, expected: &[&str]| match text::nearest(found, expected.iter().copied()) {
            Some(name) => format!("did you mean `{name}`?"),
            None => "remove it".to_owned(),
        };
    match error {
        ron::Error::NoSuchStructField { expected, found, .. } => {
            Diagnostic::error(span, format!("unknown field `{found}`"), suggest(found, expected))
        }
        ron::Error::NoSuchEnumVariant { expected, found, .. } => {
            Diagnostic::error(span, format!("unknown kind `{found}`"), suggest(found, expected))
        }
        ron::Error::ExceededRecursionLimit => Diagnostic::too_deep(span),
        ron::Error::ExpectedArray => {
            Diagnostic::error(span, "expected a list", "put even a single item in `[` and `]`")
        }
        other => Diagnostic::error(
            span,
            other.to_string(),
            r#"a chart reads `Chart(format: 1, id: "Name", states: [State(id: "First")])`"#,
        ),
    }
}
