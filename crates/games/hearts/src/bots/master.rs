//! The master: it deals the unseen cards again and again, and tries each of its moves on each deal.

use std::cmp::Reverse;

use turnchart::prelude::*;

use super::habit;
use crate::position::Position;
use crate::rules::each_pass;
use crate::sheet::Sheet;
use crate::{Cards, Hearts, Move, SeatView};

/// How many of the 286 passes are tried.
const PASSES: usize = 40;
/// Once one move is left, this many deals are enough to judge the position by.
const ENOUGH: u32 = 200;

pub(super) struct Master;

impl Bot<Hearts> for Master {
    fn think(
        &mut self,
        seen: &Seen<Hearts>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let (view, seat) = (seen.view(), seen.seat());
        let mut tallies: Vec<(Move, f32)> =
            shortlist(view, rng).into_iter().map(|choice| (choice, 0.0)).collect();
        let (mut deals, mut games) = (0, 0);
        while (tallies.len() > 1 || deals < ENOUGH) && !clock.is_spent(games) {
            let deal = view.deal(rng);
            let passes = (!view.choosing().is_empty()).then(|| deal.hands.map(habit::pass));
            for (choice, total) in &mut tallies {
                let mut sheet = view.sheet;
                let next = after(deal, passes.unwrap_or_default(), &sheet, seat, *choice);
                sheet.add(habit::play_out(next));
                *total += worth(&sheet, seat);
            }
            (deals, games) = (deals + 1, games + tallies.len() as u64);
            // A move is dropped once it trails by about three standard errors.
            let most = tallies.iter().map(|&(_, total)| total).reduce(f32::max)?;
            tallies.retain(|&(_, total)| most - total <= 0.8 * (deals as f32 + 4.0).sqrt());
        }
        let &(choice, total) = tallies.iter().min_by(|one, other| other.1.total_cmp(&one.1))?;
        Some(Thought::new(choice).expecting((total + 1.0) / (deals as f32 + 3.0)).counted(games))
    }
}

/// The moves that are worth trying, with the habit's own first.
fn shortlist(view: &SeatView, rng: &mut Rng) -> Vec<Move> {
    let hand = view.hand();
    if view.choosing().is_empty() {
        let deal = view.deal(rng);
        let usual = habit::choose(&deal);
        let others = deal.playable().iter().filter(|&card| Some(card) != usual);
        return usual.into_iter().chain(others).map(Move::Play).collect();
    }
    let (mut passes, usual) = (Vec::new(), habit::pass(hand));
    each_pass(hand, |cards| passes.push(cards));
    passes.sort_by_cached_key(|&cards| {
        let dangers = cards.iter().map(|card| habit::danger(card, (hand - cards).toggled(card)));
        (cards != usual, Reverse(dangers.sum::<i32>()))
    });
    passes.into_iter().take(PASSES).map(Move::Pass).collect()
}

fn after(
    mut deal: Position,
    mut passes: [Cards; 4],
    sheet: &Sheet,
    seat: Seat,
    choice: Move,
) -> Position {
    match choice {
        Move::Pass(cards) => {
            passes[seat.index() % 4] = cards;
            deal.exchange(passes, sheet.direction);
            deal.find_2c();
        }
        Move::Play(card) => habit::play(&mut deal, card),
        Move::Retry => {}
    }
    deal
}

/// From 0 to 1: half for the chance to beat each rival, and half for that to beat them all. A lead
/// counts for less while much of the game is to come.
fn worth(sheet: &Sheet, seat: Seat) -> f32 {
    let doubt = match sheet.headroom() {
        0 => 2.0,
        headroom => 10.0 + f32::from(headroom) / 5.0,
    };
    let score = |ahead: usize| f32::from(sheet.scores[(seat.index() + ahead) % 4]);
    let chances = [1, 2, 3].map(|ahead| {
        let lead = score(ahead) - score(0);
        0.5 + 0.5 * lead / (lead.abs() + doubt)
    });
    chances.iter().sum::<f32>() / 6.0 + chances.iter().product::<f32>() / 2.0
}
