//! A chart's picture that is marked, panned, zoomed and folded in place.

mod camera;
mod marks;
mod patch;
mod viewport;

use camera::Camera;
use leptos::html::Div;
use leptos::prelude::*;
pub use marks::{Marks, trace_line};
pub use viewport::Viewport;
use web_sys::{Element, Event, KeyboardEvent};

use crate::widgets::{Button, Icon, Look, toggle};
use crate::{browser, drag};

/// How far one key pans, in pixels.
const STRIDE: f32 = 60.0;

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
    /// A selector of the state or transition that is chosen, or nothing. It is brought into sight.
    #[prop(optional, into)]
    chosen: Signal<String>,
) -> impl IntoView {
    let (sheet, follows) = (NodeRef::<Div>::new(), RwSignal::new(follows));
    let camera = Camera { frame, sheet, viewport, follows };
    browser::listen("resize", move |_: Event| follows.notify());
    let (mut drawn, mut marked) = (String::new(), String::new());
    Effect::new(move || {
        let Some(sheet) = sheet.get() else { return };
        if *picture.read() != drawn {
            let landmarks = untrack(|| camera.landmarks(&sheet));
            patch::redraw(&sheet, &drawn, &picture.read());
            drawn = picture.get();
            camera.hold(&sheet, &landmarks);
            marked.clear();
        }
        if *chosen.read() != marked {
            marked = chosen.get();
            untrack(|| camera.choose(&sheet, &marked));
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
