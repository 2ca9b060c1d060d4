//! The address: which page shows, and what this entry of the browser's history stands for.

use std::cell::Cell;

use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{Event, NavigationType, PerformanceNavigationTiming};

use crate::{Store, browser};

/// In the tab's storage: the mark that the page had when it was last left.
const LAST_MARK: &str = "turnchart.mark";
/// Browsers ignore a page that rewrites its address much more often than this.
const REWRITE_EVERY_MS: f64 = 120.0;

thread_local! {
    /// The latest visit's notes for the player. It is set anew for every visit.
    static VISIT: ArcRwSignal<Vec<String>> = ArcRwSignal::default();
    static REWRITTEN_AT: Cell<f64> = const { Cell::new(f64::MIN) };
}

/// Follows the back and forward buttons, links, and edits of the address.
pub(crate) fn follow() {
    browser::listen("popstate", |_: Event| VISIT.with(|visit| visit.set(Vec::new())));
    keep_mark_through_reloads();
}

/// Chromium drops the mark of an entry whose address is rewritten while it is being reloaded.
fn keep_mark_through_reloads() {
    let load = window().performance().map(|own| own.get_entries_by_type("navigation").get(0));
    let load = load.and_then(|own| own.dyn_into::<PerformanceNavigationTiming>().ok());
    if load.is_some_and(|own| own.type_() == NavigationType::Reload)
        && let Some(last) = Store::Tab.get(LAST_MARK)
    {
        let _ = window().history().and_then(|history| history.replace_state(&last.into(), ""));
    }
    Store::Tab.remove(LAST_MARK);
    browser::listen("pagehide", |_: Event| _ = mark().map(|mark| Store::Tab.set(LAST_MARK, &mark)));
}

/// The fragment that is being visited, and the notes that came with it.
pub fn visit() -> (String, Vec<String>) {
    (fragment(), VISIT.with(Get::get))
}

/// The part of the address from its `#` on.
pub fn fragment() -> String {
    window().location().hash().unwrap_or_default()
}

/// The page's whole address, with this fragment.
pub fn address(fragment: &str) -> String {
    let address = window().location().href().unwrap_or_default();
    format!("{}{fragment}", address.split('#').next().unwrap_or_default())
}

/// Visits a fragment, as a new entry of the history, which may come with its [`mark`].
pub fn go(fragment: &str, mark: Option<&str>, notes: Vec<String>) {
    let pushed = window().history().and_then(|history| {
        history.push_state_with_url(&mark.map_or(JsValue::NULL, JsValue::from), "", Some(fragment))
    });
    if pushed.is_err() {
        let _ = window().location().set_hash(fragment);
    }
    VISIT.with(|visit| visit.set(notes));
}

/// Goes on in a new entry of the history, with no new visit.
pub fn branch(mark: &str) {
    let _ = window().history().and_then(|history| history.push_state(&mark.into(), ""));
}

/// The name that the page has given to this entry of the history. A link just followed has none.
pub fn mark() -> Option<String> {
    window().history().ok()?.state().ok()?.as_string()
}

/// Names this entry of the history, and changes its fragment, with no new visit.
pub fn rewrite(mark: String, fragment: String) {
    let is_marked = self::mark().as_ref() == Some(&mark);
    let wait = REWRITTEN_AT.get() + REWRITE_EVERY_MS - browser::now();
    let write = move || {
        REWRITTEN_AT.set(browser::now());
        // The game is saved apart from its address.
        let _ = window()
            .history()
            .and_then(|history| history.replace_state_with_url(&mark.into(), "", Some(&fragment)));
    };
    if is_marked && wait > 0.0 { browser::after(wait as u32, write) } else { write() }
}
