//! JSON with a place for every value. Comments, bare keys and trailing commas are let through,
//! since a machine is often copied out of JavaScript.

use std::collections::HashSet;

use jsonc_parser::ast::Value;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::{CollectOptions, ParseOptions};

use crate::document::Name;
use crate::formats::import::Import;
use crate::{Diagnostic, Span};

/// An object's keys and values.
pub(super) type Fields<'v> = Vec<(Name, &'v Value<'v>)>;

pub(super) fn parse<'t>(text: &'t str, import: &Import<'_>) -> Result<Value<'t>, Diagnostic> {
    const HINT: &str = r#"a machine reads `{"id": "name", "initial": "first", "states": {"first": {}}}`, with names in place of functions"#;
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let parsed = jsonc_parser::parse_to_ast(text, &CollectOptions::default(), &options).map_err(
        |error| {
            let span = import.span(error.range().start..error.range().end);
            match error.kind() {
                ParseErrorKind::NestingDepthExceeded => Diagnostic::too_deep(span),
                kind => Diagnostic::error(span, format!("this is not JSON: {kind}"), HINT),
            }
        },
    )?;
    match parsed.value {
        Some(value @ Value::Object(_)) => Ok(value),
        other => {
            let span = other.map_or(import.span(0..0), |value| import.place(&value));
            Err(Diagnostic::error(span, "expected an XState machine, which is an object", HINT))
        }
    }
}

/// An array's items, or the value alone: XState takes either wherever it takes a list.
pub(super) fn items<'v>(value: &'v Value<'v>) -> &'v [Value<'v>] {
    match value {
        Value::Array(array) => &array.elements,
        Value::NullKeyword(_) => &[],
        _ => std::slice::from_ref(value),
    }
}

/// The value under `key`, if `value` is an object that has one.
pub(super) fn field<'v>(value: &'v Value<'v>, key: &str) -> Option<&'v Value<'v>> {
    let mut properties = value.as_object()?.properties.iter();
    properties.rfind(|property| property.name.as_str() == key).map(|property| &property.value)
}

/// Whether nothing is lost by leaving `value` behind.
pub(super) fn is_empty(value: &Value<'_>) -> bool {
    match value {
        Value::Object(object) => object.properties.is_empty(),
        _ => items(value).is_empty(),
    }
}

impl Import<'_> {
    pub(super) fn place(&self, value: &impl Ranged) -> Span {
        self.span(value.start()..value.end())
    }

    pub(super) fn expected(&mut self, value: &Value<'_>, what: &str) {
        let found = match value {
            Value::StringLit(_) => "a string",
            Value::NumberLit(_) => "a number",
            Value::BooleanLit(_) => "a boolean",
            Value::Object(_) => "an object",
            Value::Array(_) => "an array",
            Value::NullKeyword(_) => "null",
        };
        let message = format!("expected {what}, found {found}");
        self.error(self.place(value), message, format!("write {what} here"));
    }

    pub(super) fn string(&mut self, value: &Value<'_>) -> Option<Name> {
        let text = match value {
            Value::StringLit(string) => string.value.to_string(),
            Value::NumberLit(number) => number.value.to_owned(),
            _ => {
                self.expected(value, "a string");
                return None;
            }
        };
        Some(Name { text, span: self.place(value) })
    }

    pub(super) fn strings(&mut self, value: &Value<'_>) -> Vec<Name> {
        items(value).iter().filter_map(|item| self.string(item)).collect()
    }

    pub(super) fn boolean(&mut self, value: &Value<'_>) -> bool {
        value.as_boolean_lit().map(|boolean| boolean.value).unwrap_or_else(|| {
            self.expected(value, "`true` or `false`");
            false
        })
    }

    /// An object's entries, repeated keys among them.
    pub(super) fn entries<'v>(&mut self, value: &'v Value<'v>) -> Fields<'v> {
        let Value::Object(object) = value else {
            if !is_empty(value) {
                self.expected(value, "an object");
            }
            return Vec::new();
        };
        let entries = object.properties.iter().map(|property| {
            let text = property.name.as_str().to_owned();
            (Name { text, span: self.place(&property.name) }, &property.value)
        });
        entries.collect()
    }

    /// An object's entries. JavaScript would keep only the last of a repeated key, in silence.
    pub(super) fn unique_entries<'v>(&mut self, value: &'v Value<'v>) -> Fields<'v> {
        let entries = self.entries(value);
        let mut seen = HashSet::new();
        for (key, _) in entries.iter().filter(|(key, _)| !seen.insert(&key.text)) {
            self.error(key.span, format!("duplicate key `{}`", key.text), "merge the two");
        }
        entries
    }

    /// An object's fields, without those that are null.
    pub(super) fn fields<'v>(&mut self, value: &'v Value<'v>) -> Fields<'v> {
        let mut fields = self.unique_entries(value);
        fields.retain(|(_, value)| value.as_null_keyword().is_none());
        fields
    }

    /// Names a field that has no place in a chart, or that XState does not know either.
    pub(super) fn unread(&mut self, key: &Name, value: &Value<'_>, known: &[&str]) {
        if !is_empty(value) {
            self.unread_key(key, known);
        }
    }

    /// A string that must be one of `words`.
    pub(super) fn word<'w>(
        &mut self,
        value: &Value<'_>,
        what: &str,
        words: &[&'w str],
    ) -> Option<&'w str> {
        let name = self.string(value)?;
        self.one_of(name, what, words)
    }
}
