//! Merels' own opponents.

use turnchart::prelude::*;

use crate::Merels;

pub(crate) const ALL: &[BotInfo] = &[];

pub(crate) fn named(_name: &str) -> Option<Box<dyn Bot<Merels>>> {
    None
}
