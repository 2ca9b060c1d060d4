//! The events, guards and actions of each move. Choosing one shows that moment.

use leptos::prelude::*;
use turnchart_machine::{Outline, Trace, Trigger};
use web_sys::{Event, KeyboardEvent};

use crate::browser;
use crate::dom::{El, el, escaped};
use crate::journal::Step;
use crate::session::{Notice, Session};

/// A line of the inspection stream for people: its kind, and its words. Some say nothing new.
pub fn trace_line(outline: &Outline, trace: Trace) -> Option<(&'static str, String)> {
    Some(match trace {
        Trace::Event(Trigger::Always) => return None,
        Trace::Event(trigger) => ("event", outline.trigger_label(trigger)),
        Trace::Guard(_, guard, Ok(())) => ("guard", format!("{} ✓", outline.guard_name(guard))),
        Trace::Guard(_, guard, Err(why)) => {
            ("guard", format!("{} ✗ {why}", outline.guard_name(guard)).trim_end().to_owned())
        }
        Trace::Action(action) => ("action", outline.action_name(action).to_owned()),
        Trace::Raise(event) => ("raise", outline.event_name(event).to_owned()),
        Trace::Exit(state) => ("exit", outline.state_name(state).to_owned()),
        Trace::Enter(state) => ("enter", outline.state_name(state).to_owned()),
        _ => return None,
    })
}

struct Row {
    /// `move`, or the kind of a line.
    kind: &'static str,
    tag: String,
    words: String,
    ply: usize,
    line: Option<usize>,
    is_current: bool,
}

/// A move in one line: its event, and the actions that ran.
fn summary(outline: &Outline, step: &Step) -> String {
    let lines = step.traces.iter().filter_map(|&trace| trace_line(outline, trace)).enumerate();
    let told =
        lines.filter(|(index, (kind, _))| matches!((index, *kind), (0, "event") | (_, "action")));
    let token = if step.ply == 0 { "start" } else { &step.token };
    told.fold(token.to_owned(), |summary, (_, (_, words))| format!("{summary} · {words}"))
}

/// Every move of the journal, with the current one opened, and after it a move that was refused.
fn rows(session: Session) -> Vec<Row> {
    let (game, journal, aside) =
        (session.game.read(), session.journal.read(), session.aside.read());
    let (outline, open) = (game.outline(), aside.moment.map_or(game.log().len(), |(ply, _)| ply));
    let mut rows = Vec::new();
    for step in journal.steps() {
        let row = |kind, tag: String, words, line| Row {
            kind,
            tag,
            words,
            ply: step.ply,
            line,
            is_current: false,
        };
        rows.push(row("move", step.ply.to_string(), summary(outline, step), None));
        if step.ply != open {
            continue;
        }
        let lines = |traces: &[Trace]| -> Vec<Row> {
            let line = |(index, &trace)| {
                trace_line(outline, trace)
                    .map(|(kind, words)| row(kind, kind.to_owned(), words, Some(index)))
            };
            traces.iter().enumerate().filter_map(line).collect()
        };
        rows.extend(lines(&step.traces));
        if let Some(Notice::Refusal(words, traces)) = &aside.notice {
            rows.push(row("refusal", "refused".to_owned(), words.clone(), None));
            rows.extend(lines(traces).into_iter().map(|row| Row { line: None, ..row }));
        }
        let chosen = aside.moment.and_then(|(ply, line)| {
            rows.iter().position(|row| (row.ply, row.line) == (ply, Some(line)))
        });
        let current = chosen.unwrap_or(rows.len() - 1);
        rows[current].is_current = true;
    }
    rows
}

/// The board shows a move from its first action on, and until then the position before it.
fn choose(session: Session, row: &Row) {
    let has_acted = |line: usize| {
        let journal = session.journal.read_untracked();
        let traces = journal.step(row.ply).and_then(|step| step.traces.get(..=line));
        traces.unwrap_or_default().iter().any(|trace| matches!(trace, Trace::Action(_)))
    };
    session.seek(if row.line.is_none_or(has_acted) { row.ply } else { row.ply.saturating_sub(1) });
    session.aside.write().moment = row.line.map(|line| (row.ply, line));
}

fn html(rows: &[Row]) -> String {
    let item = |(index, Row { kind, tag, words, is_current, .. }): (usize, &Row)| {
        let state = if *is_current { "aria-current='step'" } else { "tabindex='-1'" };
        format!(
            "<li class='ui-{kind}'><button data-row='{index}' {state}><small>{tag}</small> {}</button>",
            escaped(words)
        )
    };
    rows.iter().enumerate().map(item).collect()
}

pub(super) fn inspector(session: Session) -> El {
    let go = move |event: &Event, by: isize| {
        let (rows, from) = (rows(session), browser::number(event, "data-row")?);
        // A move's own row opens it at its end, so going up passes over that of the open move.
        let is_first_line = from > 1 && rows.get(from - 1)?.kind == "move";
        let to = from.checked_add_signed(if by < 0 && is_first_line { -2 } else { by })?;
        rows.get(to).map(|row| choose(session, row))
    };
    let key = move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowUp" => -1,
            "ArrowDown" => 1,
            _ => return,
        };
        event.prevent_default();
        go(&event, by);
    };
    el("ol.ui-inspector")
        .set("aria-label", "Inspector: events, guards and actions")
        .list(move || html(&rows(session)))
        .on("click", move |event| _ = go(&event, 0))
        .on("keydown", key)
}
