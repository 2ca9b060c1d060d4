//! XML elements, and names that XML and SCXML accept.

use std::collections::HashSet;

use crate::formats::Export;
use crate::markup::{Escaped, is_forbidden};
use crate::text;

pub(super) struct Element {
    name: &'static str,
    attributes: Vec<(&'static str, String)>,
    pub children: Vec<Element>,
}

impl Element {
    pub fn new(name: &'static str) -> Self {
        Self { name, attributes: Vec::new(), children: Vec::new() }
    }

    /// Adds an attribute, unless its value is empty.
    pub fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.attributes.extend(Some((name, value.into())).filter(|(_, value)| !value.is_empty()));
        self
    }

    pub fn with_if(self, wanted: bool, name: &'static str, value: impl Into<String>) -> Self {
        if wanted { self.with(name, value) } else { self }
    }

    /// Marks what SCXML needs to have spelled out, and a chart does by itself.
    pub fn implied(self) -> Self {
        self.with("tc:implied", "true")
    }

    pub fn holding(mut self, children: impl IntoIterator<Item = Self>) -> Self {
        self.children.extend(children);
        self
    }

    /// The values with a character that XML has no way to write go to `damaged`.
    pub fn write(&self, depth: usize, out: &mut Export, damaged: &mut Vec<String>) {
        let mut tag = format!("<{}", self.name);
        for (name, value) in &self.attributes {
            tag += &format!(" {name}=\"{}\"", Escaped(value));
            damaged.extend(value.contains(is_forbidden).then(|| value.clone()));
        }
        if self.children.is_empty() {
            return out.line(depth, tag + "/>");
        }
        out.line(depth, tag + ">");
        self.children.iter().for_each(|child| child.write(depth + 1, out, damaged));
        out.line(depth, format!("</{}>", self.name));
    }
}

/// Hands out tokens that are valid as ids and as events' names, each once.
#[derive(Default)]
pub(super) struct Tokens(HashSet<String>);

impl Tokens {
    /// `name`, or the nearest to it that is valid and free.
    pub fn take(&mut self, name: &str) -> String {
        let is_valid = |character: char| match character {
            '-' | '.' => true,
            _ => character.is_alphanumeric() && (character.is_ascii() || character >= 'À'),
        };
        let kept = text::head(name).chars().map(|one| if is_valid(one) { one } else { '_' });
        let mut token: String = kept.collect();
        if !token.starts_with(|first: char| first.is_alphabetic() || first == '_') {
            token.insert(0, '_');
        }
        while token.ends_with('.') || self.0.contains(&token) {
            token += &format!("-{}", self.0.len());
        }
        self.0.insert(token.clone());
        token
    }
}
