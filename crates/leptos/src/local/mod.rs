//! A game on this device: the page as a driver of its own referee.

mod advice;
mod controls;
mod driver;
mod exchange;
mod review;
pub(crate) mod saves;
mod verdicts;

use controls::{Controls, Offers};
use driver::Local;
use leptos::prelude::*;
use review::Review;
use saves::Opened;
use turnchart_game::{Link, Match};
use turnchart_ui::widgets::{Banner, anew};
use turnchart_ui::{browser, route};

use crate::AnyPage;
use crate::page::Listing;
use crate::screen::Screen;

const UNSAVED: &str = "This game is not being saved: the browser’s storage is full or blocked. \
    Play on, and use Share to keep it.";

/// Leaves a game for another, with notes for the player.
type Start = Callback<(Link, Vec<String>)>;

/// The title and the screen of the game that an address stands for. It is saved as it is played.
pub(crate) fn saved(
    listing: &'static Listing,
    fragment: &str,
    mut notes: Vec<String>,
) -> Result<(&'static str, AnyView), String> {
    let Opened { game, time_left_ms, notes: faults, keeper } = saves::resume(listing, fragment)?;
    notes.extend(faults);
    let title = listing.title(&game.setup().options);
    let local = Local::new(listing, game, &time_left_ms);
    let is_saved = keeper.keep(local.referee);
    let is_unsaved = Memo::new(move |_| !is_saved.get());
    let start = Callback::new(|(link, notes): (Link, _)| route::go(&link.to_string(), None, notes));
    let page = view! {
        <div>
            <h1 class="ui-unseen">{title}</h1>
            {banners(notes)}
            {move || is_unsaved.get().then(|| view! { <Banner words=UNSAVED /> })}
            {screen(local, start, None)}
        </div>
    };
    Ok((title, page.into_any()))
}

/// A match on an edited chart, with all of a game's screen. Nothing of it is saved.
#[component]
pub fn Trial(
    /// The game.
    page: AnyPage,
    /// The chart's text.
    edited: String,
    /// The match, on that chart. It follows the play, so that it can be replayed after an edit.
    kept: StoredValue<Match>,
) -> impl IntoView {
    let (AnyPage(listing), started) = (page, RwSignal::new(Vec::new()));
    let start = Callback::new(move |(link, mut notes): (Link, Vec<String>)| {
        let seed = if link.seeded { link.setup.seed } else { browser::random(52) };
        let restarted = kept.read_value().restart(link.setup.seed(seed));
        match restarted {
            Ok(mut game) if link.game == listing.name() => {
                let refused = link.tokens.iter().find_map(|token| game.apply(token).err());
                notes.extend(refused.map(|refused| format!("On this chart, {refused}.")));
                kept.set_value(game);
            }
            _ => notes = vec![format!("That is no game of {}.", listing.definition.title())],
        }
        started.set(notes);
    });
    anew(move || {
        let notes = started.get();
        untrack(|| {
            let local = Local::new(listing, kept.get_value(), &[]);
            Effect::new(move || kept.set_value(local.referee.read().game().clone()));
            view! { <div>{banners(notes)} {screen(local, start, Some(edited.clone()))}</div> }
        })
    })
}

fn banners(notes: Vec<String>) -> impl IntoView {
    notes.into_iter().map(|words| view! { <Banner words /> }).collect_view()
}

fn screen(local: Local, start: Start, edited: Option<String>) -> AnyView {
    let offers = view! { <Offers local start /> }.into_any();
    let tools =
        view! { <Controls local start edited=edited.clone() /> <Review local /> }.into_any();
    view! { {local.duties()} <Screen session=local.session offers tools blunder=advice::losing_move(local) edited /> }.into_any()
}
