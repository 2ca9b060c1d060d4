//! A game's screen: the board, the panel beside it, and the chart.

mod controls;
mod exchange;
mod moves;
mod rules;
mod setup;
mod status;
mod typed;

use leptos::prelude::*;
pub(crate) use setup::preference;
use turnchart_game::Match;
use turnchart_worker::Link;

use crate::advice::{self, Blunder};
use crate::page::Listing;
use crate::saves::{self, Opened};
use crate::session::{Role, Session};
use crate::widgets::{Button, Icon, dialog, live, text};
use crate::{board, chart, driver, remembered, route};

const UNSAVED: &str = "This game is not being saved: the browser’s storage is full or blocked. \
    Play on, and use Share to keep it.";

#[derive(Clone, Copy, PartialEq, Eq)]
enum Sheet {
    Setup,
    Rules,
    Share,
    Open,
}

#[derive(Clone, Copy)]
struct Screen {
    session: Session,
    /// The dialog that is open.
    sheet: RwSignal<Option<Sheet>>,
    /// Leaves this game for another, with notes for the player.
    start: Callback<(Link, Vec<String>)>,
    blunder: RwSignal<Option<Blunder>>,
    /// `hidden`, or empty.
    chart: RwSignal<String>,
}

/// The title and the screen of the game that an address stands for. It is saved as it is played.
pub(crate) fn saved(
    listing: &'static Listing,
    fragment: &str,
    mut notes: Vec<String>,
) -> Result<(&'static str, AnyView), String> {
    let Opened { game, notes: faults, keeper } = saves::resume(listing, fragment)?;
    notes.extend(faults);
    let title = listing.title(game.setup());
    let session = Session::new(listing, game, Role::Live);
    let is_saved = keeper.keep(session);
    let start = Callback::new(|(link, notes): (Link, _)| route::go(&link.to_string(), None, notes));
    let unsaved = Memo::new(move |_| !is_saved.get());
    let view = view! {
        <h1 class="ui-unseen">{title}</h1>
        {live(move || unsaved.get().then(|| banner(UNSAVED.to_owned())))}
        {notes.into_iter().map(banner).collect_view()}
        {screen(session, start, None)}
    };
    Ok((title, view.into_any()))
}

/// The screen of a match on the `edited` text of its chart. Nothing of it is saved, but `kept`
/// follows it, so that it can be replayed after the next edit.
pub fn trial(listing: &'static Listing, edited: String, kept: StoredValue<Match>) -> AnyView {
    let started = RwSignal::new(Vec::new());
    let start = Callback::new(move |(link, mut notes): (Link, Vec<String>)| {
        let seed = if link.seeded { link.setup.seed } else { crate::browser::random(52) };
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
    live(move || {
        let notes = started.get().into_iter().map(banner).collect_view();
        Some(untrack(|| {
            let session = Session::new(listing, kept.get_value(), Role::Live);
            Effect::new(move || kept.set_value(session.game.get()));
            (notes, screen(session, start, Some(edited.clone()))).into_any()
        }))
    })
}

fn banner(words: String) -> AnyView {
    let is_read = RwSignal::new(false);
    view! {
        <div class="ui-banner" role="alert" hidden=is_read>
            <p>{words}</p>
            {Button::new("Dismiss").icon(Icon::CLOSE).on(move || is_read.set(true))}
        </div>
    }
    .into_any()
}

fn screen(
    session: Session,
    start: Callback<(Link, Vec<String>)>,
    edited: Option<String>,
) -> AnyView {
    driver::drive(session);
    let (sheet, chart) = (RwSignal::new(None), remembered("chart"));
    let screen = Screen { session, sheet, start, blunder: advice::review(session), chart };
    let game = session.game;
    let panel = move || untrack(|| chart::panel(session, edited.clone()));
    view! {
        <div
            class=format!("ui-table game-{}", session.listing.name())
            data-state=text(move || game.read().states().join(" "))
            data-moves=text(move || game.read().log().len().to_string())
        >
            {status::status(screen)}
            <div class="ui-stage">{board::stage(session)} {status::hand_over(session)}</div>
            <div class="ui-side">
                {controls::play(screen)}
                {moves::moves(screen)}
                {typed::field(session)}
                {controls::more(screen)}
            </div>
            {live(move || chart.read().is_empty().then(&panel))}
            {live(move || sheet.get().map(|open| untrack(|| open.view(screen))))}
        </div>
    }
    .into_any()
}

impl Sheet {
    fn view(self, screen: Screen) -> AnyView {
        let (title, body) = match self {
            Self::Setup => ("New game", setup::form(screen)),
            Self::Rules => ("How to play", rules::rules(screen.session)),
            Self::Share => ("Share or save", exchange::share(screen.session)),
            Self::Open => ("Open a game", exchange::open(screen)),
        };
        dialog(title.to_owned(), body, Callback::new(move |()| screen.sheet.set(None)))
    }
}
