//! The games that ship with turnchart. The command, the app and its worker all read this one list.
//!
//! ```
//! assert!(turnchart_games::ALL.iter().any(|game| game.definition().name() == "quarto"));
//! ```

use turnchart::ai::{Bots, Playable};

/// Calls the macro `$each` with the list of games: each one's name, and its type.
#[macro_export]
macro_rules! games {
    ($each:ident) => {
        $each! {
            quarto: turnchart_quarto::Quarto,
            merels: turnchart_merels::Merels,
            quoridor: turnchart_quoridor::Quoridor,
            thirteen: turnchart_thirteen::Thirteen,
            hearts: turnchart_hearts::Hearts,
            quadri: turnchart_quadri::Quadri,
        }
    };
}

macro_rules! playable {
    ($($name:ident: $game:ty,)*) => {
        &[$(Playable::of::<$game>()),*]
    };
}

/// Every shipped game, with its bots.
pub const ALL: &[Playable] = games!(playable);

macro_rules! bots {
    ($($name:ident: $game:ty,)*) => {
        &[$(Bots::of::<$game>()),*]
    };
}

/// Every shipped game's bots alone.
pub const BOTS: &[Bots] = games!(bots);
