//! A pool of Web Workers. A job belongs to the reactive owner that asked for it: when that is
//! cleaned up, the worker is stopped and no answer comes.

use std::cell::{Cell, RefCell};

use leptos::prelude::*;
use turnchart_game::{Answer, Proof, Question};
use turnchart_worker::{Job, READY};
use wasm_bindgen::prelude::*;
use web_sys::{Event, MessageEvent, Worker, WorkerOptions, WorkerType};

use crate::browser;

/// The binary that serves every [`Job`].
const WORKER: &str = "worker";
/// How long a worker may take beyond its job's own budget. That includes loading it.
const GRACE_MS: u32 = 20_000;
const MOST_IDLE: usize = 2;

/// It gets the worker's reply, and tells whether the worker is still of use.
type Done = Box<dyn FnOnce(Result<String, String>) -> bool>;

struct Hand {
    id: u32,
    binary: &'static str,
    worker: Worker,
    is_ready: bool,
    errand: Option<Errand>,
    _listener: Closure<dyn Fn(Event)>,
}

struct Errand {
    id: u32,
    message: String,
    done: Done,
}

thread_local! {
    static HANDS: RefCell<Vec<Hand>> = const { RefCell::new(Vec::new()) };
    static LAST_ID: Cell<u32> = const { Cell::new(0) };
}

fn new_id() -> u32 {
    LAST_ID.replace(LAST_ID.get() + 1)
}

impl Hand {
    fn hire(binary: &'static str) -> Option<Self> {
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let address = browser::asset(&format!("{binary}_loader.js"));
        let (id, worker) = (new_id(), Worker::new_with_options(&address, &options).ok()?);
        let listener = Closure::<dyn Fn(Event)>::new(move |event| hear(id, &event));
        worker.set_onmessage(Some(listener.as_ref().unchecked_ref()));
        worker.set_onerror(Some(listener.as_ref().unchecked_ref()));
        Some(Self { id, binary, worker, is_ready: false, errand: None, _listener: listener })
    }

    fn send(&self) {
        if let Some(errand) = self.errand.as_ref().filter(|_| self.is_ready) {
            // If it does not arrive, the job runs out of time and is reported.
            let _ = self.worker.post_message(&errand.message.as_str().into());
        }
    }

    fn has(&self, errand: u32) -> bool {
        self.errand.as_ref().is_some_and(|own| own.id == errand)
    }
}

impl Drop for Hand {
    fn drop(&mut self) {
        self.worker.set_onmessage(None);
        self.worker.set_onerror(None);
        self.worker.terminate();
    }
}

fn take(is_it: impl Fn(&Hand) -> bool) -> Option<Hand> {
    HANDS.with_borrow_mut(|hands| Some(hands.swap_remove(hands.iter().position(is_it)?)))
}

fn keep(hand: Hand) {
    HANDS.with_borrow_mut(|hands| {
        let idle = hands.iter().filter(|hand| hand.errand.is_none()).count();
        if hand.errand.is_some() || idle < MOST_IDLE {
            hands.push(hand);
        }
    });
}

fn hear(id: u32, event: &Event) {
    event.prevent_default();
    let Some(mut hand) = take(|hand| hand.id == id) else { return };
    let message = event.dyn_ref::<MessageEvent>().and_then(|event| event.data().as_string());
    if message.as_deref() == Some(READY) {
        hand.is_ready = true;
        hand.send();
        return keep(hand);
    }
    let reply = message.ok_or_else(|| "the worker crashed or could not be loaded".to_owned());
    if hand.errand.take().is_some_and(|errand| (errand.done)(reply)) {
        keep(hand);
    }
}

/// Posts a message to a worker of this binary, which has `ms` milliseconds to reply. `done` tells
/// whether the worker is still of use.
pub fn post(binary: &'static str, message: String, ms: u32, done: Done) {
    let idle = take(|hand| hand.binary == binary && hand.errand.is_none());
    let Some(mut hand) = idle.or_else(|| Hand::hire(binary)) else {
        done(Err("the browser would not start a worker".to_owned()));
        return;
    };
    let id = new_id();
    hand.errand = Some(Errand { id, message, done });
    hand.send();
    keep(hand);
    on_cleanup(move || drop(take(|hand| hand.has(id))));
    browser::after(ms, move || {
        if let Some(errand) = take(|hand| hand.has(id)).and_then(|mut hand| hand.errand.take()) {
            (errand.done)(Err("it took too long, and was stopped".to_owned()));
        }
    });
}

/// A reply, read by the browser: serde's reader would add 9 KB to the page.
struct Reply(JsValue);

impl Reply {
    fn get(&self, key: &str) -> Self {
        Self(js_sys::Reflect::get(&self.0, &key.into()).unwrap_or(JsValue::UNDEFINED))
    }

    fn text(&self, key: &str) -> Option<String> {
        self.get(key).0.as_string()
    }
}

/// Runs a job whose reply is of the variant `wanted`, and gives that variant's contents.
fn run(job: &Job, ms: u32, wanted: &'static str, done: Box<dyn FnOnce(Result<Reply, String>)>) {
    let read = move |text: Result<String, String>| {
        let damaged = || "the worker's reply is damaged".to_owned();
        let reply =
            text.and_then(|text| js_sys::JSON::parse(&text).map(Reply).map_err(|_| damaged()));
        let contents = reply.and_then(|reply| match reply.get(wanted) {
            contents if contents.0.is_object() => Ok(contents),
            _ => {
                Err(reply.text("Failed").or_else(|| reply.text("Crashed")).unwrap_or_else(damaged))
            }
        });
        let is_sound = contents.is_ok();
        done(contents);
        is_sound
    };
    post(WORKER, serde_json::to_string(job).unwrap_or_default(), ms + GRACE_MS, Box::new(read));
}

/// Lets a bot think.
pub(crate) fn think(question: Question, done: impl FnOnce(Result<Answer, String>) + 'static) {
    fn answer(thought: Reply) -> Answer {
        let mut answer = Answer::new(thought.text("choice").unwrap_or_default());
        answer.chance = thought.get("chance").0.as_f64().map(|chance| chance as u8);
        let proofs = [("win", Proof::Win), ("draw", Proof::Draw), ("loss", Proof::Loss)];
        let proof = thought.text("proof").unwrap_or_default();
        answer.proof = proofs.into_iter().find(|(name, _)| *name == proof).map(|(_, proof)| proof);
        answer
    }
    let ms = question.budget.ms.unwrap_or_default();
    run(&Job::Think(question), ms, "Thought", Box::new(|reply| done(reply.map(answer))));
}

/// Runs a job that gives text, and notes on it.
pub(crate) fn write(job: &Job, done: impl FnOnce(Result<(String, Vec<String>), String>) + 'static) {
    fn written(both: Reply) -> (String, Vec<String>) {
        let notes = (0..).map_while(|index| both.get("1").text(&index.to_string()));
        (both.text("0").unwrap_or_default(), notes.collect())
    }
    run(job, 0, "Text", Box::new(|reply| done(reply.map(written))));
}
