//! The studio: a chart's text beside its diagram. The page loads this binary at the first visit to
//! `#/studio`, and again as a worker, which reads, draws and simulates the chart, so the page never freezes.

mod downloads;
mod drafts;
mod drawing;
mod editor;
mod link;
mod open;
mod page;
mod play;
mod reading;
mod simulation;
mod simulator;
mod studio;
mod text;
mod work;

use turnchart_ui::annex;

const STYLE: &str = concat!(
    include_str!("../../../style/studio.css"),
    include_str!("../../../style/studio-drawing.css")
);

fn main() {
    if web_sys::window().is_some() {
        annex::mount(work::BINARY, STYLE, page::page);
    } else {
        turnchart::worker::answer(work::answer);
    }
}
