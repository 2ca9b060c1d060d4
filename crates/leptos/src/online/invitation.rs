//! A table that waits for its players: the link to send, and the way to take a seat.

use leptos::prelude::*;
use qrcodegen::{QrCode, QrCodeEcc};
use turnchart_game::Seat;
use turnchart_protocol::{Joined, Occupant, Replacement, Request};
use turnchart_ui::widgets::{Button, LinkField, Look, anew};
use turnchart_ui::{browser, route};
use web_sys::SubmitEvent;

use super::friend::{Attempt, NameField};
use super::{Connection, api};
use crate::session::Session;

/// A link to hand on: as a code to scan, in a field, and on the clipboard.
#[component]
pub(super) fn Shareable(label: &'static str, link: String) -> impl IntoView {
    let code = QrCode::encode_text(&link, QrCodeEcc::Medium).ok().map(|code| {
        let cells = (0..code.size()).flat_map(|y| (0..code.size()).map(move |x| (x, y)));
        let path: String = cells.filter(|&(x, y)| code.get_module(x, y)).map(|(x, y)| format!("M{x} {y}h1v1h-1z")).collect();
        // A reader needs four empty cells all round.
        let frame = format!("-4 -4 {0} {0}", code.size() + 8);
        view! { <svg class="ui-qr" viewBox=frame role="img" aria-label="The link as a QR code"><path d=path /></svg> }
    });
    let (said, copied) = (RwSignal::new(None), link.clone());
    let copy = move || {
        browser::copy(&copied, move |is_copied| {
            _ = said.try_set(Some(if is_copied { "Copied." } else { "Copy it from the field." }))
        });
    };
    view! {
        <div class="ui-shareable">
            {code}
            <div>
                <LinkField label link />
                <p><Button label="Copy link" look=Look::Primary on_press=copy /><span class="ui-advice" role="status">{move || said.get()}</span></p>
            </div>
        </div>
    }
}

pub(super) fn table_link(connection: Connection) -> String {
    route::address(&format!("#/table/{}", connection.table.read_value()))
}

#[component]
pub(super) fn Invitation(session: Session, connection: Connection) -> impl IntoView {
    let open_seats = Memo::new(move |_| {
        let seats = &connection.info.read().seats;
        let open = Seat::all(seats.len() as u8)
            .filter(|seat| seats[seat.index()].occupant == Occupant::Open);
        open.collect::<Vec<_>>()
    });
    let watches = RwSignal::new(false);
    let is_seated = Memo::new(move |_| connection.live(|frame| frame.seat.is_some()));
    let is_shown =
        Memo::new(move |_| !open_seats.read().is_empty() && (is_seated.get() || !watches.get()));
    anew(move || {
        let body = match is_shown.get().then(|| is_seated.get())? {
            true => view! { <Waiting session connection open_seats /> }.into_any(),
            false => view! { <Joining session connection watches /> }.into_any(),
        };
        Some(view! { <div class="ui-invitation"><section>{body}</section></div> })
    })
}

#[component]
fn Waiting(session: Session, connection: Connection, open_seats: Memo<Vec<Seat>>) -> impl IntoView {
    let missing = move || match open_seats.read().len() {
        1 => "The game starts when your friend opens it.".to_owned(),
        count => format!("The game starts when {count} more players have opened it."),
    };
    let fill = move || {
        let bot = Some(session.listing.opponent.to_owned());
        let replace = open_seats.read_untracked().last().map(|&seat| Replacement { seat, bot });
        turnchart_ui::settle();
        connection.request(Request { replace, ..Request::default() });
    };
    let leave = move || {
        connection.request(Request { leave: true, ..Request::default() });
        if !connection.is_lost.get_untracked() {
            route::go("#/", None, Vec::new());
        }
    };
    view! {
        <h2>"Send this link"</h2>
        <p>{missing}</p>
        <Shareable label="Link to this table" link=table_link(connection) />
        <div class="ui-choices">
            <Button label="Give a seat to a bot" on_press=fill />
            <Button label="Leave the table" on_press=leave />
        </div>
    }
}

#[component]
fn Joining(session: Session, connection: Connection, watches: RwSignal<bool>) -> impl IntoView {
    let (name, attempt) = (RwSignal::new(api::name()), Attempt::default());
    let join = move |event: SubmitEvent| {
        event.prevent_default();
        let path = format!("tables/{}/join", connection.table.read_value());
        attempt.run_as(name.get_untracked(), async move {
            api::post::<Joined>(&path, &serde_json::Map::new()).await?;
            connection.reopen();
            Ok(())
        });
    };
    let (title, clock) = session.frame.with_untracked(|frame| {
        (
            session.listing.title(&frame.options),
            frame.options.get(session.listing.definition.clock_option()).cloned(),
        )
    });
    let host = move || {
        session.names.read().iter().flatten().next().cloned().unwrap_or("A friend".to_owned())
    };
    view! {
        <h2>{host} " invites you to " {title}</h2>
        <p>{clock.map_or("There is no clock.".to_owned(), |clock| format!("The clock is {clock}."))}</p>
        <form on:submit=join>
            <NameField name />
            {attempt.alert()}
            <div class="ui-choices">
                <button type="submit" class="ui-button ui-primary">"Join the game"</button>
                <Button label="Just watch" on_press=move || watches.set(true) />
            </div>
        </form>
    }
}
