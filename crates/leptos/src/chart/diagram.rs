//! A chart's picture that is marked, panned, zoomed and folded in place.

use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, Event, KeyboardEvent, WheelEvent};

use super::Marks;
use super::viewport::{Area, Pair, Viewport};
use crate::dom::{El, effect, el};
use crate::widgets::{Button, Icon, toggle};
use crate::{board, browser};

/// How far one key pans, in pixels.
const STRIDE: f32 = 60.0;

type Handler = fn(&Diagram, &Event);

#[derive(Clone)]
struct Diagram {
    frame: El,
    /// The picture's parent, which is moved in the frame.
    sheet: El,
    viewport: RwSignal<Option<Viewport>>,
    follows: RwSignal<bool>,
    folded: RwSignal<Vec<usize>>,
}

/// Shows `picture`, which `turnchart_diagram` drew with the states `folded`, and changes those.
/// Unless it `follows` the active state, it shows the whole chart until it is moved.
pub fn diagram(
    picture: RwSignal<String>,
    marks: Box<dyn Fn() -> Marks>,
    folded: RwSignal<Vec<usize>>,
    follows: bool,
) -> El {
    let (viewport, follows) = (RwSignal::new(None::<Viewport>), RwSignal::new(follows));
    let own = Diagram { frame: el("div.ui-frame"), sheet: el("div"), viewport, follows, folded };
    let (shown, mut drawn) = (own.clone(), String::new());
    browser::listen("resize", move |_: Event| follows.notify());
    effect(move || {
        if *picture.read() != drawn {
            drawn = picture.get();
            shown.redraw(&drawn);
        }
        mark(&shown.sheet, &marks());
        shown.place();
    });
    let button = |words, icon, change: fn(Viewport, Pair, Pair) -> Viewport| {
        let own = own.clone();
        Button::new(words).icon(icon).on(move || own.steer(&change))
    };
    let whole = Button::new("Show the whole chart").icon(Icon::FIT).on(move || {
        follows.set(false);
        viewport.set(None);
    });
    let follow =
        Button::new("Follow the active state").icon(Icon::FOLLOW).pressed(move || follows.get());
    let buttons = el("div.ui-zoom")
        .add(button("Zoom in", Icon::PLUS, |view, _, frame| {
            view.zoomed(1.3, frame.map(|side| side / 2.0))
        }))
        .add(button("Zoom out", Icon::MINUS, |view, _, frame| {
            view.zoomed(0.77, frame.map(|side| side / 2.0))
        }))
        .add(whole)
        .add(follow.on(move || follows.set(!follows.get())));
    let handlers: [(_, Handler); 5] = [
        ("wheel", Diagram::wheel),
        ("pointerdown", Diagram::drag),
        ("click", Diagram::fold),
        ("keydown", Diagram::key),
        ("focusin", Diagram::reveal),
    ];
    let frame = handlers.into_iter().fold(own.frame.clone(), |frame, (event, handler)| {
        let own = own.clone();
        frame.on(event, move |event| handler(&own, &event))
    });
    el("div.ui-diagram").add(frame.add(own.sheet)).add(buttons)
}

impl Diagram {
    /// The picture's size and the frame's.
    fn sizes(&self) -> Option<(Pair, Pair)> {
        let frame = [self.frame.client_width() as f32, self.frame.client_height() as f32];
        Some((pair(&self.sheet.first_element_child()?, "width", "height"), frame))
    }

    fn redraw(&self, picture: &str) {
        let focused = document().active_element().and_then(|own| own.get_attribute("data-fold"));
        // The painter escapes every name.
        self.sheet.set_inner_html(picture);
        let again =
            focused.and_then(|id| browser::all(&self.sheet, &format!("[data-fold='{id}']")).pop());
        again.inspect(browser::focus);
    }

    /// The part that shows: the active states, or what was chosen, or else all.
    fn showing(&self, picture: Pair, frame: Pair) -> Viewport {
        if self.follows.get() {
            let active: Vec<Area> =
                browser::all(&self.sheet, ".tc-active>.tc-box").iter().map(area).collect();
            return Viewport::following(&active, picture, frame);
        }
        self.viewport.get().unwrap_or_else(|| Viewport::whole(picture, frame))
    }

    fn place(&self) {
        let Some((picture, frame)) = self.sizes() else { return };
        // It glides after the active state, but not to its first place.
        let glides = self.follows.get() && self.sheet.has_attribute("style");
        self.sheet.set_class_name(if glides { "ui-gliding" } else { "" });
        let _ = self.sheet.set_attribute("style", &self.showing(picture, frame).style());
    }

    fn steer(&self, change: &dyn Fn(Viewport, Pair, Pair) -> Viewport) {
        if let Some((picture, frame)) = self.sizes() {
            self.viewport.set(Some(change(self.showing(picture, frame), picture, frame)));
            self.follows.set(false);
        }
    }

    fn pan(&self, by: Pair) {
        self.steer(&|view, _, _| view.moved(by));
    }

    fn wheel(&self, event: &Event) {
        event.prevent_default();
        let (event, frame) =
            (event.unchecked_ref::<WheelEvent>(), self.frame.get_bounding_client_rect());
        let at = [
            event.client_x() as f32 - frame.x() as f32,
            event.client_y() as f32 - frame.y() as f32,
        ];
        let factor = 1.0 - (event.delta_y() as f32 / 500.0).clamp(-0.25, 0.2);
        self.steer(&|view, _, _| view.zoomed(factor, at));
    }

    fn drag(&self, press: &Event) {
        let own = self.clone();
        board::drag(press.unchecked_ref(), move |x, y| own.pan([x, y]));
    }

    fn fold(&self, event: &Event) {
        if let Some(state) = browser::number(event, "data-fold").filter(|_| !board::was_dragged()) {
            event.prevent_default();
            toggle(&mut self.folded.write(), state);
        }
    }

    fn key(&self, event: &Event) {
        let by = match event.unchecked_ref::<KeyboardEvent>().key().as_str() {
            "Enter" | " " => return self.fold(event),
            "ArrowLeft" => [STRIDE, 0.0],
            "ArrowRight" => [-STRIDE, 0.0],
            "ArrowUp" => [0.0, STRIDE],
            "ArrowDown" => [0.0, -STRIDE],
            _ => return,
        };
        event.prevent_default();
        self.pan(by);
    }

    /// The keyboard can reach a button that lies outside the frame.
    fn reveal(&self, event: &Event) {
        let button = browser::source(event, ".tc-fold:focus-visible");
        if let Some(button) = button.and_then(|own| own.first_element_child()) {
            self.steer(&|_, picture, frame| Viewport::following(&[area(&button)], picture, frame));
        }
    }
}

/// The painter writes whole numbers only.
fn pair(element: &Element, first: &str, second: &str) -> Pair {
    [first, second].map(|name| {
        element.get_attribute(name).and_then(|own| own.parse::<i32>().ok()).unwrap_or(0) as f32
    })
}

fn area(rect: &Element) -> Area {
    let (from, size) = (pair(rect, "x", "y"), pair(rect, "width", "height"));
    Area { from, to: [from[0] + size[0], from[1] + size[1]] }
}

fn mark(sheet: &Element, marks: &Marks) {
    for marked in browser::all(sheet, ".tc-active,.tc-taken,.tc-refused") {
        let _ = marked.class_list().remove_3("tc-active", "tc-taken", "tc-refused");
    }
    let add = |kind: &str, id: usize, class: &str| {
        for element in browser::all(sheet, &format!("[data-{kind}-id='{id}']")) {
            let _ = element.class_list().add_1(class);
        }
    };
    marks.active.iter().for_each(|state| add("state", state.index(), "tc-active"));
    marks.passed.iter().for_each(|state| add("state", state.index(), "tc-taken"));
    marks.taken.iter().for_each(|own| add("transition", own.index(), "tc-taken"));
    marks.refused.iter().for_each(|own| add("transition", own.index(), "tc-refused"));
}
