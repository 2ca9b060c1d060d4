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
use crate::dom::{El, effect, el, memo};
use crate::page::Listing;
use crate::saves::{self, Opened};
use crate::session::{Role, Session};
use crate::widgets::{Button, Icon, dialog};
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
) -> Result<(&'static str, El), String> {
    let Opened { game, notes: faults, keeper } = saves::resume(listing, fragment)?;
    notes.extend(faults);
    let title = listing.title(game.setup());
    let session = Session::new(listing, game, Role::Live);
    let is_saved = keeper.keep(session);
    let start = Callback::new(|(link, notes): (Link, _)| route::go(&link.to_string(), None, notes));
    let is_unsaved = memo(move || !is_saved.get());
    let page = el("div").add(el("h1.ui-unseen").text(title));
    let page = notes.iter().map(|note| banner(note)).fold(page, El::add);
    let page = page.slot(move || is_unsaved.get().then(|| banner(UNSAVED)));
    Ok((title, page.add(screen(session, start, None))))
}

/// The screen of a match on the `edited` text of its chart. Nothing of it is saved, but `kept`
/// follows it, so that it can be replayed after the next edit.
pub fn trial(listing: &'static Listing, edited: String, kept: StoredValue<Match>) -> El {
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
    el("div").slot(move || {
        let page = started.read().iter().map(|note| banner(note)).fold(el("div"), El::add);
        Some(untrack(|| {
            let session = Session::new(listing, kept.get_value(), Role::Live);
            effect(move || kept.set_value(session.game.get()));
            page.add(screen(session, start, Some(edited.clone())))
        }))
    })
}

fn banner(words: &str) -> El {
    let banner = el("div.ui-banner").set("role", "alert").add(el("p").text(words));
    let read = banner.clone();
    banner.add(Button::new("Dismiss").icon(Icon::CLOSE).on(move || read.remove()))
}

fn screen(session: Session, start: Callback<(Link, Vec<String>)>, edited: Option<String>) -> El {
    driver::drive(session);
    let (game, sheet, chart) = (session.game, RwSignal::new(None), remembered("chart"));
    let screen = Screen { session, sheet, start, blunder: advice::review(session), chart };
    let board = board::stage(session);
    let stage =
        el("div.ui-stage").add(board.clone()).slot(move || status::hand_over(session, &board));
    let side = [
        controls::play(screen),
        moves::moves(screen),
        typed::field(session),
        controls::more(screen),
    ];
    el(&format!("div.ui-table.game-{}", session.listing.name()))
        .bind("data-state", move || Some(game.read().states().join(" ")))
        .bind("data-moves", move || Some(game.read().log().len().to_string()))
        .add(status::status(screen))
        .add(stage)
        .add(side.into_iter().fold(el("div.ui-side"), El::add))
        .slot(move || {
            chart.read().is_empty().then(|| untrack(|| chart::panel(session, edited.clone())))
        })
        .slot(move || sheet.get().map(|open| untrack(|| open.view(screen))))
}

impl Sheet {
    fn view(self, screen: Screen) -> El {
        let (title, body) = match self {
            Self::Setup => ("New game", setup::form(screen)),
            Self::Rules => ("How to play", rules::rules(screen.session)),
            Self::Share => ("Share or save", exchange::share(screen.session)),
            Self::Open => ("Open a game", exchange::open(screen)),
        };
        dialog(title, body, Box::new(move || screen.sheet.set(None)))
    }
}
