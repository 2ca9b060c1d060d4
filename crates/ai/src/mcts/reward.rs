//! What the end of a simulation is worth to each seat.

use turnchart_game::{Game, Outcome, Position, Seat, Standings};
use turnchart_machine::Runs;

pub(super) struct Rewards {
    outcome: Outcome,
    /// Where a game has them they count, also for a playout that was cut short.
    standings: Option<Standings>,
    draw: f32,
}

/// A seat's share of a game that nobody wins.
#[inline]
pub(super) fn even_share(seats: u8) -> f32 {
    1.0 / f32::from(seats.max(2))
}

impl Rewards {
    #[inline]
    pub fn new<G: Game, P: Runs<G, Event = G::Move>>(
        position: &Position<G, P>,
        outcome: Outcome,
        seats: u8,
    ) -> Self {
        Self { outcome, standings: position.standings(), draw: even_share(seats) }
    }

    /// From 0 to 1.
    #[inline]
    pub fn of(&self, seat: Seat) -> f32 {
        match (&self.standings, self.outcome) {
            (Some(standings), _) => standings.reward(seat),
            (None, Outcome::Drawn) => self.draw,
            (None, outcome) => f32::from(outcome.is_won_by(seat)),
        }
    }
}
