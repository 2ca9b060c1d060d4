//! The ways to turn a board: by dragging, by keys and by buttons.

use leptos::ev::{self, KeyboardEvent, PointerEvent};
use turnchart::prelude::*;
use turnchart::web::{drag, remembered};

use crate::camera::Camera;
use crate::shapes::{fixed, patch};

const DEGREES_A_KEY: f32 = 15.0;

#[derive(Clone, Copy)]
pub struct Turning {
    pub angle: RwSignal<Camera>,
    /// Empty, unless the flat view was chosen.
    flat: RwSignal<String>,
    is_live: bool,
}

impl Turning {
    /// The choice of view is remembered under `key`. Only a live board turns.
    pub fn new(start: Camera, key: &'static str, is_live: bool) -> Self {
        let turning = Self { angle: RwSignal::new(start), flat: remembered(key), is_live };
        if is_live {
            let turn = move |turn, tilt| turning.turn(turn, tilt);
            let keys = window_event_listener(ev::keydown, move |event| turn_by_key(&event, turn));
            on_cleanup(move || keys.remove());
        }
        turning
    }

    pub fn is_flat(self) -> bool {
        self.is_live && !self.flat.read().is_empty()
    }

    fn turn(self, turn: f32, tilt: f32) {
        if self.is_live && self.flat.read_untracked().is_empty() {
            self.angle.update(|camera| *camera = camera.moved(turn, tilt));
        }
    }

    pub fn drag(self, event: &PointerEvent) {
        drag(event, move |x, y| self.turn(-x * 0.45, y * 0.3));
    }

    /// The buttons for the flat view and for turning, around these points and `half` as wide to each side.
    pub fn controls<G: Game>(self, table: Table<G>, places: [(i32, i32); 2], half: i32) -> AnyView {
        let shapes = move |(x, y): (i32, i32), icon: &str| {
            let icon =
                fixed(format!("<path class='icon' transform='translate({x} {y})' d='{icon}'/>"));
            (patch(x - half, y - half, 2 * half, 2 * half, 14), icon)
        };
        let selected = Signal::derive(move || self.is_flat());
        let toggle =
            move |()| self.flat.set(if selected.get_untracked() { "" } else { "flat" }.to_owned());
        view! {
            <Target table label="Flat view" class="control" on_press=Callback::new(toggle) selected>
                {shapes(places[0], "M-12-12h24v24h-24zM0-12v24M-12 0h24")}
            </Target>
            <Target table label="Turn the board" class="control" on_press=Callback::new(move |()| self.turn(45.0, 0.0))>
                {shapes(places[1], "M13 0a13 13 0 1 1-5-10M10-18v9H1")}
            </Target>
        }
        .into_any()
    }
}

fn turn_by_key(event: &KeyboardEvent, turn: impl Fn(f32, f32)) {
    let (across, up) = match event.key().as_str() {
        _ if !event.shift_key() || event.default_prevented() => return,
        _ if matches!(
            event_target::<leptos::web_sys::Element>(event).tag_name().as_str(),
            "INPUT" | "TEXTAREA"
        ) =>
        {
            return;
        }
        "ArrowLeft" => (1.0, 0.0),
        "ArrowRight" => (-1.0, 0.0),
        "ArrowUp" => (0.0, -0.5),
        "ArrowDown" => (0.0, 0.5),
        _ => return,
    };
    event.prevent_default();
    turn(across * DEGREES_A_KEY, up * DEGREES_A_KEY);
}
