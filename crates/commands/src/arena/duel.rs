//! Short matches of one player against copies of another, which is how `tune` judges weights.

use rayon::prelude::*;
use serde::{Deserialize, Serialize};
use turnchart_ai::Playable;
use turnchart_game::{Budget, Match, Setup};

use super::bout::{Arena, Player};
use super::outside::Outside;
use super::result::WIN;
use super::standings::interval;
use super::{DEFAULT_TOKENS, is_dealt};
use crate::Failure;
use crate::explore::asks_bots;

/// More than the arena's, since thousands of games must differ.
const DEFAULT_OPENING: usize = 4;

/// What a player has won in some games.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Score {
    points: u64,
    pub games: u64,
}

impl Score {
    /// Its share of the points that it could have had.
    pub fn share(self) -> f64 {
        self.points as f64 / (WIN as f64 * self.games.max(1) as f64)
    }

    pub fn interval(self) -> [f64; 2] {
        interval(self.share(), self.games.max(1))
    }
}

pub(crate) struct Duel {
    playable: Playable,
    start: Match,
    budget: Budget,
    opening: usize,
    asks_bots: bool,
}

impl Duel {
    pub fn new(
        playable: Playable,
        setup: Setup,
        iterations: u64,
        opening: Option<usize>,
    ) -> Result<Self, Failure> {
        let start = Match::new(playable.definition(), setup)?;
        if start.time_control().is_some() {
            return Err(Failure::input("games on a clock cannot be repeated; use --iterations"));
        }
        let opening = opening.unwrap_or(if is_dealt(&start) { 0 } else { DEFAULT_OPENING });
        let (budget, asks_bots) = (Budget::default().iterations(iterations), asks_bots(&start));
        Ok(Self { playable, start, budget, opening, asks_bots })
    }

    /// How many games one opening gives.
    pub fn seats(&self) -> u32 {
        self.start.seats().len() as u32
    }

    /// Whether there is anyone to play against.
    pub fn has_rivals(&self) -> bool {
        self.rivals().contains(&true)
    }

    /// For each seat, whether it plays against the first.
    fn rivals(&self) -> Vec<bool> {
        let (first, standings) = (Default::default(), self.start.standings());
        let is_rival = |seat| standings.map_or(seat != first, |all| all.are_rivals(first, seat));
        self.start.seats().map(is_rival).collect()
    }

    /// What either of two equal players scores, in a game with rivals.
    pub fn even_share(&self) -> f64 {
        let allies = self.rivals().into_iter().filter(|is_rival| !is_rival).count();
        allies as f64 / f64::from(self.seats())
    }

    /// `player`'s score, from each seat of so many openings. Its partners play as it does.
    pub fn play(
        &self,
        player: &Player,
        rival: &Player,
        seed: u64,
        openings: u32,
    ) -> Result<Score, Failure> {
        let players =
            self.rivals().into_iter().map(|is_rival| [player, rival][usize::from(is_rival)]);
        let arena = Arena {
            playable: self.playable,
            start: self.start.restart(self.start.setup().clone().seed(seed))?,
            players: players.cloned().collect(),
            budget: self.budget,
            opening: self.opening,
            tokens: DEFAULT_TOKENS as usize,
            asks_bots: self.asks_bots,
            outside: Outside::new(&[], Default::default()),
        };
        let points = |index| {
            let bout = arena.play(index)?;
            match &bout.forfeit {
                Some((at, why)) => Err(format!("{} forfeits: {why}", arena.players[*at]).into()),
                None => Ok(bout.points()[0]),
            }
        };
        let games = openings * self.seats();
        let points = (0..games).into_par_iter().map(points).sum::<Result<u64, Failure>>()?;
        Ok(Score { points, games: games.into() })
    }
}
