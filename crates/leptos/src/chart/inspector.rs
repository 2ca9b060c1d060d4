//! The events, guards and actions of each move. Choosing one shows that moment.

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_machine::{Outline, Trace, Trigger};

use crate::browser;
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

#[derive(Clone, PartialEq)]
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

pub(super) fn inspector(session: Session) -> AnyView {
    let (list, rows) = (NodeRef::<Ol>::new(), Memo::new(move |_| rows(session)));
    Effect::new(move || {
        rows.track();
        browser::after(0, move || {
            let Some(list) = list.get_untracked() else { return };
            browser::reveal_current(&list);
            if list.matches(":focus-within") == Ok(true) {
                browser::all(&list, "[aria-current]").pop().inspect(browser::focus);
            }
        });
    });
    let go = move |index: Option<usize>| {
        let row = index.and_then(|index| rows.read_untracked().get(index).cloned());
        row.inspect(|row| choose(session, row));
    };
    let key = move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "ArrowUp" => -1,
            "ArrowDown" => 1,
            _ => return,
        };
        event.prevent_default();
        // A move's own row opens it at its end, so going up passes over that of the open move.
        let from = browser::number(&event, "data-row");
        let is_first_line =
            from.is_some_and(|from| from > 1 && rows.read_untracked()[from - 1].kind == "move");
        go(from.and_then(|from| {
            from.checked_add_signed(if by < 0 && is_first_line { -2 } else { by })
        }));
    };
    let item = |(index, row): (usize, Row)| {
        let (stop, current) = if row.is_current { ("0", Some("step")) } else { ("-1", None) };
        view! {
            <li class=format!("ui-{}", row.kind)>
                <button type="button" data-row=index.to_string() tabindex=stop aria-current=current>
                    <small>{row.tag}</small>{row.words}
                </button>
            </li>
        }
    };
    view! {
        <ol
            class="ui-inspector"
            aria-label="Inspector: events, guards and actions"
            node_ref=list
            on:click=move |event: MouseEvent| go(browser::number(&event, "data-row"))
            on:keydown=key
        >
            {move || rows.get().into_iter().enumerate().map(item).collect_view()}
        </ol>
    }
    .into_any()
}
