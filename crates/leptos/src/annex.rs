//! A page that is a wasm binary of its own, and is loaded when it is first visited.

use leptos::prelude::*;

use crate::dom::{El, el};
use crate::{browser, route};

/// The element that stays in the page for annexes to mount in.
pub(crate) const HOST: &str = "ui-annex";

/// Loads the binary `name`, unless it is there, and stands in for it until it shows.
pub(crate) fn load(name: &str) -> El {
    let address = browser::asset(&format!("{name}_loader.js"));
    let status = el("p.ui-loading").set("role", "status").text("Loading…");
    if !matches!(document().query_selector(&format!("script[src='{address}']")), Ok(Some(_))) {
        let (script, status) =
            (el("script").set("type", "module").set("src", &address), status.clone());
        browser::add_to_head(script.on("error", move |_: web_sys::Event| {
            status.set_text_content(Some("This page could not be loaded. Reload to try again."));
        }));
    }
    status
}

/// The `main` of an annex: shows `page`, given the address's query, at every visit to `#/name`.
pub fn mount_annex(name: &'static str, style: &str, page: fn(&str) -> El) {
    crate::app::report_panics();
    browser::add_to_head(el("style").text(style));
    let Some(host) = document().get_element_by_id(HOST) else { return };
    mount_to_body(move || {
        route::follow();
        El::of(host).slot(move || {
            let (fragment, _) = route::visit();
            let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
            let is_here = path.trim_matches(['#', '/']).eq_ignore_ascii_case(name);
            is_here.then(|| untrack(|| page(query)))
        });
    });
}
