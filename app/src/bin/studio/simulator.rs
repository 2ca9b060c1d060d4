//! The simulator's controls: events, guards, time and invocations, and the way back.

use leptos::prelude::*;
use turnchart::machine::{StateId, TransitionId};
use turnchart_ui::widgets::{Button, Icon, Look, anew, toggle};
use turnchart_ui::{Diagram, Marks, browser, drag, settle};
use web_sys::MouseEvent;

use crate::simulation::{Input, Inside, Standing, Step};
use crate::studio::Studio;
use crate::work::{self, Task};

fn marks(standing: &Standing) -> Marks {
    let [active, entered, taken, refused] = &standing.marks;
    let transitions = |ids: &[usize]| ids.iter().copied().map(TransitionId::new).collect();
    let has_moved = !taken.is_empty() || !entered.is_empty();
    Marks {
        active: active.iter().copied().map(StateId::new).collect(),
        passed: entered
            .iter()
            .copied()
            .filter(|id| !active.contains(id))
            .map(StateId::new)
            .collect(),
        taken: transitions(taken),
        refused: transitions(if has_moved { &[] } else { refused }),
    }
}

#[component]
pub fn Simulator(studio: Studio) -> impl IntoView {
    let Studio { steps, flipped, picture, folded, viewport, .. } = studio;
    let standing = RwSignal::new(Standing::default());
    let (inside, folded_inside) = (RwSignal::new(String::new()), RwSignal::default());
    Effect::new(move || {
        let Some(text) = studio.sound.get() else { return };
        let task = Task::Simulate {
            steps: steps.get(),
            flipped: flipped.get(),
            inside: Inside { path: inside.get(), folded: folded_inside.get() },
        };
        work::ask(&text, &task, move |done| {
            standing.set(
                done.unwrap_or_else(|why| Standing { fault: Some(why), ..Standing::default() }),
            );
        });
    });
    let click = move |event: MouseEvent| {
        let id = browser::number(&event, "data-transition-id").filter(|_| !drag::was_dragged());
        if let Some(input) = id.and_then(|id| standing.read_untracked().clicks.get(&id).cloned()) {
            studio.take(input);
        }
    };
    let marks = Signal::derive(move || marks(&standing.read()));
    let shown = Memo::new(move |_| standing.read().inside.clone());
    let diagram = move || match shown.read().is_empty() {
        true => view! { <Diagram picture marks folded viewport /> }.into_any(),
        false => {
            let picture = Signal::derive(move || standing.read().picture.clone());
            view! { <Diagram picture marks folded=folded_inside /> }.into_any()
        }
    };
    view! {
        <div class="studio-simulator">
            <div class="studio-picture" data-stale=move || studio.has_errors() on:click=click>
                {anew(diagram)}
            </div>
            <Bar steps standing />
            <p class="ui-alert" role="alert">{move || standing.read().fault.clone()}</p>
            <div class="studio-controls">
                <div>
                    <h2>"Events"</h2>
                    <Events studio standing />
                    <Actors inside folded=folded_inside standing />
                    <h2>"Guards that pass"</h2>
                    <Guards flipped standing />
                </div>
                <Log standing />
            </div>
        </div>
    }
}

#[component]
fn Bar(steps: RwSignal<Vec<Step>>, standing: RwSignal<Standing>) -> impl IntoView {
    let headline = move || {
        let standing = standing.read();
        let done = if standing.is_done { " (done)" } else { "" };
        let actor = if standing.inside.is_empty() {
            String::new()
        } else {
            format!("{}: ", standing.inside)
        };
        format!("{actor}{}{done}", standing.paths.join(", ").replace('.', " › "))
    };
    let (look, enabled) = (Look::Bare, Signal::derive(move || !steps.read().is_empty()));
    view! {
        <div class="studio-bar">
            <Button label="Start again" icon=Icon::FIRST look enabled on_press=move || steps.write().clear() />
            <Button label="Step back" icon=Icon::BACK look enabled on_press=move || drop(steps.write().pop()) />
            <p class="studio-active" role="status">{headline}</p>
            <small>{move || format!("{} ms", standing.read().ms)}</small>
        </div>
    }
}

#[component]
fn Events(studio: Studio, standing: RwSignal<Standing>) -> impl IntoView {
    // The buttons stay while only their use changes, and so does the keyboard's focus.
    let names =
        move || standing.read().events.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>();
    let event = move |label: String| {
        let (taken, name) = ((label.clone(), true), label.clone());
        let send = move || {
            studio.take(Input::Send(standing.read_untracked().inside.clone(), name.clone()))
        };
        let is_idle = move || !standing.read().events.contains(&taken);
        view! { <Button label on_press=send attr:data-idle=is_idle /> }
    };
    let waits = Memo::new(move |_| standing.read().waits.clone());
    let wait = move |(label, input): (String, Input)| {
        let end = move || {
            settle();
            studio.take(input.clone());
        };
        view! { <Button label look=Look::Primary on_press=end /> }
    };
    view! {
        <div class="studio-choices">
            <For each=names key=String::clone children=event />
            {move || waits.get().into_iter().map(wait).collect_view()}
        </div>
    }
}

/// The ways into the running children, and back.
#[component]
fn Actors(
    inside: RwSignal<String>,
    folded: RwSignal<Vec<usize>>,
    standing: RwSignal<Standing>,
) -> impl IntoView {
    let paths = Memo::new(move |_| {
        let standing = standing.read();
        let root = (!standing.inside.is_empty()).then(String::new);
        root.into_iter().chain(standing.actors.iter().cloned()).collect::<Vec<_>>()
    });
    let way = move |path: String| {
        let label = if path.is_empty() {
            "Back to the root".to_owned()
        } else {
            format!("Step into {path}")
        };
        let enter = move || {
            folded.write().clear();
            inside.set(path.clone());
        };
        view! { <Button label on_press=enter /> }
    };
    move || {
        let ways = Some(paths.get())
            .filter(|paths| !paths.is_empty())?
            .into_iter()
            .map(way)
            .collect_view();
        Some(view! { <h2>"Actors"</h2><div class="studio-choices">{ways}</div> })
    }
}

#[component]
fn Guards(flipped: RwSignal<Vec<String>>, standing: RwSignal<Standing>) -> impl IntoView {
    let guard = move |(name, is_on): (String, bool)| {
        let (label, name) = (name.clone(), StoredValue::new(name));
        let passes = move || is_on != flipped.read().contains(&name.read_value());
        let flip = move |_| toggle(&mut flipped.write(), name.get_value());
        view! { <label><input type="checkbox" prop:checked=passes on:change=flip />{label}</label> }
    };
    view! {
        <div class="studio-choices">
            <For each=move || standing.read().guards.clone() key=Clone::clone children=guard />
        </div>
    }
}

#[component]
fn Log(standing: RwSignal<Standing>) -> impl IntoView {
    let line = |(kind, words): (String, String)| {
        let class = format!("ui-{kind}");
        view! { <li class=class><small>{kind}</small>{words}</li> }
    };
    view! {
        <div class="studio-log" tabindex="0" role="group" aria-label="Events, guards and actions">
            <ol>{move || standing.read().log.iter().cloned().map(line).collect_view()}</ol>
        </div>
    }
}
