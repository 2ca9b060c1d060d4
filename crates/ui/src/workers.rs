//! A pool of Web Workers. A request belongs to the reactive owner that made it: when that is
//! cleaned up, the worker is stopped and no reply comes.
//!
//! A worker's first message is `ready`. Each later one is the JSON of a `Result<T, String>`.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use serde::Serialize;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, WorkerOptions, WorkerType};

use crate::browser;

const READY: &str = "ready";
const MOST_IDLE: usize = 2;

/// It gets the worker's reply, and tells whether the worker is still of use.
type OnReply = Box<dyn FnOnce(Result<String, String>) -> bool>;

struct Worker {
    id: u32,
    binary: &'static str,
    thread: web_sys::Worker,
    is_ready: bool,
    request: Option<Request>,
    _listener: Closure<dyn Fn(Event)>,
}

struct Request {
    id: u32,
    message: String,
    on_reply: OnReply,
}

thread_local! {
    static POOL: RefCell<Vec<Worker>> = const { RefCell::new(Vec::new()) };
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

fn new_id() -> u32 {
    LAST_ID.replace(LAST_ID.get() + 1)
}

impl Worker {
    fn spawn(binary: &'static str) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let address = browser::asset(&format!("{binary}_loader.js"));
        let (id, thread) = (new_id(), web_sys::Worker::new_with_options(&address, &options).ok()?);
        let listener = Closure::<dyn Fn(Event)>::new(move |event| receive(id, &event));
        thread.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        thread.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { id, binary, thread, is_ready: false, request: None, _listener: listener })
    }

    fn send(&self) {
        if let Some(request) = self.request.as_ref().filter(|_| self.is_ready) {
            // If it does not arrive, the request runs out of time and is reported.
            let _ = self.thread.post_message(&request.message.as_str().into());
        }
    }

    fn serves(&self, request: u32) -> bool {
        self.request.as_ref().is_some_and(|own| own.id == request)
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        self.thread.set_onmessage(None);
        self.thread.set_onerror(None);
        self.thread.terminate();
    }
}

fn take(is_it: impl Fn(&Worker) -> bool) -> Option<Worker> {
    POOL.with_borrow_mut(|pool| Some(pool.swap_remove(pool.iter().position(is_it)?)))
}

fn put_back(worker: Worker) {
    POOL.with_borrow_mut(|pool| {
        let idle = pool.iter().filter(|worker| worker.request.is_none()).count();
        if worker.request.is_some() || idle < MOST_IDLE {
            pool.push(worker);
        }
    });
}

fn receive(id: u32, event: &Event) {
    event.prevent_default();
    let Some(mut worker) = take(|worker| worker.id == id) else { return };
    let message = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().as_string());
    if message.as_deref() == Some(READY) {
        worker.is_ready = true;
        worker.send();
        return put_back(worker);
    }
    let reply = message.ok_or_else(|| "the worker crashed or could not be loaded".to_owned());
    if worker.request.take().is_some_and(|request| (request.on_reply)(reply)) {
        put_back(worker);
    }
}

fn post(binary: &'static str, message: String, ms: u32, on_reply: OnReply) {
    let idle = take(|worker| worker.binary == binary && worker.request.is_none());
    let Some(mut worker) = idle.or_else(|| Worker::spawn(binary)) else {
        on_reply(Err("the browser would not start a worker".to_owned()));
        return;
    };
    let id = new_id();
    worker.request = Some(Request { id, message, on_reply });
    worker.send();
    put_back(worker);
    on_cleanup(move || drop(take(|worker| worker.serves(id))));
    browser::after(ms, move || {
        if let Some(request) =
            take(|worker| worker.serves(id)).and_then(|mut own| own.request.take())
        {
            (request.on_reply)(Err("it took too long, and was stopped".to_owned()));
        }
    });
}

/// Posts a request to a worker of this binary, which has `ms` milliseconds to load and to reply. A
/// worker that replies with an error may have panicked, and is not used again.
pub fn ask<T: DeserializeOwned>(
    binary: &'static str,
    request: &impl Serialize,
    ms: u32,
    done: impl FnOnce(Result<T, String>) + 'static,
) {
    let on_reply = move |text: Result<String, String>| {
        let damaged = |_| Err("the worker's reply is damaged".to_owned());
        let reply = text.and_then(|text| serde_json::from_str(&text).unwrap_or_else(damaged));
        let is_sound = reply.is_ok();
        done(reply);
        is_sound
    };
    post(binary, serde_json::to_string(request).unwrap_or_default(), ms, Box::new(on_reply));
}
