//! Serves a folder on loopback.

use std::fs::File;
use std::io::Read;
use std::net::{Ipv4Addr, TcpListener};
use std::path::{Component, Path, PathBuf};

use tiny_http::{Header, Request, Response};

use crate::{Context, Error, Preview};

/// A web server that only this machine can reach.
pub struct Server {
    http: tiny_http::Server,
    port: u16,
}

impl Server {
    /// Takes a port on 127.0.0.1; with 0, any that is free.
    pub fn bind(port: u16) -> Result<Self, Error> {
        let listener = listen(port)?;
        let port = listener.local_addr().context("listen")?.port();
        Ok(Self { http: tiny_http::Server::from_listener(listener, None).context("listen")?, port })
    }

    /// Fails as [`bind`](Self::bind) would, but leaves the port free: to ask before a long build.
    pub fn check_free(port: u16) -> Result<(), Error> {
        listen(port).map(drop)
    }

    /// Its address.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }

    /// Serves the files in `folder`, and nothing outside it, until the process ends.
    pub fn serve(&self, folder: &Path) {
        self.each_request(&|request| {
            let path = locate(folder, request.url());
            let found = path.and_then(|path| Some((File::open(&path).ok()?, path)));
            respond(request, found.map(|(file, path)| (Response::from_file(file), path)));
        });
    }

    /// Serves whatever a preview holds, until the process ends.
    pub fn serve_preview(&self, preview: &Preview) {
        self.each_request(&|request| {
            let name = Some(path_of(request.url())).filter(|name| !name.is_empty());
            let name = name.unwrap_or("index.html");
            let found = preview.file(name).map(|(status, bytes)| {
                (Response::from_data(bytes).with_status_code(status), name.into())
            });
            respond(request, found);
        });
    }

    fn each_request(&self, answer: &(dyn Fn(Request) + Sync)) {
        std::thread::scope(|scope| {
            for request in self.http.incoming_requests() {
                scope.spawn(|| answer(request));
            }
        });
    }
}

fn listen(port: u16) -> Result<TcpListener, Error> {
    TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(|error| match error.kind() {
        std::io::ErrorKind::AddrInUse => {
            Error(format!("port {port} is taken; choose another with --port"))
        }
        _ => Error(format!("cannot listen on port {port}: {error}")),
    })
}

fn respond(request: Request, found: Option<(Response<impl Read>, PathBuf)>) {
    // A browser that has gone away needs no answer.
    let _ = match found {
        Some((response, path)) => {
            let headers = [("Content-Type", media_type(&path)), ("Cache-Control", "no-cache")];
            let headers = headers
                .into_iter()
                .filter_map(|(name, value)| Header::from_bytes(name, value).ok());
            request.respond(headers.fold(response, Response::with_header))
        }
        None => request.respond(Response::from_string("Not found\n").with_status_code(404)),
    };
}

fn path_of(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or_default().trim_start_matches('/')
}

fn locate(folder: &Path, url: &str) -> Option<PathBuf> {
    let relative = Path::new(path_of(url));
    if !relative.components().all(|part| matches!(part, Component::Normal(_))) {
        return None;
    }
    let path = folder.join(relative);
    let path = if path.is_dir() { path.join("index.html") } else { path }.canonicalize().ok()?;
    path.starts_with(folder.canonicalize().ok()?).then_some(path)
}

fn media_type(path: &Path) -> &'static str {
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("html") => "text/html; charset=utf-8",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        Some("json") => "application/json",
        Some("webmanifest") => "application/manifest+json",
        _ => "application/octet-stream",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn nothing_outside_the_site_is_served() {
        let root = tempfile::tempdir().unwrap();
        let site = root.path().join("site");
        std::fs::create_dir(&site).unwrap();
        std::fs::write(site.join("index.html"), "").unwrap();
        std::fs::write(root.path().join("secret"), "").unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(root.path().join("secret"), site.join("link")).unwrap();
        assert!(locate(&site, "/?from=here").unwrap().ends_with("site/index.html"));
        let absolute = format!("/{}", root.path().join("secret").display());
        for url in ["/../secret", "/%2e%2e/secret", "/link", "/missing", &absolute] {
            assert_eq!(locate(&site, url), None, "{url}");
        }
    }

    #[test]
    fn a_taken_port_is_named() {
        let first = Server::bind(0).unwrap();
        let error = Server::bind(first.port).err().unwrap();
        assert!(error.to_string().contains(&format!("port {} is taken", first.port)));
    }
}
