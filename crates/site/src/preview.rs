//! A site that is served from memory while it is being built.

use std::cell::RefCell;

use axum::body::Bytes;
use axum::http::StatusCode;
use serde_json::json;
use tokio::sync::watch;

use crate::files::Files;
use crate::{Error, Hosting, Site, cargo};

/// The page until the first build has succeeded.
const EMPTY_PAGE: &str = r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Building</title><link rel="icon" href="data:,">
</head><body></body></html>"#;

/// It tells the page that there is a host, and where.
const HOSTED: &str = r#"<meta name="turnchart-host" content="./api/">"#;

/// The latest build of a site. Its page reloads after the next one, or shows why that failed.
#[derive(Clone, Default)]
pub struct Preview(watch::Sender<State>);

#[derive(Default)]
struct State {
    files: Files,
    /// The folder of the binaries. It holds their hash, so a save that changes nothing reloads nothing.
    version: String,
    /// The latest step, during a build.
    progress: Option<String>,
    error: Option<String>,
    /// Whether no build will follow.
    is_final: bool,
    /// The port of the latest host, once one has started.
    host: Option<u16>,
    is_host_coming: bool,
}

impl Preview {
    /// Builds the site. If that fails, the last good build stays, behind the compiler's errors.
    pub fn build(&self, site: &Site) -> Result<(), Error> {
        self.build_then(site, || ())
    }

    /// Builds the site for good: from then on it is served as a static host would, and works
    /// offline. `playable` is called as soon as a game can start.
    pub fn build_once(&self, site: &Site, playable: impl FnOnce()) -> Result<(), Error> {
        self.build_then(site, playable)?;
        self.0.send_modify(|state| state.is_final = true);
        Ok(())
    }

    fn build_then(&self, site: &Site, playable: impl FnOnce()) -> Result<(), Error> {
        self.0.send_modify(|state| (state.progress, state.error) = (Some(String::new()), None));
        let (errors, playable) = (RefCell::new(String::new()), RefCell::new(Some(playable)));
        let log = |line: &str| {
            let mut errors = errors.borrow_mut();
            if cargo::STEPS.iter().any(|step| line.starts_with(step)) {
                let step = line.split(" (").next().unwrap_or_default().trim();
                self.0.send_modify(|state| state.progress = Some(step.to_owned()));
            } else if line.starts_with("error") || !errors.is_empty() {
                errors.extend([line, "\n"]);
            }
        };
        let built = site.in_stages(&log, &|version, files| {
            self.0.send_modify(|state| (state.version, state.files) = (version.to_owned(), files));
            playable.take().into_iter().for_each(|playable| playable());
        });
        let explain = |error: &Error| self.fail(&format!("{error}\n\n{}", errors.borrow()));
        built.map(|()| self.0.send_modify(|state| state.progress = None)).inspect_err(explain)
    }

    /// Says that a [host](Self::host) will follow, so that requests to it wait for it.
    pub fn expect_host(&self) {
        self.0.send_modify(|state| state.is_host_coming = true);
    }

    /// Builds and starts a host for the site that is served on `port`, in place of the last one.
    /// Pages that are loaded from then on offer online play.
    pub fn host(&self, hosting: &mut Hosting, port: u16) -> Result<(), Error> {
        self.expect_host();
        let started = hosting.restart(port);
        self.set_host(started.as_ref().ok().copied());
        started.map(drop)
    }

    pub(crate) fn set_host(&self, port: Option<u16>) {
        self.0.send_modify(|state| (state.host, state.is_host_coming) = (port, false));
    }

    pub(crate) async fn host_port(&self) -> Option<u16> {
        self.0.subscribe().wait_for(|state| !state.is_host_coming).await.ok()?.host
    }

    /// Shows why the site cannot be built. The first line is the heading.
    pub fn fail(&self, why: &str) {
        let error = Some(why.trim_end().to_owned());
        self.0.send_modify(|state| (state.progress, state.error) = (None, error));
    }

    /// A file's status and its content. One that the build may yet bring is waited for.
    pub(crate) async fn file(&self, name: &str) -> Option<(StatusCode, Bytes)> {
        let mut changes = self.0.subscribe();
        changes.wait_for(|state| !state.awaits(name)).await.ok()?.file(name)
    }
}

impl State {
    fn awaits(&self, name: &str) -> bool {
        let is_of_this_version = !self.version.is_empty() && name.starts_with(&self.version);
        is_of_this_version && self.progress.is_some() && !self.files.contains_key(name)
    }

    fn file(&self, name: &str) -> Option<(StatusCode, Bytes)> {
        let Self { files, version, progress, error, is_final, host, is_host_coming } = self;
        let is_settled = *is_final && !is_host_coming;
        let content = match (name, files.get(name)) {
            ("index.html", built) => {
                let page = built.map_or(EMPTY_PAGE.into(), |page| String::from_utf8_lossy(page));
                let script =
                    format!(r#"<script type="module" src="preview.js?{version}"></script>"#);
                let head = [host.map_or("", |_| HOSTED), if is_settled { "" } else { &script }];
                let status = built.map_or(StatusCode::SERVICE_UNAVAILABLE, |_| StatusCode::OK);
                return Some((
                    status,
                    page.replacen("</head>", &(head.concat() + "</head>"), 1).into(),
                ));
            }
            ("preview.js", _) => include_str!("../assets/preview.mjs").into(),
            ("preview.json", _) => {
                let news = json!({
                    "version": version, "progress": progress, "error": error, "isFinal": is_settled,
                    "isHosted": host.is_some(),
                });
                news.to_string().into()
            }
            // A cached copy would outlive the server, and be taken for the next project on its port.
            ("offline.js", _) if !is_final => "self.skipWaiting();\n".into(),
            (_, built) => built?.clone(),
        };
        Some((StatusCode::OK, content))
    }
}

#[cfg(test)]
mod tests {
    use std::pin::pin;
    use std::task::{Context, Poll, Waker};

    use super::*;

    #[test]
    fn a_binary_that_is_still_being_built_is_waited_for_and_no_other_file_is() {
        let (preview, context) = (Preview::default(), &mut Context::from_waker(Waker::noop()));
        preview
            .0
            .send_modify(|state| (state.version, state.progress) = ("v/".into(), Some("".into())));
        assert_eq!(pin!(preview.file("Cargo.toml")).poll(context), Poll::Ready(None));
        let (mut late, mut never) =
            (pin!(preview.file("v/late.js")), pin!(preview.file("v/never.js")));
        assert!(late.as_mut().poll(context).is_pending());
        preview.0.send_modify(|state| drop(state.files.insert("v/late.js".into(), "here".into())));
        assert_eq!(late.poll(context), Poll::Ready(Some((StatusCode::OK, "here".into()))));
        assert!(never.as_mut().poll(context).is_pending());
        preview.fail("no");
        assert_eq!(never.poll(context), Poll::Ready(None));
    }
}
