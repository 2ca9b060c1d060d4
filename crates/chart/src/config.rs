//! An XState machine as plain data, with a place for every value. It is read from JSON, or folded
//! from source code.

use serde::{Deserialize, Serialize};

use crate::Span;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Value {
    pub span: Span,
    pub data: Data,
}

/// A field's name and place.
pub type Key = (String, Span);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Data {
    Null,
    Boolean(bool),
    Number(String),
    String(String),
    Array(Vec<Value>),
    /// In the order written, repeated keys among them.
    Object(Vec<(Key, Value)>),
}

impl Value {
    pub fn is_object(&self) -> bool {
        matches!(self.data, Data::Object(_))
    }

    pub fn is_null(&self) -> bool {
        matches!(self.data, Data::Null)
    }

    pub fn as_str(&self) -> Option<&str> {
        if let Data::String(text) = &self.data { Some(text) } else { None }
    }

    /// An array's items, or the value alone: XState takes either wherever it takes a list.
    pub fn items(&self) -> &[Self] {
        match &self.data {
            Data::Array(items) => items,
            Data::Null => &[],
            _ => std::slice::from_ref(self),
        }
    }

    /// The value under `key`, if this is an object that has one.
    pub fn field(&self, key: &str) -> Option<&Self> {
        let Data::Object(entries) = &self.data else { return None };
        entries.iter().rfind(|((name, _), _)| name == key).map(|(_, value)| value)
    }

    /// Whether nothing is lost by leaving it behind.
    pub fn is_empty(&self) -> bool {
        match &self.data {
            Data::Object(entries) => entries.is_empty(),
            _ => self.items().is_empty(),
        }
    }

    /// Without the places, and with an object's keys sorted.
    pub(crate) fn to_json(&self) -> serde_json::Value {
        match &self.data {
            Data::Null => serde_json::Value::Null,
            Data::Boolean(flag) => (*flag).into(),
            Data::Number(text) => {
                text.parse().map_or(text.as_str().into(), serde_json::Value::Number)
            }
            Data::String(text) => text.as_str().into(),
            Data::Array(items) => items.iter().map(Self::to_json).collect(),
            Data::Object(entries) => {
                entries.iter().map(|((key, _), value)| (key.clone(), value.to_json())).collect()
            }
        }
    }
}
