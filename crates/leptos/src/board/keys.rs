//! The keyboard on any board: one stop for Tab, arrows to the next target that way, Enter to press.

use leptos::ev::{FocusEvent, KeyboardEvent, MouseEvent};
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};

use super::pointer;
use crate::browser;
use crate::session::Session;

const TARGETS: &str = ".target[role]";
const LEGAL: &str = ".target.legal[role]";

/// The session's board, in the element that brings the keyboard to it.
pub(crate) fn stage(session: Session) -> AnyView {
    let node = NodeRef::<Div>::new();
    // Tab stops here only from outside, or Shift+Tab could never leave.
    let has_focus = RwSignal::new(false);
    let enter = move |event: FocusEvent| {
        has_focus.set(true);
        if let Some(board) =
            node.get_untracked().filter(|_| browser::source(&event, TARGETS).is_none())
        {
            let mut first =
                browser::all(&board, LEGAL).into_iter().chain(browser::all(&board, TARGETS));
            first.next().inspect(browser::focus);
        }
    };
    let key = move |event: KeyboardEvent| {
        let (Some(board), Some(target)) = (node.get_untracked(), browser::source(&event, TARGETS))
        else {
            return;
        };
        let way = match event.key().as_str() {
            _ if event.shift_key() || event.alt_key() || event.ctrl_key() || event.meta_key() => {
                return;
            }
            "Enter" | " " => None,
            "ArrowLeft" => Some((-1.0, 0.0)),
            "ArrowRight" => Some((1.0, 0.0)),
            "ArrowUp" => Some((0.0, -1.0)),
            "ArrowDown" => Some((0.0, 1.0)),
            _ => return,
        };
        event.prevent_default();
        match way {
            Some(way) => focus_nearest(&target, browser::all(&board, TARGETS), way),
            None => pointer::click(&target),
        }
    };
    // When a new decision comes, the focus goes to where it is made.
    Effect::new(move || {
        session.legal.track();
        browser::after(0, move || {
            let focused = document().active_element().filter(|_| has_focus.get_untracked());
            if let (Some(board), Some(from)) = (node.get_untracked(), focused)
                && from.matches(LEGAL) == Ok(false)
            {
                focus_nearest(&from, browser::all(&board, LEGAL), (0.0, 0.0));
            }
        });
    });
    // A click leaves the arrow keys to the move list, and raises no keyboard on a phone.
    let keep_out = |event: MouseEvent| {
        if browser::source(&event, "input,select,textarea").is_none() {
            event.prevent_default();
            let _ =
                document().active_element().map(|own| own.unchecked_into::<HtmlElement>().blur());
        }
    };
    view! {
        <div
            class="ui-board"
            node_ref=node
            role="application"
            aria-label="Board. Arrow keys move, Enter plays."
            tabindex=move || if has_focus.get() { "-1" } else { "0" }
            on:focusin=enter
            on:focusout=move |_| _ = has_focus.try_set(false)
            on:keydown=key
            on:mousedown=keep_out
        >
            {(session.listing.board)(session)}
        </div>
    }
    .into_any()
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
