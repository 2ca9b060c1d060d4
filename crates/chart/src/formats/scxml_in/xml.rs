//! XML with a place for every attribute, and without entities.

use std::collections::HashSet;

use roxmltree::{Document, Node};

use super::{OURS, Reader, SCXML};
use crate::document::Name;
use crate::formats::import::Import;
use crate::{Diagnostic, Source, Span, limits};

/// The most attributes on an element, and the most namespace prefixes in a file. The parser's time
/// grows with the square of each.
const ATTRIBUTES: usize = 256;
/// Each level of states is one level of elements. The rest is for what the innermost state holds.
const ELEMENT_LEVELS: usize = limits::LEVELS + 32;

/// `text` starts `skipped` bytes into its file.
pub(super) fn parse<'t>(
    text: &'t str,
    skipped: usize,
    import: &Import<'_>,
) -> Result<Document<'t>, Diagnostic> {
    let place = |at: usize| import.span(skipped + at..skipped + at + 1);
    if let Some(at) = first_crowded_tag(text) {
        let message = format!("more attributes or namespaces than the limit of {ATTRIBUTES}");
        return Err(Diagnostic::error(
            place(at),
            message,
            "remove those that the chart does not need",
        ));
    }
    let document = Document::parse(text).map_err(|error| match error {
        roxmltree::Error::DtdDetected => Diagnostic::error(
            place(text.find("<!DOCTYPE").unwrap_or(0)),
            "a DOCTYPE is not read, since its entities could expand without limit",
            "remove it: SCXML needs none",
        ),
        _ => {
            let at = match error {
                roxmltree::Error::UnclosedRootNode | roxmltree::Error::UnexpectedEndOfStream => {
                    text.trim_end().len().saturating_sub(1)
                }
                _ => {
                    Source::new("", text).offset(error.pos().row as usize, error.pos().col as usize)
                }
            };
            let message = error.to_string().replace(&format!(" at {}", error.pos()), "");
            let hint = r#"a chart reads `<scxml initial="first"><state id="first"/></scxml>`"#;
            Diagnostic::error(place(at), format!("this is not XML: {message}"), hint)
        }
    })?;
    match document.descendants().find(|node| node.ancestors().nth(ELEMENT_LEVELS).is_some()) {
        Some(node) => Err(Diagnostic::too_deep(place(node.range().start))),
        None => Ok(document),
    }
}

/// An attribute's value cannot hold `<`, so a whole tag stands between two of them.
fn first_crowded_tag(text: &str) -> Option<usize> {
    let mut prefixes = HashSet::new();
    let mut tags = text.match_indices('<').map(|(at, _)| at).zip(text.split('<').skip(1));
    let crowded = tags.find(|(_, rest)| {
        let (mut quote, mut attributes, mut last) = (None, 0, 0);
        for (at, byte) in rest.bytes().enumerate() {
            match (quote, byte) {
                (None, b'>' | b'!' | b'?') => break,
                (None, b'"' | b'\'') => {
                    (quote, attributes) = (Some(byte), attributes + 1);
                    prefixes.extend(rest[last..at].split_once("xmlns:").map(|(_, prefix)| prefix));
                }
                (Some(open), _) if open == byte => (quote, last) = (None, at),
                _ => {}
            }
        }
        attributes.max(prefixes.len()) > ATTRIBUTES
    });
    crowded.map(|(at, _)| at)
}

/// The elements in `node`, without those that an export wrote for other readers only.
pub(super) fn elements<'x>(node: Node<'x, 'x>) -> impl Iterator<Item = Node<'x, 'x>> {
    node.children().filter(|child| child.is_element() && !child.has_attribute((OURS, "implied")))
}

/// The element's name if it is SCXML's, or else nothing. People often leave the namespace out.
pub(super) fn standard_name<'x>(node: Node<'x, 'x>) -> &'x str {
    let tag = node.tag_name();
    if tag.namespace().is_none_or(|namespace| namespace == SCXML) { tag.name() } else { "" }
}

pub(super) fn is_ours(node: Node<'_, '_>, name: &str) -> bool {
    node.has_tag_name((OURS, name))
}

pub(super) fn is_below(inner: Node<'_, '_>, outer: Node<'_, '_>) -> bool {
    inner.ancestors().skip(1).any(|ancestor| ancestor == outer)
}

impl Reader<'_, '_> {
    fn span(&self, bytes: std::ops::Range<usize>) -> Span {
        self.import.span(self.skipped + bytes.start..self.skipped + bytes.end)
    }

    /// Where the element opens.
    pub(super) fn place(&self, node: Node<'_, '_>) -> Span {
        let start = node.range().start;
        let tag = &node.document().input_text()[start..];
        let length = tag.find([' ', '\t', '\n', '/', '>']).unwrap_or(1);
        self.span(start..start + length)
    }

    fn find(&self, node: Node<'_, '_>, namespace: Option<&str>, name: &str) -> Option<Name> {
        let found =
            node.attributes().find(|one| one.name() == name && one.namespace() == namespace)?;
        Some(Name { text: found.value().to_owned(), span: self.span(found.range_value()) })
    }

    pub(super) fn attribute(&self, node: Node<'_, '_>, name: &str) -> Option<Name> {
        self.find(node, None, name)
    }

    /// An attribute in turnchart's namespace.
    pub(super) fn our(&self, node: Node<'_, '_>, name: &str) -> Option<Name> {
        self.find(node, Some(OURS), name)
    }

    /// An attribute that holds a list, each item with its own place where no escape blurs it.
    pub(super) fn words(&self, node: Node<'_, '_>, name: &str) -> Vec<Name> {
        let Name { text, span } = self.attribute(node, name).unwrap_or_default();
        let word = |word: &str| {
            let start = span.start + (word.as_ptr().addr() - text.as_ptr().addr());
            let exact = Span { start, end: start + word.len(), ..span };
            let span = if span.end - span.start == text.len() { exact } else { span };
            Name { text: word.to_owned(), span }
        };
        text.split_whitespace().map(word).collect()
    }

    /// Names the attributes that are not read. Those in a namespace are an editor's own.
    pub(super) fn check_attributes(&mut self, node: Node<'_, '_>, known: &[&str]) {
        for one in node
            .attributes()
            .filter(|one| one.namespace().is_none() && !known.contains(&one.name()))
        {
            let key = Name { text: one.name().to_owned(), span: self.span(one.range_qname()) };
            self.import.unread_key(&key, known);
        }
    }

    pub(super) fn unread(&mut self, node: Node<'_, '_>) {
        let hint = match standard_name(node) {
            "datamodel" | "data" | "donedata" | "param" | "content" => {
                crate::formats::import::KEEP_DATA_IN_RUST
            }
            "assign" | "script" | "log" | "foreach" | "if" | "send" | "cancel" => {
                "export to RON, put a named action in its place, and implement that in Rust"
            }
            _ => "a chart has no place for it",
        };
        self.import.left_behind(self.place(node), &format!("`<{}>`", node.tag_name().name()), hint);
    }
}
