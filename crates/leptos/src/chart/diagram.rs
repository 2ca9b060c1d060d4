//! A chart's picture that is marked, panned, zoomed and folded in place.

use leptos::ev::{Event, KeyboardEvent, PointerEvent, WheelEvent};
use leptos::html::Div;
use leptos::prelude::*;
use web_sys::Element;

use super::Marks;
use super::viewport::{Area, Pair, Viewport};
use crate::widgets::{Button, Icon, text};
use crate::{board, browser};

/// Shows `picture`, which `turnchart_diagram` drew with the states `folded`, and changes those.
pub fn diagram(
    picture: Signal<String>,
    marks: Signal<Marks>,
    folded: RwSignal<Vec<usize>>,
) -> AnyView {
    let (frame, sheet) = (NodeRef::<Div>::new(), NodeRef::<Div>::new());
    let (viewport, follows) = (RwSignal::new(Viewport::START), RwSignal::new(true));
    let sizes = move || {
        let (frame, svg) = (frame.get()?, sheet.get()?.first_element_child()?);
        Some((
            pair(&svg, "width", "height"),
            [frame.client_width() as f32, frame.client_height() as f32],
        ))
    };
    let redrawn = Trigger::new();
    Effect::new(move || {
        let Some(sheet) = sheet.get() else { return };
        let focused = document().active_element().and_then(|own| own.get_attribute("data-fold"));
        // The painter escapes every name.
        sheet.set_inner_html(&picture.read());
        focused
            .and_then(|id| browser::all(&sheet, &format!("[data-fold='{id}']")).pop())
            .inspect(browser::focus);
        redrawn.notify();
    });
    browser::listen(leptos::ev::resize, move |_| redrawn.notify());
    Effect::new(move || {
        redrawn.track();
        let (Some(sheet), Some((picture, frame))) = (sheet.get(), sizes()) else { return };
        mark(&sheet, &marks.read());
        if follows.get() {
            let active = browser::all(&sheet, ".tc-active>.tc-box");
            viewport.set(Viewport::following(
                &active.iter().map(area).collect::<Vec<_>>(),
                picture,
                frame,
            ));
        }
    });

    let steer = move |change: &dyn Fn(Viewport, Pair, Pair) -> Viewport| {
        if let Some((picture, frame)) = untrack(sizes) {
            follows.set(false);
            viewport.update(|view| *view = change(*view, picture, frame));
        }
    };
    let zoom = move |factor: f32| {
        steer(&|view, _, frame| view.zoomed(factor, frame.map(|length| length / 2.0)))
    };
    let wheel = move |event: WheelEvent| {
        let Some(frame) = frame.get_untracked().map(|frame| frame.get_bounding_client_rect())
        else {
            return;
        };
        event.prevent_default();
        let at = [
            event.client_x() as f32 - frame.x() as f32,
            event.client_y() as f32 - frame.y() as f32,
        ];
        let factor = 1.0 - (event.delta_y() as f32 / 500.0).clamp(-0.25, 0.2);
        steer(&|view, _, _| view.zoomed(factor, at));
    };
    let pan = move |x: f32, y: f32| steer(&|view, _, _| view.moved([x, y]));
    let fold = move |event: &Event| {
        if let Some(state) = browser::number(event, "data-fold").filter(|_| !board::was_dragged()) {
            event.prevent_default();
            let mut folded = folded.write();
            match folded.iter().position(|&own| own == state) {
                Some(index) => drop(folded.remove(index)),
                None => folded.push(state),
            }
        }
    };
    let key = move |event: KeyboardEvent| {
        match event.key().as_str() {
            "Enter" | " " => return fold(&event),
            "ArrowLeft" if event.shift_key() => pan(60.0, 0.0),
            "ArrowRight" if event.shift_key() => pan(-60.0, 0.0),
            "ArrowUp" if event.shift_key() => pan(0.0, 60.0),
            "ArrowDown" if event.shift_key() => pan(0.0, -60.0),
            _ => return,
        }
        event.prevent_default();
    };
    // The keyboard can reach a button that lies outside the frame.
    let reveal = move |event: leptos::ev::FocusEvent| {
        if let Some(button) = browser::source(&event, ".tc-fold:focus-visible")
            .and_then(|own| own.first_element_child())
        {
            steer(&|_, picture, frame| Viewport::following(&[area(&button)], picture, frame));
        }
    };
    view! {
        <div class="ui-diagram">
            <div
                class="ui-frame"
                node_ref=frame
                on:wheel=wheel
                on:pointerdown=move |event: PointerEvent| board::drag(&event, pan)
                on:click=move |event| fold(&event)
                on:keydown=key
                on:focusin=reveal
            >
                <div node_ref=sheet class=move || follows.get().then_some("ui-gliding") style=text(move || viewport.get().style())></div>
            </div>
            <div class="ui-zoom">
                {Button::new("Zoom in").icon(Icon::PLUS).on(move || zoom(1.3))}
                {Button::new("Zoom out").icon(Icon::MINUS).on(move || zoom(1.0 / 1.3))}
                {Button::new("Show the whole chart").icon(Icon::FIT).on(move || steer(&|_, picture, frame| Viewport::whole(picture, frame)))}
                {Button::new("Follow the active state").icon(Icon::FOLLOW).pressed(move || follows.get()).on(move || follows.update(|follows| *follows = !*follows))}
            </div>
        </div>
    }
    .into_any()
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
