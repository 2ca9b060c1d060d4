//! Charts in and out of other formats.
//!
//! [`Chart::parse`] and [`Chart::load`] read RON, XState's JSON and SCXML. [`export`] writes those
//! three, TypeScript, Mermaid and DOT.
//!
//! ```
//! use turnchart_chart::Chart;
//! use turnchart_chart::formats::{Format, export};
//!
//! let json = r#"{"initial": "off", "states": {"off": {"on": {"FLIP": "on"}}, "on": {}}}"#;
//! let ron = export(&Chart::parse("lamp.json", json)?, Format::Ron);
//! assert!(ron.text.contains(r#"(event: "FLIP", target: "on")"#));
//! # Ok::<(), turnchart_chart::Report>(())
//! ```

mod dot_out;
mod import;
mod json_out;
mod mermaid_out;
mod ron_in;
mod ron_out;
mod scxml_in;
mod scxml_out;
mod spelling;
mod typescript_out;
pub(crate) mod xstate_in;
mod xstate_out;

use std::path::Path;

use crate::document::Document;
use crate::{Chart, Diagnostic, Source, limits};

/// How TypeScript and JavaScript start, and RON does not.
const SOURCE_OPENINGS: &str = "import|export|const |let |var |function|async |class |type |interface |\
    enum |module.|'use |\"use |createMachine|setup(|Machine(|XState.";

/// A way to write a chart down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// turnchart's own.
    Ron,
    /// The object that XState 5's `createMachine` takes, as JSON.
    XState,
    /// The W3C's State Chart XML, without a data model.
    Scxml,
    /// A Mermaid state diagram. It is written, never read.
    Mermaid,
    /// A Graphviz graph. It is written, never read.
    Dot,
    /// A module for XState 5. It is read, like all source code, by `turnchart-import`.
    TypeScript,
}

impl Format {
    /// Every format.
    pub const ALL: &[Self] =
        &[Self::Ron, Self::XState, Self::Scxml, Self::Mermaid, Self::Dot, Self::TypeScript];

    /// Its name on the command line.
    pub const fn name(self) -> &'static str {
        ["ron", "xstate", "scxml", "mermaid", "dot", "typescript"][self as usize]
    }

    /// How its files' names end, without the dot.
    pub const fn extension(self) -> &'static str {
        ["ron", "json", "scxml", "mmd", "dot", "ts"][self as usize]
    }

    /// The format that a chart is read in: the one that its text opens like, or else the one that
    /// its file's name ends like.
    pub fn detect(name: &str, text: &str) -> Self {
        let mut rest = text.trim_start_matches('\u{FEFF}').trim_start();
        while let Some(end) = [("//", "\n"), ("/*", "*/")]
            .into_iter()
            .find_map(|(open, close)| rest.strip_prefix(open)?.split_once(close))
        {
            rest = end.1.trim_start();
        }
        let ending = Path::new(name).extension().unwrap_or_default().to_ascii_lowercase();
        match (rest.chars().next(), ending.to_str()) {
            (Some('{'), _) => Self::XState,
            (Some('<'), _) => Self::Scxml,
            _ if rest.starts_with("Chart") => Self::Ron,
            (_, Some("json")) => Self::XState,
            (_, Some("scxml" | "xml")) => Self::Scxml,
            (_, Some("ts" | "tsx" | "mts" | "cts" | "js" | "jsx" | "mjs" | "cjs")) => {
                Self::TypeScript
            }
            _ if SOURCE_OPENINGS.split('|').any(|word| rest.starts_with(word)) => Self::TypeScript,
            _ => Self::Ron,
        }
    }
}

/// A chart in another format.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Export {
    /// The file's text.
    pub text: String,
    /// What the format cannot carry, or what its reader has to supply: a sentence each.
    pub notes: Vec<String>,
}

impl Export {
    fn line(&mut self, depth: usize, text: impl AsRef<str>) {
        self.text.extend(std::iter::repeat_n("    ", depth).chain([text.as_ref(), "\n"]));
    }

    /// Adds a note that lists the first few of `names`, unless there are none.
    fn note(&mut self, what: &str, names: impl IntoIterator<Item = impl AsRef<str>>) {
        let list = crate::text::list(names);
        if !list.is_empty() {
            self.notes.push(format!("{what}: {list}"));
        }
    }
}

/// Writes `chart`, with its includes put in place. The same chart always gives the same bytes.
pub fn export(chart: &Chart, format: Format) -> Export {
    let mut export = match format {
        Format::Ron => ron_out::write(chart),
        Format::XState => xstate_out::write(chart),
        Format::Scxml => scxml_out::write(chart),
        Format::TypeScript => typescript_out::write(chart),
        Format::Mermaid => return mermaid_out::write(chart),
        Format::Dot => return dot_out::write(chart),
    };
    if export.text.len() > limits::BYTES {
        export.notes.push("the export is over the limit of 8 MiB for reading it back".to_owned());
    }
    export
}

/// Reads source number `file` in the format that it is in. What is wrong with it, or lost on the
/// way, goes to `diagnostics`.
pub(crate) fn read(
    source: &Source,
    file: usize,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Document> {
    let import = import::Import::new(file, diagnostics);
    let read = match Format::detect(&source.name, &source.text) {
        _ if source.text.trim().is_empty() => Err(Diagnostic::error(
            import.span(0..0),
            "the chart is empty",
            r#"the smallest is `Chart(format: 1, id: "Name", states: [State(id: "First")])`"#,
        )),
        Format::XState => xstate_in::read(source, import),
        Format::Scxml => scxml_in::read(source, import),
        Format::TypeScript => Err(Diagnostic::error(
            import.span(0..0),
            "this is source code, which is not read here",
            "turn on turnchart's `import` feature, or convert it with `turnchart export FILE --to ron`",
        )),
        _ => ron_in::read(source, file, diagnostics),
    };
    read.map_err(|error| diagnostics.push(error)).ok()
}

/// As [`read`], for a machine that was folded from source code.
pub(crate) fn read_config(
    machine: &crate::config::Value,
    diagnostics: &mut Vec<Diagnostic>,
) -> Option<Document> {
    let read = xstate_in::system(machine, import::Import::new(0, diagnostics));
    read.map_err(|error| diagnostics.push(error)).ok()
}
