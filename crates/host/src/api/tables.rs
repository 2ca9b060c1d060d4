//! Tables: opening, joining and listing them, and their scripts.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use serde_json::{Map, Value};
use turnchart_game::{Definition, HUMAN, Setup};
use turnchart_protocol::{Joined, Lobby, ME, NewTable, OPEN, Opened, Summary};
use turnchart_testing::Script;

use super::guard::{Body, TableId};
use super::{Answer, Shared};
use crate::Error;
use crate::failure::Failure;
use crate::hub::Hub;
use crate::limits::{Limits, Rate, Who};
use crate::store::{Phase, Player};
use crate::table::{Game, Message};

const FIELDS: [&str; 5] = ["game", "seats", "options", "clock", "listed"];

/// An unknown field is refused, so that nobody believes that a `seed` has chosen the deal.
fn read(mut fields: Map<String, Value>) -> Result<NewTable, String> {
    if let Some(name) = fields.keys().find(|name| !FIELDS.contains(&name.as_str())) {
        return Err(format!("a table takes {}, and no `{name:.60}`", FIELDS.join(", ")));
    }
    fields.retain(|_, value| !value.is_null());
    let options = fields.get_mut("options").and_then(Value::as_object_mut);
    for value in options.into_iter().flat_map(Map::values_mut).filter(|value| value.is_number()) {
        *value = value.to_string().into();
    }
    serde_json::from_value(fields.into()).map_err(|error| format!("it does not read: {error}"))
}

fn is(seat: &str, word: &str) -> bool {
    seat.trim().eq_ignore_ascii_case(word)
}

fn setup(new: &NewTable, game: &Definition) -> Result<Setup, String> {
    if let Some(name) = new.options.keys().find(|name| game.is_secret_option(name)) {
        return Err(format!("the option `{name}` would tell a secret; the server deals"));
    }
    if new.seats.is_empty() || new.seats.iter().filter(|seat| is(seat, ME)).count() > 1 {
        return Err(format!("name each seat: `{ME}` for one at most, `{OPEN}`, or a bot"));
    }
    let player = |seat: &String| match is(seat, ME) || is(seat, OPEN) {
        true => Ok(HUMAN),
        false => game.bot(seat).map(|bot| bot.name).map_err(|error| error.to_string()),
    };
    let mut setup =
        Setup::default().seats(new.seats.iter().map(player).collect::<Result<Vec<_>, _>>()?);
    setup.options.clone_from(&new.options);
    Ok(new
        .clock
        .iter()
        .fold(setup, |setup, own| setup.option(game.clock_option(), own.to_string())))
}

/// Whether a player may be at one more table, such as this one.
async fn check_room(hub: &Hub, player: Player, table: &str) -> Result<(), Failure> {
    match hub.limits.are_on() {
        true => Limits::check_tables(hub.store.unfinished(player, table).await?),
        false => Ok(()),
    }
}

pub async fn open(
    State(hub): Shared,
    Extension(address): Extension<Who>,
    player: Player,
    Body(fields): Body<Map<String, Value>>,
) -> Answer<Opened> {
    let new = read(fields).map_err(Failure::refused)?;
    let game = hub.game(&new.game).map_err(Failure::refused)?;
    let setup = setup(&new, &game.definition()).map_err(Failure::refused)?;
    let players = new.seats.iter().map(|seat| is(seat, ME).then_some(player)).collect();
    let entry = Game::open(game, setup, players, (player, new.listed), hub.uptime.now())?;
    hub.limits.spend(Rate::Tables, Who::Player(player))?;
    hub.limits.spend(Rate::Tables, address)?;
    check_room(&hub, player, "").await?;
    let (table, is_due) = (entry.table.clone(), matches!(entry.schedule, Some((_, Some(_)))));
    if !hub.store.append(entry, None).await? {
        return Err(Failure::unavailable());
    }
    tracing::info!(table, game = game.definition().name(), "opened");
    if is_due {
        hub.send(&table, Message::Due);
    }
    Ok(Json(Opened { table }))
}

pub async fn join(State(hub): Shared, TableId(id): TableId, player: Player) -> Answer<Joined> {
    check_room(&hub, player, &id).await?;
    Ok(Json(Joined { seat: hub.ask(&id, |reply| Message::Join(player, reply)).await? }))
}

pub async fn script(State(hub): Shared, TableId(id): TableId) -> Result<String, Failure> {
    let game = hub.ask(&id, Message::Copy).await?;
    if game.outcome().is_none() && (game.definition().has_secrets() || game.has_chance()) {
        let error =
            "the script would tell of secrets, or of chance to come, until the game is over";
        return Err(Failure::new(StatusCode::FORBIDDEN, "secret", error));
    }
    let written = tokio::task::spawn_blocking(move || Script::of(&game).to_string()).await;
    Ok(written.map_err(Error::of)?)
}

/// The tables of this server's games, without the options that tell a secret.
pub fn public(hub: &Hub, mut tables: Vec<Summary>) -> Vec<Summary> {
    tables.retain_mut(|table| {
        let Ok(game) = hub.game(&table.game) else { return false };
        table.options.retain(|name, _| !game.definition().is_secret_option(name));
        true
    });
    tables
}

pub async fn lobby(State(hub): Shared, player: Result<Player, Failure>) -> Answer<Lobby> {
    let player = player.ok();
    Ok(Json(Lobby {
        open: public(&hub, hub.store.listed(Phase::Open, player).await?),
        playing: public(&hub, hub.store.listed(Phase::Playing, player).await?),
    }))
}
