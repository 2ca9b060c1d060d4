//! The home page's lists of online tables: the player's own, those to join and those to watch.

use leptos::prelude::*;
use turnchart_game::Outcome;
use turnchart_protocol::{self as protocol, Me, Occupant, Summary};
use turnchart_ui::browser;
use wasm_bindgen_futures::spawn_local;

use super::api;
use crate::App;
use crate::home::date;

const REFRESH_MS: u32 = 5_000;

fn is_own_turn(table: &Summary) -> bool {
    table.seat.is_some_and(|own| table.to_act.contains(&own))
}

/// A player's own games come before `children`. Other people's change often, and come after.
#[component]
pub(crate) fn Lobby(app: &'static App, children: Children) -> impl IntoView {
    let (own, listed) =
        (RwSignal::new(Vec::<Summary>::new()), RwSignal::new(protocol::Lobby::default()));
    let (refresh, owner) = (Trigger::new(), Owner::current().unwrap_or_default().downgrade());
    Effect::new(move || {
        refresh.track();
        let owner = owner.clone();
        spawn_local(async move {
            if window().navigator().on_line() {
                if api::token().is_some()
                    && let Ok(Me { mut tables, .. }) = api::get("me").await
                {
                    tables.sort_by_key(|table| (table.result.is_some(), !is_own_turn(table)));
                    own.try_set(tables);
                }
                if let Ok(lobby) = api::get("lobby").await {
                    listed.try_set(lobby);
                }
            }
            owner.upgrade().inspect(|owner| {
                owner.with(|| browser::after(REFRESH_MS, move || refresh.notify()))
            });
        });
    });
    Effect::new(move || match own.read().iter().filter(|table| is_own_turn(table)).count() {
        0 => document().set_title(app.title),
        count => document().set_title(&format!("({count}) Your turn · {}", app.title)),
    });
    let is_new = move |table: &Summary| own.read().iter().all(|own| own.table != table.table);
    let others =
        move |tables: &[Summary]| tables.iter().filter(|table| is_new(table)).cloned().collect();
    view! {
        {list(app, "Your online games", Memo::new(move |_| own.get()))}
        {children()}
        {list(app, "Open tables", Memo::new(move |_| others(&listed.read().open)))}
        {list(app, "Games to watch", Memo::new(move |_| others(&listed.read().playing)))}
    }
}

fn list(app: &'static App, heading: &'static str, tables: Memo<Vec<Summary>>) -> impl IntoView {
    move || {
        let rows: Vec<_> = tables.read().iter().filter_map(|table| row(app, table)).collect();
        (!rows.is_empty()).then(
            || view! { <section><h2>{heading}</h2><ul class="ui-saves">{rows}</ul></section> },
        )
    }
}

fn row(app: &'static App, table: &Summary) -> Option<AnyView> {
    let listing = app.find(&table.game)?;
    let name = |(index, occupant): (usize, &Occupant)| match occupant {
        _ if table.seat.is_some_and(|own| own.index() == index) => Some("You".to_owned()),
        Occupant::Person(name) => Some(name.clone()),
        Occupant::Bot(name) => listing.definition.bot(name).ok().map(|bot| bot.title.to_owned()),
        Occupant::Open => None,
    };
    let names: Vec<String> = table.seats.iter().enumerate().filter_map(name).collect();
    let state = match (table.result.map(Outcome::from), table.seats.len() - names.len()) {
        (Some(outcome), _) if table.seat.is_some_and(|own| outcome.is_won_by(own)) => {
            "You won".to_owned()
        }
        (Some(outcome), _) if table.seat.is_some() && outcome != Outcome::Drawn => {
            "You lost".to_owned()
        }
        (Some(outcome), _) => outcome.to_string(),
        (None, 0) if is_own_turn(table) => "Your turn".to_owned(),
        (None, 0) => format!("Move {}", table.ply + 1),
        (None, 1) => "1 open seat".to_owned(),
        (None, open) => format!("{open} open seats"),
    };
    let clock =
        table.options.get(listing.definition.clock_option()).map_or("No clock", String::as_str);
    let row = view! {
        <li>
            <a class="ui-online-table" href=format!("#/table/{}", table.table)>
                <b>{listing.title(&table.options)}</b>
                <span class="ui-pill" class:ui-urgent=is_own_turn(table)>{state}</span>
                <span>{names.join(", ")}</span>
                <small>{format!("{clock} · {}", date(table.changed_at))}</small>
            </a>
        </li>
    };
    Some(row.into_any())
}
