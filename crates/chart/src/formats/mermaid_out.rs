//! Draws a chart as a Mermaid state diagram.

use std::collections::{BTreeMap, HashSet};

use super::Export;
use crate::{Chart, Kind, StateId, TransitionId};

/// The most that Mermaid draws, unless it is configured for more.
const MERMAID_CHARACTERS: usize = 50_000;

pub(super) fn write(chart: &Chart) -> Export {
    let mut out = Export::default();
    out.line(0, "stateDiagram-v2");
    let ends =
        chart.transitions.iter().flat_map(|one| one.targets.iter().map(|&to| (one.source, to)));
    let ends = ends.flat_map(|(from, to)| [(from, to), (to, from)]);
    let inside =
        &ends.filter(|&(own, other)| holds(chart, own, other)).map(|(own, _)| own).collect();
    if chart.has_busy_root() {
        state(chart, inside, StateId::ROOT, 1, &mut out);
    } else {
        children(chart, inside, StateId::ROOT, 1, &mut out);
    }
    // Mermaid moves a state into any block that mentions it, so arrows stand outside all blocks.
    // Of a state's arrows to itself it draws only the last, so they share one.
    let mut loops = BTreeMap::<u16, Vec<String>>::new();
    for (index, transition) in chart.transitions.iter().enumerate() {
        let label = escape(&chart.arrow_label(TransitionId::new(index)));
        for &target in &transition.targets {
            if target == transition.source {
                loops.entry(target.0).or_default().push(label.clone());
                continue;
            }
            let [from, to] =
                [(transition.source, target), (target, transition.source)].map(|(own, other)| {
                    format!("{}{}", if holds(chart, own, other) { "inside" } else { "s" }, own.0)
                });
            out.line(1, format!("{from} --> {to} : {label}"));
        }
    }
    for (state, labels) in loops {
        out.line(1, format!("s{state} --> s{state} : {}", labels.join("<br>")));
    }
    for id in chart.state_ids().filter(|&id| chart[id].kind.is_history()) {
        chart[id].initial.iter().for_each(|to| out.line(1, format!("s{} --> s{}", id.0, to.0)));
    }
    let described = chart.transitions.iter().filter(|one| !one.description.is_empty());
    out.note(
        "Mermaid has no place for the descriptions of the transitions from",
        described.map(|transition| chart.label(transition.source)),
    );
    if out.text.len() > MERMAID_CHARACTERS {
        out.notes.push("to draw a chart this large, raise Mermaid's `maxTextSize`".to_owned());
    }
    out
}

/// Mermaid cannot draw an arrow between a block and a state in it. A node in the block stands in.
fn holds(chart: &Chart, outer: StateId, inner: StateId) -> bool {
    outer != inner && chart.contains(outer, inner)
}

fn state(chart: &Chart, inside: &HashSet<StateId>, id: StateId, depth: usize, out: &mut Export) {
    let own = &chart[id];
    let mut lines = chart.box_lines(id);
    lines.extend(own.description.lines().map(str::to_owned));
    // Mermaid gives the title of a block the room of one line.
    let between = if own.children.is_empty() { "<br>" } else { " · " };
    let label = lines.iter().map(|line| escape(line)).collect::<Vec<_>>().join(between);
    if own.children.is_empty() {
        out.line(depth, format!("state \"{label}\" as s{}", id.0));
    } else {
        out.line(depth, format!("state \"{label}\" as s{} {{", id.0));
        children(chart, inside, id, depth + 1, out);
        out.line(depth, "}");
    }
    if own.kind == Kind::Final {
        out.line(depth, format!("s{} --> [*]", id.0));
    }
}

fn children(chart: &Chart, inside: &HashSet<StateId>, id: StateId, depth: usize, out: &mut Export) {
    if inside.contains(&id) {
        out.line(depth, format!("state \"{} itself\" as inside{}", escape(&chart[id].name), id.0));
    }
    let mut has_region = false;
    for &child in &chart[id].children {
        let is_region = chart[id].kind == Kind::Parallel && !chart[child].kind.is_history();
        if is_region && std::mem::replace(&mut has_region, true) {
            out.line(depth, "--");
        }
        state(chart, inside, child, depth, out);
    }
    chart[id].initial.iter().for_each(|initial| out.line(depth, format!("[*] --> s{}", initial.0)));
}

/// `text` with an entity code for whatever Mermaid, or the Markdown in its labels, would act on.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    let first_word = text.find(|character: char| !character.is_ascii_digit());
    for (at, character) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + character.len_utf8()..]);
        let follows = |word: &str| {
            let tail = before.get(before.len().saturating_sub(word.len())..);
            tail.is_some_and(|tail| tail.eq_ignore_ascii_case(word))
        };
        let is_safe = match character {
            _ if character.is_alphanumeric() => true,
            _ if Some(at) == first_word => false,
            '_' => {
                before.ends_with(char::is_alphanumeric) && after.starts_with(char::is_alphanumeric)
            }
            ' ' => !follows("direction") && !follows(" ") && !after.is_empty(),
            '.' => !follows("www"),
            '(' | '[' => !before.ends_with(['[', ']', '!']),
            '-' => !follows("-"),
            ')' | ']' | ',' | '/' | '?' | '!' | '\'' | '↻' => true,
            _ => false,
        };
        match character {
            _ if is_safe => escaped.push(character),
            '\n' => escaped.push_str("<br>"),
            _ => escaped.push_str(&format!("#{};", u32::from(character))),
        }
    }
    escaped
}
