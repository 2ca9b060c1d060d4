//! The worker's loop.

use serde::Serialize;
use turnchart_ai::{Bots, Playable};
use turnchart_game::Link;
use turnchart_protocol::Job;
use wasm_bindgen::prelude::*;
use web_sys::{DedicatedWorkerGlobalScope, MessageEvent};

use crate::job;

/// The worker's first message. One that is posted to it earlier is lost.
const READY: &str = "ready";

/// Answers the page's requests about these games, for as long as the worker lives.
pub fn serve(games: &'static [Playable]) {
    let find = |name: &str| find(games, name, |game| game.definition().name());
    serve_jobs(move |job, now| {
        let definition = |name: &str| find(name).map(Playable::definition);
        Ok(match job {
            Job::Think(question) => json(&find(&question.game)?.think_with(&question, now)),
            Job::Draw { game, edited, folded, frame } => {
                json(&job::draw(definition(&game)?, edited.as_deref(), &folded, frame))
            }
            Job::Locate { game } => json(&job::locate(definition(&game)?)),
            Job::Write { link, is_list } => {
                json(&job::write(&definition, &Link::parse(&link), is_list))
            }
            Job::Read { link, name, content } => {
                json(&job::read(&definition, &Link::parse(&link), &name, content))
            }
        })
    });
}

/// As [`serve`], for the bots' moves alone, which takes a third of the download. Each game's `Page`
/// then names another binary for the rest, with `tools`.
pub fn serve_bots(games: &'static [Bots]) {
    serve_jobs(move |job, now| match job {
        Job::Think(question) => {
            Ok(json(&find(games, &question.game, Bots::game)?.think_with(&question, now)))
        }
        _ => Err("this worker has only bots; name another with `Page::tools`".to_owned()),
    });
}

fn find<'a, T>(
    games: &'a [T],
    name: &str,
    name_of: fn(&T) -> &'static str,
) -> Result<&'a T, String> {
    let found = games.iter().find(|game| name_of(game).eq_ignore_ascii_case(name));
    found.ok_or_else(|| format!("there is no game `{name:.60}` here"))
}

fn serve_jobs(run: impl Fn(Job, &dyn Fn() -> f64) -> Result<String, String> + 'static) {
    let clock = scope().performance();
    let now = move || clock.as_ref().map_or_else(js_sys::Date::now, web_sys::Performance::now);
    answer(move |message| {
        let job = serde_json::from_str(message).map_err(|error| error.to_string());
        job.and_then(|job| run(job, &now)).unwrap_or_else(failure)
    });
}

/// The loop of any worker: replies to each of the page's messages. A panic is reported as the JSON
/// of an `Err`.
pub fn answer(reply: impl Fn(&str) -> String + 'static) {
    // A panic ends in a trap, which tells the page nothing but that there was one.
    std::panic::set_hook(Box::new(|panic| post(&failure(panic.to_string()))));
    let listener = Closure::<dyn Fn(MessageEvent)>::new(move |message: MessageEvent| {
        post(&reply(&message.data().as_string().unwrap_or_default()));
    });
    scope().set_onmessage(Some(listener.into_js_value().unchecked_ref()));
    post(READY);
}

fn failure(why: String) -> String {
    json(&Err::<(), _>(why))
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn json(reply: &impl Serialize) -> String {
    serde_json::to_string(reply).unwrap_or_default()
}

fn post(text: &str) {
    // Only a value that cannot be cloned fails to post, and a string can.
    let _ = scope().post_message(&text.into());
}
