//! The form under the diagram, for the state or the transition that is chosen.

use leptos::prelude::*;
use turnchart::chart::{Kind, StateId};
use turnchart_edit::{Document, Part, StateEdit};
use turnchart_ui::widgets::{Button, Icon, Look, anew};

use super::Drawing;
use super::controls::{Choices, Line, Menu, split};
use super::transition_form::{TransitionFields, trigger};
use crate::studio::Studio;

/// The built-in charts that a state of a game includes.
const MOVERS: [(&str, &str); 3] =
    [("", "Nobody"), ("turn.ron", "One player"), ("together.ron", "Several at once")];
const KINDS: [(Kind, &str); 5] = [
    (Kind::Atomic, "Ordinary"),
    (Kind::Parallel, "Parallel"),
    (Kind::Final, "Final"),
    (Kind::History, "History"),
    (Kind::DeepHistory, "Deep history"),
];

/// Which fields a part has.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fields {
    #[default]
    Chart,
    State,
    Transition,
    Included,
}

fn fields(document: &Document, part: Part) -> Fields {
    match part {
        Part::CHART => Fields::Chart,
        _ if document.span(part).is_none() => Fields::Included,
        Part::State(_) => Fields::State,
        Part::Transition(_) => Fields::Transition,
    }
}

/// The label of the field that says most about a part.
pub fn naming_field(document: &Document, part: Part) -> &'static str {
    match (part, trigger(document, part)) {
        (Part::CHART, _) => "The chart’s name",
        (Part::State(_), _) => "Name",
        (_, Some(0)) => "Event",
        _ => "Guard",
    }
}

fn heading(document: &Document, part: Part) -> String {
    let (chart, state) = (document.chart(), document.state_of(part));
    match part {
        Part::State(_) => chart[state].name.clone(),
        Part::Transition(id) => {
            format!("{} › {}", chart[state].name, chart.trigger_label(chart[id].trigger))
        }
    }
}

/// Every state by its id, the chart first.
pub fn states(document: &Document, present: Option<StateId>) -> Choices {
    let chart = document.chart();
    let name = |id| {
        if id == StateId::ROOT { format!("{} (the chart)", chart.id()) } else { chart.path(id) }
    };
    chart.state_ids().map(|id| (name(id), Some(id) == present)).collect()
}

#[component]
pub fn Form(studio: Studio) -> impl IntoView {
    let drawing = studio.drawing;
    let fields = Memo::new(move |_| drawing.about(fields));
    let body = move || match fields.get() {
        Fields::Chart => view! { <ChartFields drawing /> }.into_any(),
        Fields::State => view! { <StateFields drawing /> }.into_any(),
        Fields::Transition => view! { <TransitionFields drawing /> }.into_any(),
        Fields::Included => {
            view! { <p>"An included file brings this, so it cannot be changed here."</p> }
                .into_any()
        }
    };
    let fault = move || {
        let stale = "The text has errors. Mend them, or undo, to go on here.";
        studio.has_errors().then(|| stale.to_owned()).or_else(|| drawing.refusal.get())
    };
    view! {
        <div class="studio-form">
            <div class="studio-bar" inert=move || studio.has_errors()>
                <h2 class="studio-active" aria-live="polite">{move || drawing.about(heading)}</h2>
                <Actions drawing fields />
            </div>
            <p class="ui-alert" role="alert">{fault}</p>
            <div class="studio-fields" inert=move || studio.has_errors()>{anew(body)}</div>
        </div>
    }
}

/// The buttons keep their places, whatever is chosen.
#[component]
fn Actions(drawing: Drawing, fields: Memo<Fields>) -> impl IntoView {
    let among = |wanted: &'static [Fields]| Signal::derive(move || wanted.contains(&fields.get()));
    let inside = move || {
        drawing.add_state(
            untrack(|| drawing.about(|own, part| Some(own.state_of(part))))
                .unwrap_or(StateId::ROOT),
        )
    };
    let (on_state, is_own) = (among(&[Fields::State]), among(&[Fields::State, Fields::Transition]));
    let can_lead = among(&[Fields::Chart, Fields::State, Fields::Transition]);
    view! {
        <Button label="Add state" enabled=can_lead on_press=move || drawing.add_sibling() />
        <Button label="Add inside" enabled=on_state on_press=inside />
        <Button label="Add transition" enabled=is_own on_press=move || drawing.add_transition_on() />
        <Button label="Delete" icon=Icon::DELETE look=Look::Bare enabled=is_own on_press=move || drawing.delete() />
    }
}

#[component]
fn Name(drawing: Drawing, label: &'static str) -> impl IntoView {
    let name = |document: &Document, part| document.written(part, "id");
    view! { <Line drawing label value=name edit=|own, name| own.edit_state(&StateEdit::Rename(name)) /> }
}

#[component]
fn ChartFields(drawing: Drawing) -> impl IntoView {
    view! {
        <Name drawing label="The chart’s name" />
        <ul class="studio-hints">
            <li>"Choose a state or an arrow to edit it."</li>
            <li>"Drag from a state to another, or to empty room, for a transition."</li>
            <li>"Drag an arrow’s label to lead it elsewhere."</li>
        </ul>
    }
}

#[component]
fn StateFields(drawing: Drawing) -> impl IntoView {
    let kinds = |document: &Document, part| {
        let own = document.chart()[document.state_of(part)].kind;
        let own = if own == Kind::Compound { Kind::Atomic } else { own };
        KINDS.iter().map(|&(kind, words)| (words.to_owned(), kind == own)).collect()
    };
    let parents = |document: &Document, part| {
        states(document, document.chart()[document.state_of(part)].parent)
    };
    let is_initial = move || {
        drawing.refusal.track();
        drawing.about(|document, part| {
            let (chart, state) = (document.chart(), document.state_of(part));
            chart[state]
                .parent
                .is_some_and(|own| chart[own].initial.is_none_or(|first| first == state))
        })
    };
    let make_initial = move |_| drawing.edit_state(&StateEdit::MakeInitial);
    let movers = |document: &Document, part| {
        let own = document.written(part, "include");
        let known = MOVERS.iter().map(|&(file, words)| (words.to_owned(), file == own));
        let other = MOVERS.iter().all(|&(file, _)| file != own).then(|| (own.clone(), true));
        known.chain(other).collect()
    };
    let set_movers = |drawing: Drawing, index| {
        let file = MOVERS.get(index).map(|&(file, _): &(&str, _)| file.to_owned());
        file.into_iter().for_each(|file| drawing.edit_state(&StateEdit::Include(file)));
    };
    view! {
        <Name drawing label="Name" />
        <Menu drawing label="Kind" choices=kinds edit=|own, index| own.edit_state(&StateEdit::Kind(KINDS[index].0)) />
        <Menu
            drawing
            label="Inside"
            choices=parents
            edit=|own, index| own.edit_state(&StateEdit::MoveInto(StateId::new(index)))
        />
        <Menu drawing label="Who moves here" choices=movers edit=set_movers />
        <Line
            drawing
            label="On entry"
            names="entry"
            example="actions"
            value=|document, part| document.listed(part, "entry").join(", ")
            edit=|own, list| own.edit_state(&StateEdit::Entry(split(&list)))
        />
        <Line
            drawing
            label="On exit"
            names="exit"
            example="actions"
            value=|document, part| document.listed(part, "exit").join(", ")
            edit=|own, list| own.edit_state(&StateEdit::Exit(split(&list)))
        />
        <Line
            drawing
            label="Description"
            example="the player’s prompt"
            value=|document, part| document.written(part, "description").replace('\n', " ")
            edit=|own, words| own.edit_state(&StateEdit::Description(words))
        />
        <div class="studio-choices">
            <label>
                <input type="radio" prop:checked=is_initial on:change=make_initial />
                "Initial state"
            </label>
        </div>
    }
}
