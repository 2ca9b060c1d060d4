//! The names that could go on from what is being typed.

use turnchart_chart::{Declaration, StateId};

use crate::document::Document;
use crate::fields::{STATE_FIELDS, TRANSITION_FIELDS};
use crate::history::Splice;
use crate::syntax::quoted;
use crate::tokens::{Token, tokens};

const MOST: usize = 8;
const KINDS: [&str; 4] = ["Parallel", "Final", "History", "DeepHistory"];
const CHARTS_ALONE: [&str; 9] = [
    "format",
    "events",
    "guards",
    "actions",
    "host_guards",
    "delays",
    "actors",
    "descriptions",
    "charts",
];

/// What can take the place of the text from `start` to the caret.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Completion {
    /// The byte at which the name starts.
    pub start: usize,
    /// The names, as they are to be written. Those that start as typed come first.
    pub names: Vec<String>,
}

/// Completes the name that ends at the byte `caret` of RON that is being typed. The chart's own
/// names are those of `known`, an earlier version of it.
pub fn complete(text: &str, caret: usize, known: &Document) -> Option<Completion> {
    let before = text.get(..caret)?;
    // For each open bracket, the field that is being written in it.
    let (mut fields, mut word, mut last) = (vec![""], "", None);
    for (token, span) in tokens(before) {
        match token {
            Token::Word => word = &before[span.clone()],
            Token::Open(_) => fields.push(""),
            Token::Close(_) if fields.len() > 1 => drop(fields.pop()),
            Token::Colon => *fields.last_mut()? = std::mem::take(&mut word),
            Token::Comma => *fields.last_mut()? = "",
            _ => {}
        }
        last = Some((token, span));
    }
    let (token, span) = last.filter(|(_, span)| span.end == caret)?;
    let depth = fields.len();
    let field = fields.iter().rev().find(|own| !own.is_empty()).copied().unwrap_or_default();
    let words = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect::<Vec<_>>();
    let (start, names) = match (token, fields[depth - 1], field) {
        (Token::Word, "kind", _) => (span.start, words(&KINDS)),
        (Token::Word, "", "") => (span.start, words(STATE_FIELDS)),
        (Token::Word, "", "states") if fields[depth - 2] == "states" => {
            (span.start, words(&["State"]))
        }
        (Token::Word, "", "states") => {
            let mut names = words(STATE_FIELDS);
            names.retain(|name| !CHARTS_ALONE.contains(&name.as_str()));
            (span.start, names)
        }
        (Token::Word, "", "on" | "always" | "after" | "on_done" | "on_error") => {
            (span.start, words(TRANSITION_FIELDS))
        }
        // The chart's own `actions` declares names, and does not use them.
        (Token::String { is_closed: false }, ..) if (depth, field) != (3, "actions") => {
            let parts = |letter| field == "guard" && " (!&|".contains(letter);
            let start = before[span.start..].rfind(parts).unwrap_or(0) + span.start + 1;
            let state = known.state_of(
                known.part_at(caret.min(Splice::between(known.text(), text).range.start)),
            );
            let names = known.names(field, state).into_iter().map(|name| quoted(&name));
            (start, names.map(|name| name[1..name.len() - 1].to_owned()).collect())
        }
        _ => return None,
    };
    let typed = before.get(start..)?;
    let (lower, is_whole) = (typed.to_lowercase(), names.iter().any(|name| name == typed));
    let place = |name: &String| name.to_lowercase().find(&lower);
    let mut names: Vec<_> = names.into_iter().filter(|name| place(name).is_some()).collect();
    names.sort_by_key(|name| (place(name) != Some(0), name.starts_with('#')));
    names.truncate(MOST);
    (!is_whole && !names.is_empty()).then_some(Completion { start, names })
}

impl Document {
    /// What a field can name, in a state or in one of its transitions.
    pub fn names(&self, field: &str, state: StateId) -> Vec<String> {
        let chart = &self.chart;
        let all = |list: &[Declaration]| list.iter().map(|own| own.name.clone()).collect();
        match field {
            "event" => all(chart.events()),
            "guard" => all(chart.guards()),
            "actions" | "entry" | "exit" => all(chart.actions()),
            "delay" => chart.delays().iter().map(|delay| delay.name.clone()).collect(),
            "include" => ["turn.ron", "together.ron"].map(str::to_owned).to_vec(),
            "initial" => chart[state].children.iter().map(|&own| chart[own].name.clone()).collect(),
            "target" | "targets" => {
                let paths = self.paths();
                chart.state_ids().skip(1).map(|target| paths.spell(state, target)).collect()
            }
            _ => Vec::new(),
        }
    }
}
