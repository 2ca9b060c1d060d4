//! The studio: a chart's text beside its diagram. The page loads this binary at the first visit to
//! `#/studio`, and again as a worker, which reads, draws and simulates the chart, so the page never freezes.

mod downloads;
mod drafts;
mod editor;
mod link;
mod page;
mod play;
mod reading;
mod simulation;
mod simulator;
mod work;

use turnchart::web::internal::mount_annex;

fn main() {
    if leptos::web_sys::window().is_some() {
        mount_annex(work::BINARY, include_str!("../../../style/studio.css"), page::page);
    } else {
        turnchart::worker::answer(work::answer);
    }
}
