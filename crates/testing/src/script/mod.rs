//! Replay scripts: a saved game, a bug report and a test in one format.

mod error;
mod expect;
mod files;
mod lints;
mod read;
mod run;
mod step;
mod write;

pub use error::ScriptError;
pub use run::Thinker;
pub(crate) use run::{Runner, catch_panic, no_bots};
pub(crate) use step::Step;
use turnchart_chart::Source;

use turnchart_game::Setup;

/// The newest version of the format.
const FORMAT: u32 = 1;

/// A game's set-up, its moves, and what is expected on the way. It displays as its file's text.
///
/// ```
/// use turnchart_testing::Script;
///
/// let script = Script::parse("opening.ron", r#"
///     Replay(
///         format: 1,
///         game: "quarto",
///         seed: 7,
///         steps: [Play("TDRH a1"), Expect(state: "Playing.SelectPiece", seat: 0, legal: 15)],
///     )"#)?;
/// assert_eq!((script.game(), script.setup().seed), ("quarto", 7));
/// # Ok::<(), turnchart_testing::ScriptError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Script {
    game: String,
    /// The version of the rules that it was written under.
    rules: u32,
    setup: Setup,
    time_left_ms: Vec<u64>,
    steps: Vec<Step>,
    /// Where a step stands in it is worked out only when that step fails.
    source: Source,
}

impl Script {
    /// The name of its game.
    pub fn game(&self) -> &str {
        &self.game
    }

    /// What its match starts from.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// This script with each seat's time, for a game that is saved with its clocks.
    pub fn with_time_left(self, time_left_ms: &[u64]) -> Self {
        Self { time_left_ms: time_left_ms.to_vec(), ..self }
    }
}
