//! What is checked of every request, and the parts that handlers take from one.

use std::net::{IpAddr, Ipv6Addr, SocketAddr};
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{ConnectInfo, FromRequest, FromRequestParts, Path, Request, State};
use axum::http::request::Parts;
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::Response;
use serde::de::DeserializeOwned;

use super::Shared;
use crate::failure::Failure;
use crate::hub::Hub;
use crate::limits::{MESSAGE_BYTES, Rate, Who};
use crate::store::Player;

/// The last of a header's values, which is the one that the nearest proxy wrote.
fn last<'a>(headers: &'a HeaderMap, name: &str) -> Option<&'a str> {
    let values = headers.get_all(name).iter().next_back()?.to_str().unwrap_or_default();
    values.rsplit(',').next().map(str::trim)
}

/// Checks a request's origin and its address's rate, and gives handlers that address as a [`Who`].
pub async fn admit(
    State(hub): Shared,
    ConnectInfo(peer): ConnectInfo<SocketAddr>,
    mut request: Request,
    next: Next,
) -> Result<Response, Failure> {
    let headers = request.headers();
    let forwarded = |name| last(headers, name).filter(|_| hub.config.behind_proxy);
    let host = forwarded("x-forwarded-host").or(last(headers, "host")).unwrap_or_default();
    let is_own = |origin: &str| {
        origin.split_once("://").is_some_and(|(_, own)| own.eq_ignore_ascii_case(host))
    };
    if !last(headers, "origin").is_none_or(is_own) {
        let error = "only this server's own pages may use it";
        return Err(Failure::new(StatusCode::FORBIDDEN, "origin", error));
    }
    let address = forwarded("x-forwarded-for").and_then(|text| text.parse().ok());
    let who = Who::Address(match address.unwrap_or(peer.ip()).to_canonical() {
        // One household has a whole /64.
        IpAddr::V6(own) => Ipv6Addr::from_bits(own.to_bits() >> 64 << 64).into(),
        own => own,
    });
    hub.limits.spend(Rate::Requests, who)?;
    request.extensions_mut().insert(who);
    let mut response = next.run(request).await;
    let headers = response.headers_mut();
    headers.insert(header::CACHE_CONTROL, HeaderValue::from_static("no-store"));
    headers.insert(header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff"));
    Ok(response)
}

impl FromRequestParts<Arc<Hub>> for Player {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, hub: &Arc<Hub>) -> Result<Self, Failure> {
        let unknown = |why| Failure::new(StatusCode::UNAUTHORIZED, "unknown_player", why);
        let token = last(&parts.headers, "authorization")
            .and_then(|value| value.split_once(' '))
            .filter(|(scheme, _)| scheme.eq_ignore_ascii_case("bearer"));
        let (_, token) = token.ok_or_else(|| unknown("it needs `Authorization: Bearer TOKEN`"))?;
        hub.store.player(token).await?.ok_or_else(|| unknown("no player has this token"))
    }
}

/// The id in a table's address.
pub struct TableId(pub String);

impl<S: Send + Sync> FromRequestParts<S> for TableId {
    type Rejection = Failure;

    async fn from_request_parts(parts: &mut Parts, state: &S) -> Result<Self, Failure> {
        let id = Path::from_request_parts(parts, state).await.ok().map(|Path(id)| Self(id));
        id.filter(|id| !id.0.contains('\0')).ok_or_else(Failure::no_table)
    }
}

/// A body of JSON, whatever its media type is said to be.
pub struct Body<T>(pub T);

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = Failure;

    async fn from_request(request: Request, state: &S) -> Result<Self, Failure> {
        let bytes = Bytes::from_request(request, state).await.map_err(|error| {
            if error.status() != StatusCode::PAYLOAD_TOO_LARGE {
                return Failure::refused(error);
            }
            let why = format!("a request has at most {MESSAGE_BYTES} bytes");
            Failure::new(error.status(), "too_large", why)
        })?;
        let read = serde_json::from_slice(&bytes);
        read.map(Self).map_err(|error| Failure::refused(format!("it does not read: {error}")))
    }
}
