//! The fields of a transition.

use leptos::prelude::*;
use turnchart::chart::{StateId, TransitionId};
use turnchart_edit::{Document, Part, TransitionEdit, When};
use turnchart_ui::widgets::{Button, anew};

use super::Drawing;
use super::controls::{Choices, Line, Menu, split};
use super::forms::states;

fn transition(part: Part) -> Option<TransitionId> {
    if let Part::Transition(id) = part { Some(id) } else { None }
}

/// The index of what a transition answers to, among `triggers`.
pub fn trigger(document: &Document, part: Part) -> Option<usize> {
    Some(match document.when(transition(part)?)? {
        When::Event(_) => 0,
        When::Always => 1,
        When::After(_) => 2,
        When::Done => 3,
    })
}

fn triggers(document: &Document, part: Part) -> Choices {
    let Some(own) = trigger(document, part) else {
        return vec![("Its invocation ends".to_owned(), true)];
    };
    let words = ["On an event", "Always", "After a delay", "When done"];
    (0..).zip(words).map(|(index, words)| (words.to_owned(), index == own)).collect()
}

fn set_trigger(drawing: Drawing, index: usize) {
    let event = untrack(|| drawing.about(|document, _| document.new_event_name()));
    let all = [When::Event(event), When::Always, When::After("1000".to_owned()), When::Done];
    drawing.edit_transition(&TransitionEdit::When(all[index].clone()));
}

fn targets(document: &Document, part: Part) -> Choices {
    let all = transition(part).map_or(&[][..], |id| &document.chart()[id].targets);
    let nowhere = if all.len() > 1 { "(several regions)" } else { "(stays where it is)" };
    let only = all.first().copied().filter(|_| all.len() == 1);
    [vec![(nowhere.to_owned(), only.is_none())], states(document, only)].concat()
}

#[component]
pub fn TransitionFields(drawing: Drawing) -> impl IntoView {
    let trigger = Memo::new(move |_| drawing.about(trigger));
    let cause = move || {
        match trigger.get() {
        Some(0) => view! {
            <Line
                drawing
                label="Event"
                names="event"
                value=|document, part| document.written(part, "event")
                edit=|own, event| own.edit_transition(&TransitionEdit::When(When::Event(event)))
            />
            <Line
                drawing
                label="It carries"
                example="nothing"
                value=|document, part| transition(part).map_or("", |id| document.payload(id)).to_owned()
                edit=|own, payload| own.edit_transition(&TransitionEdit::Payload(payload))
            />
        }
        .into_any(),
        Some(2) => view! {
            <Line
                drawing
                label="Delay in ms"
                names="delay"
                value=|document, part| document.written(part, "delay")
                edit=|own, delay| own.edit_transition(&TransitionEdit::When(When::After(delay)))
            />
        }
        .into_any(),
        _ => ().into_any(),
    }
    };
    let has_rival =
        move || drawing.about(|document, part| document.rival(transition(part)?)).is_some();
    view! {
        <Menu drawing label="When" choices=triggers edit=set_trigger />
        {anew(cause)}
        <Menu
            drawing
            label="Leads to"
            choices=targets
            edit=|own, index| own.edit_transition(&TransitionEdit::Target(index.checked_sub(1).map(StateId::new)))
        />
        <div class="studio-wide">
            <Line
                drawing
                label="Guard"
                names="guard"
                example="is_free and not is_last"
                value=|document, part| document.written(part, "guard")
                edit=|own, guard| own.edit_transition(&TransitionEdit::Guard(guard))
            />
        </div>
        <Line
            drawing
            label="Actions"
            names="actions"
            example="place, score"
            value=|document, part| document.listed(part, "actions").join(", ")
            edit=|own, list| own.edit_transition(&TransitionEdit::Actions(split(&list)))
        />
        <Show when=has_rival>
            <Button label="Try it earlier" on_press=move || drawing.edit_transition(&TransitionEdit::TryEarlier) />
        </Show>
    }
}
