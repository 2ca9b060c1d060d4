//! A statechart framework for turn-based games. This is the one crate that a game depends on.
//!
//! ```
//! use turnchart::prelude::*;
//!
//! assert_eq!(Outcome::Won(Seat::new(0)).to_string(), "Player 1 wins");
//! ```

#[cfg(feature = "testing")]
#[doc(hidden)]
pub mod testing;

pub use turnchart_ai as ai;
pub use turnchart_chart as chart;
#[cfg(feature = "cli")]
pub use turnchart_commands as cli;
#[cfg(feature = "import")]
pub use turnchart_import as import;
#[cfg(feature = "web")]
pub use turnchart_leptos as web;
pub use turnchart_machine as machine;
pub use turnchart_macros::chart;
pub use turnchart_referee as referee;
#[cfg(feature = "worker")]
pub use turnchart_worker as worker;

/// Games, matches and frames, with the tools that test them.
pub mod game {
    pub use turnchart_game::*;
    pub use turnchart_testing::*;
}

/// All that a game needs, in one import.
pub mod prelude {
    pub use serde::{Deserialize, Serialize};
    pub use turnchart_ai::Playable;
    pub use turnchart_game::{
        Bot, BotInfo, Clock, Colour, Definition, Evaluation, Game, GameOption, Match, MoveList,
        Options, Outcome, Picture, Proof, Seal, Seat, Seats, Seen, Setup, Standings, Style,
        Thought, View, serde_as_text, token_enum,
    };
    #[cfg(feature = "web")]
    pub use turnchart_leptos::prelude::*;
    pub use turnchart_machine::{Rng, Verdict, require};
    pub use turnchart_macros::chart;
    pub use turnchart_testing::check_game;
}
