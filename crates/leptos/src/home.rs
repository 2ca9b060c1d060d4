//! The home page: a card for each game, and the games that are saved.

use leptos::prelude::*;
use turnchart_game::{BotInfo, Match, Seat};

use crate::App;
use crate::dom::{El, el};
use crate::page::{Listing, Passage};
use crate::saves::{Shelved, shelved};
use crate::session::{Role, occupant};
use crate::widgets::{Button, Icon};

/// How many saved games show at first, and how many more with each click.
const AT_A_TIME: usize = 6;

pub(crate) fn home(app: &'static App, fault: Option<String>) -> El {
    let cards =
        app.games.iter().flat_map(|&game| game.cards.iter().map(move |own| card(game, own)));
    let shown = RwSignal::new(AT_A_TIME);
    el("div.ui-home")
        .maybe(fault.map(|fault| el("p.ui-banner").set("role", "alert").text(&fault)))
        .add(el("h1").text(app.heading))
        .add(el("p.ui-lead").text(app.about))
        .add(cards.fold(el("ul.ui-cards"), El::add))
        .slot(move || saved_games(app, shown))
}

fn card(listing: &'static Listing, card: &Passage) -> El {
    let named = listing.definition.bot(listing.opponent).ok();
    let opponent =
        named.filter(|bot| !BotInfo::LEVELS.contains(bot)).map_or("a bot", |bot| bot.title);
    let words = el("div")
        .add(el("h2").text(card.title))
        .add(el("p").text(card.text))
        .add(el("span.ui-go").text("Play against ").text(opponent));
    // The options of a cover, such as a fixed deal, are only those of its picture.
    let options = if card.title == listing.definition.title() { "" } else { card.position };
    let link = el("a.ui-card").set("href", &listing.against_bot(options).to_string());
    el("li").add(link.add(listing.picture(&listing.link(card.position), Role::Cover)).add(words))
}

fn saved_games(app: &'static App, shown: RwSignal<usize>) -> Option<El> {
    let listing =
        |shelved: &Shelved| app.games.iter().copied().find(|game| game.name() == shelved.game());
    let (count, mut all) = (
        shown.get(),
        shelved().into_iter().filter_map(|own| Some((listing(&own)?, own))).peekable(),
    );
    all.peek()?;
    let rows = all.by_ref().take(count).map(|(listing, own)| untrack(|| row(listing, own, shown)));
    let section =
        el("section").add(el("h2").text("Your games")).add(rows.fold(el("ul.ui-saves"), El::add));
    Some(section.maybe(
        all.next().map(|_| Button::new("Show more").on(move || shown.set(count + AT_A_TIME))),
    ))
}

fn row(listing: &'static Listing, shelved: Shelved, shown: RwSignal<usize>) -> El {
    let save = shelved.save.as_ref().ok();
    let game = save.and_then(|save| save.link.open(listing.definition).ok()).map(|(game, _)| game);
    let title =
        game.as_ref().map_or(listing.definition.title(), |game| listing.title(game.setup()));
    let day = save
        .map(|save| String::from(js_sys::Date::new(&(save.time as f64).into()).to_date_string()));
    let words = el("span")
        .add(el("b").text(title))
        .add(el("span").text(&game.as_ref().map_or_else(|| "Damaged".to_owned(), summary)))
        .add(el("small").text(&day.unwrap_or_default()));
    let picture = save.map(|save| listing.picture(&save.link, Role::Thumbnail));
    let (open, doomed) = (el("button.ui-save").set("type", "button"), shelved.clone());
    let delete =
        Button::new(&format!("Delete this game of {title}")).icon(Icon::CLOSE).on(move || {
            if window().confirm_with_message(&format!("Delete this game of {title}?")) == Ok(true) {
                doomed.delete();
                shown.notify();
            }
        });
    el("li")
        .add(open.maybe(picture).add(words).on("click", move |_: web_sys::Event| shelved.visit()))
        .add(delete)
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
