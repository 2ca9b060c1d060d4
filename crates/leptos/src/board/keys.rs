//! The keyboard on any board: one stop for Tab, arrows to the next target that way, Enter to press.

use leptos::html::Div;
use leptos::prelude::*;
use turnchart_ui::browser;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, HtmlElement, KeyboardEvent};

use super::pointer;
use crate::session::Session;

const TARGETS: &str = ".target[role]";
const LEGAL: &str = ".target.legal[role]";

/// The session's board, in the element that brings the keyboard to it.
#[component]
pub(crate) fn Board(session: Session, board: NodeRef<Div>) -> impl IntoView {
    // The focus also leaves a board that is being taken down.
    let with_board = move |then: &dyn Fn(&HtmlElement)| {
        board.try_get_untracked().flatten().inspect(|own| then(own));
    };
    // When a new decision comes, the focus goes to where it is made: to the same kind of target.
    Effect::new(move || {
        session.legal.track();
        browser::after(0, move || {
            with_board(&|board| {
                if let Some(from) = browser::all(board, ".target:focus:not(.legal)").pop() {
                    let (mut legal, kind) =
                        (browser::all(board, LEGAL), |own: &Element| own.class_list().item(1));
                    if legal.iter().any(|own| kind(own) == kind(&from)) {
                        legal.retain(|own| kind(own) == kind(&from));
                    }
                    focus_nearest(&from, legal, (0.0, 0.0));
                }
            });
        });
    });
    view! {
        <div
            class="ui-board"
            role="application"
            tabindex="0"
            aria-label="Board. Arrow keys move, Enter plays."
            node_ref=board
            on:focus=move |_| with_board(&enter)
            // Tab stops here only from outside, or Shift+Tab could never leave.
            on:focusin=move |_| with_board(&|board| board.set_tab_index(-1))
            on:focusout=move |_| with_board(&|board| board.set_tab_index(0))
            on:keydown=move |event| with_board(&|board| key(board, &event))
            on:mousedown=|event| keep_focus_out(&event)
            on:touchmove=|event| pointer::hold_page(&event)
        >
            {(session.listing.board)(session)}
        </div>
    }
}

fn enter(board: &HtmlElement) {
    let mut first = browser::all(board, LEGAL).into_iter().chain(browser::all(board, TARGETS));
    first.next().inspect(browser::focus);
}

fn key(board: &HtmlElement, event: &KeyboardEvent) {
    let Some(target) = browser::source(event, TARGETS) else { return };
    let way = match event.key().as_str() {
        _ if event.shift_key() || event.alt_key() || event.ctrl_key() || event.meta_key() => return,
        "Enter" | " " => None,
        "ArrowLeft" => Some((-1.0, 0.0)),
        "ArrowRight" => Some((1.0, 0.0)),
        "ArrowUp" => Some((0.0, -1.0)),
        "ArrowDown" => Some((0.0, 1.0)),
        _ => return,
    };
    event.prevent_default();
    match way {
        Some(way) => focus_nearest(&target, browser::all(board, TARGETS), way),
        None => pointer::click(&target),
    }
}

/// A click leaves the arrow keys to the move list.
fn keep_focus_out(event: &Event) {
    if browser::source(event, "input,select,textarea").is_none() {
        event.prevent_default();
        let _ = document().active_element().map(|own| own.unchecked_into::<HtmlElement>().blur());
    }
}

/// Focuses the nearest of `others` that lies in the direction `way`; with no direction, in any.
fn focus_nearest(from: &Element, others: Vec<Element>, way: (f64, f64)) {
    let centre = |element: &Element| {
        let own = element.get_bounding_client_rect();
        (own.width() > 0.0).then(|| (own.x() + own.width() / 2.0, own.y() + own.height() / 2.0))
    };
    let (x, y) = centre(from).unwrap_or_default();
    let cost = |other: &Element| {
        let (dx, dy) = centre(other).map(|(to_x, to_y)| (to_x - x, to_y - y))?;
        let (along, across) = (dx * way.0 + dy * way.1, (dx * way.1 - dy * way.0).abs());
        if way == (0.0, 0.0) {
            return Some((dx * dx + dy * dy) as i64);
        }
        // Those in line come first; then those that lie more to the side than ahead.
        let aside = if across > along { 10_000.0 } else { 0.0 };
        (along > 2.0).then_some((along + 3.0 * across + aside) as i64)
    };
    let costs = others.iter().filter_map(|other| Some((cost(other)?, other)));
    costs.min_by_key(|(cost, _)| *cost).inspect(|(_, nearest)| browser::focus(nearest));
}
