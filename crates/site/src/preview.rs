//! A site that is served from memory while its author works on it.

use std::cell::RefCell;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Mutex, MutexGuard, PoisonError};

use serde_json::json;

use crate::site::Files;
use crate::{Error, Site};

/// The page until the first build has succeeded.
const EMPTY_PAGE: &str = r#"<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width">
<meta name="color-scheme" content="light dark"><title>Building</title><link rel="icon" href="data:,">
</head><body></body></html>"#;

/// The latest build of a site. Its page reloads after the next one, or shows why that failed.
#[derive(Default)]
pub struct Preview(Mutex<State>);

#[derive(Default)]
struct State {
    files: Files,
    version: String,
    /// Cargo's latest step, during a build.
    progress: Option<String>,
    error: Option<String>,
}

impl Preview {
    /// Builds the site. If that fails, the last good build stays, behind the compiler's errors.
    pub fn build(&self, site: &Site) -> Result<(), Error> {
        self.state().progress = Some(String::new());
        let errors = RefCell::new(String::new());
        let built = site.files(Some(&|line| {
            let mut errors = errors.borrow_mut();
            if line.starts_with("   Compiling ") {
                self.state().progress = Some(line.trim().to_owned());
            } else if line.starts_with("error") || !errors.is_empty() {
                errors.extend([line, "\n"]);
            }
        }));
        let explain = |error: &Error| self.fail(&format!("{error}\n\n{}", errors.borrow()));
        built.map(|files| self.show(files)).inspect_err(explain)
    }

    /// Shows why the site cannot be built. The first line is the heading.
    pub fn fail(&self, why: &str) {
        let mut state = self.state();
        (state.progress, state.error) = (None, Some(why.trim_end().to_owned()));
    }

    fn show(&self, files: Files) {
        // The names hold a hash of the content, so a save that changes nothing reloads nothing.
        let mut hasher = DefaultHasher::new();
        files.iter().for_each(|(name, _)| name.hash(&mut hasher));
        let version = format!("{:x}", hasher.finish());
        *self.state() = State { files, version, progress: None, error: None };
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// A file's HTTP status and its content.
    pub(crate) fn file(&self, name: &str) -> Option<(u16, Vec<u8>)> {
        let State { files, version, progress, error } = &*self.state();
        let built = files.iter().find(|(own, _)| own == name).map(|(_, bytes)| bytes);
        Some(match name {
            "index.html" => {
                let page = built.map_or(EMPTY_PAGE.into(), |page| String::from_utf8_lossy(page));
                let script =
                    format!(r#"<script type="module" src="preview.js?{version}"></script>"#);
                let status = if built.is_some() { 200 } else { 503 };
                (status, page.replacen("</head>", &(script + "</head>"), 1).into())
            }
            "preview.js" => (200, include_str!("../assets/preview.mjs").into()),
            "preview.json" => {
                let news = json!({ "version": version, "progress": progress, "error": error });
                (200, news.to_string().into())
            }
            // A cached copy would outlive the server, and be taken for the next project on its port.
            "offline.js" => (200, "self.skipWaiting();\n".into()),
            _ => (200, built?.clone()),
        })
    }
}
