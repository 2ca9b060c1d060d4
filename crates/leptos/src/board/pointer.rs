//! Dragging, by mouse, pen or finger.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, MouseEvent, MouseEventInit, PointerEvent, SvgGraphicsElement};

use crate::browser;
use crate::dom::Listener;
use crate::session::Session;

/// A press that moves fewer pixels than this drags nothing.
const SLACK: i32 = 7;
/// One that moves fewer than this is still a click, if it ends on the target that it began on.
const SLIP: i32 = 24;

thread_local! {
    static DRAGGED: Cell<bool> = const { Cell::new(false) };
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

/// Whether the click that is being handled is only the end of a drag.
pub(crate) fn was_dragged() -> bool {
    DRAGGED.get()
}

/// Follows a press that turns into a drag, and calls `moved` with each step, in pixels to the right
/// and down. No [`Target`](crate::Target) takes the drag's end for a click.
pub fn drag(press: &PointerEvent, moved: impl Fn(f32, f32) + 'static) {
    follow(press, Box::new(move |_, (x, y)| moved(x as f32, y as f32)), Box::new(|_| false));
}

type Moved = Box<dyn Fn(&PointerEvent, (i32, i32))>;

/// `ended` tells whether the drag, however short, has done what a click would.
fn follow(press: &PointerEvent, moved: Moved, ended: Box<dyn Fn(&PointerEvent) -> bool>) {
    let Some(origin) =
        browser::source(press, "svg,div").filter(|_| press.button() == 0 && press.is_primary())
    else {
        return;
    };
    let place = |event: &PointerEvent| (event.client_x(), event.client_y());
    let (pointer, last) = (press.pointer_id(), Cell::new(place(press)));
    let way = Rc::new(Cell::new(0));
    let listeners = Rc::new(RefCell::new(Vec::<Listener>::new()));
    // The page may change under a drag, and its signals are gone with it.
    let is_own = move |event: &PointerEvent| event.pointer_id() == pointer && origin.is_connected();
    let end = {
        let (way, listeners, is_own) = (Rc::clone(&way), Rc::clone(&listeners), is_own.clone());
        Rc::new(move |event: PointerEvent| {
            if way.get() > 0 && is_own(&event) && (ended(&event) || way.get() >= SLIP) {
                DRAGGED.set(true);
                set_timeout(|| DRAGGED.set(false), Duration::ZERO);
            }
            if event.pointer_id() == pointer {
                listeners.take();
            }
        })
    };
    let step = move |event: PointerEvent| {
        let ((x, y), (last_x, last_y)) = (place(&event), last.get());
        let by = (x - last_x, y - last_y);
        let further = way.get() + by.0.abs() + by.1.abs();
        if is_own(&event) && further >= SLACK {
            way.set(further);
            last.set((x, y));
            moved(&event, by);
        }
    };
    let cancel = Rc::clone(&end);
    let listen = |event, then: Box<dyn Fn(PointerEvent)>| {
        Listener::new(&window(), event, Box::new(move |event| then(event.unchecked_into())))
    };
    listeners.replace(vec![
        listen("pointermove", Box::new(step)),
        listen("pointerup", Box::new(move |event| end(event))),
        listen("pointercancel", Box::new(move |event| cancel(event))),
    ]);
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
