//! From a folded machine to the plain config that the chart crate reads, with a name for each piece
//! of code. What decides the machine's shape and is not known is an error.

mod actions;
mod names;
mod states;
mod transitions;

use std::collections::HashMap;
use std::rc::Rc;

use turnchart_chart::backend::{Data, Key, Value as Plain};
use turnchart_chart::{Diagnostic, Severity, Span, limits};

use self::names::Names;
use crate::fold::Folder;
use crate::value::{Entry, Kind, Machine, Value};

/// The most values in the machines once their constants are written out. Sixteen bytes of text
/// count as one.
const VALUES: usize = 2_000_000;

type Fields = Vec<(Key, Plain)>;

struct Lowering<'f, 'a> {
    folder: &'f mut Folder<'a>,
    diagnostics: Vec<Diagnostic>,
    /// The root, then each machine that is run below it.
    machines: Vec<Rc<Machine<'a>>>,
    numbers: HashMap<*const Machine<'a>, usize>,
    /// The one that is being lowered, and its names.
    machine: Rc<Machine<'a>>,
    names: Names,
    values: usize,
    states: usize,
    is_past_limit: bool,
}

/// The config of `root`, with the machines that it runs in its `meta`; none after an error.
pub(crate) fn system<'a>(
    folder: &mut Folder<'a>,
    root: Rc<Machine<'a>>,
) -> (Option<Plain>, Vec<Diagnostic>) {
    let mut lowering = Lowering {
        folder,
        diagnostics: Vec::new(),
        machines: vec![Rc::clone(&root)],
        numbers: HashMap::new(),
        machine: root,
        names: Names::default(),
        values: 0,
        states: 0,
        is_past_limit: false,
    };
    let mut configs = Vec::new();
    while let Some(machine) = lowering.machines.get(configs.len()) {
        lowering.machine = Rc::clone(machine);
        let mut config = lowering.root();
        for (list, entries) in std::mem::take(&mut lowering.names).into_lists() {
            declare(&mut config, list, entries);
        }
        configs.push(config);
    }
    let mut root = configs.remove(0);
    let charts =
        (1..).zip(configs).map(|(number, config)| ((chart_key(number), config.span), config));
    declare(&mut root, "charts", charts.collect());
    let is_sound = lowering.diagnostics.iter().all(|one| one.severity != Severity::Error);
    (is_sound.then_some(root), lowering.diagnostics)
}

/// No `src` that a person writes looks like this.
fn chart_key(number: usize) -> String {
    format!("(machine {number})")
}

/// Adds to one of the lists that a machine keeps under `meta.turnchart`.
fn declare(config: &mut Plain, list: &str, entries: Fields) {
    if entries.is_empty() {
        return;
    }
    let (span, mut place) = (config.span, config);
    for key in ["meta", "turnchart", list] {
        let fields = fields_of(place);
        let found = fields.iter().position(|((name, _), _)| name == key).unwrap_or_else(|| {
            fields.push(((key.to_owned(), span), object(span, Vec::new())));
            fields.len() - 1
        });
        place = &mut fields[found].1;
    }
    let fields = fields_of(place);
    let known: std::collections::HashSet<String> =
        fields.iter().map(|((name, _), _)| name.clone()).collect();
    fields.extend(entries.into_iter().filter(|((name, _), _)| !known.contains(name)));
}

/// The fields of `value`, which is put under the key `value` if it is no object.
fn fields_of(value: &mut Plain) -> &mut Fields {
    if !value.is_object() {
        *value = object(value.span, vec![field("value", value.clone())]);
    }
    let Data::Object(fields) = &mut value.data else { unreachable!("it was just made an object") };
    fields
}

fn string(span: Span, text: impl Into<String>) -> Plain {
    Plain { span, data: Data::String(text.into()) }
}

fn object(span: Span, fields: Fields) -> Plain {
    Plain { span, data: Data::Object(fields) }
}

fn array(span: Span, items: Vec<Plain>) -> Plain {
    Plain { span, data: Data::Array(items) }
}

fn field(key: &str, value: Plain) -> (Key, Plain) {
    ((key.to_owned(), value.span), value)
}

/// Stands for what a chart has no place for, so that the chart's reader names it unless it is empty.
fn left_behind(value: &Value<'_>) -> Plain {
    let is_empty = match &value.kind {
        Kind::Object(object) => object.entries().len() == 0,
        _ => value.is_nothing() || value.items().is_empty(),
    };
    Plain {
        span: value.span,
        data: if is_empty { Data::Array(Vec::new()) } else { Data::Boolean(true) },
    }
}

impl<'a> Lowering<'_, 'a> {
    fn warn(&mut self, span: Span, message: String, hint: impl Into<String>) {
        self.diagnostics.push(Diagnostic::warning(span, message, hint));
    }

    fn past_limit(&mut self, span: Span, message: &str) {
        if !std::mem::replace(&mut self.is_past_limit, true) {
            self.diagnostics.push(Diagnostic::error(
                span,
                message,
                "split it into smaller, flatter machines",
            ));
        }
    }

    /// Counts values against the limit. Tells whether there is room for them.
    fn spend(&mut self, span: Span, values: usize) -> bool {
        self.values += values;
        if self.values > VALUES {
            self.past_limit(
                span,
                "with its constants written out, the machine is past the limit of 2,000,000 values",
            );
        }
        !self.is_past_limit
    }

    /// Tells whether there is room for one more level.
    fn descend(&mut self, span: Span, depth: usize) -> bool {
        if depth > limits::LEVELS {
            self.past_limit(span, "nested deeper than the limit of 32 levels");
        }
        !self.is_past_limit
    }

    /// Reports that `value`, which is `what`, decides the shape and cannot be used.
    fn unknown<T>(&mut self, value: &Value<'a>, what: &str) -> Option<T> {
        let why = match &value.kind {
            Kind::Unknown(own) => &own.why,
            Kind::Function(_) | Kind::Call(..) => "it is code",
            _ => {
                let message = format!("this cannot be {what}");
                self.diagnostics.push(Diagnostic::error(
                    value.span,
                    message,
                    "write it as XState's documentation does",
                ));
                return self.count_mistake(value.span);
            }
        };
        let message = format!("{what} cannot be known without running the program: {why}");
        let hint = "write it out, or as a `const`, here or in a file that this one imports by a relative path";
        self.diagnostics.push(Diagnostic::error(value.span, message, hint));
        self.count_mistake(value.span)
    }

    /// A shared constant makes its mistakes at each use, and they must not fill the memory.
    fn count_mistake<T>(&mut self, span: Span) -> Option<T> {
        self.spend(span, 16);
        None
    }

    fn items<'v>(
        &mut self,
        value: &'v Value<'a>,
    ) -> impl Iterator<Item = &'v Value<'a>> + use<'v, 'a> {
        let items = if self.spend(value.span, value.items().len()) { value.items() } else { &[] };
        items.iter().filter(|item| !item.is_nothing())
    }

    /// The keys and values of an object that is `what`. Each key is a string or is unknown.
    fn entries<'v>(
        &mut self,
        value: &'v Value<'a>,
        what: &str,
    ) -> Vec<(&'v Value<'a>, &'v Value<'a>)> {
        let Kind::Object(object) = &value.kind else {
            return self.unknown(value, what).unwrap_or_default();
        };
        if !self.spend(value.span, 1 + object.entries().len()) {
            return Vec::new();
        }
        let known = |entry: &'v Entry<'a>| match &entry.value {
            Some(value) => Some((&entry.key, value)),
            None => self.unknown(&entry.key, &format!("what is spread into {what}")),
        };
        object.entries().filter_map(known).collect()
    }

    /// Lowers each field of an object that is `what` with `lower`, unless that field is nothing.
    fn fields(
        &mut self,
        value: &Value<'a>,
        what: &str,
        mut lower: impl FnMut(&mut Self, &str, &Value<'a>) -> Option<Plain>,
    ) -> Plain {
        let mut fields = Vec::new();
        for (key, value) in
            self.entries(value, what).into_iter().filter(|(_, value)| !value.is_nothing())
        {
            let name = key.text().or_else(|| self.unknown(key, &format!("a field of {what}")));
            if let Some(name) = name.filter(|name| self.spend(key.span, name.len() / 16)) {
                fields.extend(
                    lower(self, &name, value).map(|value| ((name.to_string(), key.span), value)),
                );
            }
        }
        object(value.span, fields)
    }

    fn text(&mut self, value: &Value<'a>) -> Option<Plain> {
        let text = value.text()?;
        self.spend(value.span, text.len() / 16).then(|| string(value.span, &*text))
    }

    /// The name of a state or an event. A constant from an import that is missing stands for itself.
    fn name(
        &mut self,
        value: &Value<'a>,
        what: &str,
        spell: fn(&[String]) -> Option<String>,
    ) -> Option<Plain> {
        match &value.kind {
            Kind::Unknown(own) if let Some(name) = own.path.as_deref().and_then(spell) => {
                let message = format!("the value of this is not known, so it is called `{name}`");
                self.warn(value.span, message, &*own.why);
                self.spend(value.span, 16 + name.len() / 16).then(|| string(value.span, name))
            }
            _ => self.text(value).or_else(|| self.unknown(value, what)),
        }
    }

    /// Constant data, as in `meta`. What is not constant is left behind.
    fn data(&mut self, value: &Value<'a>, depth: usize) -> Option<Plain> {
        if !self.descend(value.span, depth) || !self.spend(value.span, 1) {
            return None;
        }
        let data = match &value.kind {
            Kind::Undefined => return None,
            Kind::Null => Data::Null,
            Kind::Boolean(flag) => Data::Boolean(*flag),
            Kind::Number(_) => Data::Number(value.text()?.to_string()),
            Kind::String(_) => return self.text(value),
            Kind::Array(items) => {
                Data::Array(items.iter().filter_map(|item| self.data(item, depth + 1)).collect())
            }
            Kind::Object(object) => {
                let entries = object.entries().filter_map(|Entry { key, value, .. }| {
                    let name = self.data(key, depth).and(key.text())?.to_string();
                    Some(((name, key.span), self.data(value.as_ref()?, depth + 1)?))
                });
                Data::Object(entries.collect())
            }
            _ => {
                self.warn(
                    value.span,
                    "what is not constant here is not carried over".to_owned(),
                    "write it out",
                );
                return self.count_mistake(value.span);
            }
        };
        Some(Plain { span: value.span, data })
    }
}
