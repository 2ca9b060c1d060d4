//! The shipped games in the browser: a board for each, on the framework's public API alone.

mod cards;
mod hearts;
mod merels;
mod quarto;
mod quoridor;
mod shapes;
mod thirteen;

use turnchart::prelude::*;
use turnchart::web::AnyPage;

/// A game's page, with the diagram that `build.rs` drew of the chart of the same name.
macro_rules! page {
    ($name:ident) => {
        $name::page().tools("tools").diagram(include_str!(concat!(
            env!("OUT_DIR"),
            "/",
            stringify!($name),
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
