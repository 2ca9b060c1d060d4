//! Quoridor's own opponents.

mod costs;
mod four;
mod judgement;
mod master;
mod routes;
mod scripted;

use turnchart::prelude::*;

use crate::Quoridor;
pub(crate) use master::EVALUATION;
use scripted::Scripted;

pub(crate) const ALL: &[BotInfo] = &[
    BotInfo::new("master", "Master", "Saves its fences, seals its own way, and counts the race."),
    BotInfo::new("bot0", "Runner", "Walks its shortest path and places no fence."),
    BotInfo::new("bot1", "Blocker", "Runs, and fences when that costs you three steps."),
    BotInfo::new("bot2", "Tactician", "Varies its opening, keeps clear of fences, and blocks."),
];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Quoridor>>> {
    match name {
        "bot0" => Some(Box::new(Scripted::Runner)),
        "bot1" => Some(Box::new(Scripted::Blocker)),
        "bot2" => Some(Box::new(Scripted::Tactician)),
        "master" => Some(Box::new(master::Master)),
        _ => None,
    }
}
