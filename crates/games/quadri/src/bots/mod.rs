//! Quadri's own opponents.

mod master;
mod owl;

use turnchart::prelude::*;

use crate::Quadri;
pub(crate) use master::look_ahead;
pub(crate) use owl::wise_move;

pub(crate) const ALL: &[BotInfo] =
    &[BotInfo::new("owl", "Wise Owl", "Wins when it can, and hands you a win only when it must.")];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Quadri>>> {
    match name {
        "owl" => Some(Box::new(owl::Owl)),
        "master" => Some(Box::new(master::Master)),
        _ => None,
    }
}
