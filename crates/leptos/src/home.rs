//! The home page: a card for each game, and the games that are saved.

use leptos::prelude::*;
use turnchart_game::{Match, Seat};

use crate::App;
use crate::page::{Listing, Passage};
use crate::saves::{Shelved, shelved};
use crate::session::{Role, occupant};
use crate::widgets::{Button, Icon, live};

/// How many saved games show at first, and how many more with each click.
const AT_A_TIME: usize = 6;

pub(crate) fn home(app: &'static App, fault: Option<String>) -> AnyView {
    let cards =
        app.games.iter().flat_map(|&game| game.cards.iter().map(move |own| card(game, own)));
    view! {
        <div class="ui-home">
            {fault.map(|fault| view! { <p class="ui-banner" role="alert">{fault}</p> })}
            <h1>{app.heading}</h1>
            <p class="ui-lead">{app.about}</p>
            <ul class="ui-cards">{cards.collect_view()}</ul>
            {saved_games(app)}
        </div>
    }
    .into_any()
}

fn card(listing: &'static Listing, card: &Passage) -> AnyView {
    let opponent = listing.definition.bot(listing.opponent).map_or("a bot", |bot| bot.title);
    view! {
        <li>
            <a class="ui-card" href=listing.against_bot(card.position).to_string()>
                {listing.picture(&listing.link(card.position), Role::Cover)}
                <div>
                    <h2>{card.title}</h2>
                    <p>{card.text}</p>
                    <span class="ui-go">{format!("Play against {opponent}")}</span>
                </div>
            </a>
        </li>
    }
    .into_any()
}

fn saved_games(app: &'static App) -> AnyView {
    let listing =
        |shelved: &Shelved| app.games.iter().copied().find(|game| game.name() == shelved.game());
    let all = shelved().into_iter().filter_map(|shelved| Some((listing(&shelved)?, shelved)));
    let (all, shown) = (RwSignal::new(all.collect::<Vec<_>>()), RwSignal::new(AT_A_TIME));
    live(move || {
        let row = |(index, (listing, shelved)): (usize, &(&'static Listing, Shelved))| {
            row(listing, shelved.clone(), Box::new(move || all.write().remove(index).1.delete()))
        };
        let rows: Vec<AnyView> = all.read().iter().enumerate().take(shown.get()).map(row).collect();
        let more = (all.read().len() > rows.len())
            .then(|| Button::new("Show more").on(move || *shown.write() += AT_A_TIME));
        (!rows.is_empty()).then(|| {
            view! { <h2>"Your games"</h2> <ul class="ui-saves">{rows}</ul> {more} }.into_any()
        })
    })
}

fn row(listing: &'static Listing, shelved: Shelved, delete: Box<dyn Fn()>) -> AnyView {
    let save = shelved.save.as_ref().ok();
    let game = save.and_then(|save| save.link.open(listing.definition).ok()).map(|(game, _)| game);
    let title =
        game.as_ref().map_or(listing.definition.title(), |game| listing.title(game.setup()));
    let summary = game.as_ref().map_or_else(|| "Damaged".to_owned(), summary);
    let day = save
        .map(|save| String::from(js_sys::Date::new(&(save.time as f64).into()).to_date_string()));
    let picture = save.map(|save| listing.picture(&save.link, Role::Cover));
    view! {
        <li>
            <button type="button" class="ui-save" on:click=move |_| shelved.visit()>
                {picture}
                <span><b>{title}</b><span>{summary}</span><small>{day}</small></span>
            </button>
            {Button::new(format!("Delete this game of {title}")).icon(Icon::CLOSE).on(delete)}
        </li>
    }
    .into_any()
}

/// "You, Wise Owl · move 12".
fn summary(game: &Match) -> String {
    let name = |seat: Seat| occupant(game, seat).map_or_else(|| seat.label(), str::to_owned);
    let mut players: Vec<String> = Seat::all(game.definition().seats()).map(name).collect();
    players.dedup();
    let state = game
        .outcome()
        .map_or_else(|| format!("move {}", game.log().len() + 1), |end| end.to_string());
    format!("{} · {state}", players.join(", "))
}
