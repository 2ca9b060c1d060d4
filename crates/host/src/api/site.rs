//! A built site's files, with word in its page that there is a host.

use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{map_request_with_state, map_response};
use axum::response::{Html, Response};
use axum::routing::get;
use percent_encoding::percent_decode_str;
use tower_http::services::ServeDir;
use turnchart_protocol::META;

pub fn routes(folder: &Path) -> Router {
    Router::new()
        .route("/", get(page))
        .route("/index.html", get(page))
        .with_state(folder.join("index.html"))
        .fallback_service(ServeDir::new(folder))
        .layer(map_request_with_state(folder.to_owned(), stay_inside))
        .layer(map_response(revalidate))
}

async fn page(State(file): State<PathBuf>) -> Result<Html<String>, StatusCode> {
    let page = tokio::fs::read_to_string(file).await.map_err(|_| StatusCode::NOT_FOUND)?;
    let meta = format!(r#"<meta name="{META}" content="./api/"></head>"#);
    Ok(Html(page.replacen("</head>", &meta, 1)))
}

/// `ServeDir` refuses `..`, but would follow a link out of its folder.
async fn stay_inside(
    State(folder): State<PathBuf>,
    request: Request,
) -> Result<Request, StatusCode> {
    let name = percent_decode_str(request.uri().path().trim_start_matches('/')).decode_utf8_lossy();
    match (folder.join(&*name).canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) if file.starts_with(&folder) => Ok(request),
        _ => Err(StatusCode::NOT_FOUND),
    }
}

async fn revalidate(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}
