//! Where each value of a RON text stands. `ron` reads values, but forgets their places.

use std::iter::Peekable;
use std::ops::Range;

use turnchart_chart::limits;

use crate::tokens::{Token, tokens};

/// A state nests two brackets deeper than its parent.
const DEEPEST: usize = 2 * limits::LEVELS + 16;

/// The way from the outermost value to one inside it: at each step, the index of an item.
pub(crate) type Address = Vec<usize>;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub span: Range<usize>,
    /// Where its opening bracket stands, if it has one.
    pub open: Option<usize>,
    pub items: Vec<Item>,
}

/// What stands between two commas.
#[derive(Clone, Debug)]
pub(crate) struct Item {
    pub key: Option<Range<usize>>,
    pub value: Node,
    pub comma: Option<usize>,
}

impl Item {
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value.span).start
    }

    /// Its end, after its comma.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.span.end, |comma| comma + 1)
    }
}

/// A mistake in the commas, brackets or quotes of RON or JSON.
#[derive(Debug, PartialEq, Eq)]
pub struct Slip {
    /// The byte at which to mend it.
    pub at: usize,
    /// What is wrong.
    pub message: String,
    /// What to do.
    pub hint: String,
}

/// The first mistake in a text's punctuation, told at the place where it was made. A reader notices
/// it only later.
pub fn slip(text: &str) -> Option<Slip> {
    let slip = Tree::parse(text.to_owned()).err()??;
    let line = line_around(text, slip.at);
    let unclosed =
        tokens(&text[line.clone()]).find(|(token, _)| *token == Token::String { is_closed: false });
    Some(unclosed.map_or(slip, |_| Slip {
        at: line.start,
        message: "a `\"` is missing in this line".to_owned(),
        hint: "put each name between two double quotes".to_owned(),
    }))
}

/// The line that holds the byte `at`, without its line feed.
pub(crate) fn line_around(text: &str, at: usize) -> Range<usize> {
    let start = text[..at].rfind('\n').map_or(0, |feed| feed + 1);
    start..text[at..].find('\n').map_or(text.len(), |feed| at + feed)
}

/// A text, and its outermost value.
#[derive(Clone, Debug)]
pub(crate) struct Tree {
    pub text: String,
    root: Node,
}

impl Tree {
    /// It fails without a slip where it has no more to say than a reader would.
    pub fn parse(text: String) -> Result<Self, Option<Slip>> {
        let root = Parser { text: &text, tokens: tokens(&text).peekable() }.value(0)?;
        Ok(Self { text, root })
    }

    pub fn node(&self, address: &[usize]) -> &Node {
        address.iter().fold(&self.root, |node, &index| &node.items[index].value)
    }

    /// The name of a field, or a key of a map.
    pub fn key(&self, item: &Item) -> Option<String> {
        let key = &self.text[item.key.clone()?];
        Some(unquoted(key).unwrap_or_else(|| key.trim_start_matches("r#").to_owned()))
    }

    pub fn field(&self, address: &[usize], key: &str) -> Option<Address> {
        let mut items = self.node(address).items.iter();
        let index = items.position(|item| self.key(item).is_some_and(|own| own == key))?;
        Some([address, &[index]].concat())
    }

    /// The items of the list in a field.
    pub fn list(&self, address: &[usize], key: &str) -> Vec<Address> {
        let Some(list) = self.field(address, key) else { return Vec::new() };
        (0..self.node(&list).items.len()).map(|index| [&list, &[index][..]].concat()).collect()
    }

    /// Where a value stands, inside any `Some(…)`.
    pub fn span(&self, address: &[usize]) -> Range<usize> {
        let node = self.node(address);
        match &node.items[..] {
            [only] if self.text[node.span.clone()].starts_with("Some") => only.value.span.clone(),
            _ => node.span.clone(),
        }
    }

    /// The value of a string or a number, as a chart reads a name.
    pub fn name(&self, address: &[usize]) -> Option<String> {
        let written = &self.text[self.span(address)];
        unquoted(written).or_else(|| Some(ron::from_str::<u64>(written).ok()?.to_string()))
    }

    pub fn name_in(&self, address: &[usize], key: &str) -> Option<String> {
        self.name(&self.field(address, key)?)
    }
}

fn unquoted(written: &str) -> Option<String> {
    written.ends_with(['"', '#']).then(|| ron::from_str(written).ok())?
}

/// `text` as a RON string, whose escapes are Rust's.
pub(crate) fn quoted(text: &str) -> String {
    format!("{text:?}")
}

struct Parser<'a, I: Iterator> {
    text: &'a str,
    tokens: Peekable<I>,
}

impl<I: Iterator<Item = (Token, Range<usize>)>> Parser<'_, I> {
    fn take(&mut self, wanted: Token) -> Option<usize> {
        self.tokens.next_if(|(token, _)| *token == wanted).map(|(_, span)| span.start)
    }

    fn value(&mut self, depth: usize) -> Result<Node, Option<Slip>> {
        let (token, span) = self.tokens.next().filter(|_| depth < DEEPEST).ok_or(None)?;
        let (open, closer) = match token {
            Token::Open('(') => (Some(span.start), ')'),
            Token::Open('[') => (Some(span.start), ']'),
            Token::Open(_) => (Some(span.start), '}'),
            Token::Word => (self.take(Token::Open('(')), ')'),
            Token::String { .. } => (None, '"'),
            _ => return Err(None),
        };
        let mut node = Node { span, open, items: Vec::new() };
        let Some(open) = open else { return Ok(node) };
        loop {
            if let Some(close) = self.take(Token::Close(closer)) {
                node.span.end = close + 1;
                return Ok(node);
            }
            match (self.tokens.peek().cloned(), node.items.last()) {
                (next @ (None | Some((Token::Close(_), _))), _) => {
                    return Err(Some(self.unclosed(open, closer, next.map(|(_, span)| span))));
                }
                (_, Some(last)) if last.comma.is_none() => return Err(Some(self.unparted(last))),
                _ => node.items.push(self.item(depth + 1)?),
            }
        }
    }

    fn item(&mut self, depth: usize) -> Result<Item, Option<Slip>> {
        let first = self.value(depth)?;
        let (key, value) = match self.take(Token::Colon) {
            Some(_) => (Some(first.span), self.value(depth)?),
            None => (None, first),
        };
        Ok(Item { key, value, comma: self.take(Token::Comma) })
    }

    fn unclosed(&self, open: usize, closer: char, found: Option<Range<usize>>) -> Slip {
        let hint = found.map_or_else(
            || format!("add a `{closer}` where it ends"),
            |found| {
                let line = self.text[..found.start].matches('\n').count() + 1;
                let found = &self.text[found];
                format!("add a `{closer}` before the `{found}` in line {line}, or remove that")
            },
        );
        Slip {
            at: open,
            message: format!("this `{}` is not closed", &self.text[open..=open]),
            hint,
        }
    }

    fn unparted(&self, last: &Item) -> Slip {
        let is_field = last.key.is_none()
            && last.value.open.is_none()
            && self.text[last.start()..].starts_with(char::is_lowercase);
        let (name, sign) = if is_field { ("colon", ':') } else { ("comma", ',') };
        Slip {
            at: last.end(),
            message: format!("a {name} is missing"),
            hint: format!("add `{sign}` here"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The slip's message, and the text from its place on.
    fn told(text: &str) -> (String, &str) {
        slip(text).map(|slip| (slip.message, &text[slip.at..])).unwrap()
    }

    #[test]
    fn a_missing_comma_or_colon_is_told_where_it_belongs() {
        assert_eq!(
            told("(id: \"A\" // a\n on: [])"),
            ("a comma is missing".into(), " // a\n on: [])")
        );
        assert_eq!(told("{\"a\": {} \"b\": 1}"), ("a comma is missing".into(), " \"b\": 1}"));
        assert_eq!(told("(id \"A\")"), ("a colon is missing".into(), " \"A\")"));
    }

    #[test]
    fn a_missing_bracket_is_told_at_the_one_that_it_should_close() {
        assert_eq!(told("(on: [(a: 1),\n)"), ("this `[` is not closed".into(), "[(a: 1),\n)"));
        assert_eq!(told("Chart(a: [],"), ("this `(` is not closed".into(), "(a: [],"));
    }

    #[test]
    fn a_missing_quote_is_not_taken_for_a_missing_comma() {
        assert_eq!(told("(id: \"A, kind: \"B\")").0, "a `\"` is missing in this line");
    }

    #[test]
    fn brackets_in_comments_and_strings_are_no_slips() {
        assert_eq!(
            slip("#![enable(x)] A(/* ( /* ] */ */ a: r#\"\")\"#, b: \"\\\\\", // [\n)"),
            None
        );
    }
}
