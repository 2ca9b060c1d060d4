//! The events, guards and actions of each move. Choosing one shows that moment.

use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_game::{Line, Step};
use turnchart_machine::{Outline, StateId};
use turnchart_ui::browser;
use web_sys::KeyboardEvent;

use super::source::{Part, Source};
use crate::screen::follow_current;
use crate::session::{Notice, Session};

/// A line for people: its kind, and its words. The diagram shows the others.
fn in_words(outline: &Outline, line: &Line) -> Option<(&'static str, String)> {
    let state = |index: usize| {
        outline.state_ids().nth(index).map(|own: StateId| outline.state_name(own).to_owned())
    };
    Some(match line {
        Line::Event(name) => ("event", name.clone()),
        Line::Guard(_, name, None) => ("guard", format!("{name} ✓")),
        Line::Guard(_, name, Some(why)) => {
            ("guard", format!("{name} ✗ {why}").trim_end().to_owned())
        }
        Line::Action(name) => ("action", name.clone()),
        Line::Raise(name) => ("raise", name.clone()),
        Line::Exit(index) => ("exit", state(*index)?),
        Line::Enter(index) => ("enter", state(*index)?),
        _ => return None,
    })
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Row {
    /// `move`, `refusal`, or the kind of a line.
    kind: &'static str,
    words: String,
    ply: usize,
    line: Option<usize>,
    /// Tells apart the lines of a refusal, which lead nowhere.
    place: usize,
    part: Option<Part>,
}

/// A move in one line: its event, and the actions that ran.
fn summary(token: &str, step: &Step) -> String {
    let told = step.lines.iter().enumerate().filter_map(|(index, line)| match line {
        Line::Event(name) if index == 0 => Some(name),
        Line::Action(name) => Some(name),
        _ => None,
    });
    told.fold(token.to_owned(), |summary, words| format!("{summary} · {words}"))
}

/// Every move of the journal, with the current one opened and after it a move that was refused;
/// and which row is the current one.
fn rows(session: Session) -> (Vec<Row>, usize) {
    let (frame, aside, outline) =
        (session.frame.read(), session.aside.read(), session.outline.read_value());
    let (mut rows, mut current) = (Vec::new(), usize::MAX);
    for step in &frame.steps {
        let row =
            |kind, words, line| Row { kind, words, ply: step.ply, line, place: 0, part: None };
        let token = step.ply.checked_sub(1).and_then(|at| frame.log.get(at));
        rows.push(row("move", summary(token.map_or("start", String::as_str), step), None));
        if step.ply != aside.moment.map_or(frame.ply, |(ply, _)| ply) {
            continue;
        }
        let lines = |lines: &[Line]| -> Vec<Row> {
            let line = |(index, line)| {
                in_words(&outline, line).map(|(kind, words)| Row {
                    part: Part::of(lines, index),
                    ..row(kind, words, Some(index))
                })
            };
            lines.iter().enumerate().filter_map(line).collect()
        };
        rows.extend(lines(&step.lines));
        if let Some(Notice::Refusal(words, refused)) = &aside.notice {
            rows.push(row("refusal", words.clone(), None));
            rows.extend(lines(refused).into_iter().zip(1..).map(|(row, place)| Row {
                line: None,
                place,
                ..row
            }));
        }
        let chosen =
            |(ply, line)| rows.iter().position(|row| (row.ply, row.line) == (ply, Some(line)));
        current = aside.moment.and_then(chosen).unwrap_or(rows.len() - 1);
    }
    (rows, current)
}

/// The board shows a move from its first action on, and until then the position before it.
fn choose(session: Session, ply: usize, line: Option<usize>) {
    let has_acted = |line: usize| {
        let frame = session.frame.read_untracked();
        let lines = frame
            .steps
            .iter()
            .find(|step| step.ply == ply)
            .and_then(|step| step.lines.get(..=line));
        lines.unwrap_or_default().iter().any(|line| matches!(line, Line::Action(_)))
    };
    session.seek(if line.is_none_or(has_acted) { ply } else { ply.saturating_sub(1) });
    session.set_aside(|aside| aside.moment = line.map(|line| (ply, line)));
}

#[component]
pub(super) fn Inspector(session: Session, source: Source) -> impl IntoView {
    let (rows, list) = (Memo::new(move |_| rows(session)), NodeRef::<Ol>::new());
    let current = Memo::new(move |_| rows.with(|(rows, current)| rows.get(*current).cloned()));
    follow_current(list, move || current.track());
    let key = move |event: KeyboardEvent| {
        let (rows, from) = rows.get_untracked();
        // A move's own row opens it at its end, so going up passes over that of the open move.
        let is_first_line = rows
            .get(from.wrapping_sub(1))
            .is_some_and(|row| row.kind == "move" && row.ply == rows[from].ply);
        let to = match event.key().as_str() {
            "ArrowUp" => from.wrapping_sub(if is_first_line { 2 } else { 1 }),
            "ArrowDown" => from.wrapping_add(1),
            _ => return,
        };
        event.prevent_default();
        let Some(row) = rows.get(to) else { return };
        // The row that has the focus may close. The list holds it until the next one is drawn.
        list.get_untracked().inspect(|list| browser::focus(list));
        choose(session, row.ply, row.line);
    };
    let item = move |row: Row| {
        let Row { kind, words, ply, line, part, .. } = row.clone();
        let is_current = Memo::new(move |_| current.read().as_ref() == Some(&row));
        let tag = match kind {
            "move" => ply.to_string(),
            "refusal" => "refused".to_owned(),
            _ => kind.to_owned(),
        };
        view! {
            <li class=format!("ui-{kind}")>
                <button
                    aria-current=move || is_current.get().then_some("step")
                    tabindex=move || (!is_current.get()).then_some("-1")
                    on:click=move |_| choose(session, ply, line)
                >
                    <small>{tag}</small>
                    " "
                    {words}
                </button>
                {move || source.link(part?)}
            </li>
        }
    };
    view! {
        <ol class="ui-inspector" aria-label="Inspector: events, guards and actions" tabindex="-1" node_ref=list on:keydown=key>
            <For each=move || rows.get().0 key=Row::clone children=item />
        </ol>
    }
}
