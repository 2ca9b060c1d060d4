//! The master: it deals the unseen cards again and again, and tries each of its plays on each deal.

use std::cmp::Reverse;

use turnchart::prelude::*;

use super::habit::{self, Habit};
use super::sure_win;
use crate::position::Position;
use crate::{Cards, Move, SeatView, Thirteen};

/// The most plays that are tried. A long run can be made in hundreds of ways.
const WIDTH: usize = 32;
/// Once one play is left, this many deals are enough to judge the position by.
const ENOUGH: u64 = 400;

pub(super) struct Master {
    /// The most games that it plays out for one move.
    pub playouts: u64,
}

impl Bot<Thirteen> for Master {
    fn think(
        &mut self,
        seen: &Seen<Thirteen>,
        clock: &Clock<'_>,
        rng: &mut Rng,
    ) -> Option<Thought<Move>> {
        let thought = think(seen.view(), &clock.part(100, self.playouts), rng)?;
        Some(thought.map(|cards| if cards.is_empty() { Move::Pass } else { Move::Play(cards) }))
    }
}

fn think(view: &SeatView, clock: &Clock<'_>, rng: &mut Rng) -> Option<Thought<Cards>> {
    let any_deal = deal_from(view, rng);
    let (mut plays, habit) = (Vec::new(), Habit::of(&any_deal));
    habit::each_play(&any_deal, |cards| plays.push(cards));
    if let Some(play) = sure_win::find(&any_deal, &plays) {
        return Some(Thought::new(play).proved(Proof::Win));
    }
    plays.sort_by_cached_key(|&cards| (Reverse(habit.liking(cards)), cards));
    let mut tallies: Vec<(Cards, u64)> =
        plays.iter().take(WIDTH).map(|&cards| (cards, 0)).collect();
    let (mut deals, mut games) = (0, 0);
    while (tallies.len() > 1 || deals < ENOUGH) && !clock.is_spent(games) {
        let (deal, eager) = likely_deal(view, rng);
        for (cards, wins) in &mut tallies {
            let mut next = deal;
            let is_won =
                habit::play(&mut next, *cards) || habit::play_out(next, eager) == deal.side();
            *wins += u64::from(is_won);
        }
        (deals, games) = (deals + 1, games + tallies.len() as u64);
        // A play is dropped once it trails by about three standard errors.
        let most = tallies.iter().map(|&(_, wins)| wins).max()?;
        let spread = 4 * most.min(deals - most) + 16;
        tallies.retain(|&(_, wins)| (most - wins).pow(2) <= spread);
    }
    let &(cards, wins) = tallies.iter().min_by_key(|&&(_, wins)| Reverse(wins))?;
    let share = (wins as f32 + 1.0) / (deals as f32 + f32::from(view.seats()));
    Some(Thought::new(cards).expecting(share).counted(games))
}

fn deal_from(view: &SeatView, rng: &mut Rng) -> Position {
    View::<Thirteen>::imagine(view, rng).position
}

/// A deal, mostly one that explains this round's passes, and which seats never hold back in it.
fn likely_deal(view: &SeatView, rng: &mut Rng) -> (Position, [bool; 4]) {
    let mut deal = deal_from(view, rng);
    let eager = [0, 1, 2, 3].map(|side| side != deal.side() && rng.below(3) == 0);
    for _ in 0..4 {
        let would_pass = |seat: Seat| habit::would_pass(&deal, seat, eager[seat.index()]);
        if Seat::all(4).filter(|&seat| view.has_passed(seat)).all(would_pass) {
            break;
        }
        deal = deal_from(view, rng);
    }
    (deal, eager)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn perft(position: &Position, depth: usize) -> u64 {
        let mut count = 0;
        habit::each_play(position, |cards| {
            let mut next = *position;
            let is_over = habit::play(&mut next, cards);
            count +=
                if depth == 1 || is_over { (depth == 1).into() } else { perft(&next, depth - 1) };
        });
        count
    }

    /// Calls `check` before each move of some random games, with all hands face up.
    fn each_position(games: u64, mut check: impl FnMut(&Match, Position)) {
        let rng = &mut Rng::new(2);
        for seed in 0..games {
            let setup = Setup::default()
                .seed(seed)
                .option("bombs", ["off", "on"][seed as usize % 2])
                .option("players", ["4", "3", "4", "2", "4"][seed as usize % 5]);
            let mut game = Match::new(Definition::of::<Thirteen>(), setup).unwrap();
            while let Some(token) = rng.pick(&game.legal()) {
                let view = |seat| game.view::<Thirteen>(Some(Seat::new(seat))).unwrap();
                let hands = [0, 1, 2, 3].map(|seat| view(seat).hand());
                check(&game, Position { hands, table: view(0).table });
                game.apply(token).unwrap();
            }
        }
    }

    #[test]
    fn the_bare_position_has_the_charts_perft() {
        each_position(12, |game, position| {
            assert_eq!(perft(&position, 4), game.perft(4).unwrap(), "{position:?}");
        });
    }

    /// Whether `side` wins by `sure_win` alone, against every defence.
    fn is_forced(position: &Position, side: usize) -> bool {
        let mut plays = Vec::new();
        habit::each_play(position, |cards| plays.push(cards));
        let wins = |&cards: &Cards| {
            let mut next = *position;
            if habit::play(&mut next, cards) { next.side() == side } else { is_forced(&next, side) }
        };
        if position.side() == side {
            sure_win::find(position, &plays).as_ref().is_some_and(wins)
        } else {
            plays.iter().all(wins)
        }
    }

    #[test]
    fn a_sure_win_holds_against_every_defence() {
        let mut long_ones = 0;
        each_position(200, |_, position| {
            let mut plays = Vec::new();
            habit::each_play(&position, |cards| plays.push(cards));
            if let Some(play) = sure_win::find(&position, &plays) {
                assert!(is_forced(&position, position.side()), "{position:?}");
                long_ones += u32::from(play != position.hand());
            }
        });
        assert!(long_ones > 50, "{long_ones}");
    }
}
