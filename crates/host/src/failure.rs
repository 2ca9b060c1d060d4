//! Why a host cannot run, and why a request fails.

use std::fmt::{self, Display};
use std::panic::{AssertUnwindSafe, catch_unwind};

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};

/// Why a host cannot start, or its database cannot be used.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) String);

impl Error {
    /// An error with its causes, which PostgreSQL's keep to themselves.
    pub(crate) fn of(error: impl std::error::Error) -> Self {
        let own = error.to_string();
        Self(error.source().map_or(own.clone(), |cause| format!("{own}: {cause}")))
    }

    pub(crate) fn doing(self, what: impl Display) -> Self {
        Self(format!("cannot {what}: {self}"))
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Error {}

/// The answer to a request that fails.
#[derive(Clone, Debug)]
pub struct Failure {
    pub status: StatusCode,
    pub code: &'static str,
    pub error: String,
}

impl Failure {
    pub fn new(status: StatusCode, code: &'static str, error: impl Display) -> Self {
        Self { status, code, error: error.to_string() }
    }

    pub fn refused(error: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "refused", error)
    }

    pub fn no_table() -> Self {
        Self::new(StatusCode::NOT_FOUND, "no_table", "there is no such table, or it has expired")
    }

    pub fn unavailable() -> Self {
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", "the server cannot do that now")
    }

    /// Whether asking again could go better.
    pub fn is_passing(&self) -> bool {
        self.status.is_server_error()
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        tracing::error!(%error, "a request failed");
        Self::unavailable()
    }
}

impl IntoResponse for Failure {
    fn into_response(self) -> Response {
        let body = turnchart_protocol::Failure { error: self.error, code: self.code.to_owned() };
        (self.status, Json(body)).into_response()
    }
}

/// Runs a game's own code. A panic's text may tell of anything, so only the server's log has it.
pub(crate) fn guarded<T>(rules: impl FnOnce() -> T) -> Result<T, &'static str> {
    catch_unwind(AssertUnwindSafe(rules)).map_err(|_| PANICKED)
}

pub(crate) const PANICKED: &str = "the game's own code failed";
