//! JSON with a place for every value. Comments, bare keys and trailing commas are let through,
//! since a machine is often copied out of JavaScript.

use std::collections::HashSet;

use jsonc_parser::ast;
use jsonc_parser::common::Ranged;
use jsonc_parser::errors::ParseErrorKind;
use jsonc_parser::tokens::Token;
use jsonc_parser::{CollectOptions, ParseOptions, Scanner, ScannerOptions};

use crate::Diagnostic;
use crate::config::{Data, Value};
use crate::document::Name;
use crate::formats::import::Import;

/// An object's keys and values.
pub(super) type Fields<'v> = Vec<(Name, &'v Value)>;

pub(super) fn parse(text: &str, import: &Import<'_>) -> Result<Value, Diagnostic> {
    const HINT: &str = r#"a machine reads `{"id": "name", "initial": "first", "states": {"first": {}}}`, with names in place of functions"#;
    let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
    let text = undefined_as_null(text);
    let parsed = jsonc_parser::parse_to_ast(&text, &CollectOptions::default(), &options).map_err(
        |error| {
            let span = import.span(error.range().start..error.range().end);
            match error.kind() {
                ParseErrorKind::NestingDepthExceeded => Diagnostic::too_deep(span),
                kind => Diagnostic::error(span, format!("this is not JSON: {kind}"), HINT),
            }
        },
    )?;
    match parsed.value.map(|value| convert(&value, import)) {
        Some(value) if value.is_object() => Ok(value),
        other => {
            let span = other.map_or(import.span(0..0), |value| value.span);
            Err(Diagnostic::error(span, "expected an XState machine, which is an object", HINT))
        }
    }
}

/// `text` with `null` for each value that is `undefined`, and all else in its place.
fn undefined_as_null(text: &str) -> String {
    let mut plain = text.to_owned();
    // The scanner fails on a bare word before a comma, so it is started again after each.
    let mut from = 0;
    'again: loop {
        let mut scanner = Scanner::new(&text[from..], &ScannerOptions::default());
        while let Ok(Some(token)) = scanner.scan() {
            let rest = text[from + scanner.token_end()..].trim_start();
            if token == Token::Colon && rest.starts_with("undefined") {
                from = text.len() - rest.len() + "undefined".len();
                plain.replace_range(text.len() - rest.len()..from, "null     ");
                continue 'again;
            }
        }
        return plain;
    }
}

fn convert(value: &ast::Value<'_>, import: &Import<'_>) -> Value {
    let data = match value {
        ast::Value::StringLit(string) => Data::String(string.value.to_string()),
        ast::Value::NumberLit(number) => Data::Number(number.value.to_owned()),
        ast::Value::BooleanLit(boolean) => Data::Boolean(boolean.value),
        ast::Value::NullKeyword(_) => Data::Null,
        ast::Value::Array(array) => {
            Data::Array(array.elements.iter().map(|item| convert(item, import)).collect())
        }
        ast::Value::Object(object) => {
            let entries =
                object.properties.iter().map(|ast::ObjectProp { name, value, .. }| {
                    let key = (name.as_str().to_owned(), import.span(name.start()..name.end()));
                    (key, convert(value, import))
                });
            Data::Object(entries.collect())
        }
    };
    Value { span: import.span(value.start()..value.end()), data }
}

impl Import<'_> {
    pub(super) fn expected(&mut self, value: &Value, what: &str) {
        let found = match value.data {
            Data::String(_) => "a string",
            Data::Number(_) => "a number",
            Data::Boolean(_) => "a boolean",
            Data::Object(_) => "an object",
            Data::Array(_) => "an array",
            Data::Null => "null",
        };
        let message = format!("expected {what}, found {found}");
        self.error(value.span, message, format!("write {what} here"));
    }

    pub(super) fn string(&mut self, value: &Value) -> Option<Name> {
        let (Data::String(text) | Data::Number(text)) = &value.data else {
            self.expected(value, "a string");
            return None;
        };
        Some(Name { text: text.clone(), span: value.span })
    }

    pub(super) fn strings(&mut self, value: &Value) -> Vec<Name> {
        value.items().iter().filter_map(|item| self.string(item)).collect()
    }

    pub(super) fn boolean(&mut self, value: &Value) -> bool {
        if !matches!(value.data, Data::Boolean(_)) {
            self.expected(value, "`true` or `false`");
        }
        matches!(value.data, Data::Boolean(true))
    }

    /// An object's entries, repeated keys among them.
    pub(super) fn entries<'v>(&mut self, value: &'v Value) -> Fields<'v> {
        let Data::Object(entries) = &value.data else {
            if !value.is_empty() {
                self.expected(value, "an object");
            }
            return Vec::new();
        };
        entries
            .iter()
            .map(|((text, span), value)| (Name { text: text.clone(), span: *span }, value))
            .collect()
    }

    /// An object's entries. JavaScript would keep only the last of a repeated key, in silence.
    pub(super) fn unique_entries<'v>(&mut self, value: &'v Value) -> Fields<'v> {
        let entries = self.entries(value);
        let mut seen = HashSet::new();
        for (key, _) in entries.iter().filter(|(key, _)| !seen.insert(&key.text)) {
            self.error(key.span, format!("duplicate key `{}`", key.text), "merge the two");
        }
        entries
    }

    /// An object's fields, without those that are null.
    pub(super) fn fields<'v>(&mut self, value: &'v Value) -> Fields<'v> {
        let mut fields = self.unique_entries(value);
        fields.retain(|(_, value)| !value.is_null());
        fields
    }

    /// Names a field that has no place in a chart, or that XState does not know either.
    pub(super) fn unread(&mut self, key: &Name, value: &Value, known: &[&str]) {
        if !value.is_empty() || key.text == "route" {
            self.unread_key(key, known);
        }
    }

    /// A string that must be one of `words`.
    pub(super) fn word<'w>(
        &mut self,
        value: &Value,
        what: &str,
        words: &[&'w str],
    ) -> Option<&'w str> {
        let name = self.string(value)?;
        self.one_of(name, what, words)
    }
}
