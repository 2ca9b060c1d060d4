//! The host's HTTP API, and this browser's player.

use std::cell::RefCell;

use gloo_net::http::{Request, RequestBuilder, Response};
use leptos::prelude::document;
use serde::Serialize;
use serde::de::DeserializeOwned;
use turnchart_protocol::{Credentials, Failure, META, Me, NewPlayer};
use turnchart_ui::Store;
use web_sys::Url;

const TOKEN: &str = "turnchart.player.token";
const NAME: &str = "turnchart.player.name";

thread_local! {
    /// Without storage, this is how a player lasts as long as the page.
    static UNSTORED: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// The address of a part of the API, if the site has one.
pub(super) fn address(path: &str) -> Option<String> {
    let base =
        document().query_selector(&format!("meta[name={META}]")).ok()??.get_attribute("content")?;
    Some(Url::new_with_base(&format!("{base}{path}"), &document().base_uri().ok()??).ok()?.href())
}

pub(crate) fn is_hosted() -> bool {
    address("").is_some()
}

pub(super) fn token() -> Option<String> {
    Store::Lasting.get(TOKEN).or_else(|| UNSTORED.with_borrow(Clone::clone))
}

/// The name that the player last gave.
pub(super) fn name() -> String {
    Store::Lasting.get(NAME).unwrap_or_default()
}

fn unreachable<E>(_: E) -> Failure {
    Failure { error: "the host cannot be reached".to_owned(), code: String::new() }
}

fn signed(request: RequestBuilder) -> RequestBuilder {
    match token() {
        Some(token) => request.header("Authorization", &format!("Bearer {token}")),
        None => request,
    }
}

async fn text(response: Result<Response, gloo_net::Error>) -> Result<String, Failure> {
    let response = response.map_err(unreachable)?;
    let text = response.text().await.map_err(unreachable)?;
    if response.ok() {
        Ok(text)
    } else {
        Err(serde_json::from_str(&text).unwrap_or_else(unreachable))
    }
}

pub(super) async fn get_text(path: &str) -> Result<String, Failure> {
    text(signed(Request::get(&address(path).unwrap_or_default())).send().await).await
}

async fn post_text(path: &str, body: String) -> Result<String, Failure> {
    let request = signed(Request::post(&address(path).unwrap_or_default()));
    text(
        request
            .header("Content-Type", "application/json")
            .body(body)
            .map_err(unreachable)?
            .send()
            .await,
    )
    .await
}

pub(super) async fn get<T: DeserializeOwned>(path: &str) -> Result<T, Failure> {
    serde_json::from_str(&get_text(path).await?).map_err(unreachable)
}

pub(super) async fn post<T: DeserializeOwned>(
    path: &str,
    body: &impl Serialize,
) -> Result<T, Failure> {
    let body = serde_json::to_string(body).unwrap_or_default();
    serde_json::from_str(&post_text(path, body).await?).map_err(unreachable)
}

/// Makes this browser a new player, or the one who made a hand-off.
pub(super) async fn become_player(player: &NewPlayer) -> Result<(), Failure> {
    let Credentials { token } = post("players", player).await?;
    if !Store::Lasting.set(TOKEN, &token) {
        UNSTORED.set(Some(token));
    }
    Ok(())
}

/// Sees to it that this browser is a player of this name, whom the host knows.
pub(super) async fn sign_in(name: &str) -> Result<(), Failure> {
    let player = NewPlayer { name: Some(name.trim().to_owned()), handoff: None };
    let renamed = if token().is_some() { Some(post::<Me>("me", &player).await) } else { None };
    match renamed {
        Some(Ok(_)) => {}
        Some(Err(failure)) if failure.code != "unknown_player" => return Err(failure),
        _ => become_player(&player).await?,
    }
    remember_name(name.trim());
    Ok(())
}

pub(super) fn remember_name(name: &str) {
    Store::Lasting.set(NAME, name);
}
