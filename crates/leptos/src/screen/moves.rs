//! The move list, and stepping through it.

use std::ops::Range;

use leptos::ev::{KeyboardEvent, MouseEvent};
use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_game::{Entry, Seat};

use super::Screen;
use crate::browser;
use crate::session::{Notice, Session, is_rewound};
use crate::widgets::{Button, Icon, live};

/// The list shows this many turns on each side of the current one.
const REACH: usize = 150;

/// The log's turns: each is the tokens that one seat played in a row.
fn turns(log: &[Entry]) -> Vec<(Seat, Range<usize>)> {
    let mut turns: Vec<(Seat, Range<usize>)> = Vec::new();
    for (index, entry) in log.iter().enumerate() {
        match (turns.last_mut(), entry.seat) {
            (Some((own, tokens)), Some(seat)) if *own == seat => tokens.end = index + 1,
            (_, Some(seat)) => turns.push((seat, index..index + 1)),
            (_, None) => {}
        }
    }
    turns
}

pub(super) fn moves(Screen { session, blunder, .. }: Screen) -> AnyView {
    let (game, list) = (session.game, NodeRef::<Ol>::new());
    let rows = move || {
        let (game, lost_at) = (game.read(), blunder.read().as_ref().map(|blunder| blunder.ply));
        let (log, ply) = (game.full_log(), game.log().len());
        let token = |index: usize| {
            let (own, is_current) = (&log[index].token, index + 1 == ply);
            let words = if own.starts_with("resign") { "resigns" } else { own };
            let words = format!("{words}{}", if lost_at == Some(index) { " ??" } else { "" });
            // One stop for Tab; the arrow keys reach the rest.
            let stop = if is_current || (ply, index) == (0, 0) { "0" } else { "-1" };
            let current = is_current.then_some("step");
            view! { <button type="button" data-ply=(index + 1).to_string() tabindex=stop aria-current=current>{words}</button> }
        };
        let turns = turns(log);
        let here = turns.partition_point(|(_, tokens)| tokens.end < ply);
        let shown = turns.into_iter().skip(here.saturating_sub(REACH)).take(2 * REACH);
        let row = |(seat, tokens): (Seat, Range<usize>)| {
            let number = (tokens.start + 1).to_string();
            let tokens =
                tokens.filter(|&index| log[index].seat.is_some()).map(token).collect_view();
            view! { <li class=format!("seat-{seat}")><small>{number}</small><i role="img" aria-label=seat.label()></i>{tokens}</li> }
        };
        shown.map(row).collect_view()
    };
    Effect::new(move || {
        game.track();
        browser::after(0, move || {
            list.get_untracked().iter().for_each(|list| browser::reveal_current(list))
        });
    });
    browser::listen(leptos::ev::keydown, move |event| step_by_key(session, &event));
    let choose = move |event: MouseEvent| {
        browser::number(&event, "data-ply").into_iter().for_each(|ply| session.seek(ply))
    };
    let step = move |label, icon, by: isize| {
        let may =
            move || if by < 0 { !game.read().log().is_empty() } else { is_rewound(&game.read()) };
        Button::new(label).icon(icon).when(may).on(move || session.step(by))
    };
    let lost = live(move || {
        let blunder = blunder.get()?;
        Some(Button::new("Show the losing move").on(move || {
            session.seek(blunder.ply);
            session.aside.write().hint = Some(blunder.better.clone());
            session.tell(Notice::Advice(blunder.text.clone()));
        }))
    });
    view! {
        <section class="ui-moves" aria-label="Moves">
            <ol node_ref=list on:click=choose>{rows}</ol>
            {lost}
            <div class="ui-steps">
                {step("First move", Icon::FIRST, isize::MIN)}
                {step("Previous move", Icon::BACK, -1)}
                {step("Next move", Icon::FORWARD, 1)}
                {step("Last move", Icon::LAST, isize::MAX)}
            </div>
        </section>
    }
    .into_any()
}

fn step_by_key(session: Session, event: &KeyboardEvent) {
    let is_plain = !(event.shift_key() || event.alt_key() || event.ctrl_key() || event.meta_key());
    let has_own_use =
        browser::source(event, "dialog,select,textarea,input:not(:placeholder-shown)");
    let by = match event.key().as_str() {
        _ if !is_plain || event.default_prevented() || has_own_use.is_some() => return,
        "ArrowLeft" => -1,
        "ArrowRight" => 1,
        "Home" => isize::MIN,
        "End" => isize::MAX,
        _ => return,
    };
    event.prevent_default();
    session.step(by);
}
