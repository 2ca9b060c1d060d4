//! Merels' own opponents.

mod judgement;
mod master;

use turnchart::prelude::*;

use crate::Merels;
pub(crate) use master::EVALUATION;

pub(crate) const ALL: &[BotInfo] =
    &[BotInfo::new("master", "Master", "Takes away your room to move, then your men.")];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Merels>>> {
    match name {
        "master" => Some(Box::new(master::Master)),
        _ => None,
    }
}
