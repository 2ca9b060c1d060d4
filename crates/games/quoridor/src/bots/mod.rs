//! Quoridor's own opponents.

mod costs;
mod four;
mod judgement;
mod master;
mod numbers;
mod routes;
mod scripted;

use turnchart::game::Tuning;
use turnchart::prelude::*;

use crate::Quoridor;
use judgement::{SHIPPED, WEIGHTS};
pub(crate) use master::EVALUATION;
use master::Master;
use numbers::{EVOLVED, Numbers};
use scripted::Scripted;

pub(crate) const ALL: &[BotInfo] = &[
    BotInfo::new("master", "Master", "Saves its fences, seals its own way, and counts the race."),
    BotInfo::new("bot0", "Runner", "Walks its shortest path and places no fence."),
    BotInfo::new("bot1", "Blocker", "Runs, and fences when that costs you three steps."),
    BotInfo::new("bot2", "Tactician", "Varies its opening, keeps clear of fences, and blocks."),
    BotInfo::new(
        "bot3",
        "Evolved",
        "Follows the Tactician's rules, with numbers bred by self-play.",
    ),
];

pub(crate) const TUNINGS: &[Tuning<Quoridor>] = &[
    Tuning::bot("master", &WEIGHTS, |trial| Box::new(Master(WEIGHTS.with(trial)))),
    Tuning::bot("bot3", &EVOLVED, |trial| {
        Box::new(Scripted::Ruled(Numbers::of(EVOLVED.with(trial))))
    }),
];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Quoridor>>> {
    match name {
        "bot0" => Some(Box::new(Scripted::Runner)),
        "bot1" => Some(Box::new(Scripted::Ruled(Numbers::BOT1))),
        "bot2" => Some(Box::new(Scripted::Ruled(Numbers::BOT2))),
        "bot3" => Some(Box::new(Scripted::Ruled(Numbers::BOT3))),
        "master" => Some(Box::new(Master(SHIPPED))),
        _ => None,
    }
}
