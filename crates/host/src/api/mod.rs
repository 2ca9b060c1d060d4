//! The routes.

mod guard;
mod players;
mod site;
mod socket;
mod tables;

use std::sync::Arc;

use axum::extract::{DefaultBodyLimit, State};
use axum::http::{StatusCode, header};
use axum::middleware::from_fn_with_state;
use axum::response::IntoResponse;
use axum::routing::{get, post};
use axum::{Json, Router};

use crate::failure::Failure;
use crate::hub::Hub;
use crate::limits::MESSAGE_BYTES;

type Shared = State<Arc<Hub>>;
type Answer<T> = Result<Json<T>, Failure>;

pub fn routes(hub: Arc<Hub>) -> Router {
    let api = Router::new()
        .route("/players", post(players::add))
        .route("/me", get(players::me).post(players::rename))
        .route("/me/handoff", post(players::hand_off))
        .route("/lobby", get(tables::lobby))
        .route("/tables", post(tables::open))
        .route("/tables/{id}/join", post(tables::join))
        .route("/tables/{id}/script", get(tables::script))
        .route("/tables/{id}/socket", get(socket::upgrade))
        .route("/health", get(health))
        .route("/metrics", get(metrics))
        .fallback(no_route)
        .method_not_allowed_fallback(async || {
            Failure::new(StatusCode::METHOD_NOT_ALLOWED, "no_route", "it takes another method")
        })
        .layer(DefaultBodyLimit::max(MESSAGE_BYTES))
        .layer(from_fn_with_state(hub.clone(), guard::admit));
    let rest = hub.config.site.as_deref().map_or(Router::new().fallback(no_route), site::routes);
    Router::new().nest("/api", api).with_state(hub).fallback_service(rest)
}

async fn no_route() -> Failure {
    Failure::new(StatusCode::NOT_FOUND, "no_route", "there is nothing at this address")
}

async fn health(State(hub): Shared) -> Answer<serde_json::Value> {
    hub.store.check().await?;
    Ok(Json(serde_json::json!({ "ok": true })))
}

async fn metrics(State(hub): Shared) -> impl IntoResponse {
    let media_type = "application/openmetrics-text; version=1.0.0; charset=utf-8";
    ([(header::CONTENT_TYPE, media_type)], hub.metrics.text())
}
