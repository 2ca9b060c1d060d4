//! A shipped game, played on the chart in the editor. After an edit its moves are played again.

use leptos::html::Div;
use turnchart::chart::{Chart, Guard, Trigger};
use turnchart::game::Link;
use turnchart::prelude::*;
use turnchart::web::{AnyPage, Trial};
use turnchart_ui::browser;
use turnchart_ui::widgets::{Select, anew};

use crate::studio::Studio;
use crate::work;

/// A match runs in the page itself, so its chart must be quick to read.
const MOST_STATES: usize = 1_000;

thread_local! {
    static PAGES: Vec<AnyPage> = turnchart_app::pages();
}

/// A game's tokens, with those that were stepped back over, and how many of them show.
#[derive(Clone, Default, PartialEq)]
struct Line {
    tokens: Vec<String>,
    ply: usize,
}

impl Line {
    fn of(game: &Match) -> Self {
        let tokens = game.full_log().iter().map(|entry| entry.token.clone()).collect();
        Self { tokens, ply: game.log().len() }
    }
}

/// The match of the last edit, what was played on it then, and what was wanted.
#[derive(Clone)]
pub struct Replayed {
    kept: ArcStoredValue<Match>,
    played: Line,
    wanted: Line,
}

impl Replayed {
    /// The game of a link, which is yet to be played on the edited chart.
    pub fn linked(link: Link) -> Result<Self, String> {
        let mut games = turnchart_games::ALL.iter().map(Playable::definition);
        let game = games.find(|own| own.name() == link.game).ok_or("there is no such game")?;
        let game = Match::new(game, link.setup).map_err(|why| why.to_string())?;
        let wanted = Line { ply: link.tokens.len(), tokens: link.tokens };
        Ok(Self { played: Line::of(&game), kept: ArcStoredValue::new(game), wanted })
    }

    fn stuck(&self) -> Option<String> {
        let game = self.kept.read_value();
        let states = game.states().join(", ").replace('.', " › ");
        game.is_stuck().then(|| {
            format!("The game cannot go on: it is not over, and nobody has a move in {states}.")
        })
    }

    pub fn link(&self) -> String {
        Link::of(&self.kept.read_value()).to_string()
    }

    /// An edit on its way may refuse moves that the next one takes again.
    fn line(self) -> Line {
        match Line::of(&self.kept.read_value()) {
            now if now == self.played => self.wanted,
            now if now.tokens == self.played.tokens => Line { ply: now.ply, ..self.wanted },
            now => now,
        }
    }
}

/// The match on an edited chart, and what its player should know.
fn start(
    game: &Playable,
    text: &str,
    before: Option<Replayed>,
) -> Result<(Replayed, Vec<String>), String> {
    let before = before
        .filter(|before| before.kept.read_value().definition().name() == game.definition().name());
    let setup = before.as_ref().map(|before| before.kept.read_value().setup().clone());
    let wanted = before.map(Replayed::line).unwrap_or_default();
    let chart = work::parse(text).map_err(|report| report.to_string())?;
    let mut notes =
        Vec::from_iter(game.definition().chart().ok().and_then(|own| unasked(&own, &chart)));
    let mut game =
        game.on_chart(chart, setup.unwrap_or_default()).map_err(|why| why.to_string())?;
    let refused = wanted.tokens.iter().find_map(|token| game.apply(token).err());
    notes.extend(refused.map(|refused| {
        format!("On this chart the game stops before move {}: {refused}.", game.log().len() + 1)
    }));
    if wanted.ply < game.log().len() {
        game.seek(wanted.ply);
    }
    Ok((Replayed { played: Line::of(&game), kept: ArcStoredValue::new(game), wanted }, notes))
}

/// Each event with each guard that is asked about it.
fn asked(chart: &Chart) -> Vec<(&str, &str)> {
    let pairs = chart.transitions().iter().filter_map(|own| match (own.trigger, &own.guard) {
        (Trigger::Event(event), Some(guard)) => Some((event, guard)),
        _ => None,
    });
    let names = |(event, guard): (turnchart::chart::EventId, &Guard)| {
        let mut guards = Default::default();
        crate::simulation::named(guard, &mut guards);
        guards.into_iter().map(move |guard| (&*chart[event].name, &*chart.guards()[guard].name))
    };
    pairs.flat_map(names).collect()
}

/// A guard that is gone may seem to change nothing, where the game's code asks the same.
fn unasked(own: &Chart, edited: &Chart) -> Option<String> {
    let left = asked(edited);
    let (event, guard) = asked(own).into_iter().find(|pair| !left.contains(pair))?;
    Some(format!(
        "{event} no longer asks {guard}. That may allow nothing new: a move must also be among the \
         game’s candidates, which its code lists and no chart can add to."
    ))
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

#[component]
pub fn Play(studio: Studio) -> impl IntoView {
    let games = turnchart_games::ALL;
    let titles = move || games.iter().map(|game| game.definition().title().to_owned());
    let id = Memo::new(move |_| studio.drawn.read().id.clone());
    let last =
        studio.replayed.read_value().as_ref().map(|own| own.kept.read_value().definition().title());
    let chosen = RwSignal::new(last.unwrap_or_default().to_owned());
    // Of the games that share a chart, the chosen one stays.
    let follow = move || {
        let (id, all) = (id.get(), games.iter().map(Playable::definition));
        let mut fitting = all.filter(|game| game.outline().id() == id).map(|game| game.title());
        let is_chosen = fitting.clone().any(|title| title == *chosen.read_untracked());
        fitting.next().filter(|_| !is_chosen).inspect(|&title| chosen.set(title.to_owned()));
    };
    untrack(follow);
    Effect::new(follow);
    let index = Memo::new(move |_| titles().position(|title| title == *chosen.read()).unwrap_or(0));
    let table = move || {
        let (text, index) = (studio.sound.get()?, index.get());
        let started = if studio.drawn.read_untracked().states > MOST_STATES {
            Err("the studio plays on charts of at most 1,000 states".to_owned())
        } else {
            start(&games[index], &text, studio.replayed.get_value())
        };
        Some(match started {
            Ok((replayed, notes)) => {
                let kept: StoredValue<Match> = replayed.kept.clone().into();
                studio.replayed.set_value(Some(replayed));
                let note = |note| view! { <p class="ui-banner" role="status">{note}</p> };
                let page = PAGES.with(|all| all[index]);
                view! { {notes.into_iter().map(note).collect_view()}<Trial page edited=text kept /> }
                    .into_any()
            }
            Err(why) => view! { <pre class="ui-alert" role="alert">{why}</pre> }.into_any(),
        })
    };
    let stale = move || {
        let words = "The text has errors, so this is its last sound chart. ";
        studio
            .has_errors()
            .then(|| view! { <p class="ui-banner">{words}{names(&games[index.get()])}</p> })
    };
    // A match is no signal, but each of its moves shows in the pane.
    let (pane, stuck) = (NodeRef::<Div>::new(), RwSignal::new(None));
    let check = move || {
        let now = studio.replayed.read_value().as_ref().and_then(Replayed::stuck);
        if now != stuck.get_untracked() {
            stuck.set(now);
        }
    };
    Effect::new(move || {
        check();
        pane.get().inspect(|pane| browser::observe(pane, Box::new(check)));
    });
    let choices = titles().map(|title| (title.clone(), title)).collect();
    view! {
        <div class="studio-play" node_ref=pane>
            {move || stuck.get().map(|words| view! { <p class="ui-banner" role="alert">{words}</p> })}
            {stale}
            {anew(table)}
            <Select label="Play with the rules of" choices value=chosen />
        </div>
    }
}
