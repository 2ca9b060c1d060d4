//! A shipped game, played on the chart in the editor. After an edit its moves are played again.

use turnchart::prelude::*;
use turnchart::web::internal::{El, Listing, effect, el, select, trial};

use crate::page::Studio;
use crate::work;

/// A match runs in the page itself, so its chart must be quick to read.
const MOST_STATES: usize = 1_000;

thread_local! {
    static LISTINGS: Vec<&'static Listing> = turnchart_app::listings();
}

/// The match of the last edit, and the tokens that were wanted then, played or not.
#[derive(Clone)]
pub struct Replayed {
    kept: ArcStoredValue<Match>,
    played: Vec<String>,
    wanted: Vec<String>,
}

fn tokens(game: &Match) -> Vec<String> {
    game.log().iter().map(|entry| entry.token.clone()).collect()
}

fn start(
    game: &Playable,
    text: &str,
    before: Option<Replayed>,
) -> Result<(Replayed, Option<String>), String> {
    let before = before
        .filter(|before| before.kept.read_value().definition().name() == game.definition().name());
    let (setup, wanted) =
        before.map_or_else(Default::default, |Replayed { kept, played, wanted }| {
            let kept = kept.read_value();
            // An edit on its way may refuse moves that the next one takes again.
            (kept.setup().clone(), if tokens(&kept) == played { wanted } else { tokens(&kept) })
        });
    let chart = work::parse(text).map_err(|report| report.to_string())?;
    let mut game = game.on_chart(chart, setup).map_err(|why| why.to_string())?;
    let refused = wanted.iter().find_map(|token| game.apply(token).err());
    let note = refused.map(|refused| {
        format!("On this chart the game stops before move {}: {refused}.", game.log().len() + 1)
    });
    Ok((Replayed { played: tokens(&game), kept: ArcStoredValue::new(game), wanted }, note))
}

/// The names that an edited chart may use.
fn names(game: &Playable) -> String {
    let Ok(chart) = game.definition().chart() else { return String::new() };
    let list = |all: &[turnchart::chart::Declaration]| {
        all.iter().map(|own| own.name.as_str()).collect::<Vec<_>>().join(", ")
    };
    let (events, guards, actions) =
        (list(chart.events()), list(chart.guards()), list(chart.actions()));
    format!(
        "{} has the events {events}; the guards {guards}; and the actions {actions}.",
        chart.id()
    )
}

pub fn play(studio: Studio) -> El {
    let games = turnchart_games::ALL;
    let chosen = RwSignal::new(games[0].definition().title().to_owned());
    let id = Memo::new(move |_| studio.drawn.read().id.clone());
    effect(move || {
        if games.iter().any(|game| *id.read() == game.definition().title()) {
            chosen.set(id.get());
        }
    });
    let index = Memo::new(move |_| {
        games.iter().position(|game| *chosen.read() == game.definition().title()).unwrap_or(0)
    });
    let table = move || {
        let (text, index) = (studio.sound.get()?, index.get());
        let started = if studio.drawn.read_untracked().states > MOST_STATES {
            Err("the studio plays on charts of at most 1,000 states".to_owned())
        } else {
            start(&games[index], &text, studio.replayed.get_value())
        };
        Some(match started {
            Ok((replayed, note)) => {
                let kept = replayed.kept.clone().into();
                studio.replayed.set_value(Some(replayed));
                let note = note.map(|note| el("p.ui-banner").set("role", "status").text(&note));
                el("div")
                    .maybe(note)
                    .add(untrack(|| trial(LISTINGS.with(|all| all[index]), text, kept)))
            }
            Err(why) => el("pre.ui-alert").set("role", "alert").text(&why),
        })
    };
    let titles: Vec<_> =
        games.iter().map(|game| game.definition().title()).map(|title| (title, title)).collect();
    let stale = move || {
        let words = || {
            format!(
                "The text has errors, so this is its last sound chart. {}",
                names(&games[index.get()])
            )
        };
        studio.has_errors().then(|| el("p.ui-banner").text(&words()))
    };
    el("div.studio-play").slot(stale).slot(table).add(select(
        "Play with the rules of",
        &titles,
        chosen,
    ))
}
