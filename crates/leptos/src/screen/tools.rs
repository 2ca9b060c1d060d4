//! The buttons that every game has, wherever it is played.

use leptos::prelude::*;
use turnchart_game::{Command, Frame, Seat, Token};
use turnchart_ui::remembered;
use turnchart_ui::widgets::{Button, Dialog, Icon, Look, anew};

use super::rules::Rules;
use crate::session::Session;

/// A row of buttons.
#[component]
pub(crate) fn Tools(label: &'static str, children: Children) -> impl IntoView {
    view! { <div class="ui-tools" role="group" aria-label=label>{children()}</div> }
}

/// A button that opens a dialog. `body` is given the way to close it.
#[component]
pub(crate) fn Opens(
    label: &'static str,
    title: &'static str,
    #[prop(optional_no_strip)] icon: Option<Icon>,
    #[prop(default = Look::Tool)] look: Look,
    #[prop(optional, into)] enabled: Option<Signal<bool>>,
    #[prop(into)] body: Callback<(Callback<()>,), AnyView>,
) -> impl IntoView {
    let is_open = RwSignal::new(false);
    let close = Callback::new(move |()| _ = is_open.try_set(false));
    let dialog = move || {
        is_open.get().then(|| {
            untrack(|| view! { <Dialog title on_close=close>{body.run((close,))}</Dialog> })
        })
    };
    let (enabled, on_press) = (enabled.unwrap_or(Signal::stored(true)), move || is_open.set(true));
    let button = match icon {
        Some(icon) => view! { <Button label icon look enabled on_press /> }.into_any(),
        None => view! { <Button label look enabled on_press /> }.into_any(),
    };
    view! { {button} {anew(dialog)} }
}

/// The seat that gives up: the only person's, or the viewer's, or else the one to act.
fn resigning(session: Session, frame: &Frame) -> Option<Seat> {
    let people: Vec<Seat> = frame.seats().filter(|&seat| !frame.is_bot(seat)).collect();
    let seat = match people[..] {
        _ if !session.names.read().is_empty() => frame.seat,
        [only] => Some(only),
        _ => frame
            .to_act
            .iter()
            .copied()
            .find(|seat| people.contains(seat) && frame.covered_for.is_none()),
    };
    seat.filter(|_| frame.result.is_none())
}

/// Gives the game up, after asking. Where the chart has no way to, an online player may leave.
#[component]
pub(crate) fn Resign(session: Session, #[prop(optional)] may_leave: bool) -> impl IntoView {
    let seats = session.frame.read_untracked().players.len();
    let is_in_chart = session.outline.read_value().event("Resign").is_some()
        && (seats <= 2 || session.listing.definition.seat_counts().is_empty());
    let seat = Memo::new(move |_| resigning(session, &session.frame.read()));
    let (label, title, yes) = match is_in_chart {
        true => ("Resign", "Resign this game?", "Yes, resign"),
        false => ("Leave", "Leave this game?", "Yes, leave"),
    };
    let body = move |close: Callback<()>| {
        let give_up = move || {
            close.run(());
            let token = Token::Resign(seat.get_untracked()).to_string();
            session.send(if is_in_chart { Command::Play(token) } else { Command::Leave });
        };
        let who = seat.get_untracked().map(|seat| session.name(seat)).unwrap_or_default();
        view! {
            <div class="ui-body">
                <p>"The game ends now. " {who} " will lose it."</p>
                <div class="ui-actions">
                    <Button label="Keep playing" on_press=close />
                    <Button label=yes look=Look::Primary on_press=give_up />
                </div>
            </div>
        }
        .into_any()
    };
    let enabled = Signal::derive(move || seat.read().is_some());
    (is_in_chart || may_leave)
        .then(|| view! { <Opens label title icon=Some(Icon::FLAG) enabled body /> })
}

/// The rules, and the switch for the chart, with more buttons between them.
#[component]
pub(crate) fn SharedTools(session: Session, children: Children) -> impl IntoView {
    let chart = remembered("chart");
    let is_shown = Signal::derive(move || chart.read().is_empty());
    let toggle = move || chart.set(if is_shown.get_untracked() { "hidden" } else { "" }.to_owned());
    let rules = move |_: Callback<()>| view! { <Rules session /> }.into_any();
    view! {
        <Tools label="More">
            <Opens label="Rules" title="How to play" icon=Some(Icon::BOOK) body=rules />
            <Button label="Chart" icon=Icon::CHART look=Look::Tool pressed=is_shown on_press=toggle />
            {children()}
        </Tools>
    }
}
