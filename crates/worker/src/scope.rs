//! The worker's loop.

use turnchart_ai::Playable;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::job::{Job, READY, Reply};

/// Answers the page's requests about these games, for as long as the worker lives.
pub fn serve(games: &'static [Playable]) {
    let clock = scope().performance();
    let now = move || clock.as_ref().map_or_else(js_sys::Date::now, web_sys::Performance::now);
    answer(move |message| {
        let job = serde_json::from_str::<Job>(message).map_err(|error| error.to_string());
        json(&job.and_then(|job| job.run(games, &now)).unwrap_or_else(Reply::Failed))
    });
}

/// Replies to each of the page's messages.
#[doc(hidden)]
pub fn answer(reply: impl Fn(&str) -> String + 'static) {
    // A panic ends in a trap, which tells the page nothing but that there was one.
    std::panic::set_hook(Box::new(|panic| post(&json(&Reply::Crashed(panic.to_string())))));
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        post(&reply(&message.data().as_string().unwrap_or_default()));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(READY);
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn json(reply: &Reply) -> String {
    serde_json::to_string(reply).unwrap_or_default()
}

fn post(text: &str) {
    // Only a value that cannot be cloned fails to post, and a string can.
    let _ = scope().post_message(&text.into());
}
