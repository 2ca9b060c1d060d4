//! Hearts' own opponents.

mod guidance;
mod habit;
mod master;

use turnchart::prelude::*;

use crate::Hearts;
pub(crate) use guidance::{likelihood, policy};

pub(crate) const ALL: &[BotInfo] = &[
    BotInfo::new("master", "Master", "Counts the cards, and plays out the deals that they allow."),
    BotInfo::new("careful", "Careful", "Passes its dangers, ducks tricks, and hunts the queen."),
];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Hearts>>> {
    match name {
        "careful" => Some(Box::new(habit::Careful)),
        "master" => Some(Box::new(master::Master)),
        _ => None,
    }
}
