//! A page that is a wasm binary of its own, and is loaded when it is first visited.

use leptos::mount::mount_to;
use leptos::prelude::*;
use wasm_bindgen::JsCast;

use crate::{browser, route};

/// The id of the element that stays in the page for annexes to mount in.
pub const HOST: &str = "ui-annex";

/// Loads the binary `name`, unless it is there, and stands in for it until it shows.
#[component]
pub fn Annex(
    /// The binary, and its route.
    name: &'static str,
) -> impl IntoView {
    let address = browser::asset(&format!("{name}_loader.js"));
    let status = RwSignal::new("Loading…");
    if !matches!(document().query_selector(&format!("script[src='{address}']")), Ok(Some(_)))
        && let Some(script) = browser::add_to_head("script")
    {
        let failed = move |_| status.set("This page could not be loaded. Reload to try again.");
        browser::listen_to(&script, "error", Box::new(failed));
        let _ = script.set_attribute("type", "module");
        let _ = script.set_attribute("src", &address);
    }
    view! { <p class="ui-loading" role="status">{status}</p> }
}

/// The `main` of an annex: shows `page`, given the address's query, at every visit to `#/name`.
pub fn mount(name: &'static str, style: &str, page: fn(&str) -> AnyView) {
    browser::add_style(style);
    let Some(host) = document().get_element_by_id(HOST) else { return };
    let visited = move || {
        let (fragment, _) = route::visit();
        let (path, query) = fragment.split_once('?').unwrap_or((&fragment, ""));
        let is_here = path.trim_matches(['#', '/']).eq_ignore_ascii_case(name);
        is_here.then(|| untrack(|| page(query)))
    };
    let root = move || {
        crate::start();
        crate::widgets::anew(visited)
    };
    mount_to(host.unchecked_into(), root).forget();
}
