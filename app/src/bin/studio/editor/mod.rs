//! The editor: a plain text area, over a copy of its text that has colours, line numbers and marks.

mod caret;
mod colours;
mod offers;

use leptos::html::{Div, Textarea};
use leptos::prelude::*;
use turnchart_edit::{Part, Splice};
use turnchart_ui::browser;
use wasm_bindgen::JsCast;
use web_sys::{Event, InputEvent};

use self::colours::Colours;
use self::offers::{Offers, OffersList};
use crate::reading::Problem;
use crate::studio::{Studio, Tab};
use crate::text::Change;

/// Past this many bytes there is no copy, which would be slow to keep up.
const LARGEST_COLOURED: usize = 100_000;

/// The text, and the list of its problems.
#[component]
pub fn Editor(studio: Studio) -> impl IntoView {
    let Studio { text, drawing, problems, .. } = studio;
    let (area, scroller) = (NodeRef::<Textarea>::new(), NodeRef::<Div>::new());
    let (value, offers) = (text.value(), Offers::new(studio, area));
    Effect::new(move || {
        if let Some(area) = area.get().filter(|area| area.value() != *value.read()) {
            let splice = Splice::between(&area.value(), &value.read());
            area.set_value(&value.read());
            offers.close();
            // Only a chart that was just opened has no history.
            if !untrack(|| text.can_undo() || text.can_redo()) {
                scroller.get().inspect(|own| own.scroll_to_with_x_and_y(0.0, 0.0));
            }
            if caret::is_in(&area) {
                caret::set(&area, splice.range.start + splice.text.len());
            }
        }
    });
    // What the next input will be, and where the last one left the caret.
    let (change, typed_to) = (StoredValue::new(Change::Step), StoredValue::new(None));
    let before_input = move |event: InputEvent| {
        let Some(area) = area.get_untracked() else { return };
        let (kind, selected) = (event.input_type(), caret::selection(&area));
        if kind.starts_with("history") {
            event.prevent_default();
            return if kind == "historyUndo" { text.undo() } else { text.redo() };
        }
        let is_letter =
            matches!(&*kind, "insertText" | "insertCompositionText" | "deleteContentBackward")
                && event.data().is_none_or(|data| data.chars().all(char::is_alphanumeric));
        let length = value.read_untracked().len();
        change.set_value(match selected.len() {
            0 if is_letter && typed_to.get_value() == Some((selected.end, length)) => {
                Change::Letter
            }
            replaced if 2 * replaced > length => Change::Replacement,
            _ => Change::Step,
        });
        // Chromium enters such text, as from dictation, line by line: a step and a redraw for each.
        if let Some(lines) = event.data().filter(|data| kind == "insertText" && data.contains('\n'))
        {
            event.prevent_default();
            let (mut whole, lines) = (area.value(), turnchart::chart::text::tidy(&lines));
            whole.replace_range(selected.clone(), &lines);
            area.set_value(&whole);
            caret::set(&area, selected.start + lines.len());
            offers.close();
            text.change(whole, change.get_value());
        }
    };
    let input = move |event: Event| {
        let Some(area) = area.get_untracked() else { return };
        text.change(area.value(), std::mem::replace(&mut change.write_value(), Change::Step));
        typed_to.set_value(Some((caret::selection(&area).end, value.read_untracked().len())));
        let typed = event.dyn_ref::<InputEvent>().and_then(InputEvent::data);
        if typed.is_some_and(|typed| typed.chars().count() == 1) {
            offers.open()
        } else {
            offers.close()
        }
    };
    let choose = move || {
        if let Some(area) = area.get_untracked().filter(caret::is_in) {
            drawing.choose_at(caret::selection(&area).start);
        }
    };
    Effect::new(move || {
        drawing.document.track();
        choose();
    });
    let chosen = Memo::new(move |_| {
        let is_marked = studio.tab.get() == Tab::Edit && drawing.is_current();
        let part = Some(drawing.chosen.get()).filter(|&part| is_marked && part != Part::CHART)?;
        let span = drawing.document.read().as_ref()?.span(part)?;
        let [first, last] = [span.start, span.end].map(|at| caret::place(&value.read(), at).0);
        Some(format!("--row:{first};--rows:{}", last + 1 - first))
    });
    Effect::new(move || {
        if chosen.read().is_some() && area.get().is_some_and(|area| !caret::is_in(&area)) {
            let scroller = scroller.get();
            request_animation_frame(move || {
                scroller.iter().for_each(|own| browser::reveal_current(own))
            });
        }
    });
    let band = move || {
        chosen
            .get()
            .map(|style| view! { <mark aria-hidden="true" aria-current="true" style=style></mark> })
    };
    let is_plain = Memo::new(move |_| value.read().len() > LARGEST_COLOURED);
    let coloured = Signal::derive(move || if is_plain.get() { String::new() } else { value.get() });
    view! {
        <div class="studio-code" node_ref=scroller>
            <div class:studio-plain=is_plain>
                {band}
                <Colours text=coloured problems />
                <textarea
                    node_ref=area
                    aria-label="The chart’s text"
                    aria-autocomplete="list"
                    aria-activedescendant=move || offers.current_id()
                    spellcheck="false"
                    autocapitalize="none"
                    on:beforeinput=before_input
                    on:input=input
                    on:keydown=move |event| offers.key(&event)
                    on:keyup=move |_| choose()
                    on:click=move |_| {
                        offers.close();
                        choose();
                    }
                    on:blur=move |_| offers.close()
                ></textarea>
                <OffersList offers />
            </div>
        </div>
        <Problems problems area />
    }
}

#[component]
fn Problems(problems: RwSignal<Vec<Problem>>, area: NodeRef<Textarea>) -> impl IntoView {
    let item = move |problem: Problem| {
        let (class, Problem { place, message, hint, .. }) = (problem.severity(), problem);
        let go = move |_| {
            if let Some((area, place)) = area.get_untracked().zip(place) {
                caret::set(&area, caret::byte(&area.value(), place));
                let _ = area.focus();
            }
        };
        let place = place.map(|(line, column)| format!(" at {line}:{column}")).unwrap_or_default();
        view! {
            <li class=class>
                <button on:click=go><b>{format!("{class}{place}: ")}</b>{message}<small>{hint}</small></button>
            </li>
        }
    };
    let list = move || match problems.get() {
        none if none.is_empty() => view! { <p>"No problems."</p> }.into_any(),
        all => view! { <ul>{all.into_iter().map(item).collect_view()}</ul> }.into_any(),
    };
    view! { <div class="studio-problems" role="status">{list}</div> }
}
