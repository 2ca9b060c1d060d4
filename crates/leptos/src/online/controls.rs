//! The buttons of an online game, and what its players ask of each other.

use leptos::prelude::*;
use turnchart_game::{Command, Link, Offer, OfferKind, Seat};
use turnchart_protocol::{Content, Found, Job, Replacement, Request};
use turnchart_ui::widgets::{Button, Icon, Look, anew};
use turnchart_ui::{browser, route, settle};
use wasm_bindgen_futures::spawn_local;

use super::invitation::{Shareable, table_link};
use super::{Connection, api};
use crate::screen::{Opens, Resign, SharedTools, Tools};
use crate::session::{Session, sentence};

const DRAW: Icon = Icon("M5 9h14M5 15h14");

#[component]
pub(super) fn Controls(session: Session, connection: Connection) -> impl IntoView {
    let (listing, look) = (session.listing, Look::Tool);
    let is_over = Memo::new(move |_| connection.live(|frame| frame.result.is_some()));
    let is_seated =
        Memo::new(move |_| connection.live(|frame| frame.seat.is_some() && frame.turn.is_some()));
    let offers = move |allowed: fn(&turnchart_game::Frame) -> bool| {
        Signal::derive(move || connection.live(|frame| allowed(frame) && frame.offer.is_none()))
    };
    let offer = move |kind| move || _ = session.send(Command::Offer(kind));
    let owner = StoredValue::new(Owner::current().unwrap_or_default().downgrade());
    let with_script = move |then: fn(Session, String)| {
        move || {
            let path = format!("tables/{}/script", connection.table.read_value());
            spawn_local(async move {
                let script = api::get_text(&path).await;
                let Some(owner) = owner.try_get_value().and_then(|owner| owner.upgrade()) else {
                    return;
                };
                owner.with(|| {
                    script.map_or_else(
                        |why| session.advise(sentence(&why.error)),
                        |script| then(session, script),
                    )
                });
            });
        }
    };
    let tools = move || {
        match (is_over.get(), is_seated.get()) {
        (true, _) => view! {
            <Tools label="Play">
                <Button label="Review" icon=Icon::JUDGE look on_press=with_script(review) />
                <Button label="Save as script" icon=Icon::DOWNLOAD look on_press=with_script(download) />
            </Tools>
        }
        .into_any(),
        (false, true) => view! {
            <Tools label="Play">
                {(!listing.definition.has_secrets()).then(|| view! {
                    <Button label="Take back" icon=Icon::UNDO look enabled=offers(|frame| frame.may_undo) on_press=offer(OfferKind::Takeback) />
                })}
                <Button label="Offer a draw" icon=DRAW look enabled=offers(|frame| frame.may_offer_draw) on_press=offer(OfferKind::Draw) />
                <Resign session may_leave=true />
            </Tools>
        }
        .into_any(),
        (false, false) => ().into_any(),
    }
    };
    let share = move |_: Callback<()>| {
        view! { <Shareable label="Link to watch this game" link=table_link(connection) /> }
            .into_any()
    };
    let onlookers = move || {
        Some(connection.info.read().onlookers)
            .filter(|&count| count > 0)
            .map(|count| format!("{count} watching"))
    };
    view! {
        {anew(tools)}
        <SharedTools session><Opens label="Share" title="Share this table" icon=Some(Icon::SHARE) body=share /></SharedTools>
        <small class="ui-onlookers">{onlookers}</small>
    }
}

/// Opens the game on this device, where it has hints and the master's judgement.
fn review(session: Session, script: String) {
    let (link, name) = (
        Link::fresh(session.listing.name(), Default::default()).to_string(),
        "the game".to_owned(),
    );
    let open = move |read: Result<Vec<Found>, String>| match read
        .and_then(|mut all| all.swap_remove(0).1)
    {
        Ok((link, notes)) => route::go(&link, None, notes),
        Err(why) => session.advise(sentence(&why)),
    };
    session.listing.run(&Job::Read { link, name, content: Content::Text(script) }, Box::new(open));
}

fn download(session: Session, script: String) {
    let file = format!("{}.ron", session.listing.name());
    let saved = browser::download(&file, script.as_bytes()).is_ok();
    session.advise(if saved {
        format!("Saved as {file}.")
    } else {
        "The browser would not save it.".to_owned()
    });
}

#[derive(Clone, PartialEq)]
enum Next {
    Return,
    Retry,
    Rematch,
    Follow(String),
}

/// The one thing that the player most likely wants next.
#[component]
pub(super) fn Offers(session: Session, connection: Connection) -> impl IntoView {
    let next = Memo::new(move |_| {
        let (frame, info) = (session.frame.read(), connection.info.read());
        match &info.rematch {
            _ if frame.is_rewound() => Some(Next::Return),
            Some(table) => Some(Next::Follow(table.clone())),
            None if frame.seat.is_none() => None,
            None if frame.may_retry => Some(Next::Retry),
            None => {
                (frame.result.is_some() && info.rematch_asked.is_empty()).then_some(Next::Rematch)
            }
        }
    });
    let follow = |table: &str| route::go(&format!("#/table/{table}"), None, Vec::new());
    // Who sees a rematch agreed goes there. Who comes back to this table later stays.
    let agreed = Memo::new(move |_| connection.info.read().rematch.clone());
    Effect::watch(
        move || agreed.get(),
        move |table, _, _| {
            _ = table.as_deref().filter(|_| session.moment.get_untracked().2.is_some()).map(follow)
        },
        false,
    );
    anew(move || {
        let next = next.get()?;
        let label = match next {
            Next::Return => "Back to the game",
            Next::Retry => "Retry",
            Next::Rematch => "Rematch",
            Next::Follow(_) => "Go to the rematch",
        };
        let press = move || match &next {
            Next::Return => session.seek(usize::MAX),
            Next::Retry => _ = session.send(Command::Retry),
            Next::Rematch => {
                _ = connection.request(Request { rematch: Some(true), ..Request::default() })
            }
            Next::Follow(table) => follow(table),
        };
        Some(view! { <Button label look=Look::Primary on_press=press /> })
    })
}

/// A question over the board, and each answer with its request.
#[derive(Clone, PartialEq)]
struct Question(String, Vec<(&'static str, Request)>);

fn question(session: Session, connection: Connection) -> Option<Question> {
    if connection.is_lost.get() {
        return Some(Question("The connection is lost. Reconnecting…".to_owned(), Vec::new()));
    }
    let (own, offer, is_over) =
        connection.live(|frame| (frame.seat, frame.offer, frame.result.is_some()));
    let (own, info) = (own?, connection.info.read());
    let answers = |is_asked: bool, answer: &dyn Fn(bool) -> Request| match is_asked {
        true => vec![("Accept", answer(true)), ("Decline", answer(false))],
        false => vec![("Cancel", answer(false))],
    };
    if let Some(Offer { kind, by, awaits, .. }) = offer {
        let (who, ending) = (session.name(by), if by == own { "" } else { "s" });
        let words = match kind {
            OfferKind::Takeback => format!("{who} ask{ending} to take a move back."),
            _ => format!("{who} offer{ending} a draw."),
        };
        return Some(Question(
            words,
            answers(awaits.contains(own), &|yes| Request {
                accept: Some(yes),
                ..Request::default()
            }),
        ));
    }
    if let Some(&by) = info.rematch_asked.first().filter(|_| info.rematch.is_none()) {
        let is_asked = !info.rematch_asked.contains(&own);
        let words = if is_asked {
            format!("{} offers a rematch.", session.name(by))
        } else {
            "You offer a rematch.".to_owned()
        };
        return Some(Question(
            words,
            answers(is_asked, &|yes| Request { rematch: Some(yes), ..Request::default() }),
        ));
    }
    let seat = Seat::all(info.seats.len() as u8)
        .find(|seat| info.seats[seat.index()].has_left && *seat != own && !is_over)?;
    let replace = |bot| Request { replace: Some(Replacement { seat, bot }), ..Request::default() };
    let end = if info.seats.len() == 2 { "Claim the win" } else { "End the game" };
    let bot = Some(session.listing.opponent.to_owned());
    Some(Question(
        format!("{} has left.", session.name(seat)),
        vec![(end, replace(None)), ("Let a bot play on", replace(bot))],
    ))
}

#[component]
pub(super) fn Notices(session: Session, connection: Connection) -> impl IntoView {
    let question = Memo::new(move |_| question(session, connection));
    let button = move |(label, request): (&'static str, Request)| {
        let press = move || {
            settle();
            connection.request(request.clone());
        };
        view! { <Button label look=if label == "Accept" { Look::Primary } else { Look::Plain } on_press=press /> }
    };
    anew(move || {
        let Question(words, answers) = question.get()?;
        Some(
            view! { <div class="ui-question" role="alert"><p>{words}</p>{answers.into_iter().map(button).collect_view()}</div> },
        )
    })
}
