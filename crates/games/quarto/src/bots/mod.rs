//! Quarto's own opponents.

mod owl;

use turnchart::prelude::*;

use crate::{Move, Quarto};

pub(crate) const ALL: &[BotInfo] = &[
    BotInfo::new("panda", "Panda", "Selects and places at random."),
    BotInfo::new("owl", "Wise Owl", "Wins when it can, and hands you a win only when it must."),
];

pub(crate) fn named(name: &str) -> Option<Box<dyn Bot<Quarto>>> {
    match name {
        "panda" => Some(Box::new(Panda)),
        "owl" => Some(Box::new(owl::Owl)),
        "master" => Some(Box::new(Master)),
        _ => None,
    }
}

struct Panda;

impl Bot<Quarto> for Panda {
    fn think(
        &mut self,
        seen: &Seen<Quarto>,
        _: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        rng.pick(&seen.legal()).copied().map(Thought::new)
    }
}

struct Master;

impl Bot<Quarto> for Master {
    fn think(
        &mut self,
        seen: &Seen<Quarto>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        // Only the chart knows of a resignation.
        seen.legal().first()?;
        seen.view().solve(clock, rng)
    }
}
