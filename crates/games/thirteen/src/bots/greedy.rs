//! Greedy sheds what it can at once, and never plans.

use std::cmp::Reverse;

use turnchart::prelude::*;

use crate::{Cards, Move, Shape, Thirteen};

pub(super) struct Greedy;

/// The play that Greedy makes among the legal `plays`; none is a pass.
pub(super) fn choose(plays: impl Iterator<Item = Cards> + Clone, to_beat: Cards) -> Option<Cards> {
    if let Some(shape) = Shape::of(to_beat) {
        // A bomb counts as higher than any play of the table's own kind.
        return plays.min_by_key(|&cards| {
            let bomb = (Shape::of(cards) != Some(shape)).then(|| match Shape::of(cards) {
                Some(Shape::Pairs(3)) => 0,
                _ => cards.len(),
            });
            (bomb, cards)
        });
    }
    let runs = plays.clone().filter(|&cards| matches!(Shape::of(cards), Some(Shape::Run(_))));
    let sets = plays.filter(|&cards| matches!(Shape::of(cards), Some(Shape::Set(_))));
    runs.min_by_key(|&cards| (Reverse(cards.len()), cards))
        .or_else(|| sets.min_by_key(|cards| (cards.iter().next(), Reverse(cards.len()))))
}

impl Bot<Thirteen> for Greedy {
    fn think(
        &mut self,
        seen: &Seen<Thirteen>,
        _: &Clock<'_>,
        _: &mut Rng,
    ) -> Option<Thought<Move>> {
        let legal = seen.legal();
        let plays = legal.iter().filter_map(|&choice| match choice {
            Move::Play(cards) => Some(cards),
            _ => None,
        });
        let play = choose(plays, seen.view().to_beat()).map(Move::Play);
        play.or(legal.last().copied()).map(Thought::new)
    }
}
