//! A quick, sound way to play that looks only at what its seat can see. The master imagines all
//! four seats playing by it.

use turnchart::prelude::Seat;

use crate::Cards;
use crate::combination::{SPADES, TWOS, beats, counts};
use crate::position::Position;

/// What it takes to get rid of a single, a pair and a triple of 3s, and how much less for each rank
/// higher. Like the other weights here, these were tuned in games against itself and Greedy.
const SET_BURDENS: [(i32, i32); 3] = [(230, 10), (237, 11), (160, 0)];
/// The same for a run, by its top card.
const RUN_BURDEN: (i32, i32) = (254, 13);

/// Calls `found` with each legal play of the seat to act; no cards are a pass.
#[inline]
pub(super) fn each_play(position: &Position, mut found: impl FnMut(Cards)) {
    let table = &position.table;
    let needed = if table.played.is_empty() { position.hand().lowest() } else { None };
    position.each_candidate(&mut |cards| {
        let is_high = table.to_beat.is_empty() || beats(cards, table.to_beat, table.bombs).is_ok();
        if is_high && needed.is_none_or(|lowest| cards.contains(lowest)) {
            found(cards);
        }
    });
    if !table.to_beat.is_empty() {
        found(Cards::NONE);
    }
}

/// Makes one of those plays, and tells whether it wins.
#[inline]
pub(super) fn play(position: &mut Position, cards: Cards) -> bool {
    if cards.is_empty() {
        position.sit_out();
    } else {
        position.lay_down(cards);
        if position.hand().is_empty() {
            return true;
        }
    }
    if position.others_passed() {
        position.clear_table()
    } else {
        position.next_seat()
    }
    false
}

/// How hard a hand is to get rid of, and in how many plays: the better of keeping its sets, and
/// taking its runs out first.
#[inline]
fn burden(hand: u64) -> (i32, i32) {
    let (mut left, mut runs) = (counts(hand), (0, 0));
    let mut least = burden_of_sets(left);
    loop {
        let held = (left | left >> 1 | left >> 2) & SPADES & !TWOS;
        let starts = held & held >> 4 & held >> 8;
        if starts == 0 {
            return least;
        }
        let in_runs = starts | starts << 4 | starts << 8;
        for top in Cards::from_bits(in_runs & !(in_runs >> 4)).iter() {
            runs = (runs.0 + RUN_BURDEN.0 - RUN_BURDEN.1 * i32::from(top.rank()), runs.1 + 1);
        }
        left -= in_runs;
        let sets = burden_of_sets(left);
        least = least.min((runs.0 + sets.0, runs.1 + sets.1));
    }
}

/// 2s are no burden, and count as one play.
#[inline]
fn burden_of_sets(mut counts: u64) -> (i32, i32) {
    let mut total = (0, i32::from(counts & TWOS != 0));
    counts &= !TWOS;
    while counts != 0 {
        let at = counts.trailing_zeros() & !3;
        let (lowest, relief) = SET_BURDENS[(counts >> at & 7).clamp(1, 3) as usize - 1];
        total = (total.0 + lowest - relief * (at / 4) as i32, total.1 + 1);
        counts &= !(0xF << at);
    }
    total
}

/// What the seat to act weighs its plays by.
pub(super) struct Habit {
    hand: u64,
    leads: bool,
    /// The cards that it has not seen.
    unseen: u64,
    /// The fewest cards that another seat holds.
    fewest: i32,
}

impl Habit {
    #[inline]
    pub fn of(position: &Position) -> Self {
        let others = [1, 2, 3].map(|ahead| position.hands[(position.side() + ahead) % 4]);
        Self {
            hand: position.hand().bits(),
            leads: position.table.to_beat.is_empty(),
            unseen: (others[0] | others[1] | others[2]).bits(),
            fewest: others
                .map(Cards::len)
                .into_iter()
                .filter(|&len| len > 0)
                .min()
                .unwrap_or(0)
                .into(),
        }
    }

    /// How much it likes a play.
    #[inline]
    pub fn liking(&self, cards: Cards) -> i32 {
        let rest = self.hand & !cards.bits();
        if rest == 0 {
            return i32::MAX;
        }
        let (burden, plays) = burden(rest);
        if cards.is_empty() {
            // Holding back is for the middle of the game, not for when anyone is nearly out.
            return 29 - burden - 38 * (6 - self.fewest).max(0) - 44 * (5 - plays).max(0);
        }
        let size = i32::from(cards.len());
        let higher = (self.unseen >> cards.bits().ilog2()).count_ones() as i32;
        // A play that will likely win the round is kept until it lets the last plays out.
        let timing = match plays {
            _ if size <= 3 && higher >= size => 0,
            1 => 350,
            2 => 0,
            _ => -46,
        };
        if !self.leads {
            return timing - burden + 3 * higher / 8;
        }
        // Lead long and low, but not what would let a seat go out.
        let risk = if size == self.fewest { 19 * higher.min(12) } else { 0 };
        timing - burden + 36 * size + 3 * higher - risk - 25 * i32::from(size > 3 || higher < size)
    }
}

/// The play that the seat to act likes best. An `eager` seat passes only when it must.
#[inline]
pub(super) fn choose(position: &Position, eager: bool) -> Cards {
    let mut best: Option<(i32, Cards)> = None;
    let mut habit = None;
    each_play(position, |cards| {
        if cards.is_empty() && (eager || best.is_none()) {
            return;
        }
        let liking = habit.get_or_insert_with(|| Habit::of(position)).liking(cards);
        if best.is_none_or(|(most, own)| liking > most || (liking == most && cards < own)) {
            best = Some((liking, cards));
        }
    });
    best.map_or(Cards::NONE, |(_, cards)| cards)
}

/// Whether `seat` would pass, if it were to answer the table.
pub(super) fn would_pass(position: &Position, seat: Seat, eager: bool) -> bool {
    let mut turn = *position;
    turn.table.to_act = seat;
    choose(&turn, eager).is_empty()
}

/// Plays the game to its end, and gives the winner's index.
#[inline]
pub(super) fn play_out(mut position: Position, eager: [bool; 4]) -> usize {
    loop {
        let cards = choose(&position, eager[position.side()]);
        if play(&mut position, cards) {
            return position.side();
        }
    }
}
