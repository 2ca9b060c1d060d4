//! From files to a chart: reads the chart's own file and those that it includes.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use path_clean::clean;

use crate::document::{Document, Name};
use crate::{Chart, Diagnostic, Report, Severity, Source, Span, formats, limits, resolve, text};

/// The charts that any chart may include, by name.
const BUILT_IN: [(&str, &str); 2] = [
    ("turn.ron", include_str!("../builtin/turn.ron")),
    ("together.ron", include_str!("../builtin/together.ron")),
];
/// What the names of built-in charts start with among a chart's sources.
pub(crate) const BUILT_IN_FOLDER: &str = "<built-in>";

/// Gives the text of the file at a path, or nothing if there is no such file.
type Opener<'a> = &'a dyn Fn(&Path) -> Result<Option<String>, String>;

impl Chart {
    /// Reads the chart in a file. Includes are looked for beside it, then among the built-in charts.
    pub fn load(path: impl AsRef<Path>) -> Result<Self, Report> {
        let path = path.as_ref();
        let name = path.display().to_string();
        let text = text::read(path).map_err(|error| {
            let message = format!("cannot read `{name}`: {error}");
            let error = Diagnostic::error(
                Span::default(),
                message,
                "give a chart's file, such as a `.ron`, `.json` or `.scxml` one",
            );
            Report::new([Source::new(&name, "")].into(), vec![error])
        })?;
        load(
            Source { name, text },
            &|path| match text::read(path) {
                Err(text::TextError::Io(error)) if error.kind() == std::io::ErrorKind::NotFound => {
                    Ok(None)
                }
                read => read.map(Some).map_err(|error| error.to_string()),
            },
            real_path,
        )
    }

    /// Reads a chart from text. It can include the built-in charts only.
    pub fn parse(name: &str, text: &str) -> Result<Self, Report> {
        Self::parse_with(name, text, &[])
    }

    /// Reads a chart from text. It can include `others`, and the built-in charts.
    pub fn parse_with(name: &str, text: &str, others: &[Source]) -> Result<Self, Report> {
        load(
            Source::new(name, text),
            &|path| {
                Ok(others
                    .iter()
                    .find(|other| clean(&other.name) == path)
                    .map(|other| other.text.clone()))
            },
            |_| None,
        )
    }
}

/// A chart's files, read but not yet put together.
#[derive(Default)]
pub(crate) struct Files {
    /// One for each source; none where it could not be read.
    pub documents: Vec<Option<Document>>,
    /// The file that each `include` means, by where the `include` stands.
    pub includes: HashMap<Span, usize>,
}

impl Files {
    /// The file that a name in a document means, if it could be read.
    pub fn opened(&self, name: &Name) -> Option<(usize, &Document)> {
        let &file = self.includes.get(&name.span)?;
        Some((file, self.documents[file].as_ref()?))
    }
}

fn load(
    main: Source,
    open: Opener<'_>,
    real_path: fn(&Path) -> Option<PathBuf>,
) -> Result<Chart, Report> {
    let mut sources = vec![main];
    let mut files = Files::default();
    let mut diagnostics = Vec::new();
    let mut known = HashMap::from([(clean(&sources[0].name), 0)]);
    known.extend(real_path(Path::new(&sources[0].name)).map(|real| (real, 0)));
    while let Some(source) = sources.get(files.documents.len()) {
        let file = files.documents.len();
        let document = if source.text.len() > limits::BYTES {
            let message = format!("cannot read `{}`: {}", source.name, text::TextError::TooLarge);
            diagnostics.push(Diagnostic::error(
                Span { file, ..Span::default() },
                message,
                "make it smaller",
            ));
            None
        } else {
            formats::read(source, file, &mut diagnostics)
        };
        let folder = Path::new(&source.name).parent().map(Path::to_owned).unwrap_or_default();
        for include in document.iter().flat_map(Document::files) {
            let path = clean(folder.join(&include.text));
            // Through a symbolic link, one file can have names without end.
            if let Some(&same) = real_path(&path).and_then(|real| known.get(&real)) {
                known.insert(path.clone(), same);
            }
            if !known.contains_key(&path) {
                match fetch(&path, include, open) {
                    Ok(source) => {
                        let same = sources.iter().position(|other| other.name == source.name);
                        let names = real_path(&path).into_iter().chain([path.clone()]);
                        known.extend(names.map(|name| (name, same.unwrap_or(sources.len()))));
                        sources.extend(same.is_none().then_some(source));
                    }
                    Err(error) => diagnostics.push(error),
                }
            }
            files.includes.extend(known.get(&path).map(|&file| (include.span, file)));
        }
        files.documents.push(document);
    }
    finish(&files, sources, diagnostics)
}

/// A file's name in its folder's own path. A link to the file is left alone, since the file's
/// includes are looked for beside the link.
fn real_path(path: &Path) -> Option<PathBuf> {
    let folder = Path::new(".").join(path.parent()?).canonicalize().ok()?;
    Some(folder.join(path.file_name()?))
}

/// An XState machine that was folded from source code, with what its reader found wrong.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Folded {
    /// The files that were read, the chosen one first.
    pub sources: Vec<Source>,
    /// None if an error stopped the reader.
    pub machine: Option<crate::config::Value>,
    /// The reader's errors and warnings.
    pub diagnostics: Vec<Diagnostic>,
}

impl Folded {
    /// The machine as a chart.
    pub fn into_chart(self) -> Result<Chart, Report> {
        let Self { sources, machine, mut diagnostics } = self;
        let document = machine.and_then(|machine| formats::read_config(&machine, &mut diagnostics));
        finish(&Files { documents: vec![document], ..Files::default() }, sources, diagnostics)
    }
}

fn finish(
    files: &Files,
    sources: Vec<Source>,
    mut diagnostics: Vec<Diagnostic>,
) -> Result<Chart, Report> {
    let mut chart = resolve::system(files, sources.into(), &mut diagnostics);
    if diagnostics.iter().any(|diagnostic| diagnostic.severity == Severity::Error) {
        return Err(Report::new(chart.sources, diagnostics));
    }
    chart.notes = diagnostics;
    Ok(chart)
}

fn fetch(path: &Path, include: &Name, open: Opener<'_>) -> Result<Source, Diagnostic> {
    let failed = |why: &str| {
        let message = format!("cannot include `{}`: {why}", include.text);
        Diagnostic::error(
            include.span,
            message,
            "name a file beside this chart, or the built-in `turn.ron` or `together.ron`",
        )
    };
    if let Some(text) = open(path).map_err(|why| failed(&why))? {
        return Ok(Source { name: path.display().to_string(), text });
    }
    let (name, text) = BUILT_IN
        .iter()
        .find(|(name, _)| *name == include.text)
        .ok_or_else(|| failed("there is no such file"))?;
    Ok(Source::new(format!("{BUILT_IN_FOLDER}/{name}"), text))
}
