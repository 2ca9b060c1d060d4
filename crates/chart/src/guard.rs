//! Guard expressions: `a and not (b or in(Playing.Place))`.

use crate::{GuardId, StateId, limits};

/// The condition on a transition.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Guard<G = GuardId, S = StateId> {
    /// A declared guard passes.
    Named(G),
    /// This state is active.
    In(S),
    /// The condition does not hold.
    Not(Box<Self>),
    /// All hold. They are asked from the left, until one fails.
    And(Vec<Self>),
    /// One holds. They are asked from the left, until one passes.
    Or(Vec<Self>),
}

/// An expression whose names are not looked up yet.
pub(crate) type GuardText = Guard<String, String>;

const WORDS: [&str; 5] = ["not", "and", "or", "in", "In"];

fn is_word_character(character: char) -> bool {
    !character.is_whitespace() && !"()!&|'".contains(character)
}

/// `text` in single quotes, if an expression would not read it as one name without them.
pub(crate) fn quote(text: &str) -> String {
    if !text.is_empty() && text.chars().all(is_word_character) && !WORDS.contains(&text) {
        return text.to_owned();
    }
    format!("'{}'", text.replace('\'', "''"))
}

impl<G, S> Guard<G, S> {
    /// The conditions that it is made of.
    pub(crate) fn operands(&self) -> &[Self] {
        match self {
            Self::Named(_) | Self::In(_) => &[],
            Self::Not(part) => std::slice::from_ref(part),
            Self::And(parts) | Self::Or(parts) => parts,
        }
    }

    /// Calls `visitor` with the whole and with every part of it.
    pub(crate) fn visit(&self, visitor: &mut impl FnMut(&Self)) {
        visitor(self);
        self.operands().iter().for_each(|part| part.visit(visitor));
    }

    /// The expression as [`parse`] reads it, given the text of its guards and states.
    pub(crate) fn write(
        &self,
        guard: &impl Fn(&G) -> String,
        state: &impl Fn(&S) -> String,
    ) -> String {
        let operand = |part: &Self| match part {
            Self::And(_) | Self::Or(_) => format!("({})", part.write(guard, state)),
            _ => part.write(guard, state),
        };
        match self {
            Self::Named(name) => quote(&guard(name)),
            Self::In(path) => format!("in({})", quote(&state(path))),
            Self::Not(part) => format!("not {}", operand(part)),
            Self::And(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(" and "),
            Self::Or(parts) => parts.iter().map(operand).collect::<Vec<_>>().join(" or "),
        }
    }
}

pub(crate) fn parse(text: &str) -> Result<GuardText, String> {
    let mut parser = Parser { rest: text };
    let guard = parser.any(0)?;
    match parser.rest.trim() {
        "" => Ok(guard),
        rest => Err(format!("expected `and` or `or` before `{rest}`")),
    }
}

struct Parser<'a> {
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn word(&self) -> &'a str {
        let rest = self.rest.trim_start();
        &rest[..rest.find(|character| !is_word_character(character)).unwrap_or(rest.len())]
    }

    fn symbol(&mut self, symbol: &str) -> bool {
        self.rest.trim_start().strip_prefix(symbol).map(|rest| self.rest = rest).is_some()
    }

    fn keyword(&mut self, word: &str) -> bool {
        self.word() == word && self.symbol(word)
    }

    fn any(&mut self, depth: usize) -> Result<GuardText, String> {
        let mut parts = vec![self.all(depth)?];
        while self.keyword("or") || self.symbol("||") {
            parts.push(self.all(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Guard::Or(parts) })
    }

    fn all(&mut self, depth: usize) -> Result<GuardText, String> {
        let mut parts = vec![self.one(depth)?];
        while self.keyword("and") || self.symbol("&&") {
            parts.push(self.one(depth)?);
        }
        Ok(if parts.len() == 1 { parts.remove(0) } else { Guard::And(parts) })
    }

    fn one(&mut self, depth: usize) -> Result<GuardText, String> {
        if depth > limits::LEVELS {
            return Err(format!("it is nested deeper than the limit of {} levels", limits::LEVELS));
        }
        let guard = if self.keyword("not") || self.symbol("!") {
            return Ok(Guard::Not(Box::new(self.one(depth + 1)?)));
        } else if self.keyword("in") || self.keyword("In") {
            if !self.symbol("(") {
                return Err("expected `(` after `in`".to_owned());
            }
            Guard::In(self.name()?)
        } else if self.symbol("(") {
            self.any(depth + 1)?
        } else {
            return self.name().map(Guard::Named);
        };
        if self.symbol(")") { Ok(guard) } else { Err("a `(` is not closed".to_owned()) }
    }

    fn name(&mut self) -> Result<String, String> {
        if !self.symbol("'") {
            let word = self.word();
            self.symbol(word);
            return if word.is_empty() {
                Err("a name is missing".to_owned())
            } else {
                Ok(word.to_owned())
            };
        }
        let (name, rest) = unquote(self.rest).ok_or("a `'` is not closed")?;
        self.rest = rest;
        Ok(name)
    }
}

/// The name that follows an opening single quote, and what follows the closing one.
pub(crate) fn unquote(mut text: &str) -> Option<(String, &str)> {
    let mut name = String::new();
    loop {
        let (part, rest) = text.split_once('\'')?;
        name.push_str(part);
        let Some(rest) = rest.strip_prefix('\'') else { return Some((name, rest)) };
        name.push('\'');
        text = rest;
    }
}
