//! The shipped games in the browser: a board for each, on the framework's public API alone.

mod camera;
mod cards;
mod hearts;
mod merels;
mod quadri;
mod quarto;
mod quoridor;
mod shapes;
mod supply;
mod thirteen;
mod tile;
mod turning;
mod verdict;

use turnchart::prelude::*;
use turnchart::web::AnyPage;

/// A game's page, with the diagram that `build.rs` drew of its chart.
macro_rules! page {
    (quadri) => {
        page!(quadri, quarto)
    };
    ($name:ident) => {
        page!($name, $name)
    };
    ($name:ident, $chart:ident) => {
        $name::page().tools("tools").diagram(include_str!(concat!(
            env!("OUT_DIR"),
            "/",
            stringify!($chart),
            ".svg"
        )))
    };
}

macro_rules! pages {
    ($($name:ident: $game:ty,)*) => {
        /// The site, with every shipped game.
        pub fn app() -> App {
            App::new("turnchart")
                .intro(
                    "Pick a game, and play.",
                    "turnchart is a framework for turn-based games. Each is run by a statechart, \
                     which you can watch beside the board.",
                )
                $(.game(page!($name)))*
                .annex("studio", "Studio")
        }

        /// Every shipped game's page, for the studio.
        pub fn pages() -> Vec<AnyPage> {
            vec![$(page!($name).into()),*]
        }
    };
}

turnchart_games::games!(pages);
