//! Thirteen's own opponents.

mod greedy;

use turnchart::prelude::*;

use crate::Thirteen;

pub(crate) const ALL: &[BotInfo] =
    &[BotInfo::new("greedy", "Greedy", "Leads its longest run, and answers as cheaply as it can.")];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Thirteen>>> {
    match name {
        "greedy" => Some(Box::new(greedy::Greedy)),
        _ => None,
    }
}
