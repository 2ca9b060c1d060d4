//! Opponents for any game.

mod playable;

pub use playable::Playable;
