//! The bots' Web Worker. It is a package of its own, so that it is built without Leptos.

fn main() {
    turnchart::worker::serve_bots(turnchart_games::BOTS);
}
