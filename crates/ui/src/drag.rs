//! Dragging, by mouse, pen or finger.

use std::cell::{Cell, RefCell};
use std::rc::Rc;
use std::time::Duration;

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::PointerEvent;

use crate::browser::{self, Listener};

/// A press that moves fewer pixels than this drags nothing.
const SLACK: i32 = 7;
/// One that moves fewer than this is still a click, if it ends on the target that it began on.
const SLIP: i32 = 24;

thread_local! {
    static DRAGGED: Cell<bool> = const { Cell::new(false) };
}

/// Whether the click that is being handled is only the end of a drag.
pub fn was_dragged() -> bool {
    DRAGGED.get()
}

/// Follows a press that turns into a drag, and calls `moved` with each step, in pixels to the right
/// and down.
pub fn drag(press: &PointerEvent, moved: impl Fn(f32, f32) + 'static) {
    follow(press, Box::new(move |_, (x, y)| moved(x as f32, y as f32)), Box::new(|_| false));
}

/// It is given each move of a drag, and its step in pixels to the right and down.
pub type Moved = Box<dyn Fn(&PointerEvent, (i32, i32))>;

/// As [`drag`], with the events. `ended` is given the `pointerup` or `pointercancel` of a drag, and
/// tells whether the drag, however short, has done what a click would.
pub fn follow(press: &PointerEvent, moved: Moved, ended: Box<dyn Fn(&PointerEvent) -> bool>) {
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
