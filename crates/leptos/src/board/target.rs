//! The parts of a board that can be pressed: by mouse, by touch, by keyboard or by a drop.

use leptos::ev::{MouseEvent, PointerEvent};
use leptos::prelude::*;
use turnchart_game::{Game, Token as Parsed};
use turnchart_ui::drag::was_dragged;

use super::{Table, pointer};
use crate::session::{Notice, Role, Session};

/// A part of a board that plays a move when it is pressed, or shows why the chart refuses it.
///
/// It is an SVG `<g>` with the class `target`, and as they apply `legal`, `latest` and `hint`.
#[component]
pub fn Target<G: Game>(
    /// The table that it is on.
    table: Table<G>,
    /// Its name for a screen reader, with what is on it: "b2, empty".
    #[prop(into)]
    label: TextProp,
    /// The move that it plays.
    #[prop(optional)]
    play: Option<G::Move>,
    /// The move that it plays, where that changes. While there is none, it calls `on_press`.
    #[prop(optional)]
    plays: Option<Signal<Option<G::Move>>>,
    /// What it does when it has no move, such as selecting a piece.
    #[prop(optional)]
    on_press: Option<Callback<()>>,
    /// Whether `on_press` is worth a press now, which makes it `legal`.
    #[prop(optional)]
    offered: Option<Signal<bool>>,
    /// Whether it is selected.
    #[prop(optional)]
    selected: Option<Signal<bool>>,
    /// Lets it be dragged onto another target, which is then pressed. This is called as the drag
    /// starts, and tells whether there is anything to drag; [`Carried`] draws it.
    #[prop(optional)]
    on_lift: Option<Callback<(), bool>>,
    /// On a touch screen the first tap only [points](Table::pointed) at it, and the second plays.
    #[prop(optional)]
    two_taps: bool,
    /// Nothing can be dropped on it.
    #[prop(optional)]
    no_drop: bool,
    /// It is a second way to another target's move, for pointers only.
    #[prop(optional)]
    twin: bool,
    /// More classes.
    #[prop(optional)]
    class: &'static str,
    /// Its shapes.
    children: Children,
) -> impl IntoView {
    let token = Box::new(move || play.or_else(|| plays?.get()).map(|play| table.token(play)));
    let parts =
        Parts { label, on_press, offered, selected, on_lift, two_taps, no_drop, twin, class };
    target(table.session, token, parts, children())
}

struct Parts {
    label: TextProp,
    on_press: Option<Callback<()>>,
    offered: Option<Signal<bool>>,
    selected: Option<Signal<bool>>,
    on_lift: Option<Callback<(), bool>>,
    two_taps: bool,
    no_drop: bool,
    twin: bool,
    class: &'static str,
}

type Token = Box<dyn Fn() -> Option<String> + Send + Sync>;

fn target(session: Session, token: Token, parts: Parts, shapes: AnyView) -> AnyView {
    let Parts { label, on_press, offered, selected, on_lift, two_taps, no_drop, twin, class } =
        parts;
    let token = Memo::new(move |_| token());
    let playable =
        Memo::new(move |_| token.get().filter(|token| session.legal.read().contains(token)));
    let is_legal =
        move || playable.read().is_some() || offered.is_some_and(|offered| offered.get());
    let classes = Memo::new(move |_| {
        let token = token.get();
        let is_own = |logged: &str| matches!(Parsed::parse(logged), Parsed::Move(_, text) if Some(text) == token.as_deref());
        let is_latest = session.latest.read().iter().any(|entry| is_own(&entry.token));
        let is_hint = token.is_some() && session.aside.read().hint == token;
        let states = [(is_legal(), " legal"), (is_latest, " latest"), (is_hint, " hint")];
        let states: String =
            states.iter().filter(|(holds, _)| *holds).map(|(_, name)| *name).collect();
        Some(format!("target {class}{states}"))
    });
    let press = move |_: MouseEvent| {
        let is_first_tap = two_taps
            && pointer::was_touched()
            && session.pointed.get_untracked() != token.get_untracked();
        match (token.get_untracked(), on_press) {
            _ if was_dragged() => {}
            (Some(token), _) if is_first_tap && playable.read_untracked().is_some() => {
                session.pointed.set(Some(token));
            }
            (Some(token), _) => _ = session.play(token),
            (None, Some(on_press)) => {
                // The player has gone on to something else.
                session.set_aside(|aside| {
                    _ = aside.notice.take_if(|own| matches!(own, Notice::Refusal(..)))
                });
                on_press.run(());
            }
            (None, None) => {}
        }
    };
    let point =
        move |at: bool| session.pointed.try_set(token.try_get_untracked().flatten().filter(|_| at));
    let hover = move |at: bool| {
        move |event: PointerEvent| {
            if event.pointer_type() != "touch" {
                point(at);
            }
        }
    };
    let focus = move |at: bool| move |_| drop(point(at));
    let lifts = move || on_lift.is_some() && offered.is_none_or(|offered| offered.get());
    let is_control = session.role == Role::Live && !twin;
    let control = move |value: &'static str| is_control.then_some(value);
    let attribute = |value: Box<dyn Fn() -> Option<String> + Send + Sync>| {
        move || value().filter(|_| is_control)
    };
    view! {
        <g
            class=classes
            role=control("button")
            tabindex=Some("-1")
            aria-label=attribute(Box::new(move || Some(label.get().to_string())))
            aria-description=attribute(Box::new(move || is_legal().then(|| "available".to_owned())))
            aria-pressed=attribute(Box::new(move || Some(selected?.get().to_string())))
            data-move=attribute(Box::new(move || playable.get()))
            data-no-drop=no_drop.then_some("")
            data-lifts=move || lifts().then_some("")
            on:click=press
            on:pointerdown=move |event| pointer::press(session, &event, on_lift)
            on:pointerenter=hover(true)
            on:pointerleave=hover(false)
            on:focus=focus(true)
            on:blur=focus(false)
        >
            {shapes}
        </g>
    }
    .into_any()
}

/// Draws what is being dragged, with its origin at the pointer. Make it the board's last child.
#[component]
pub fn Carried<G: Game>(
    /// The table that it is on.
    table: Table<G>,
    /// The shapes of whatever was lifted.
    children: Children,
) -> impl IntoView {
    carried(table.session, children())
}

fn carried(session: Session, shapes: AnyView) -> AnyView {
    let place =
        move || session.carried.get().map(|(x, y)| format!("translate({} {})", x as i32, y as i32));
    view! { <g class="carried" transform=place aria-hidden="true">{shapes}</g> }.into_any()
}
