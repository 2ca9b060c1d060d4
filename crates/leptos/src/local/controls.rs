//! The buttons of a game on this device.

use leptos::prelude::*;
use turnchart_game::{Command, Link};
use turnchart_ui::widgets::{Button, Icon, Look, anew};

use super::advice::{self, Wish};
use super::exchange::{Open, Share};
use super::{Local, Start};
use crate::online::{self, PlayFriend};
use crate::page::setup_of;
use crate::preferences::{PACE, THINKING};
use crate::screen::{Opens, Resign, SetupForm, SharedTools, Tools, Venue};
use crate::session::Session;

#[component]
pub(super) fn Controls(local: Local, start: Start, edited: Option<String>) -> impl IntoView {
    let (session, wish) = (local.session, advice::adviser(local));
    let (frame, listing, look) = (session.frame, session.listing, Look::Tool);
    let may_undo = Signal::derive(move || frame.read().may_undo);
    let may_redo = Signal::derive(move || frame.read().is_rewound());
    let may_move = Signal::derive(move || !session.legal.read().is_empty());
    // A judgement is made from the view of the seat to act, and would tell of its secrets.
    let may_judge = Signal::derive(move || {
        may_move.get() || frame.read().turn.is_some() && !listing.definition.has_secrets()
    });
    let is_edited = edited.is_some();
    let new_game = move |close| view! { <NewGame session start close is_edited /> }.into_any();
    let share = move |_: Callback<()>| view! { <Share local is_edited /> }.into_any();
    let open = move |close| view! { <Open session start close /> }.into_any();
    let friend = move |_: Callback<()>| {
        view! { <PlayFriend listing from=setup_of(&frame.read_untracked()) /> }.into_any()
    };
    let friend = (online::is_hosted() && !is_edited).then(|| view! { <Opens label="Play a friend" title="Play a friend" icon=Some(online::FRIEND) body=friend /> });
    view! {
        <Tools label="Play">
            <Button label="Undo" icon=Icon::UNDO look enabled=may_undo on_press=move || _ = session.send(Command::Undo) />
            <Button label="Redo" icon=Icon::REDO look enabled=may_redo on_press=move || _ = session.send(Command::Redo) />
            <Button label="Hint" icon=Icon::HINT look enabled=may_move on_press=move || wish.set(Some(Wish::Hint)) />
            <Button label="Judge" icon=Icon::JUDGE look enabled=may_judge on_press=move || wish.set(Some(Wish::Judgement)) />
            <Resign session />
            <Opens label="New game" title="New game" icon=Some(Icon::PLUS) body=new_game />
        </Tools>
        <SharedTools session>
            <Opens label="Share" title="Share or save" icon=Some(Icon::SHARE) body=share />
            <Opens label="Open" title="Open a game" icon=Some(Icon::OPEN) body=open />
            {friend}
        </SharedTools>
    }
}

#[component]
fn NewGame(session: Session, start: Start, close: Callback<()>, is_edited: bool) -> impl IntoView {
    let (listing, fault) = (session.listing, RwSignal::new(None));
    let (venue, spare) =
        if is_edited { (Venue::Trial, "casual") } else { (Venue::Device, listing.opponent) };
    let form = SetupForm::new(listing, venue, &setup_of(&session.frame.read_untracked()), spare);
    let begin = move || match form.checked() {
        Ok(setup) => start.run((Link::fresh(listing.name(), setup), Vec::new())),
        Err(why) => fault.set(Some(why)),
    };
    // The options and the number of seats are those of the game in play, and cannot change in it.
    let options = untrack(|| form.setup().options);
    let is_same_game = Signal::derive(move || form.setup().options == options);
    let reseat = move || {
        session.send(Command::Reseat(untrack(|| form.players())));
        close.run(());
    };
    let is_running = session.frame.with_untracked(|frame| frame.result.is_none() && frame.ply > 0);
    view! {
        <div class="ui-body">
            <div class="ui-fields">{form.fields()} {PACE.field()} {THINKING.field()}</div>
            <p class="ui-alert" role="alert">{move || fault.get()}</p>
            <div class="ui-actions">
                {is_running.then(|| view! { <Button label="Play on with these players" enabled=is_same_game on_press=reseat /> })}
                <Button label="Start" look=Look::Primary on_press=begin />
            </div>
        </div>
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Next {
    Retry,
    PlayOn,
    Rematch,
}

/// The one thing that the player most likely wants next.
#[component]
pub(super) fn Offers(local: Local, start: Start) -> impl IntoView {
    let session = local.session;
    let next = Memo::new(move |_| match &*session.frame.read() {
        frame if frame.may_retry && !frame.is_rewound() => Some(Next::Retry),
        frame if frame.result.is_some() => Some(Next::Rematch),
        frame => (frame.is_rewound() && frame.to_act.iter().all(|&seat| frame.is_bot(seat)))
            .then_some(Next::PlayOn),
    });
    let press = move |next: Next| match next {
        Next::Retry => _ = session.send(Command::Retry),
        Next::PlayOn => _ = session.send(Command::PlayOn),
        Next::Rematch => {
            let mut setup = setup_of(&session.frame.read_untracked());
            setup.seats.rotate_right(1);
            turnchart_ui::settle();
            start.run((Link::fresh(session.listing.name(), setup), Vec::new()));
        }
    };
    anew(move || {
        let next = next.get()?;
        let label = match next {
            Next::Retry => "Retry",
            Next::PlayOn => "Play on",
            Next::Rematch => "Rematch",
        };
        Some(view! { <Button label look=Look::Primary on_press=move || press(next) /> })
    })
}
