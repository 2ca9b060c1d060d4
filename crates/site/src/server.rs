//! Serves a folder or a preview on loopback.

use std::borrow::Cow;
use std::io::{self, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::panic::{RefUnwindSafe, UnwindSafe};
use std::path::{Path, PathBuf};

use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, Uri, header};
use axum::middleware::{map_request_with_state, map_response};
use axum::response::{IntoResponse, Response};
use axum::routing::{any, any_service, get};
use axum::serve::ListenerExt;
use percent_encoding::percent_decode_str;
use tower_http::services::ServeDir;

use crate::{Context, Error, Preview, hosting};

/// A web server that only this machine can reach.
pub struct Server {
    listener: TcpListener,
    port: u16,
    routes: Router,
}

// A panic in a route ends with its task, and never unwinds through the server.
impl UnwindSafe for Server {}
impl RefUnwindSafe for Server {}

impl Server {
    /// Takes a port on 127.0.0.1; with 0, any that is free.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let listener = listen(port)?;
        let port = listener.local_addr().context("listen")?.port();
        listener.set_nonblocking(true).context("listen")?;
        Ok(Self { listener, port, routes: Router::new() })
    }

    /// Fails as [`bind`](Self::bind) would, but leaves the port free: to ask before a long build.
    pub fn check_free(port: u16) -> Result<(), Error> {
        listen(port).map(drop)
    }

    /// Adds routes of axum 0.8. The site's files answer whatever they do not. Put them under
    /// `/api/`, which no file of a site is in. They run on one thread, so they must not block.
    pub fn merge(self, routes: Router) -> Self {
        Self { routes: self.routes.merge(routes), ..self }
    }

    /// Its port.
    pub fn port(&self) -> u16 {
        self.port
    }

    /// Its address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves the files in `folder`, and nothing outside it, until the process ends.
    pub fn serve(&self, folder: &Path) {
        let inside = map_request_with_state(folder.to_owned(), stay_inside);
        self.run(Router::new().fallback_service(any_service(ServeDir::new(folder))).layer(inside));
    }

    /// Serves whatever a preview holds, until the process ends.
    pub fn serve_preview(&self, preview: &Preview) {
        let routes = Router::new().route("/api/{*rest}", any(hosted)).fallback(get(previewed));
        self.run(routes.with_state(preview.clone()));
    }

    fn run(&self, files: Router) {
        let app = self.routes.clone().fallback_service(files.layer(map_response(revalidate)));
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build();
        let served = runtime.and_then(|runtime| {
            runtime.block_on(async {
                let listener = tokio::net::TcpListener::from_std(self.listener.try_clone()?)?;
                axum::serve(listener.tap_io(|stream| _ = stream.set_nodelay(true)), app).await
            })
        });
        if let Err(error) = served {
            let _ = writeln!(io::stderr(), "error: cannot serve {}: {error}", self.url());
        }
    }
}

fn listen(port: u16) -> Result<TcpListener, Error> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        io::ErrorKind::AddrInUse => {
            Error(format!("port {port} is taken; choose another with --port"))
        }
        _ => Error(format!("cannot listen on port {port}: {error}")),
    })
}

/// The file that an address names.
fn name_in(address: &Uri) -> Cow<'_, str> {
    let name = percent_decode_str(address.path().trim_start_matches('/')).decode_utf8_lossy();
    if address.path().ends_with('/') { name + "index.html" } else { name }
}

/// `ServeDir` refuses `..`, but would follow a link out of its folder.
async fn stay_inside(
    State(folder): State<PathBuf>,
    request: Request,
) -> Result<Request, StatusCode> {
    match (folder.join(&*name_in(request.uri())).canonicalize(), folder.canonicalize()) {
        (Ok(file), Ok(folder)) if file.starts_with(&folder) => Ok(request),
        _ => Err(StatusCode::NOT_FOUND),
    }
}

async fn previewed(State(preview): State<Preview>, address: Uri) -> Response {
    let name = name_in(&address);
    let Some((status, content)) = preview.file(&name).await else {
        return StatusCode::NOT_FOUND.into_response();
    };
    let media_type = mime_guess::from_path(&*name).first_or_octet_stream();
    (status, [(header::CONTENT_TYPE, media_type.as_ref())], content).into_response()
}

async fn hosted(State(preview): State<Preview>, request: Request) -> Result<Response, StatusCode> {
    let port = preview.host_port().await.ok_or(StatusCode::NOT_FOUND)?;
    hosting::forward(port, request).await.map_err(|_| StatusCode::BAD_GATEWAY)
}

async fn revalidate(mut response: Response) -> Response {
    response.headers_mut().insert(header::CACHE_CONTROL, HeaderValue::from_static("no-cache"));
    response
}

#[cfg(test)]
mod tests {
    use std::io::Read;
    use std::net::TcpStream;

    use super::*;

    fn fetch(port: u16, path: &str) -> String {
        let mut stream = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        write!(stream, "GET {path} HTTP/1.1\r\nHost: here\r\nConnection: close\r\n\r\n").unwrap();
        let mut answer = String::new();
        stream.read_to_string(&mut answer).unwrap();
        answer
    }

    #[test]
    fn the_site_and_the_added_routes_are_served_and_nothing_outside() {
        let root = tempfile::tempdir().unwrap();
        for name in ["site/index.html", "site/a b.wasm", "secret"] {
            crate::files::write_one(&root.path().join(name), name.as_bytes()).unwrap();
        }
        let (site, secret) = (root.path().join("site"), root.path().join("secret"));
        #[cfg(unix)]
        std::os::unix::fs::symlink(&secret, site.join("link")).unwrap();
        let routes = Router::new().route("/api/ping", get(async || "pong"));
        let server = Server::bind(0).unwrap().merge(routes);
        let port = server.port;
        std::thread::spawn(move || server.serve(&site));

        // A connection that says nothing holds up no other.
        let _silent = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        assert!(fetch(port, "/?from=here").ends_with("site/index.html"));
        assert!(fetch(port, "/api/ping").ends_with("pong"));
        let wasm = fetch(port, "/a%20b.wasm");
        assert!(wasm.contains("application/wasm") && wasm.contains("no-cache"), "{wasm}");
        let absolute = format!("/{}", secret.display());
        for path in ["/../secret", "/%2e%2e/secret", "/link", "/missing", &absolute] {
            assert!(fetch(port, path).starts_with("HTTP/1.1 404"), "{path}");
        }
    }

    #[test]
    fn a_preview_names_its_host_once_there_is_one_and_passes_sockets_on_to_it() {
        let (server, preview) = (Server::bind(0).unwrap(), Preview::default());
        let (port, shown, host) = (server.port, preview.clone(), listen(0).unwrap());
        std::thread::spawn(move || server.serve_preview(&shown));
        assert!(fetch(port, "/api/lobby").starts_with("HTTP/1.1 404"));
        preview.expect_host();
        let upgrade = "Connection: upgrade\r\nUpgrade: echo\r\n\r\n";
        let mut client = TcpStream::connect((Ipv4Addr::LOCALHOST, port)).unwrap();
        write!(client, "GET /api/socket HTTP/1.1\r\nHost: here\r\n{upgrade}").unwrap();
        assert!(!fetch(port, "/").contains("turnchart-host"));
        preview.set_host(Some(host.local_addr().unwrap().port()));
        assert!(fetch(port, "/").contains("turnchart-host"));

        let head = |stream: &TcpStream| {
            let lines = io::BufRead::lines(io::BufReader::new(stream)).map(Result::unwrap);
            lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>()
        };
        let (mut hosted, _) = host.accept().unwrap();
        assert!(head(&hosted).contains(&"host: here".to_owned()));
        write!(hosted, "HTTP/1.1 101 Switching Protocols\r\n{upgrade}").unwrap();
        assert!(head(&client)[0].contains("101"));
        client.write_all(b"hello\n\n").unwrap();
        assert_eq!(head(&hosted), ["hello"]);
    }

    #[test]
    fn a_taken_port_is_named() {
        let first = Server::bind(0).unwrap();
        let error = Server::bind(first.port).err().unwrap();
        assert!(error.to_string().contains(&format!("port {} is taken", first.port)));
    }
}
