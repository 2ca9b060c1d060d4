//! The rule that a second press does not act on what the first revealed.

use std::cell::RefCell;

use leptos::prelude::window;
use wasm_bindgen::prelude::*;
use web_sys::{Event, KeyboardEvent, MouseEvent, PointerEvent};

use crate::browser;

/// Two presses this close in time are one slip.
const DOUBLE_MS: f64 = 450.0;
/// The second tap of a finger lands within this many pixels of the first.
const NEAR: i32 = 24;

const EVENTS: [&str; 8] =
    ["pointerdown", "pointerup", "mousedown", "mouseup", "click", "dblclick", "keydown", "keyup"];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Press {
    Pointer(i32, i32),
    /// Enter or Space, outside a text field.
    Key {
        is_held: bool,
    },
    /// Any other key.
    Typing,
}

#[derive(Default)]
struct Presses {
    /// The latest press that acted, and when it last did.
    latest: Option<(Press, f64)>,
    /// Whether that press changed what lies under it.
    has_revealed: bool,
    /// Whether the press that is under way is a second one.
    is_swallowed: bool,
    /// Whether the latest pointer to go down was a mouse.
    is_mouse: bool,
}

thread_local! {
    static PRESSES: RefCell<Presses> = RefCell::default();
}

impl Presses {
    fn begin(&mut self, press: Press, time: f64) {
        let repeats = |(first, then): (Press, f64)| match (first, press) {
            (Press::Pointer(x, y), Press::Pointer(own_x, own_y)) => {
                time - then < DOUBLE_MS && (own_x - x).abs().max((own_y - y).abs()) <= NEAR
            }
            (Press::Key { .. }, Press::Key { is_held }) => is_held || time - then < DOUBLE_MS,
            _ => false,
        };
        self.is_swallowed = self.has_revealed && self.latest.is_some_and(repeats);
        if !self.is_swallowed {
            (self.latest, self.has_revealed) = (Some((press, time)), false);
        }
    }

    /// Tells whether the event belongs to a second press.
    fn hear(&mut self, event: &Event) -> bool {
        let spot = || {
            let event = event.unchecked_ref::<MouseEvent>();
            Press::Pointer(event.client_x(), event.client_y())
        };
        if event.type_() == "pointerdown" {
            self.is_mouse = event.unchecked_ref::<PointerEvent>().pointer_type() == "mouse";
        }
        match event.type_().as_str() {
            // The system knows what a double click of its mouse is, and says so at `mousedown`.
            "pointerdown" if self.is_mouse => self.is_swallowed = false,
            "pointerdown" => self.begin(spot(), event.time_stamp()),
            "mousedown" if self.is_mouse => {
                self.is_swallowed =
                    self.has_revealed && event.unchecked_ref::<MouseEvent>().detail() > 1;
                self.has_revealed = self.is_swallowed;
            }
            "keydown" => self.begin(key(event.unchecked_ref()), event.time_stamp()),
            // A busy page hears a second touch before it hears the first one's click.
            "mousedown" if self.has_revealed && !self.is_swallowed => {
                self.begin(spot(), event.time_stamp())
            }
            // A long press, or a drag, acts where and when it ends.
            "pointerup" if !self.is_swallowed => self.latest = Some((spot(), event.time_stamp())),
            // A screen reader clicks with no press before it.
            "click" if event.unchecked_ref::<MouseEvent>().detail() == 0 => return false,
            _ => {}
        }
        self.is_swallowed
    }
}

fn key(event: &KeyboardEvent) -> Press {
    let is_typing = browser::source(event, "input[type=text],textarea").is_some();
    match event.key().as_str() {
        "Enter" | " " if !is_typing => Press::Key { is_held: event.repeat() },
        _ => Press::Typing,
    }
}

/// Sees every press before the rest of the page does.
pub(crate) fn watch() {
    let hear = Closure::<dyn Fn(Event)>::new(|event: Event| {
        if event.is_trusted() && PRESSES.with_borrow_mut(|presses| presses.hear(&event)) {
            event.prevent_default();
            event.stop_immediate_propagation();
        }
    });
    let hear = hear.into_js_value();
    for event in EVENTS {
        let _ =
            window().add_event_listener_with_callback_and_bool(event, hear.unchecked_ref(), true);
    }
}

/// Says that the latest press has put something else under the pointer or the focus. A double
/// click, a double tap, Enter struck twice or a key held down then does nothing more. A press
/// elsewhere, or after another key, acts at once.
pub fn settle() {
    PRESSES.with_borrow_mut(|presses| presses.has_revealed = true);
}

#[cfg(test)]
mod tests {
    use super::*;

    const ENTER: Press = Press::Key { is_held: false };

    /// Whether the last of these presses is swallowed, after the first has revealed something.
    fn swallows(first: Press, later: &[(Press, f64)]) -> bool {
        let mut presses = Presses::default();
        presses.begin(first, 0.0);
        presses.has_revealed = true;
        later.iter().for_each(|&(press, time)| presses.begin(press, time));
        presses.is_swallowed
    }

    #[test]
    fn a_second_tap_is_swallowed_only_soon_after_the_first_and_near_it() {
        let tap = Press::Pointer(100, 100);
        assert!(swallows(tap, &[(Press::Pointer(110, 95), 200.0)]));
        assert!(swallows(tap, &[(tap, 150.0), (tap, 300.0)]));
        assert!(!swallows(tap, &[(Press::Pointer(160, 100), 200.0)]));
        assert!(!swallows(tap, &[(tap, 200.0), (tap, 600.0)]));
    }

    #[test]
    fn enter_is_swallowed_when_struck_twice_or_held_but_not_after_another_key() {
        assert!(swallows(ENTER, &[(ENTER, 200.0)]));
        assert!(swallows(ENTER, &[(Press::Key { is_held: true }, 2_000.0)]));
        assert!(!swallows(ENTER, &[(Press::Typing, 100.0), (ENTER, 200.0)]));
    }

    #[test]
    fn a_press_that_revealed_nothing_can_be_repeated_at_once() {
        let mut presses = Presses::default();
        [0.0, 100.0].into_iter().for_each(|time| presses.begin(ENTER, time));
        assert!(!presses.is_swallowed);
    }
}
