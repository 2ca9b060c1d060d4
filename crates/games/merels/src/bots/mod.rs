//! Merels' own opponents.

mod judgement;
mod master;

use turnchart::game::Tuning;
use turnchart::prelude::*;

use crate::Merels;
use judgement::{SHIPPED, WEIGHTS};
pub(crate) use master::EVALUATION;
use master::Master;

pub(crate) const ALL: &[BotInfo] =
    &[BotInfo::new("master", "Master", "Takes away your room to move, then your men.")];

pub(crate) const TUNINGS: &[Tuning<Merels>] =
    &[Tuning::bot("master", &WEIGHTS, |trial| Box::new(Master(WEIGHTS.with(trial))))];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Merels>>> {
    match name {
        "master" => Some(Box::new(Master(SHIPPED))),
        _ => None,
    }
}
