//! The home page: a card for each game, the games that are saved, and those online.

use leptos::prelude::*;
use turnchart_game::{BotInfo, Match, Outcome, Seat};
use turnchart_ui::widgets::{Button, Icon, Look, anew};

use crate::App;
use crate::local::saves::{Shelved, follow_shelf, shelved};
use crate::online::{self, Lobby, PlayFriend};
use crate::page::{Listing, Passage};
use crate::screen::Opens;
use crate::session::Role;

/// How many saved games show at first, and how many more with each click.
const AT_A_TIME: usize = 6;

#[component]
pub(crate) fn Home(app: &'static App, fault: Option<String>) -> impl IntoView {
    // A variant that is also a game of its own leaves the card to that game.
    let has_card = move |&(at, own): &(usize, &Passage)| {
        at == 0 || app.games.iter().all(|game| game.cards[0].title != own.title)
    };
    let cards = app.games.iter().flat_map(|&game| {
        game.cards.iter().enumerate().filter(has_card).map(move |(_, own)| card(game, own))
    });
    let cards = view! { <ul class="ui-cards">{cards.collect_view()}</ul> }.into_any();
    let shown = RwSignal::new(AT_A_TIME);
    view! {
        <div class="ui-home">
            {fault.map(|fault| view! { <p class="ui-banner" role="alert">{fault}</p> })}
            <h1>{app.heading}</h1>
            <p class="ui-lead">{app.about}</p>
            {if online::is_hosted() { view! { <Lobby app>{cards}</Lobby> }.into_any() } else { cards }}
            {anew(move || saved_games(app, shown))}
        </div>
    }
}

fn card(listing: &'static Listing, card: &'static Passage) -> impl IntoView {
    let named = listing.definition.bot(listing.opponent).ok();
    let opponent =
        named.filter(|bot| !BotInfo::LEVELS.contains(bot)).map_or("a bot", |bot| bot.title);
    // The options of a cover, such as a fixed deal, are only those of its picture.
    let link = move || {
        listing.against_bot(if card.title == listing.definition.title() {
            ""
        } else {
            card.position
        })
    };
    let body = move |_: Callback<()>| view! { <PlayFriend listing from=link().setup /> }.into_any();
    let friend = (online::is_hosted() && link().setup.seats.len() > 1).then(
        || view! { <Opens label="Play a friend" title="Play a friend" look=Look::Plain body /> },
    );
    view! {
        <li>
            <a class="ui-card" href=link().to_string()>
                {listing.picture(&listing.link(card.position), Role::Cover)}
                <div>
                    <h2>{card.title}</h2>
                    <p>{card.text}</p>
                    <span class="ui-go">"Play against " {opponent}</span>
                </div>
            </a>
            {friend}
        </li>
    }
}

fn saved_games(app: &'static App, shown: RwSignal<usize>) -> Option<impl IntoView + use<>> {
    follow_shelf();
    let (count, mut all) = (shown.get(), Vec::<(&Listing, Shelved)>::new());
    for own in shelved() {
        // One link that was played twice alike is one game.
        let is_listed = |(_, other): &(_, Shelved)| matches!((&own.save, &other.save), (Ok(own), Ok(other)) if own.link == other.link);
        all.extend(
            app.find(own.game())
                .filter(|_| !all.iter().any(is_listed))
                .map(|listing| (listing, own)),
        );
    }
    let open = |(listing, own): (&'static Listing, Shelved)| {
        let game = own.save.as_ref().ok().and_then(|save| save.link.open(listing.definition).ok());
        (listing, game.map(|(game, _)| game), own)
    };
    let mut all: Vec<_> = all.into_iter().map(open).collect();
    all.sort_by_key(|(_, game, _)| {
        game.as_ref()
            .map_or((false, false), |game| (game.outcome().is_some(), !is_persons_turn(game)))
    });
    let more = (all.len() > count).then(
        || view! { <Button label="Show more" on_press=move || shown.set(count + AT_A_TIME) /> },
    );
    let rows: Vec<_> = all
        .into_iter()
        .take(count)
        .map(|(listing, game, own)| untrack(|| row(listing, game, own)))
        .collect();
    (!rows.is_empty()).then(
        || view! { <section><h2>"Your games"</h2><ul class="ui-saves">{rows}</ul>{more}</section> },
    )
}

fn is_persons_turn(game: &Match) -> bool {
    game.to_act().into_iter().any(|seat| !game.setup().is_bot(seat))
}

/// A moment as the person's own calendar and clock show it.
pub(crate) fn date(ms: u64) -> String {
    let date = js_sys::Date::new(&(ms as f64).into());
    format!(
        "{}, {}:{:02}",
        String::from(date.to_date_string()),
        date.get_hours(),
        date.get_minutes()
    )
}

fn row(listing: &'static Listing, game: Option<Match>, shelved: Shelved) -> impl IntoView {
    let save = shelved.save.as_ref().ok();
    let title = game
        .as_ref()
        .map_or(listing.definition.title(), |game| listing.title(&game.setup().options));
    let picture = save.map(|save| listing.picture(&save.link, Role::Thumbnail));
    let (day, doomed) = (save.map(|save| date(save.time)), shelved.clone());
    let delete = move || {
        if window().confirm_with_message(&format!("Delete this game of {title}?")) == Ok(true) {
            doomed.delete();
        }
    };
    view! {
        <li>
            <button class="ui-save" type="button" on:click=move |_| shelved.visit()>
                {picture}
                <span>
                    <b>{title}</b>
                    <span>{game.as_ref().map_or_else(|| "Damaged".to_owned(), summary)}</span>
                    <small>{day}</small>
                </span>
            </button>
            <Button label=format!("Delete this game of {title}") icon=Icon::CLOSE look=Look::Bare on_press=delete />
        </li>
    }
}

/// "You, Wise Owl · move 12".
fn summary(game: &Match) -> String {
    let is_alone = game.seats().filter(|&seat| !game.setup().is_bot(seat)).count() == 1;
    let name = |seat: Seat| match game.definition().bot(&game.setup().seats[seat.index()]) {
        Ok(bot) => bot.title.to_owned(),
        Err(_) if is_alone => "You".to_owned(),
        Err(_) => seat.label(),
    };
    let mut players: Vec<String> = game.seats().map(name).collect();
    players.dedup();
    let state = game.result().map_or_else(
        || format!("move {}", game.log().len() + 1),
        |end| Outcome::from(end).to_string(),
    );
    format!("{} · {state}", players.join(", "))
}
