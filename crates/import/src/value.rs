//! What an expression is known to be, without running it.

use std::rc::Rc;

use indexmap::IndexMap;
use oxc_ast::ast::Expression;
use turnchart_chart::Span;

#[derive(Clone)]
pub(crate) struct Value<'a> {
    pub kind: Kind<'a>,
    /// Where it is used.
    pub span: Span,
    /// Where it is written out.
    pub origin: Span,
    /// The identifier or the field that it was reached by.
    pub name: Option<Rc<str>>,
}

#[derive(Clone)]
pub(crate) enum Kind<'a> {
    Undefined,
    Null,
    Boolean(bool),
    Number(f64),
    String(Rc<str>),
    Array(Rc<[Value<'a>]>),
    Object(Rc<Object<'a>>),
    /// Code, and the one expression that it returns, if it has just one.
    Function(Option<&'a Expression<'a>>),
    /// The exports of the file with this number.
    Module(usize),
    /// XState's export of this name. The empty name is the library itself.
    Library(Rc<str>),
    /// A call of such an export, as `raise(…)` is.
    Call(Rc<str>, Rc<[Value<'a>]>),
    /// What `setup` gives: implementations, the latest last.
    Setup(Rc<[Value<'a>]>),
    Machine(Rc<Machine<'a>>),
    Unknown(Rc<Unknown>),
}

pub(crate) struct Machine<'a> {
    pub config: Value<'a>,
    /// Objects with `actions`, `guards` and so on, the latest last.
    pub implementations: Rc<[Value<'a>]>,
    /// Whether it is made in a way that only version 4 has.
    pub is_old: bool,
}

pub(crate) struct Unknown {
    /// A clause, such as "it is made by a call".
    pub why: String,
    /// For what comes from an import that is not read: the way to it, such as `Events.GO`.
    pub path: Option<Vec<String>>,
    /// Whether it is past a limit, or is no valid program, so that even as code it is an error.
    pub is_fault: bool,
}

#[derive(Clone)]
pub(crate) struct Entry<'a> {
    /// A string, unless it is unknown. For an unknown spread it is what is spread.
    pub key: Value<'a>,
    /// None for an unknown spread.
    pub value: Option<Value<'a>>,
    /// How many unknown entries came before it. A later one may overwrite it.
    gaps_before: usize,
}

#[derive(Clone, Default)]
pub(crate) struct Object<'a> {
    /// An unknown key stands under its number.
    entries: IndexMap<Result<Rc<str>, usize>, Entry<'a>>,
    gaps: usize,
}

impl<'a> Object<'a> {
    pub fn insert(&mut self, key: Value<'a>, value: Option<Value<'a>>) {
        let name = key.text().filter(|_| value.is_some()).ok_or(self.gaps);
        self.gaps += usize::from(name.is_err());
        self.entries.insert(name, Entry { key, value, gaps_before: self.gaps });
    }

    pub fn entries(&self) -> impl ExactSizeIterator<Item = &Entry<'a>> + DoubleEndedIterator {
        self.entries.values()
    }

    /// What is written under `key`, whatever unknown entries there are.
    pub fn get(&self, key: &str) -> Option<&Value<'a>> {
        self.entries.get(&Ok(Rc::from(key)))?.value.as_ref()
    }

    /// Whether an unknown entry may give `key` another value than [`get`](Self::get) does.
    pub fn may_hide(&self, key: &str) -> bool {
        self.entries.get(&Ok(Rc::from(key))).map_or(0, |entry| entry.gaps_before) < self.gaps
    }
}

impl<'a> Kind<'a> {
    pub fn unknown(why: impl Into<String>) -> Self {
        Self::Unknown(Rc::new(Unknown { why: why.into(), path: None, is_fault: false }))
    }

    pub fn fault(why: impl Into<String>) -> Self {
        Self::Unknown(Rc::new(Unknown { why: why.into(), path: None, is_fault: true }))
    }

    pub fn at(self, span: Span) -> Value<'a> {
        Value { kind: self, span, origin: span, name: None }
    }
}

impl<'a> Value<'a> {
    /// A string, or a number as JavaScript would write it.
    pub fn text(&self) -> Option<Rc<str>> {
        match &self.kind {
            Kind::String(text) => Some(Rc::clone(text)),
            // Adding 0 takes the sign off a negative zero.
            Kind::Number(number) => Some((number + 0.0).to_string().into()),
            _ => None,
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self.kind, Kind::Undefined | Kind::Null)
    }

    /// What a condition makes of it, if that is known.
    pub fn truth(&self) -> Option<bool> {
        Some(match &self.kind {
            Kind::Unknown(_) => return None,
            Kind::Undefined | Kind::Null => false,
            Kind::Boolean(flag) => *flag,
            Kind::Number(number) => *number != 0.0 && !number.is_nan(),
            Kind::String(text) => !text.is_empty(),
            _ => true,
        })
    }

    /// An object's field, unless that is nothing.
    pub fn field(&self, key: &str) -> Option<&Self> {
        let Kind::Object(object) = &self.kind else { return None };
        object.get(key).filter(|value| !value.is_nothing())
    }

    /// An array's items, or the value alone.
    pub fn items(&self) -> &[Self] {
        if let Kind::Array(items) = &self.kind { items } else { std::slice::from_ref(self) }
    }

    /// What is left of it after an operation that needed to know it.
    pub fn obscured(&self) -> Kind<'a> {
        match &self.kind {
            Kind::Unknown(own) if own.is_fault => self.kind.clone(),
            Kind::Unknown(own) => Kind::unknown(&*own.why),
            _ => Kind::unknown("it is worked out when the program runs"),
        }
    }
}
