//! The simulator's controls: events, guards, time and invocations, and the way back.

use leptos::web_sys::Event;
use turnchart::machine::{StateId, Trace, TransitionId};
use turnchart::prelude::*;
use turnchart::web::internal::{
    Button, El, Icon, Marks, diagram, effect, el, escaped, number, toggle,
};

use crate::page::Studio;
use crate::simulation::{Input, Standing, Step};
use crate::work::{self, Task};

fn marks(standing: &Standing) -> Marks {
    let [active, entered, taken, refused] = &standing.marks;
    let active = active.iter().copied().map(StateId::new).collect();
    let of = |ids: &[usize], trace: fn(TransitionId) -> Trace| {
        ids.iter().map(|&id| trace(TransitionId::new(id))).collect::<Vec<_>>()
    };
    if taken.is_empty() && entered.is_empty() {
        return Marks::refusal(active, &of(refused, Trace::Blocked));
    }
    let entered = entered.iter().map(|&id| Trace::Enter(StateId::new(id)));
    Marks::after(active, &entered.chain(of(taken, Trace::Transition)).collect::<Vec<_>>())
}

pub fn simulator(studio: Studio) -> El {
    let Studio { steps, flipped, .. } = studio;
    let standing = RwSignal::new(Standing::default());
    effect(move || {
        let Some(text) = studio.sound.get() else { return };
        work::ask(
            &text,
            &Task::Simulate { steps: steps.get(), flipped: flipped.get() },
            move |done| {
                standing.set(
                    done.unwrap_or_else(|why| Standing { fault: Some(why), ..Standing::default() }),
                );
            },
        );
    });
    let click = move |event: Event| {
        let input = number(&event, "data-transition-id")
            .and_then(|id| standing.read().clicks.get(&id).cloned());
        input.into_iter().for_each(|input| studio.take(input));
    };
    let picture = el("div.studio-picture")
        .flag("data-stale", "", move || studio.has_errors())
        .on("click", click)
        .add(diagram(
            studio.picture,
            Box::new(move || marks(&standing.read())),
            studio.folded,
            false,
        ));
    let choices = el("div")
        .add(el("h2").text("Events"))
        .add(events(studio, standing))
        .add(el("h2").text("Guards that pass"))
        .add(guards(standing, flipped));
    el("div.studio-simulator")
        .add(picture)
        .add(bar(steps, standing))
        .add(
            el("p.ui-alert")
                .set("role", "alert")
                .says(move || standing.read().fault.clone().unwrap_or_default()),
        )
        .add(el("div.studio-controls").add(choices).add(log(standing)))
}

fn bar(steps: RwSignal<Vec<Step>>, standing: RwSignal<Standing>) -> El {
    let headline = move || {
        let standing = standing.read();
        let done = if standing.is_done { " (done)" } else { "" };
        format!("{}{done}", standing.paths.join(", ").replace('.', " › "))
    };
    let back = |label, icon| Button::new(label).icon(icon).when(move || !steps.read().is_empty());
    el("div.studio-bar")
        .add(back("Start again", Icon::FIRST).on(move || steps.write().clear()))
        .add(back("Step back", Icon::BACK).on(move || drop(steps.write().pop())))
        .add(el("p.studio-active").set("role", "status").says(headline))
        .add(el("small").says(move || format!("{} ms", standing.read().ms)))
}

fn events(studio: Studio, standing: RwSignal<Standing>) -> El {
    // The buttons stay while only their use changes, and so does the keyboard's focus.
    let names = Memo::new(move |_| {
        standing.read().events.iter().map(|(name, _)| name.clone()).collect::<Vec<_>>()
    });
    let event = move |(index, name): (usize, String)| {
        let is_idle =
            move || !standing.read().events.get(index).is_some_and(|(_, is_taken)| *is_taken);
        Button::new(&name).on(move || studio.take(Input::Send(name.clone()))).flag(
            "data-idle",
            "",
            is_idle,
        )
    };
    let wait = move |(words, input): (String, Input)| {
        Button::new(&words).primary().on(move || studio.take(input.clone()))
    };
    el("div.studio-choices")
        .slot(move || Some(names.get().into_iter().enumerate().map(event).fold(el("div"), El::add)))
        .slot(move || Some(standing.get().waits.into_iter().map(wait).fold(el("div"), El::add)))
}

fn guards(standing: RwSignal<Standing>, flipped: RwSignal<Vec<String>>) -> El {
    let guard = move |(name, is_on): (String, bool)| {
        let (label, input) = (name.clone(), el("input").set("type", "checkbox"));
        let flip = move |_: Event| toggle(&mut flipped.write(), name.clone());
        let passes = is_on != flipped.read_untracked().contains(&label);
        let input = if passes { input.set("checked", "") } else { input };
        el("label").add(input.on("change", flip)).text(&label)
    };
    let guards = Memo::new(move |_| standing.read().guards.clone());
    el("div.studio-choices")
        .slot(move || Some(guards.get().into_iter().map(guard).fold(el("div"), El::add)))
}

fn log(standing: RwSignal<Standing>) -> El {
    let lines = move || {
        let line = |(kind, words): &(String, String)| {
            format!("<li class='ui-{kind}'><small>{kind}</small>{}", escaped(words))
        };
        standing.read().log.iter().map(line).collect()
    };
    let log = el("div.studio-log").set("tabindex", "0").set("role", "group");
    log.set("aria-label", "Events, guards and actions").add(el("ol").list(lines))
}
