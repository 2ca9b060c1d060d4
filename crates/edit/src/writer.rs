//! Changes to a RON text that keep its comments, and follow its layout.

use std::ops::Range;

use crate::syntax::{Item, Tree, line_around};
use crate::tokens::{Token, tokens, trivia};

/// Brackets on one line are opened out, rather than let it grow past this.
const COLUMNS: usize = 100;

pub(crate) type Done<T = ()> = Result<T, String>;

/// An item on its way into a list, with no indentation of its own.
#[derive(Default)]
pub(crate) struct Snippet {
    /// The comment lines above it.
    above: Vec<String>,
    text: String,
    /// The comment at the end of its last line, with the space before it.
    beside: String,
}

impl Snippet {
    pub fn new(text: String) -> Self {
        Self { text, ..Self::default() }
    }

    fn needs_lines(&self) -> bool {
        !self.above.is_empty() || !self.beside.is_empty() || self.text.contains('\n')
    }

    pub fn width(&self) -> usize {
        if self.needs_lines() { COLUMNS } else { self.text.chars().count() + 2 }
    }

    /// Its lines, from the first one's text on.
    fn lines(&self, indent: &str) -> String {
        let above = self.above.iter().map(|comment| format!("{comment}\n{indent}"));
        above.chain([reindented(&self.text, "", indent)]).collect()
    }
}

/// `text` with another indentation on its later lines, but for those inside a string.
fn reindented(text: &str, from: &str, to: &str) -> String {
    let strings = tokens(text).filter(|(token, _)| matches!(token, Token::String { .. }));
    let strings: Vec<_> = strings.map(|(_, span)| span).collect();
    let (mut out, mut at) = (String::new(), 0);
    for line in text.split_inclusive('\n') {
        let stays = at == 0 || line == "\n" || strings.iter().any(|string| string.contains(&at));
        out.extend(if stays { ["", line] } else { [to, line.strip_prefix(from).unwrap_or(line)] });
        at += line.len();
    }
    out
}

impl Tree {
    pub fn splice(&mut self, range: Range<usize>, with: &str) -> Done {
        self.splice_all(vec![(range, with.to_owned())])
    }

    /// Replaces several stretches that do not overlap.
    pub fn splice_all(&mut self, mut changes: Vec<(Range<usize>, String)>) -> Done {
        let mut text = self.text.clone();
        changes.sort_by_key(|(range, _)| range.start);
        changes.into_iter().rev().for_each(|(range, with)| text.replace_range(range, &with));
        *self = Self::parse(text).map_err(|_| "this change has to be made in the text")?;
        Ok(())
    }

    /// Opens out the brackets on the way to a value, from the outermost, until its line has room.
    pub fn make_room(&mut self, address: &[usize], width: usize) -> Done {
        for depth in 0..=address.len() {
            let node = self.node(&address[..depth]);
            let (line, close) = (line_around(&self.text, node.span.start), node.span.end - 1);
            if line.end < close || self.text[line].chars().count() + width <= COLUMNS {
                continue;
            }
            let outer = format!("\n{}", self.indent_at(close));
            let space_before = |at: usize| self.text[..at].trim_end().len()..at;
            let start =
                |item: &Item| (space_before(item.start()), format!("{outer}{}", self.step()));
            let mut changes: Vec<_> = node.items.iter().map(start).collect();
            let bare = node.items.last().filter(|last| last.comma.is_none());
            changes.extend(bare.map(|last| (last.end()..last.end(), ",".to_owned())));
            changes.push((space_before(close), outer.clone()));
            self.splice_all(changes)?;
        }
        Ok(())
    }

    fn indent_at(&self, at: usize) -> &str {
        let line = &self.text[line_around(&self.text, at)];
        &line[..line.len() - line.trim_start().len()]
    }

    /// One level of indentation, as this text has it.
    fn step(&self) -> &str {
        let mut indents = self.node(&[]).items.iter().map(|item| self.indent_at(item.start()));
        let outer = self.indent_at(self.node(&[]).span.start);
        let step = indents.find_map(|own| own.strip_prefix(outer).filter(|step| !step.is_empty()));
        step.unwrap_or("    ")
    }

    fn starts_line(&self, at: usize) -> bool {
        self.text[line_around(&self.text, at).start..at].trim().is_empty()
    }

    /// The end of the line at `at`, if no more than a whole comment stands before it.
    fn ends_line(&self, at: usize) -> Option<usize> {
        let end = line_around(&self.text, at).end;
        let rest = self.text[at..end].trim();
        let is_comment = rest.starts_with("/*") && trivia(&format!("{rest}.")) == rest.len();
        (rest.is_empty() || rest.starts_with("//") || is_comment).then_some(end)
    }

    /// Where the comment lines just above an item start, or else the item.
    fn lead(&self, address: &[usize]) -> usize {
        let (items, index) = self.item(address);
        let list = self.node(&address[..address.len() - 1]);
        let floor = index.checked_sub(1).map_or(list.span.start, |index| items[index].end());
        let mut lead = items[index].start();
        while self.starts_line(lead)
            && let Some(above) = line_around(&self.text, lead).start.checked_sub(1)
            && let line = line_around(&self.text, above)
            && self.text[line.clone()].trim_start().starts_with("//")
            && !self.text[line.clone()].contains("*/")
            && line.start > floor
        {
            lead = line.start + self.indent_at(above).len();
        }
        lead
    }

    pub fn insert(&mut self, address: &[usize], index: usize, mut item: Snippet) -> Done {
        let node = self.node(address);
        let (open, close) = (node.open.unwrap_or(node.span.start), node.span.end - 1);
        let deeper = format!("{}{}", self.indent_at(open), self.step());
        let on_own_line = |other: &Item| {
            self.starts_line(other.start()).then(|| self.indent_at(other.start()).to_owned())
        };
        let (at, text) = match (node.items.get(index), node.items.last()) {
            (Some(next), _) => match on_own_line(next) {
                Some(indent) => (
                    self.lead(&[address, &[index]].concat()),
                    format!("{},\n{indent}", item.lines(&indent)),
                ),
                None => (next.start(), format!("{}, ", item.text)),
            },
            (None, Some(last)) => {
                let indent = on_own_line(last).or(item.needs_lines().then_some(deeper));
                match (indent, self.ends_line(last.end()), last.comma) {
                    (Some(indent), Some(end), comma) => {
                        let (before, after) = if comma.is_some() { ("", ",") } else { (",", "") };
                        let line =
                            format!("\n{indent}{}{after}{}", item.lines(&indent), item.beside);
                        let comma = (last.end()..last.end(), before.to_owned());
                        return self.splice_all(vec![comma, (end..end, line)]);
                    }
                    (Some(indent), None, _) => {
                        // Beside it, the comment would take in the closing bracket.
                        let beside = item.beside.trim().to_owned();
                        item.above.extend((!beside.is_empty()).then_some(beside));
                        (last.value.span.end, format!(",\n{indent}{}", item.lines(&indent)))
                    }
                    (None, ..) => (last.value.span.end, format!(", {}", item.text)),
                }
            }
            (None, None) if self.text[open..close].contains('\n') => {
                let line = format!("\n{deeper}{},{}", item.lines(&deeper), item.beside);
                (self.text[..close].trim_end().len(), line)
            }
            (None, None) if self.text[open..].starts_with("{}") => {
                (close, format!(" {} ", item.text))
            }
            (None, None) => (close, item.text),
        };
        self.splice(at..at, &text)
    }

    fn item(&self, address: &[usize]) -> (&[Item], usize) {
        (&self.node(&address[..address.len() - 1]).items, address[address.len() - 1])
    }

    /// An item's key, colon, value and comma, if there are comments between them.
    fn around_comments(&self, item: &Item) -> Option<Vec<Range<usize>>> {
        let colon = item.key.as_ref().map(|key| key.end + trivia(&self.text[key.end..]));
        let sign = |at: Option<usize>| at.map(|at| at..at + 1);
        let pieces =
            [item.key.clone(), sign(colon), Some(item.value.span.clone()), sign(item.comma)];
        let pieces: Vec<_> = pieces.into_iter().flatten().collect();
        let is_comment =
            |pair: &[Range<usize>]| !self.text[pair[0].end..pair[1].start].trim().is_empty();
        pieces.windows(2).any(is_comment).then_some(pieces)
    }

    /// Removes an item, and its line if nothing else is on it. The comments around it stay.
    pub fn remove(&mut self, address: &[usize]) -> Done {
        let (items, index) = self.item(address);
        let (start, end) = (items[index].start(), items[index].end());
        if let Some(pieces) = self.around_comments(&items[index]) {
            return self
                .splice_all(pieces.into_iter().map(|piece| (piece, String::new())).collect());
        }
        let after = self.text.len() - self.text[end..].trim_start_matches([' ', '\t']).len();
        let ends_line = self.text[after..].starts_with('\n');
        let before = self.text[..start].trim_end_matches([' ', '\t']).len();
        let previous = index.checked_sub(1).and_then(|index| items[index].comma);
        let last_comma = previous.filter(|_| items[index].comma.is_none());
        let range = match last_comma {
            Some(comma) if self.text[comma + 1..start].trim().is_empty() => comma..end,
            _ if self.starts_line(start) && ends_line => before..after + 1,
            _ if ends_line => before..after,
            _ => start..after,
        };
        self.splice(range, "")
    }

    /// Removes an item, and the list that it leaves with nothing in it, not even a comment.
    pub fn take_out(&mut self, address: &[usize]) -> Done {
        let (items, index) = self.item(address);
        let list = &address[..address.len() - 1];
        let (span, item) = (&self.node(list).span, &items[index]);
        let around = [span.start + 1..item.start(), item.end()..span.end - 1];
        let is_all = around.into_iter().all(|part| self.text[part].trim().is_empty());
        self.remove(if is_all && self.around_comments(item).is_none() { list } else { address })
    }

    /// Takes an item out, with the comments above and beside it.
    pub fn cut(&mut self, address: &[usize]) -> Done<Snippet> {
        let (items, index) = self.item(address);
        let (item, lead) = (&items[index], self.lead(address));
        let end = self.ends_line(item.end()).filter(|_| self.starts_line(item.start()));
        let (above, beside) = (lead..item.start(), item.end()..end.unwrap_or(item.end()));
        let text = &self.text[item.start()..item.value.span.end];
        let comments = self.text[above.clone()].lines().map(str::trim);
        let snippet = Snippet {
            above: comments.filter(|line| !line.is_empty()).map(str::to_owned).collect(),
            text: reindented(text, self.indent_at(item.start()), ""),
            beside: self.text[beside.clone()].trim_end().to_owned(),
        };
        self.splice_all(vec![(above, String::new()), (beside, String::new())])?;
        self.take_out(address).map(|()| snippet)
    }

    /// Lets two items change places.
    pub fn swap(&mut self, first: &[usize], second: &[usize]) -> Done {
        let [first, second] = [first, second].map(|address| self.node(address).span.clone());
        let text = |span: &Range<usize>| self.text[span.clone()].to_owned();
        self.splice_all(vec![(first.clone(), text(&second)), (second, text(&first))])
    }
}
