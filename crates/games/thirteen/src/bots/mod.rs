//! Thirteen's own opponents.

mod greedy;
mod guidance;
mod habit;
mod master;
mod sure_win;

use turnchart::prelude::*;

use crate::Thirteen;
pub(crate) use guidance::{likelihood, policy};

pub(crate) const ALL: &[BotInfo] = &[
    BotInfo::new("master", "Master", "Counts the cards, and plays out the deals that they allow."),
    BotInfo::new("greedy", "Greedy", "Leads its longest run, and answers as cheaply as it can."),
];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Thirteen>>> {
    match name {
        "greedy" => Some(Box::new(greedy::Greedy)),
        // The generic expert, with this game's guidance, would be as strong as the master.
        "expert" => Some(Box::new(master::Master { playouts: 75 })),
        "master" => Some(Box::new(master::Master { playouts: u64::MAX })),
        _ => None,
    }
}
