//! Which of a file's machines is meant.

use std::rc::Rc;

use turnchart_chart::backend::Folded;
use turnchart_chart::{Chart, Diagnostic, Report, Span, text};

use crate::fold::Folder;
use crate::scopes::Binding;
use crate::value::{Kind, Machine, Value};

/// How a machine is exported. A later way wins.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Exported {
    No,
    /// It is made inside something that is, such as a factory or a component.
    Inside,
    Itself,
}

struct Candidate<'a> {
    machine: Rc<Machine<'a>>,
    names: Vec<Rc<str>>,
    exported: Exported,
}

impl<'a> Folder<'a> {
    pub fn choose(&mut self, wanted: Option<&str>) -> Result<Rc<Machine<'a>>, Diagnostic> {
        let mut all = self.candidates(false);
        let is_wanted = |one: &Candidate<'_>| {
            wanted.is_none_or(|wanted| one.names.iter().any(|name| &**name == wanted))
        };
        if !all.iter().any(is_wanted) {
            all.extend(self.candidates(true));
        }
        // A name that is the machine's own goes before the name of what it is inside.
        let is_own = |one: &Candidate<'_>| {
            wanted.is_some_and(|wanted| one.names.first().is_some_and(|name| &**name == wanted))
        };
        let chosen =
            all.iter().filter(|one| is_wanted(one)).max_by_key(|one| (one.exported, is_own(one)));
        chosen.map(|one| Rc::clone(&one.machine)).ok_or_else(|| match wanted {
            Some(wanted) if !all.is_empty() => {
                no_such(wanted, all.iter().flat_map(|one| &one.names).map(|name| &**name))
            }
            _ => Diagnostic::error(
                Span::default(),
                "there is no XState machine in this file",
                "give the file that calls `createMachine`, or that holds an object with `states`",
            ),
        })
    }

    /// The file's machines in order, or else its `bare` configs.
    fn candidates(&mut self, bare: bool) -> Vec<Candidate<'a>> {
        let index = Rc::clone(&self.files.indices[0]);
        let mut all = Vec::new();
        let mut add = |value: &Value<'a>, name: Option<&str>, exported| {
            let machine = match &value.kind {
                Kind::Machine(machine) if !bare => Rc::clone(machine),
                Kind::Object(_)
                    if bare
                        && ["states", "initial", "on"]
                            .iter()
                            .any(|key| value.field(key).is_some()) =>
                {
                    Rc::new(Machine {
                        config: value.clone(),
                        implementations: Rc::default(),
                        is_old: false,
                    })
                }
                _ => return,
            };
            let id = machine.config.field("id").and_then(Value::text);
            let names = name.map(Rc::from).into_iter().chain(id).collect();
            all.push(Candidate { machine, names, exported });
        };
        for (number, symbol) in index.symbols.iter().enumerate().filter(|_| bare) {
            if let Binding::Value(..) = symbol.binding {
                add(&self.symbol(0, number), Some(symbol.name), Exported::No);
            }
        }
        let exported: std::collections::HashSet<&str> = (index.exports.iter())
            .filter_map(|export| match export.binding {
                Binding::Local(name) => Some(name),
                Binding::Value(value, _) => {
                    value.get_identifier_reference().map(|name| name.name.as_str())
                }
                _ => None,
            })
            .collect();
        for &(call, owner) in index.calls.iter().filter(|_| !bare) {
            if self.looks_like_machine(call) {
                let before =
                    index.exports.partition_point(|export| export.span.start <= call.span.start);
                let is_inside = index.exports[..before]
                    .last()
                    .is_some_and(|export| export.span.contains_inclusive(call.span))
                    || owner.is_some_and(|owner| exported.contains(owner));
                add(
                    &self.call(0, call),
                    owner,
                    if is_inside { Exported::Inside } else { Exported::No },
                );
            }
        }
        for export in &index.exports {
            let value = self.bound(0, export);
            let local = if let Binding::Local(name) = export.binding {
                Some(name)
            } else {
                value.name.as_deref()
            };
            add(&value, local, Exported::Itself);
            add(&value, Some(export.name), Exported::Itself);
            // `module.exports = { machine }`
            if let (Kind::Object(object), "default", None) =
                (&value.kind, export.name, value.field("states"))
            {
                for entry in object.entries() {
                    entry.value.iter().for_each(|field| {
                        add(field, entry.key.text().as_deref(), Exported::Itself)
                    });
                }
            }
        }
        // An object with no more than `on` is a config only where it is the whole file.
        let is_whole =
            index.symbols.is_empty() || index.exports.iter().any(|export| export.span.is_empty());
        all.retain(|one| !bare || is_whole || one.machine.config.field("states").is_some());
        all
    }
}

fn no_such<'n>(wanted: &str, names: impl Iterator<Item = &'n str>) -> Diagnostic {
    let hint = match text::nearest(wanted, names.take(1_000)) {
        Some(name) => format!("did you mean `{name}`?"),
        None => "none here has a name, so give none".to_owned(),
    };
    Diagnostic::error(Span::default(), format!("there is no machine `{wanted}` in this file"), hint)
}

/// The same for a chart in another format: itself, or one that it runs, by `id` or `src`.
pub(crate) fn in_chart(chart: Chart, wanted: Option<&str>) -> Result<Chart, Report> {
    let Some(wanted) = wanted.filter(|&wanted| wanted != chart.id()) else { return Ok(chart) };
    let ids = chart.child_sources().filter_map(|(src, _)| Some((src, chart.child_summary(src)?.0)));
    let children: Vec<(&str, &str)> = ids.collect();
    let found = children.iter().find(|(src, id)| [*src, *id].contains(&wanted));
    found.and_then(|(src, _)| chart.child(src)).map(Ok).unwrap_or_else(|| {
        let error = no_such(wanted, children.iter().map(|&(src, _)| src).chain([chart.id()]));
        Folded { sources: chart.sources().to_vec(), machine: None, diagnostics: vec![error] }
            .into_chart()
    })
}
