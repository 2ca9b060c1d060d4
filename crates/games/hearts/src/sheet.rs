//! The score sheet.

use turnchart::prelude::*;

use crate::{Direction, Trick};

/// What everyone knows of the game, beside the play of this hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Sheet {
    /// The score that ends the game.
    pub until: u16,
    pub scores: [u16; 4],
    /// What the latest hand added to them.
    pub latest: Option<[u8; 4]>,
    pub direction: Direction,
    /// Who has yet to choose a pass.
    pub choosing: Seats,
    pub last_trick: Trick,
}

impl Sheet {
    #[inline]
    pub fn add(&mut self, points: [u8; 4]) {
        self.scores =
            [0, 1, 2, 3].map(|side| self.scores[side].saturating_add(points[side].into()));
        self.latest = Some(points);
    }

    /// How far the highest score is from ending the game.
    #[inline]
    pub fn headroom(&self) -> u16 {
        self.until.saturating_sub(self.scores.into_iter().max().unwrap_or(0))
    }

    pub fn standings(&self) -> Standings {
        Standings::lowest_wins(self.scores.map(i32::from))
    }
}
