//! The Web Worker in which the page's bots think.

use turnchart::prelude::*;

const GAME: Playable = Playable::of::<rules::MyGame>();

fn main() {
    turnchart::worker::serve(&[GAME]);
}
