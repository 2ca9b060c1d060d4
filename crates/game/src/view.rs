//! What a seat may know.

use serde::Serialize;
use serde::de::DeserializeOwned;
use turnchart_machine::Rng;

use crate::{Game, Seat};

/// What one seat may know of the game `G`. Boards and bots get this and nothing else.
///
/// A game without secrets is its own view: `type View = Self`.
pub trait View<G>:
    Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Whether seats know different things.
    const SECRET: bool = true;

    /// What `seat` knows; with no seat, what an onlooker knows.
    fn of(game: &G, seat: Option<Seat>) -> Self;

    /// A whole game that would look like this, with what is hidden dealt at random.
    fn imagine(&self, rng: &mut Rng) -> G;

    /// How well an [imagined](Self::imagine) game explains the moves that were seen, from 0 to 1.
    /// The levels from `expert` up search a deal more often in proportion.
    #[inline]
    fn likelihood(&self, _imagined: &G) -> f32 {
        1.0
    }
}

impl<G: Clone + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static> View<G> for G {
    const SECRET: bool = false;

    fn of(game: &G, _: Option<Seat>) -> G {
        game.clone()
    }

    #[inline]
    fn imagine(&self, _: &mut Rng) -> G {
        self.clone()
    }
}

/// A view from the JSON in which boards and bots are sent it.
pub(crate) fn read<G: Game>(json: &str) -> Result<G::View, String> {
    serde_json::from_str(json).map_err(|error| format!("the view is damaged: {error}"))
}
