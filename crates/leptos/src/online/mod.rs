//! Online play, on a site whose host says that it has an API.

mod account;
mod api;
mod chat;
mod connection;
mod controls;
mod friend;
mod invitation;
mod lobby;

pub(crate) use account::Account;
use account::TakeOver;
pub(crate) use api::is_hosted;
use chat::Chat;
use connection::Connection;
use controls::{Controls, Notices, Offers};
pub(crate) use friend::PlayFriend;
use invitation::Invitation;
use leptos::prelude::*;
pub(crate) use lobby::Lobby;
use turnchart_ui::widgets::{Icon, anew};

use crate::App;
use crate::page::Listing;
use crate::screen::Screen;
use crate::session::sentence;

pub(crate) const FRIEND: Icon =
    Icon("M9 11a3.5 3.5 0 1 0 0-7 3.5 3.5 0 0 0 0 7M2.5 20a6.5 6.5 0 0 1 13 0M19 8v6M16 11h6");

/// The page at `#/table/ID` or `#/device/CODE`, if the fragment is one of those.
pub(crate) fn page(app: &'static App, fragment: &str) -> Option<AnyView> {
    let path = fragment.split('?').next()?.trim_matches(['#', '/']);
    let (kind, id) =
        path.split_once('/').filter(|(kind, _)| matches!(*kind, "table" | "device"))?;
    let id = String::from(js_sys::encode_uri_component(id));
    document().set_title(app.title);
    Some(match kind {
        _ if !is_hosted() => dead_end("This site has no online play.".to_owned()),
        "table" => view! { <OnlineTable app id /> }.into_any(),
        _ => view! { <TakeOver code=id /> }.into_any(),
    })
}

fn dead_end(why: String) -> AnyView {
    view! {
        <div class="ui-loading ui-dead-end">
            <p role="alert">{why}</p>
            <a class="ui-button" href="#/">"See the games"</a>
        </div>
    }
    .into_any()
}

#[component]
fn OnlineTable(app: &'static App, id: String) -> impl IntoView {
    let connection = Connection::open(id);
    let game =
        Memo::new(move |_| connection.has_frame().then(|| connection.info.read().game.clone()));
    let is_lost = Memo::new(move |_| game.read().is_none() && connection.is_lost.get());
    anew(move || match (connection.gone.get(), game.get()) {
        (Some(why), _) => dead_end(sentence(&why)),
        (None, Some(game)) => match app.find(&game) {
            Some(listing) => untrack(|| table(app, listing, connection)),
            None => dead_end(format!("This page has no board for “{game}”. Reload it.")),
        },
        (None, None) => {
            let words = move || {
                if is_lost.get() {
                    "The host cannot be reached. Trying again…"
                } else {
                    "Connecting…"
                }
            };
            view! { <p class="ui-loading" role="status">{words}</p> }.into_any()
        }
    })
}

fn table(app: &'static App, listing: &'static Listing, connection: Connection) -> AnyView {
    let session = connection.session(listing);
    let title = listing.title(&session.frame.read().options);
    Effect::new(move || {
        let is_own_turn =
            connection.live(|frame| frame.seat.is_some_and(|own| frame.to_act.contains(&own)));
        document().set_title(&format!(
            "{}{title} · {}",
            if is_own_turn { "Your turn · " } else { "" },
            app.title
        ));
    });
    let presence = Signal::derive(move || connection.info.read().seats.clone());
    let offers = view! { <Offers session connection /> }.into_any();
    let tools = view! { <Controls session connection /> }.into_any();
    let overlay =
        view! { <Invitation session connection /> <Notices session connection /> }.into_any();
    let below = view! { <Chat session connection /> }.into_any();
    view! { <div><h1 class="ui-unseen">{title}</h1><Screen session offers tools overlay below presence /></div> }.into_any()
}
