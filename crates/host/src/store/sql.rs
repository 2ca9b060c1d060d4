//! Statements and rows, as both databases have them.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Topic;

/// A parameter or a column. Every number is a `BIGINT`.
pub enum Value {
    Int(Option<i64>),
    Text(Option<String>),
}

impl Value {
    pub fn json(value: &impl Serialize) -> Self {
        Self::Text(serde_json::to_string(value).ok())
    }
}

impl From<Option<u64>> for Value {
    fn from(number: Option<u64>) -> Self {
        Self::Int(number.map(|number| number as i64))
    }
}

impl From<u64> for Value {
    fn from(number: u64) -> Self {
        Some(number).into()
    }
}

impl From<Option<&str>> for Value {
    fn from(text: Option<&str>) -> Self {
        Self::Text(text.map(str::to_owned))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Some(text).into()
    }
}

/// SQL with parameters from `$1`. `{now}` is the database's own time, in milliseconds.
pub struct Statement {
    pub text: &'static str,
    pub values: Vec<Value>,
}

macro_rules! sql {
    ($text:expr $(, $value:expr)* $(,)?) => {
        $crate::store::Statement { text: $text, values: vec![$($value.into()),*] }
    };
}
pub(super) use sql;

pub struct Row(pub Vec<Value>);

impl Row {
    pub fn number(&self, column: usize) -> Option<u64> {
        if let Value::Int(number) = self.0[column] { number.map(|own| own as u64) } else { None }
    }

    pub fn count(&self, column: usize) -> u64 {
        self.number(column).unwrap_or(0)
    }

    pub fn optional(&self, column: usize) -> Option<&str> {
        if let Value::Text(text) = &self.0[column] { text.as_deref() } else { None }
    }

    pub fn text(&self, column: usize) -> &str {
        self.optional(column).unwrap_or_default()
    }

    pub fn json<T: DeserializeOwned>(&self, column: usize) -> Option<T> {
        serde_json::from_str(self.text(column)).ok()
    }
}

/// Statements that are stored together or not at all.
pub struct Write {
    pub first: Statement,
    /// They run, in any order, only if the first has touched a row.
    pub then: Vec<Statement>,
    /// What the other servers are then told, and of which table.
    pub news: Option<(Topic, String)>,
}

impl From<Statement> for Write {
    fn from(first: Statement) -> Self {
        Self { first, then: Vec::new(), news: None }
    }
}

/// What came of a write's first statement.
pub struct Done {
    pub has_touched: bool,
    pub rows: Vec<Row>,
}

impl Done {
    pub fn of_count(count: u64) -> Self {
        Self { has_touched: count > 0, rows: Vec::new() }
    }

    pub fn of_rows(rows: Vec<Row>) -> Self {
        Self { has_touched: !rows.is_empty(), rows }
    }
}
