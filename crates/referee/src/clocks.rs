//! Each seat's time.

use turnchart_game::{Budget, ClockFaces, Match, Seat, Token};

use crate::Referee;

/// A bot spends this share of its time on a move, beside most of its increment.
const MOVES_AHEAD: u64 = 30;

pub(crate) struct Clocks {
    pub left_ms: Vec<u64>,
    increment_ms: u64,
    /// No token before this one earns an increment, so that a takeback gives no time.
    pub paid_until: usize,
}

impl Clocks {
    pub fn of(game: &Match) -> Option<Self> {
        game.time_control().map(|control| Self {
            left_ms: game.seats().map(|_| control.base_ms).collect(),
            increment_ms: control.increment_ms,
            paid_until: game.full_log().len(),
        })
    }
}

/// Whether each seat has a move among the first `ply` tokens.
fn all_have_moved(game: &Match, ply: usize) -> bool {
    game.seats().all(|seat| game.log()[..ply].iter().any(|entry| entry.seat == Some(seat)))
}

impl Referee {
    /// Each seat's time, to save with the game; none without clocks.
    pub fn time_left(&self) -> &[u64] {
        self.clocks.as_ref().map_or(&[], |clocks| &clocks.left_ms)
    }

    /// Sets the clocks to a [time that was saved](Self::time_left).
    pub fn set_time_left(&mut self, left_ms: &[u64]) {
        for (own, &saved) in
            self.clocks.iter_mut().flat_map(|clocks| &mut clocks.left_ms).zip(left_ms)
        {
            *own = saved;
        }
    }

    /// The seats whose time runs: those that could move now, which a bot in its pause cannot. The
    /// clocks start once each seat has moved, and stand still once a flag has fallen.
    fn running(&self) -> Vec<Seat> {
        let is_wound = self.clocks.as_ref().is_some_and(|clocks| !clocks.left_ms.contains(&0));
        if !(is_wound && self.is_running() && all_have_moved(&self.game, self.game.log().len()))
            || self.game.is_waiting()
        {
            return Vec::new();
        }
        let (mut seats, thinks) = (self.game.to_act(), self.game.ticket().is_some());
        seats.retain(|&seat| thinks || !self.game.setup().is_bot(seat));
        seats
    }

    pub(crate) fn clock_faces(&self) -> Option<ClockFaces> {
        let mut faces = ClockFaces::default();
        (faces.left_ms, faces.running) = (self.clocks.as_ref()?.left_ms.clone(), self.running());
        Some(faces)
    }

    /// In how many milliseconds a flag would fall.
    pub(crate) fn next_flag(&self) -> Option<u64> {
        self.running().into_iter().map(|seat| self.time_left()[seat.index()]).min()
    }

    /// Takes time from the clocks that run. Gives the seat whose flag has fallen.
    pub(crate) fn charge(&mut self, ms: u64) -> Option<Seat> {
        let running = self.running();
        let left_ms = &mut self.clocks.as_mut()?.left_ms;
        running
            .iter()
            .for_each(|seat| left_ms[seat.index()] = left_ms[seat.index()].saturating_sub(ms));
        running.into_iter().find(|seat| left_ms[seat.index()] == 0)
    }

    /// A seat gains its increment once in a turn, however many tokens the turn has.
    pub(crate) fn add_increments(&mut self, from: usize) {
        let (Some(clocks), log) = (&mut self.clocks, self.game.log()) else { return };
        for (ply, entry) in log.iter().enumerate().skip(from.max(clocks.paid_until)) {
            let (Some(seat), Token::Move(named, _)) = (entry.seat, Token::parse(&entry.token))
            else {
                continue;
            };
            let previous = log[..ply].iter().rev().find_map(|earlier| earlier.seat);
            let opens_turn = previous != Some(seat) || named.is_some() || clocks.left_ms.len() == 1;
            if opens_turn && all_have_moved(&self.game, ply) && !clocks.left_ms.contains(&0) {
                clocks.left_ms[seat.index()] =
                    clocks.left_ms[seat.index()].saturating_add(clocks.increment_ms);
            }
        }
        clocks.paid_until = clocks.paid_until.max(log.len());
    }

    /// `budget`, cut to what a bot in this seat can afford.
    pub fn afforded(&self, seat: Seat, budget: Budget) -> Budget {
        let Some(clocks) = &self.clocks else { return budget };
        let left = clocks.left_ms[seat.index()];
        let share = (left / MOVES_AHEAD + clocks.increment_ms / 2).min(left / 4).max(1);
        budget.ms(share.min(budget.ms.unwrap_or(u32::MAX).into()) as u32)
    }
}
