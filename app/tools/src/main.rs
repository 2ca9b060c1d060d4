//! The Web Worker for all but the bots' moves. It is fetched when it is first needed.

fn main() {
    turnchart::worker::serve(turnchart_games::ALL);
}
