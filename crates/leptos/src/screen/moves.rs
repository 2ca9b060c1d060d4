//! The move list, and stepping through it.

use std::ops::Range;

use leptos::prelude::*;
use turnchart_game::{Entry, Match, Seat};
use web_sys::{Event, KeyboardEvent};

use super::Screen;
use crate::browser;
use crate::dom::{El, el, escaped};
use crate::session::{Notice, Session, is_rewound};
use crate::widgets::{Button, Icon};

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

/// The list's HTML. `lost_at` is the token that lost the game.
fn rows(game: &Match, lost_at: Option<usize>) -> String {
    let (log, ply, mut html) = (game.full_log(), game.log().len(), String::new());
    let turns = turns(log);
    let here = turns.partition_point(|(_, tokens)| tokens.end < ply);
    for (seat, tokens) in turns.into_iter().skip(here.saturating_sub(REACH)).take(2 * REACH) {
        let (number, player) = (tokens.start + 1, seat.label());
        html += &format!(
            "<li class='seat-{seat}'><small>{number}</small><i role='img' aria-label='{player}'></i>"
        );
        for index in tokens.filter(|&index| log[index].seat.is_some()) {
            let token = &log[index].token;
            let words = escaped(if token.starts_with("resign") { "resigns" } else { token });
            let sign = if lost_at == Some(index) { " ??" } else { "" };
            // One stop for Tab; the arrow keys reach the rest.
            let state = match () {
                () if index + 1 == ply => "aria-current='step'",
                () if (ply, index) == (0, 0) => "",
                () => "tabindex='-1'",
            };
            html += &format!("<button data-ply='{}' {state}>{words}{sign}</button>", index + 1);
        }
    }
    html
}

pub(super) fn moves(Screen { session, blunder, .. }: Screen) -> El {
    let game = session.game;
    let list = el("ol")
        .list(move || rows(&game.read(), blunder.read().as_ref().map(|blunder| blunder.ply)))
        .on("click", move |event: Event| {
            browser::number(&event, "data-ply").into_iter().for_each(|ply| session.seek(ply))
        });
    browser::listen("keydown", move |event| step_by_key(session, &event));
    let step = move |label, icon, by: isize| {
        let may =
            move || if by < 0 { !game.read().log().is_empty() } else { is_rewound(&game.read()) };
        Button::new(label).icon(icon).when(may).on(move || session.step(by))
    };
    let steps = el("div.ui-steps")
        .add(step("First move", Icon::FIRST, isize::MIN))
        .add(step("Previous move", Icon::BACK, -1))
        .add(step("Next move", Icon::FORWARD, 1))
        .add(step("Last move", Icon::LAST, isize::MAX));
    let lost = move || {
        let blunder = blunder.get()?;
        Some(Button::new("Show the losing move").on(move || {
            session.seek(blunder.ply);
            session.aside.write().hint = Some(blunder.better.clone());
            session.tell(Notice::Advice(blunder.text.clone()));
        }))
    };
    el("section.ui-moves").set("aria-label", "Moves").add(list).slot(lost).add(steps)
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
