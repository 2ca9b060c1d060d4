//! Players: a name and a token.

use axum::extract::State;
use axum::http::StatusCode;
use axum::{Extension, Json};
use turnchart_protocol::{Credentials, Handoff, Me, NAME_LIMIT, NewPlayer};

use super::guard::Body;
use super::{Answer, Shared, tables};
use crate::failure::Failure;
use crate::limits::{self, Rate, Who};
use crate::store::Player;

fn name(new: &NewPlayer) -> Result<&str, Failure> {
    limits::line("a name", new.name.as_deref().unwrap_or_default(), NAME_LIMIT)
}

pub async fn add(
    State(hub): Shared,
    Extension(address): Extension<Who>,
    Body(new): Body<NewPlayer>,
) -> Answer<Credentials> {
    hub.limits.spend(Rate::Players, address)?;
    let token = match &new.handoff {
        None => hub.store.add_player(name(&new)?).await?,
        Some(code) => hub.store.redeem(code).await?.ok_or_else(|| {
            let error = "this code has been used, or is more than ten minutes old";
            Failure::new(StatusCode::NOT_FOUND, "unknown_handoff", error)
        })?,
    };
    Ok(Json(Credentials { token }))
}

pub async fn me(State(hub): Shared, player: Player) -> Answer<Me> {
    let tables = tables::public(&hub, hub.store.tables_of(player).await?);
    Ok(Json(Me { name: hub.store.name(player).await?, tables }))
}

pub async fn rename(hub: Shared, player: Player, Body(new): Body<NewPlayer>) -> Answer<Me> {
    hub.store.rename(player, name(&new)?).await?;
    me(hub, player).await
}

pub async fn hand_off(State(hub): Shared, player: Player) -> Answer<Handoff> {
    Ok(Json(Handoff { code: hub.store.hand_off(player).await? }))
}
