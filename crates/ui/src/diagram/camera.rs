//! Moves the picture in its frame.

use leptos::html::Div;
use leptos::prelude::*;
use web_sys::{Element, Event, PointerEvent, WheelEvent};

use super::viewport::{Area, Pair, Viewport};
use crate::{browser, drag};

#[derive(Clone, Copy)]
pub(super) struct Camera {
    pub frame: NodeRef<Div>,
    /// The picture's parent, which is moved in the frame.
    pub sheet: NodeRef<Div>,
    pub viewport: RwSignal<Option<Viewport>>,
    pub follows: RwSignal<bool>,
}

impl Camera {
    /// The picture's size and the frame's.
    fn sizes(self) -> Option<(Pair, Pair)> {
        let (frame, sheet) = (self.frame.get_untracked()?, self.sheet.get_untracked()?);
        let frame = [frame.client_width() as f32, frame.client_height() as f32];
        Some((pair(&sheet.first_element_child()?, "width", "height"), frame))
    }

    /// The part that shows: the active states, or what was chosen, or else all.
    fn showing(self, picture: Pair, frame: Pair) -> Viewport {
        if let Some(sheet) = self.sheet.get_untracked().filter(|_| self.follows.get()) {
            let active: Vec<Area> =
                browser::all(&sheet, ".tc-active>.tc-box").iter().map(area).collect();
            return Viewport::following(&active, picture, frame);
        }
        self.viewport.get().unwrap_or_else(|| Viewport::whole(picture, frame))
    }

    pub fn place(self, sheet: &Element) {
        let Some((picture, frame)) = self.sizes() else { return };
        // It glides after the active state, but not to its first place.
        let glides = self.follows.get() && sheet.has_attribute("style");
        sheet.set_class_name(if glides { "ui-gliding" } else { "" });
        let _ = sheet.set_attribute("style", &self.showing(picture, frame).style());
    }

    /// The paths and corners of the states, from the one nearest to the middle of a chosen view.
    pub fn landmarks(self, sheet: &Element) -> Vec<(String, Pair)> {
        let Some((view, (_, frame))) = self.viewport.get().zip(self.sizes()) else {
            return Vec::new();
        };
        let mut all: Vec<_> = corners(sheet).collect();
        all.sort_by_key(|&(_, corner)| view.distance(corner, frame) as u32);
        all
    }

    /// Keeps the first landmark that is left where it was. With none left, all of the picture shows.
    pub fn hold(self, sheet: &Element, landmarks: &[(String, Pair)]) {
        let Some(view) = self.viewport.get_untracked().filter(|_| !landmarks.is_empty()) else {
            return;
        };
        let now: Vec<_> = corners(sheet).collect();
        let held = landmarks.iter().find_map(|(path, before)| {
            now.iter().find(|(own, _)| own == path).map(|&(_, after)| view.held(*before, after))
        });
        self.viewport.set(held);
    }

    pub fn choose(self, sheet: &Element, selector: &str) {
        browser::all(sheet, ".tc-chosen")
            .iter()
            .for_each(|old| drop(old.class_list().remove_1("tc-chosen")));
        let Some(chosen) = browser::all(sheet, selector).pop() else { return };
        let _ = chosen.class_list().add_1("tc-chosen");
        let shape = browser::all(&chosen, "rect").first().map(area);
        if let (Some(shape), Some(view), Some((_, frame))) =
            (shape, self.viewport.get(), self.sizes())
        {
            self.viewport.set(Some(view.showing(shape, frame)));
        }
    }

    fn steer(self, change: &dyn Fn(Viewport, Pair, Pair) -> Viewport) {
        if let Some((picture, frame)) = self.sizes() {
            let showing = untrack(|| self.showing(picture, frame));
            self.viewport.set(Some(change(showing, picture, frame)));
            self.follows.set(false);
        }
    }

    pub fn pan(self, by: Pair) {
        self.steer(&|view, _, _| view.moved(by));
    }

    pub fn zoom(self, factor: f32) {
        self.steer(&|view, _, frame| view.zoomed(factor, frame.map(|side| side / 2.0)));
    }

    pub fn wheel(self, event: &WheelEvent) {
        event.prevent_default();
        let Some(frame) = self.frame.get_untracked() else { return };
        let frame = frame.get_bounding_client_rect();
        let at = [
            event.client_x() as f32 - frame.x() as f32,
            event.client_y() as f32 - frame.y() as f32,
        ];
        let factor = 1.0 - (event.delta_y() as f32 / 500.0).clamp(-0.25, 0.2);
        self.steer(&|view, _, _| view.zoomed(factor, at));
    }

    /// What was under the pointer moves with it, so no pan, however short, ends in a click.
    pub fn drag(self, press: &PointerEvent) {
        let moved = move |_: &PointerEvent, (x, y)| self.pan([x as f32, y as f32]);
        drag::follow(press, Box::new(moved), Box::new(|_| true));
    }

    /// The keyboard can reach a button that lies outside the frame.
    pub fn reveal(self, event: &Event) {
        let button = browser::source(event, ".tc-fold:focus-visible");
        if let Some(button) = button.and_then(|own| own.first_element_child()) {
            self.steer(&|_, picture, frame| Viewport::following(&[area(&button)], picture, frame));
        }
    }
}

fn corners(sheet: &Element) -> impl Iterator<Item = (String, Pair)> {
    let boxes = browser::all(sheet, ".tc-shut>[data-path]").into_iter();
    boxes.filter_map(|own| Some((own.get_attribute("data-path")?, pair(&own, "x", "y"))))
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
