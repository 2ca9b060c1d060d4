//! What the pointer and the keyboard do on a diagram that is being edited.

use leptos::prelude::*;
use turnchart::chart::{StateId, TransitionId};
use turnchart_edit::{Document, Part, StateEdit, TransitionEdit};
use turnchart_ui::{Diagram, Marks, browser, drag};
use web_sys::{Element, KeyboardEvent, MouseEvent, PointerEvent};

use super::Drawing;
use crate::studio::Studio;

const KEYS: &str = "The diagram. The arrow keys choose a state or a transition, Enter edits it, \
    S adds a state, T adds a transition, and Delete deletes.";

/// What lies under the pointer.
#[derive(Clone, Copy, PartialEq)]
enum Spot {
    /// A state's box or heading, or a transition.
    On(Part),
    /// The room between a state's children.
    Inside(StateId),
}

impl Spot {
    fn of(element: &Element) -> Option<Self> {
        let id = |name: &str| {
            let marked = element.closest(&format!("[data-{name}-id]")).ok()??;
            marked.get_attribute(&format!("data-{name}-id"))?.parse().ok()
        };
        element.closest(".studio-canvas .ui-frame").ok()??;
        let is_room = element.matches(".tc-open>.tc-box") == Ok(true);
        Some(match (id("transition"), id("state").map(StateId::new)) {
            (Some(id), _) => Self::On(Part::Transition(TransitionId::new(id))),
            (_, Some(state)) if !is_room => Self::On(Part::State(state)),
            (_, state) => Self::Inside(state.unwrap_or(StateId::ROOT)),
        })
    }

    fn under(event: &MouseEvent) -> Option<Self> {
        Self::of(&document().element_from_point(event.client_x() as f32, event.client_y() as f32)?)
    }

    fn part(self) -> Part {
        match self {
            Self::On(part) => part,
            Self::Inside(state) => Part::State(state),
        }
    }
}

fn selector(part: Part) -> String {
    match part {
        Part::CHART => String::new(),
        Part::State(id) => format!("[data-state-id='{}']", id.index()),
        Part::Transition(id) => format!("[data-transition-id='{}']", id.index()),
    }
}

/// Every state, each followed by its transitions, but for what an include brings.
fn in_order(document: &Document) -> Vec<Part> {
    let chart = document.chart();
    let with_transitions = |state: StateId| {
        let own = chart[state].transitions.iter().copied().map(Part::Transition);
        [Part::State(state)].into_iter().chain(own)
    };
    chart
        .state_ids()
        .flat_map(with_transitions)
        .filter(|&part| document.span(part).is_some())
        .collect()
}

impl Drawing {
    /// Readies for a press on the diagram: what was typed in a field is made an edit first.
    fn take_press(self) {
        self.refusal.set(None);
        self.focus_canvas();
    }

    /// A state that is dragged to another gets a transition there, or `moves` into it. One that is
    /// dragged to the room around it leads to a new state. A transition gets a new target.
    fn drop_on(self, dragged: Part, spot: Spot, moves: bool) {
        self.take_press();
        let Part::State(onto) = spot.part() else { return };
        self.chosen.set(dragged);
        let is_around =
            |source| untrack(|| self.about(|document, _| document.chart().contains(onto, source)));
        match (dragged, spot) {
            _ if dragged == spot.part() => {}
            (Part::Transition(_), Spot::Inside(StateId::ROOT)) => {}
            (Part::Transition(_), _) => self.edit_transition(&TransitionEdit::Target(Some(onto))),
            (Part::State(_), _) if moves => self.edit_state(&StateEdit::MoveInto(onto)),
            (Part::State(source), Spot::Inside(_)) if is_around(source) => {
                self.is_naming.set(self.edit(|document, _| document.add_successor(source, onto)));
            }
            (Part::State(source), _) => self.add_transition(source, onto),
        }
    }

    fn step(self, by: isize) {
        let next = |document: &Document, part| {
            let all = in_order(document);
            let at = all.iter().position(|&own| own == part).unwrap_or(0) + all.len();
            Some(all[at.saturating_add_signed(by) % all.len()])
        };
        untrack(|| self.about(next)).into_iter().for_each(|part| self.chosen.set(part));
        self.refusal.set(None);
    }

    fn key(self, event: &KeyboardEvent) {
        if browser::source(event, ".ui-diagram").is_some()
            || event.ctrl_key()
            || event.meta_key()
            || event.alt_key()
        {
            return;
        }
        match event.key().as_str() {
            "ArrowDown" | "ArrowRight" => self.step(1),
            "ArrowUp" | "ArrowLeft" => self.step(-1),
            "Enter" | "F2" => self.is_naming.set(true),
            "Escape" => self.chosen.set(Part::CHART),
            "Delete" | "Backspace" if !event.repeat() => self.delete(),
            "s" | "S" => self.add_sibling(),
            "t" | "T" => self.add_transition_on(),
            _ => return,
        }
        event.prevent_default();
    }
}

#[component]
pub fn Canvas(studio: Studio) -> impl IntoView {
    let Studio { drawing, picture, folded, viewport, .. } = studio;
    // Until then, the picture's ids are not the document's.
    let is_ready = move || studio.is_drawn() && drawing.is_current();
    // The line from where a drag began, and what it would be dropped on.
    let (line, aim) = (RwSignal::new(None), RwSignal::new(None::<Part>));
    let spot = move |event: &MouseEvent| {
        let is_button = browser::source(event, ".tc-fold,.ui-zoom").is_some();
        Spot::of(&browser::source(event, "*")?).filter(|_| !is_button && untrack(is_ready))
    };
    let press = move |press: PointerEvent| {
        let Some((Spot::On(dragged), canvas)) = spot(&press).zip(drawing.canvas.get_untracked())
        else {
            return;
        };
        if dragged == Part::CHART
            || untrack(|| drawing.about(|document, _| document.span(dragged))).is_none()
        {
            return;
        }
        press.stop_propagation();
        let frame = canvas.get_bounding_client_rect();
        let at = move |event: &PointerEvent| {
            (event.client_x() - frame.x() as i32, event.client_y() - frame.y() as i32)
        };
        let (x, y) = at(&press);
        let moved = move |event: &PointerEvent, _| {
            let (to_x, to_y) = at(event);
            line.set(Some(format!("M{x} {y}L{to_x} {to_y}")));
            aim.set(
                Spot::under(event).map(Spot::part).filter(|part| matches!(part, Part::State(_))),
            );
        };
        let ended = move |event: &PointerEvent| {
            let spot = Spot::under(event).filter(|_| event.type_() == "pointerup");
            spot.into_iter().for_each(|spot| drawing.drop_on(dragged, spot, event.shift_key()));
            true
        };
        drag::follow(&press, Box::new(moved), Box::new(ended));
    };
    for end in ["pointerup", "pointercancel"] {
        browser::listen(end, move |_: PointerEvent| {
            line.set(None);
            aim.set(None);
        });
    }
    let click = move |event: MouseEvent| {
        if let Some(spot) = spot(&event).filter(|_| !drag::was_dragged()) {
            drawing.take_press();
            drawing.chosen.set(spot.part());
        }
    };
    let double = move |event: MouseEvent| match spot(&event) {
        Some(Spot::Inside(state)) => drawing.add_state(state),
        Some(Spot::On(_)) => drawing.is_naming.set(true),
        None => {}
    };
    Effect::new(move || unfold_around(studio, is_ready()));
    let chosen = Memo::new(move |_| {
        if is_ready() { selector(aim.get().unwrap_or(drawing.chosen.get())) } else { String::new() }
    });
    view! {
        <div
            class="studio-picture studio-canvas"
            node_ref=drawing.canvas
            tabindex="0"
            role="application"
            aria-label=KEYS
            data-stale=move || studio.has_errors()
            data-ready=is_ready
            on:pointerdown:capture=press
            // A field keeps the focus until the press ends, or its edit would redraw what is pressed.
            on:mousedown=|event| event.prevent_default()
            on:click=click
            on:dblclick=double
            on:keydown=move |event| drawing.key(&event)
        >
            <Diagram picture marks=Marks::default() folded viewport chosen />
            <svg class="studio-line" aria-hidden="true"><path d=line /></svg>
        </div>
    }
}

/// What is chosen must be in the picture.
fn unfold_around(studio: Studio, is_ready: bool) {
    let around = studio.drawing.about(|document, part| {
        let lineage = document.chart().lineage(document.state_of(part));
        lineage.skip(1).map(StateId::index).collect::<Vec<_>>()
    });
    if is_ready && studio.folded.read_untracked().iter().any(|state| around.contains(state)) {
        studio.folded.write().retain(|state| !around.contains(state));
    }
}
