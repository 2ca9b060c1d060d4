//! The browser's services, in the form that the page needs them.

use std::time::Duration;

use leptos::prelude::*;
use turnchart_chart::{limits, text};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::{
    Blob, Element, Event, EventTarget, File, HtmlElement, MutationObserver, MutationObserverInit,
    Url,
};

/// Calls `then` in `ms` milliseconds, unless the reactive owner is cleaned up first.
pub fn after(ms: u32, then: impl FnOnce() + 'static) {
    // A browser runs a longer timer at once.
    let wait = Duration::from_millis(ms.min(i32::MAX as u32).into());
    start_timer(wait, Box::new(then));
}

fn start_timer(wait: Duration, then: Box<dyn FnOnce()>) {
    let owner = Owner::current().unwrap_or_default().downgrade();
    let then = move || {
        if let Some(owner) = owner.upgrade() {
            owner.with(then);
        }
    };
    if let Ok(timer) = set_timeout_with_handle(then, wait) {
        on_cleanup(move || timer.clear());
    }
}

/// It listens until it is dropped.
pub struct Listener {
    target: EventTarget,
    event: &'static str,
    closure: Closure<dyn Fn(Event)>,
}

impl Listener {
    /// Calls `then` at each such event that reaches the target.
    pub fn new(target: &EventTarget, event: &'static str, then: Box<dyn Fn(Event)>) -> Self {
        let closure = Closure::<dyn Fn(Event)>::new(move |event| untrack(|| then(event)));
        let _ = target.add_event_listener_with_callback(event, closure.as_ref().unchecked_ref());
        Self { target: target.clone(), event, closure }
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        let callback = self.closure.as_ref().unchecked_ref();
        let _ = self.target.remove_event_listener_with_callback(self.event, callback);
    }
}

/// Listens to the window until the reactive owner is cleaned up.
pub fn listen<E: JsCast>(event: &'static str, then: impl Fn(E) + 'static) {
    listen_to(&window(), event, Box::new(move |event| then(event.unchecked_into())));
}

/// Listens to any target until the reactive owner is cleaned up.
pub fn listen_to(target: &EventTarget, event: &'static str, then: Box<dyn Fn(Event)>) {
    let owner = Owner::current().unwrap_or_default().downgrade();
    let then = move |event| _ = owner.upgrade().map(|owner| owner.with(|| then(event)));
    StoredValue::new_local(Listener::new(target, event, Box::new(then)));
}

/// Calls `then` whenever the elements or the text inside `root` have changed, until the reactive
/// owner is cleaned up.
pub fn observe(root: &Element, then: Box<dyn FnMut()>) {
    let changed = Closure::wrap(then);
    let Ok(observer) = MutationObserver::new(changed.as_ref().unchecked_ref()) else { return };
    let options = MutationObserverInit::new();
    options.set_subtree(true);
    options.set_child_list(true);
    options.set_character_data(true);
    let _ = observer.observe_with_options(root, &options);
    let kept = StoredValue::new_local((observer, changed));
    on_cleanup(move || _ = kept.try_with_value(|(observer, _)| observer.disconnect()));
}

/// Milliseconds since the page was opened.
pub fn now() -> f64 {
    window().performance().map_or(0.0, |performance| performance.now())
}

/// A number of `bits` bits, at most 52, that nobody can foresee.
pub fn random(bits: u32) -> u64 {
    (js_sys::Math::random() * (1u64 << bits) as f64) as u64
}

/// The address of a file that was built with the page.
pub fn asset(name: &str) -> String {
    let meta = document().query_selector("meta[name=turnchart-assets]").ok().flatten();
    format!("./{}{name}", meta.and_then(|meta| meta.get_attribute("content")).unwrap_or_default())
}

/// The elements inside `root` that match.
pub fn all(root: &Element, selector: &str) -> Vec<Element> {
    let Ok(nodes) = root.query_selector_all(selector) else { return Vec::new() };
    (0..nodes.length()).filter_map(|index| Some(nodes.get(index)?.unchecked_into())).collect()
}

/// The element that an event came from, or the nearest around it, that matches.
pub fn source(event: &Event, selector: &str) -> Option<Element> {
    event.target()?.dyn_into::<Element>().ok()?.closest(selector).ok()?
}

/// The number in an attribute of the element that an event came from, or of one around it.
pub fn number(event: &Event, attribute: &str) -> Option<usize> {
    source(event, &format!("[{attribute}]"))?.get_attribute(attribute)?.parse().ok()
}

/// Focuses an element of HTML or of SVG.
pub fn focus(element: &Element) {
    let _ = element.unchecked_ref::<HtmlElement>().focus();
}

/// Scrolls whatever holds an element, as little as shows it.
pub fn reveal(element: &Element) {
    let options = web_sys::ScrollIntoViewOptions::new();
    options.set_block(web_sys::ScrollLogicalPosition::Nearest);
    element.scroll_into_view_with_scroll_into_view_options(&options);
}

/// Scrolls a list, and not the page, until its current item shows.
pub fn reveal_current(list: &Element) {
    let Some(item) = all(list, "[aria-current]").pop() else { return list.set_scroll_top(0) };
    let (outer, inner) = (list.get_bounding_client_rect(), item.get_bounding_client_rect());
    let by = (inner.bottom() - outer.bottom() + 8.0).max(0.0).min(inner.top() - outer.top() - 8.0);
    list.set_scroll_top(list.scroll_top() + by as i32);
}

/// Adds an empty element to the page's head, for as long as the page lasts.
pub fn add_to_head(tag: &str) -> Option<Element> {
    let element = document().create_element(tag).ok()?;
    document().head()?.append_child(&element).ok().map(|_| element)
}

/// Adds CSS to the page.
pub fn add_style(css: &str) {
    add_to_head("style").inspect(|style| style.set_text_content(Some(css)));
}

/// Offers bytes as a file to save.
pub fn download(name: &str, bytes: &[u8]) -> Result<(), JsValue> {
    let parts = js_sys::Array::of1(&js_sys::Uint8Array::from(bytes));
    let url = Url::create_object_url_with_blob(&Blob::new_with_u8_array_sequence(&parts)?)?;
    let link = document().create_element("a")?;
    link.set_attribute("href", &url)?;
    link.set_attribute("download", name)?;
    link.unchecked_ref::<HtmlElement>().click();
    Url::revoke_object_url(&url)
}

/// Puts text on the clipboard, and tells whether the browser allowed that.
pub fn copy(text: &str, done: impl FnOnce(bool) + 'static) {
    let clipboard = window().navigator().clipboard();
    // A page that was not loaded over HTTPS has none.
    if clipboard.is_undefined() {
        return done(false);
    }
    let written = JsFuture::from(clipboard.write_text(text));
    spawn_local(async move { done(written.await.is_ok()) });
}

/// Reads a file in any of the encodings that people save text in. Only if it `may_guess` does that
/// include Windows-1252.
pub fn read_file(
    file: &File,
    may_guess: bool,
    done: impl FnOnce(Result<String, String>) + 'static,
) {
    let name = file.name();
    if file.size() > limits::BYTES as f64 {
        return done(Err(format!("{name}: {}", text::TextError::TooLarge)));
    }
    let read = JsFuture::from(file.array_buffer());
    spawn_local(async move {
        let bytes = read.await.map(|buffer| js_sys::Uint8Array::new(&buffer).to_vec());
        let bytes = bytes.map_err(|_| format!("{name} cannot be read"));
        let decode = |bytes: Vec<u8>| match may_guess {
            true => text::decode_or_guess(&bytes).map(|(text, _)| text),
            false => text::decode(&bytes),
        };
        done(bytes.and_then(|bytes| decode(bytes).map_err(|why| format!("{name}: {why}"))));
    });
}
