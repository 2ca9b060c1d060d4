//! A chart's picture that is marked, panned, zoomed and folded in place.

mod marks;
mod viewport;

use leptos::html::Div;
use leptos::prelude::*;
pub use marks::{Marks, trace_line};
pub use viewport::Viewport;
use viewport::{Area, Pair};
use web_sys::{Element, Event, KeyboardEvent, PointerEvent, WheelEvent};

use crate::widgets::{Button, Icon, Look, toggle};
use crate::{browser, drag};

/// How far one key pans, in pixels.
const STRIDE: f32 = 60.0;

#[derive(Clone, Copy)]
struct Camera {
    frame: NodeRef<Div>,
    /// The picture's parent, which is moved in the frame.
    sheet: NodeRef<Div>,
    viewport: RwSignal<Option<Viewport>>,
    follows: RwSignal<bool>,
}

/// A chart's picture.
#[component]
pub fn Diagram(
    /// What `turnchart_diagram` drew.
    #[prop(into)]
    picture: Signal<String>,
    /// What stands out in it.
    #[prop(into)]
    marks: Signal<Marks>,
    /// The states that it was drawn with folded. Its buttons change them.
    folded: RwSignal<Vec<usize>>,
    /// Whether it follows the active state at first. If not, it shows all until it is moved.
    #[prop(optional)]
    follows: bool,
    /// Is given the element that the picture has to fit in.
    #[prop(optional)]
    frame: NodeRef<Div>,
    /// The part that was chosen to show. With none, all of the picture shows.
    #[prop(optional)]
    viewport: RwSignal<Option<Viewport>>,
) -> impl IntoView {
    let (sheet, follows) = (NodeRef::<Div>::new(), RwSignal::new(follows));
    let camera = Camera { frame, sheet, viewport, follows };
    browser::listen("resize", move |_: Event| follows.notify());
    let mut drawn = String::new();
    Effect::new(move || {
        let Some(sheet) = sheet.get() else { return };
        if *picture.read() != drawn {
            drawn = picture.get();
            redraw(&sheet, &drawn);
        }
        mark(&sheet, &marks.read());
        camera.place(&sheet);
    });
    let fold = move |event: &Event| {
        if let Some(state) = browser::number(event, "data-fold").filter(|_| !drag::was_dragged()) {
            event.prevent_default();
            toggle(&mut folded.write(), state);
        }
    };
    let key = move |event: KeyboardEvent| {
        let by = match event.key().as_str() {
            "Enter" | " " => return fold(&event),
            "ArrowLeft" => [STRIDE, 0.0],
            "ArrowRight" => [-STRIDE, 0.0],
            "ArrowUp" => [0.0, STRIDE],
            "ArrowDown" => [0.0, -STRIDE],
            _ => return,
        };
        event.prevent_default();
        camera.pan(by);
    };
    let whole = move || {
        follows.set(false);
        viewport.set(None);
    };
    let look = Look::Bare;
    view! {
        <div class="ui-diagram">
            <div
                class="ui-frame"
                node_ref=frame
                on:wheel=move |event| camera.wheel(&event)
                on:pointerdown=move |press| camera.drag(&press)
                on:click=move |event| fold(&event)
                on:keydown=key
                on:focusin=move |event| camera.reveal(&event)
            >
                <div node_ref=sheet></div>
            </div>
            <div class="ui-zoom">
                <Button label="Zoom in" icon=Icon::PLUS look on_press=move || camera.zoom(1.3) />
                <Button label="Zoom out" icon=Icon::MINUS look on_press=move || camera.zoom(0.77) />
                <Button label="Show the whole chart" icon=Icon::FIT look on_press=whole />
                <Button
                    label="Follow the active state"
                    icon=Icon::FOLLOW
                    look
                    pressed=follows
                    on_press=move || follows.set(!follows.get_untracked())
                />
            </div>
        </div>
    }
    .into_any()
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

    fn place(self, sheet: &Element) {
        let Some((picture, frame)) = self.sizes() else { return };
        // It glides after the active state, but not to its first place.
        let glides = self.follows.get() && sheet.has_attribute("style");
        sheet.set_class_name(if glides { "ui-gliding" } else { "" });
        let _ = sheet.set_attribute("style", &self.showing(picture, frame).style());
    }

    fn steer(self, change: &dyn Fn(Viewport, Pair, Pair) -> Viewport) {
        if let Some((picture, frame)) = self.sizes() {
            let showing = untrack(|| self.showing(picture, frame));
            self.viewport.set(Some(change(showing, picture, frame)));
            self.follows.set(false);
        }
    }

    fn pan(self, by: Pair) {
        self.steer(&|view, _, _| view.moved(by));
    }

    fn zoom(self, factor: f32) {
        self.steer(&|view, _, frame| view.zoomed(factor, frame.map(|side| side / 2.0)));
    }

    fn wheel(self, event: &WheelEvent) {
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
    fn drag(self, press: &PointerEvent) {
        let moved = move |_: &PointerEvent, (x, y)| self.pan([x as f32, y as f32]);
        drag::follow(press, Box::new(moved), Box::new(|_| true));
    }

    /// The keyboard can reach a button that lies outside the frame.
    fn reveal(self, event: &Event) {
        let button = browser::source(event, ".tc-fold:focus-visible");
        if let Some(button) = button.and_then(|own| own.first_element_child()) {
            self.steer(&|_, picture, frame| Viewport::following(&[area(&button)], picture, frame));
        }
    }
}

fn redraw(sheet: &Element, picture: &str) {
    let focused = document().active_element().and_then(|own| own.get_attribute("data-fold"));
    // The painter escapes every name.
    sheet.set_inner_html(picture);
    let again = focused.and_then(|id| browser::all(sheet, &format!("[data-fold='{id}']")).pop());
    again.inspect(browser::focus);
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
