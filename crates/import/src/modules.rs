//! Files: finding and parsing them, and what their names and exports stand for.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use oxc_ast_visit::Visit;
use oxc_parser::{ParseOptions, Parser};
use oxc_span::SourceType;
use path_clean::clean;
use turnchart_chart::{Diagnostic, Source, Span, limits};

use crate::fold::Folder;
use crate::nesting;
use crate::scopes::{Binding, Index, Symbol};
use crate::value::{Kind, Unknown, Value};

/// The most files that are read for one chart.
const FILES: usize = 1_000;
const ENDINGS: [&str; 9] = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs", "json"];

/// Gives the text of the file at a path, or why it cannot be read; nothing if there is no such file.
pub(crate) type Opener<'o> = &'o (dyn Fn(&Path) -> Option<Result<String, String>> + Sync);

#[derive(Default)]
pub(crate) struct Files<'a> {
    pub sources: Vec<Source>,
    /// One for each source. It is empty for a file that does not parse.
    pub indices: Vec<Rc<Index<'a>>>,
    /// The file at each path that has been asked for, or why there is none.
    known: HashMap<PathBuf, Result<usize, String>>,
    bytes: usize,
}

pub(crate) fn span(file: usize, span: oxc_span::Span) -> Span {
    Span::new(file, span.start as usize..span.end as usize)
}

impl<'a> Folder<'a> {
    pub fn add_main(&mut self, source: Source) -> Result<(), Diagnostic> {
        self.files.known.insert(clean(&source.name), Ok(0));
        self.add(source).map(drop)
    }

    fn add(&mut self, source: Source) -> Result<usize, Diagnostic> {
        let (file, text) = (self.files.sources.len(), self.allocator.alloc_str(&source.text));
        let ending = Path::new(&source.name).extension().unwrap_or_default().to_ascii_lowercase();
        self.files.bytes += text.len();
        self.files.sources.push(source);
        self.files.indices.push(Rc::default());
        if text.len() > limits::BYTES {
            let message = "the file is larger than the limit of 8 MiB";
            return Err(Diagnostic::error(Span::new(file, 0..0), message, "make it smaller"));
        }
        nesting::check(text).map_err(|(place, limit)| {
            Diagnostic::error(
                Span::new(file, place),
                limit,
                "give the inner parts names of their own",
            )
        })?;
        // `<T>x` is a cast in one dialect and a tag in the other, and a name does not always tell.
        let [first, second] = [ending != "ts", ending == "ts"].map(|has_jsx| {
            move |folder: &Self| {
                folder.index(file, text, SourceType::ts().with_unambiguous(true).with_jsx(has_jsx))
            }
        });
        self.files.indices[file] =
            Rc::new(first(self).or_else(|error| second(self).map_err(|_| error))?);
        Ok(file)
    }

    fn index(
        &self,
        file: usize,
        text: &'a str,
        dialect: SourceType,
    ) -> Result<Index<'a>, Diagnostic> {
        let options =
            ParseOptions { allow_return_outside_function: true, ..ParseOptions::default() };
        let parser = || Parser::new(self.allocator, text, dialect).with_options(options);
        let mut index = Index::default();
        // JSON, or a bare config, is one object. As a program it would be a block.
        let is_object = turnchart_chart::formats::Format::detect("", text)
            == turnchart_chart::formats::Format::XState;
        let errors = if is_object {
            let text = text.trim_end().trim_end_matches([';', ',']);
            Parser::new(self.allocator, text, dialect)
                .parse_expression()
                .map(|object| {
                    let object = &*self.allocator.alloc(object);
                    index.visit_expression(object);
                    let (binding, span) =
                        (Binding::Value(object, Vec::new()), oxc_span::Span::default());
                    index.exports.push(Symbol { name: "default", binding, span, changed: None });
                })
                .err()
        } else {
            let parsed = parser().parse();
            index.visit_program(self.allocator.alloc(parsed.program));
            // What the parser got past, such as a modifier in the wrong place, changes no machine.
            parsed.panicked.then_some(parsed.diagnostics)
        };
        let Some(errors) = errors else { return Ok(index.finish()) };
        let error = errors.errors().last();
        let place = error.and_then(|error| error.labels.first()).map(|label| label.span());
        let why = error.map_or("it cannot be parsed", |error| &error.message);
        let hint = error.and_then(|error| error.help.as_deref()).unwrap_or("mend the syntax here");
        let message = format!("this is not TypeScript or JavaScript: {why}");
        Err(Diagnostic::error(span(file, place.unwrap_or_default()), message, hint))
    }

    /// The file that `from` means by `specifier`, or why it is not read.
    fn find(&mut self, from: usize, specifier: &str) -> Result<usize, String> {
        if !specifier.starts_with('.') {
            return Err("only relative imports are followed".to_owned());
        }
        let folder = Path::new(&self.files.sources[from].name).parent().unwrap_or(Path::new(""));
        let wanted = clean(folder.join(specifier));
        if let Some(known) = self.files.known.get(&wanted) {
            return known.clone();
        }
        // TypeScript has people write `.js` for a file that ends in `.ts`.
        let has_ending =
            wanted.extension().is_some_and(|own| ENDINGS.iter().any(|ending| own == *ending));
        let stem = if has_ending { wanted.with_extension("") } else { wanted.clone() };
        let completed = [stem, wanted.join("index")]
            .into_iter()
            .flat_map(|stem| ENDINGS.map(|ending| stem.with_added_extension(ending)));
        let mut paths = has_ending.then(|| wanted.clone()).into_iter().chain(completed);
        let found = paths.find_map(|path| self.read(path));
        let found = found.unwrap_or_else(|| Err("there is no such file".to_owned()));
        self.files.known.insert(wanted, found.clone());
        found
    }

    fn read(&mut self, path: PathBuf) -> Option<Result<usize, String>> {
        if let Some(&Ok(file)) = self.files.known.get(&path) {
            return Some(Ok(file));
        }
        if self.files.sources.len() >= FILES || self.files.bytes > limits::INCLUDED_BYTES {
            return Some(Err("the imports are past the limit of 1,000 files or 64 MiB".to_owned()));
        }
        let file = (self.open)(&path)?.and_then(|text| {
            self.add(Source::new(path.display().to_string(), &text)).map_err(|error| {
                let (line, _) = self.files.sources[error.span.file].locate(error.span.start);
                format!("at its line {line}, {}", error.message)
            })
        });
        self.files.known.insert(path, file.clone());
        Some(file)
    }

    /// What `from` gets by importing `name`, or without one the whole module. It calls that `local`.
    pub fn import(
        &mut self,
        from: usize,
        specifier: &str,
        name: Option<&str>,
        local: &str,
        at: Span,
    ) -> Value<'a> {
        let is_xstate = specifier.split(['/', ':', '@']).any(|part| part == "xstate")
            && !specifier.starts_with('.');
        if is_xstate {
            return Kind::Library(
                name.filter(|&name| name != "default").unwrap_or_default().into(),
            )
            .at(at);
        }
        let found = self.find(from, specifier).and_then(|file| match name {
            None => Ok(Kind::Module(file).at(at)),
            Some(name) => {
                self.export(file, name).ok_or_else(|| format!("it has no export `{name}`"))
            }
        });
        found.unwrap_or_else(|why| match name {
            // A project's own wrapper of XState keeps these names.
            Some(name @ ("createMachine" | "setup")) => Kind::Library(name.into()).at(at),
            _ => {
                let why = format!("it comes from `{specifier}`, which is not read: {why}");
                let path = Some(Vec::from_iter((!local.is_empty()).then(|| local.to_owned())));
                Kind::Unknown(Rc::new(Unknown { why, path, is_fault: false })).at(at)
            }
        })
    }

    pub fn export(&mut self, file: usize, name: &str) -> Option<Value<'a>> {
        let key = (file, name.to_owned());
        if let Some(known) = self.exports.get(&key) {
            return known.clone();
        }
        // Files may re-export each other.
        self.exports.insert(key.clone(), None);
        let index = Rc::clone(&self.files.indices[file]);
        let own = |name: &str| index.exports.iter().rfind(|export| export.name == name);
        let found = match (own(name), own("default")) {
            (Some(export), _) => Some(self.bound(file, export)),
            // CommonJS and JSON have the one object.
            (None, Some(all)) if let Some(field) = self.bound(file, all).field(name) => {
                Some(field.clone())
            }
            _ => index.stars.iter().find_map(|star| {
                let value = self.deeper(Span::new(file, 0..0), |folder| {
                    folder.import(file, star, Some(name), name, Span::new(file, 0..0))
                });
                Some(value).filter(|value| {
                    value.origin != Span::new(file, 0..0) || matches!(value.kind, Kind::Library(_))
                })
            }),
        };
        self.exports.insert(key, found.clone());
        found
    }

    /// The value of a file's symbol. Each is worked out once.
    pub fn symbol(&mut self, file: usize, number: usize) -> Value<'a> {
        if let Some(known) = self.symbols.get(&(file, number)) {
            return known.clone();
        }
        let index = Rc::clone(&self.files.indices[file]);
        let symbol = &index.symbols[number];
        let circular = Kind::fault(format!("`{}` is defined in terms of itself", symbol.name));
        self.symbols.insert((file, number), circular.at(span(file, symbol.span)));
        let mut value = self.bound(file, symbol);
        let is_data = !matches!(
            value.kind,
            Kind::Machine(_) | Kind::Library(_) | Kind::Module(_) | Kind::Unknown(_)
        );
        if let (Some(change), true) = (symbol.changed, is_data) {
            value.kind = self.changed(file, symbol.name, change);
        }
        self.symbols.insert((file, number), value.clone());
        value
    }

    fn changed(&self, file: usize, name: &str, at: oxc_span::Span) -> Kind<'a> {
        let (line, _) = self.files.sources[file].locate(at.start as usize);
        Kind::unknown(format!("`{name}` is changed at line {line}"))
    }

    pub fn bound(&mut self, file: usize, symbol: &Symbol<'a>) -> Value<'a> {
        let at = span(file, symbol.span);
        self.deeper(at, |folder| match &symbol.binding {
            Binding::Value(value, keys) => {
                let value = folder.fold(file, value);
                keys.iter().fold(value, |value, key| folder.member(&value, key, at))
            }
            Binding::Enum(own) => folder.enumeration(file, own).at(at),
            Binding::Function(function) => crate::calls::function(function.body.as_deref()).at(at),
            Binding::Import(specifier, name) => {
                folder.import(file, specifier, *name, symbol.name, at)
            }
            Binding::Local(name) if let Some(number) = folder.files.indices[file].at_top(name) => {
                folder.symbol(file, number)
            }
            Binding::Local(_) | Binding::Opaque => {
                Kind::unknown(format!("`{}` gets its value when the program runs", symbol.name))
                    .at(at)
            }
        })
    }
}
