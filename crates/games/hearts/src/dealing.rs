//! Dealing unseen cards so that nobody gets one that they are known not to hold.

use turnchart::prelude::*;

use crate::{Card, Cards};

/// Sets of seats are four bits here.
const GROUPS: std::ops::Range<usize> = 1..16;

/// Deals all of `cards`: to each seat as many as it `needs`, and none that it `lacks`.
pub(crate) fn deal(
    cards: Cards,
    mut needs: [u8; 4],
    lacks: [Cards; 4],
    rng: &mut Rng,
) -> [Cards; 4] {
    let sides = |group: usize| (0..4).filter(move |side| group >> side & 1 == 1);
    let open: usize = (0..4).map(|side| usize::from(needs[side] > 0) << side).sum();
    let takers = |card: Card| -> usize {
        sides(open).map(|side| usize::from(!lacks[side].contains(card)) << side).sum()
    };
    let bound = cards & sides(open).fold(Cards::NONE, |all, side| all | lacks[side]);
    // The room that a group has beside the cards that only its seats can take. By Hall's theorem,
    // the deal can be finished as long as no group has less than none.
    let mut room: [i32; 16] =
        std::array::from_fn(|group| sides(group).map(|side| i32::from(needs[side])).sum());
    for takers in bound.iter().map(takers) {
        GROUPS.filter(|group| takers & !group == 0).for_each(|group| room[group] -= 1);
    }

    let mut hands = [Cards::NONE; 4];
    for card in bound.shuffled(rng) {
        let takers = takers(card);
        let crowded = |side: usize| {
            GROUPS.filter(move |group| group >> side & 1 == 1 && takers & !group != 0)
        };
        let places = [0, 1, 2, 3].map(|side| {
            let fits = takers >> side & 1 == 1 && crowded(side).all(|group| room[group] > 0);
            if fits { needs[side] } else { 0 }
        });
        let Some(side) = draw(places, rng) else { continue };
        crowded(side).for_each(|group| room[group] -= 1);
        (hands[side], needs[side]) = (hands[side].toggled(card), needs[side] - 1);
    }
    let mut rest = (cards - bound).shuffled(rng);
    [0, 1, 2, 3].map(|side| hands[side] | rest.by_ref().take(needs[side].into()).collect())
}

/// A seat, each as likely as its number of places.
fn draw(places: [u8; 4], rng: &mut Rng) -> Option<usize> {
    let all: usize = places.into_iter().map(usize::from).sum();
    let lot = (all > 0).then(|| rng.below(all))?;
    (0..4).flat_map(|side| std::iter::repeat_n(side, places[side].into())).nth(lot)
}
