//! Presses on a board's targets, and dragging from one to another.

use std::cell::Cell;
use std::time::Duration;

use leptos::prelude::*;
use turnchart_ui::browser;
use turnchart_ui::drag::follow;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, MouseEvent, MouseEventInit, PointerEvent, SvgGraphicsElement};

use crate::session::Session;

thread_local! {
    static TOUCHED: Cell<bool> = const { Cell::new(false) };
}

/// Whether a finger made the latest press on a target. Not every browser says so in the click.
pub(super) fn was_touched() -> bool {
    TOUCHED.get()
}

/// Notes a press on a target, which may turn into a drag.
pub(super) fn press(session: Session, press: &PointerEvent, lift: Option<Callback<(), bool>>) {
    TOUCHED.set(press.pointer_type() == "touch");
    if let Some(lift) = lift {
        carry(session, press, lift);
    }
}

/// A swipe scrolls the page, unless it starts on something that can be dragged. Browsers read no
/// `touch-action` from the parts of an SVG.
pub(super) fn hold_page(swipe: &Event) {
    if browser::source(swipe, "[data-lifts]").is_some() {
        swipe.prevent_default();
    }
}

/// Drags what `lift` picks up, and presses the target that it is dropped on.
fn carry(session: Session, press: &PointerEvent, lift: Callback<(), bool>) {
    let Some(board) = browser::source(press, "svg") else { return };
    let (from, is_lifted) = (browser::source(press, ".target"), Cell::new(None));
    let moved = move |event: &PointerEvent, _| {
        is_lifted.set(is_lifted.get().or_else(|| lift.try_run(())));
        let units = board.unchecked_ref::<SvgGraphicsElement>().get_screen_ctm();
        if let Some(units) = units.filter(|_| is_lifted.get() == Some(true)) {
            let (x, y) = (event.client_x() as f32, event.client_y() as f32);
            session.carried.set(Some(((x - units.e()) / units.a(), (y - units.f()) / units.d())));
        }
    };
    let ended = move |event: &PointerEvent| {
        let under = document().element_from_point(event.client_x() as f32, event.client_y() as f32);
        let under = under.and_then(|under| under.closest(".target:not([data-no-drop])").ok()?);
        let is_drop = session.carried.get_untracked().is_some() && event.type_() == "pointerup";
        if let Some(target) = under.filter(|under| is_drop && Some(under) != from.as_ref()) {
            skip_animation(&target);
            click(&target);
        }
        session.carried.set(None);
        // Lifting has selected it, which a press would undo.
        is_drop && from.as_ref().is_some_and(|from| !from.has_attribute("data-move"))
    };
    follow(press, Box::new(moved), Box::new(ended));
}

/// A piece that was dragged to its place must not travel there again.
fn skip_animation(target: &Element) {
    if let Ok(Some(board)) = target.closest(".ui-board") {
        let _ = board.set_attribute("data-dropped", "");
        set_timeout(
            move || drop(board.remove_attribute("data-dropped")),
            Duration::from_millis(400),
        );
    }
}

/// SVG elements have no `click()`.
pub(super) fn click(target: &Element) {
    let options = MouseEventInit::new();
    options.set_bubbles(true);
    let click = MouseEvent::new_with_mouse_event_init_dict("click", &options);
    let _ = click.and_then(|click| target.dispatch_event(&click));
}
