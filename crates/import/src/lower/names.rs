//! Names for code, and the code's text as their descriptions.

use std::collections::{BTreeMap, HashMap, HashSet};

use turnchart_chart::Span;
use turnchart_chart::backend::Value as Plain;

use super::{Fields, Lowering, string};
use crate::value::{Kind, Value};

/// What `export --to typescript` writes where it has no code.
const STUBS: [&str; 5] = [
    "(_, _params: unknown) => {}",
    "(_, _params: unknown) => false",
    "() => {}",
    "() => false",
    "fromPromise(() => new Promise(() => {}))",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Sort {
    Action,
    Guard,
    Delay,
    Actor,
}

impl Sort {
    /// The fields of the implementations that hold it.
    fn lists(self) -> &'static [&'static str] {
        [&["actions"][..], &["guards"], &["delays"], &["actors", "services"]][self as usize]
    }
}

/// Where in a machine something stands.
#[derive(Clone, Copy)]
pub(super) struct Place<'p> {
    pub state: &'p str,
    /// An event, or a word such as `entry`.
    pub trigger: &'p str,
    /// Whether entering the state again would do something.
    pub is_busy: bool,
}

impl Place<'_> {
    /// `enter_idle`, `idle_on_submit`, `idle_allows_submit`, `loading_actor`.
    fn name(self, sort: Sort) -> String {
        let (state, trigger) = (snake_case(self.state), snake_case(self.trigger));
        match (sort, trigger.as_str()) {
            (Sort::Action, "entry") => format!("enter_{state}"),
            (Sort::Action, "exit") => format!("exit_{state}"),
            (Sort::Action, "always") => format!("leave_{state}"),
            (Sort::Action, "") => format!("{state}_on_any"),
            (Sort::Action, _) => format!("{state}_on_{trigger}"),
            (Sort::Guard, "always") => format!("may_leave_{state}"),
            (Sort::Guard, "") => format!("{state}_holds"),
            (Sort::Guard, _) => format!("{state}_allows_{trigger}"),
            (Sort::Delay, _) => format!("{state}_delay"),
            (Sort::Actor, _) => format!("{state}_actor"),
        }
    }
}

/// The first few words of a name, in lower case and joined by underscores.
fn snake_case(name: &str) -> String {
    let (mut words, mut previous) = (Vec::<String>::new(), ' ');
    for character in name.chars().take(100) {
        let is_new =
            !previous.is_alphanumeric() || (character.is_uppercase() && previous.is_lowercase());
        words.extend((character.is_alphanumeric() && is_new).then(String::new));
        if let (Some(word), true) = (words.last_mut(), character.is_alphanumeric()) {
            word.extend(character.to_lowercase());
        }
        previous = character;
    }
    words[..words.len().min(4)].join("_")
}

/// What tells a piece of code from others: its place, or if it is only known by name, that and its text.
type Identity = Result<Span, (String, String)>;

/// One machine's names.
#[derive(Default)]
pub(super) struct Names {
    given: HashMap<(Sort, Identity), String>,
    taken: HashSet<String>,
    /// The last number that was put after each name.
    numbers: HashMap<String, usize>,
    described: HashSet<(String, Span)>,
    lists: BTreeMap<&'static str, BTreeMap<String, Plain>>,
}

impl Names {
    pub fn declare(&mut self, list: &'static str, name: &str, value: Plain) {
        self.lists.entry(list).or_default().insert(name.to_owned(), value);
    }

    pub fn into_lists(self) -> impl Iterator<Item = (&'static str, Fields)> {
        let fields = |list: BTreeMap<String, Plain>| {
            list.into_iter().map(|(name, value)| ((name, value.span), value)).collect()
        };
        self.lists.into_iter().map(move |(name, list)| (name, fields(list)))
    }
}

impl<'a> Lowering<'_, 'a> {
    pub(super) fn source_text(&self, span: Span) -> &str {
        self.folder.files.sources[span.file].text.get(span.start..span.end).unwrap_or_default()
    }

    /// What `setup`, `createMachine` or `provide` was last given under `name`.
    pub(super) fn implementation(&mut self, sort: Sort, name: &str) -> Option<Value<'a>> {
        let machine = std::rc::Rc::clone(&self.machine);
        let lists = machine
            .implementations
            .iter()
            .rev()
            .flat_map(|all| sort.lists().iter().filter_map(|list| all.field(list)));
        lists.into_iter().find_map(|list| match list.kind {
            Kind::Module(file) => self.folder.export(file, name),
            _ => list.field(name).cloned(),
        })
    }

    /// Keeps the text of `code` as the description of `name`. Fails if that is past a limit.
    pub(super) fn describe(&mut self, name: &str, code: &Value<'a>) -> Option<()> {
        if matches!(&code.kind, Kind::Unknown(own) if own.is_fault) {
            return self.unknown(code, &format!("`{name}`"));
        }
        if !self.names.described.insert((name.to_owned(), code.origin)) {
            return Some(());
        }
        let text = unindented(&self.folder.files.sources[code.origin.file].text, code.origin);
        if text != name && !STUBS.contains(&&*text) && self.spend(code.span, text.len() / 16) {
            // A guard and an action may share a name.
            let before =
                self.names.lists.get("descriptions").and_then(|all| all.get(name)?.as_str());
            let text = before
                .filter(|&before| before != text)
                .map_or(text.clone(), |before| format!("{before}\n\n{text}"));
            self.names.declare("descriptions", name, string(code.origin, text));
        }
        Some(())
    }

    /// A name for code that stands where a name could: its identifier, or else one from its place.
    pub(super) fn name_code(
        &mut self,
        sort: Sort,
        code: &Value<'a>,
        place: Place<'_>,
    ) -> Option<String> {
        let key = match (&code.name, matches!(code.kind, Kind::Unknown(_))) {
            (Some(name), true) => {
                Err((name.to_string(), self.source_text(code.span).chars().take(200).collect()))
            }
            _ => Ok(code.origin),
        };
        if let Some(name) = self.names.given.get(&(sort, key.clone())) {
            return Some(name.clone());
        }
        let wanted = code.name.as_deref().map_or_else(|| place.name(sort), str::to_owned);
        let mut name = wanted.clone();
        while !self.is_free(sort, &name, code) {
            let number = self.names.numbers.entry(wanted.clone()).or_insert(1);
            *number += 1;
            name = format!("{wanted}_{number}");
        }
        self.names.taken.insert(name.clone());
        self.names.given.insert((sort, key), name.clone());
        if !matches!(code.kind, Kind::Machine(_)) {
            self.describe(&name, code)?;
        }
        Some(name)
    }

    /// Whether `name` can be given to `code` without standing for something else too.
    fn is_free(&mut self, sort: Sort, name: &str, code: &Value<'a>) -> bool {
        let is_written = code.name.as_deref() != Some(name)
            && self.folder.files.indices.iter().any(|index| index.strings.contains(name));
        !is_written
            && !self.names.taken.contains(name)
            && self.implementation(sort, name).is_none_or(|own| own.origin == code.origin)
    }
}

/// The text at `span`, without the indentation of the line that it starts on.
fn unindented(text: &str, span: Span) -> String {
    let code = text.get(span.start..span.end).unwrap_or_default();
    if !code.contains('\n') {
        return code.to_owned();
    }
    let line = text[..span.start].rsplit('\n').next().unwrap_or_default();
    let indent = &line[..line.len() - line.trim_start().len()];
    code.lines()
        .map(|line| line.strip_prefix(indent).unwrap_or(line))
        .collect::<Vec<_>>()
        .join("\n")
}
