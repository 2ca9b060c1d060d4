//! The move list, and stepping through it.

use leptos::html::Ol;
use leptos::prelude::*;
use turnchart_game::{Frame, Seat};
use turnchart_ui::browser;
use turnchart_ui::widgets::{Button, Icon, Look};
use web_sys::KeyboardEvent;

use super::{Blunder, follow_current};
use crate::page::Listing;
use crate::session::Session;

/// The list shows this many turns on each side of the current one.
const REACH: usize = 150;

/// The tokens that one seat played in a row, each with the number of tokens played after it, and
/// with its mark.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Turn {
    seat: Seat,
    tokens: Vec<(usize, String, String)>,
}

fn turns(listing: &Listing, frame: &Frame) -> Vec<Turn> {
    let mut turns: Vec<Turn> = Vec::new();
    for (entry, ply) in frame.entries().zip(1..) {
        let Some(seat) = entry.seat else { continue };
        let token = (ply, entry.token.clone(), listing.mark(&entry));
        match turns.last_mut().filter(|turn| turn.seat == seat) {
            Some(turn) => turn.tokens.push(token),
            None => turns.push(Turn { seat, tokens: vec![token] }),
        }
    }
    let here = turns.partition_point(|turn| turn.tokens[0].0 < frame.ply);
    turns.into_iter().skip(here.saturating_sub(REACH)).take(2 * REACH).collect()
}

#[component]
pub(super) fn Moves(session: Session, blunder: RwSignal<Option<Blunder>>) -> impl IntoView {
    let (frame, list) = (session.frame, NodeRef::<Ol>::new());
    let turns = Memo::new(move |_| turns(session.listing, &frame.read()));
    // The end of a wait has no button, so the move before it stays the current one.
    let current = Memo::new(move |_| {
        frame.with(|frame| {
            frame
                .entries()
                .take(frame.ply)
                .rposition(|entry| entry.seat.is_some())
                .map_or(0, |at| at + 1)
        })
    });
    follow_current(list, move || current.track());
    browser::listen("keydown", move |event| step_by_key(session, &event));
    let token = move |(ply, token, mark): (usize, String, String)| {
        let mark = Some(mark).filter(|mark| *mark != token);
        let class = mark.as_ref().map(|_| "ui-unseen");
        let sign = move || blunder.read().as_ref().filter(|own| own.ply + 1 == ply).map(|_| " ??");
        // One stop for Tab; the arrow keys reach the rest. The space is for a list that is copied.
        view! {
            <button
                data-ply=ply
                aria-label=mark.clone()
                data-mark=mark
                aria-current=move || (current.get() == ply).then_some("step")
                tabindex=move || (current.get().max(1) != ply).then_some("-1")
                on:click=move |_| session.seek(ply)
            >
                <span class=class>{token}</span>
                {sign}
            </button>
            " "
        }
    };
    let turn = move |Turn { seat, tokens }: Turn| {
        let number = tokens[0].0;
        view! {
            <li class=format!("seat-{seat}")>
                <small data-number=number></small>
                <i role="img" aria-label=seat.label()></i>
                {tokens.into_iter().map(token).collect_view()}
            </li>
        }
    };
    let step = move |label: &'static str, icon: Icon, by: isize| {
        let enabled =
            Signal::derive(
                move || if by < 0 { frame.read().ply > 0 } else { frame.read().is_rewound() },
            );
        view! { <Button label icon look=Look::Bare enabled on_press=move || session.step(by) /> }
    };
    let lost = move |Blunder { ply, better, instead, .. }: Blunder| {
        let show = move || {
            session.seek(ply);
            session.set_aside(|aside| aside.hint = Some(better.clone()));
            let words = session.listing.words_for(&better, &session.frame.read_untracked());
            session.advise(format!("{instead}, the master {words}."));
        };
        view! { <Button label="Show the losing move" on_press=show /> }
    };
    view! {
        <section class="ui-moves" aria-label="Moves">
            <ol node_ref=list><For each=move || turns.get() key=Turn::clone children=turn /></ol>
            {move || blunder.get().map(lost)}
            <div class="ui-steps">
                {step("First move", Icon::FIRST, isize::MIN)}
                {step("Previous move", Icon::BACK, -1)}
                {step("Next move", Icon::FORWARD, 1)}
                {step("Last move", Icon::LAST, isize::MAX)}
            </div>
        </section>
    }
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
