//! Scores, ranks and teams.

use serde::{Deserialize, Serialize};

use crate::{Outcome, Seat, Seats};

/// Where one seat stands.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Standing {
    /// From 1. Equal scores share a rank, and the next rank is left out.
    pub rank: u8,
    /// Its score, or its team's.
    pub score: i32,
    /// Its team, in a game of teams.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub team: Option<u8>,
}

/// Where every seat stands, at any moment of a game. Everyone may know it.
///
/// ```
/// use turnchart_game::{Outcome, Seat, Standings};
///
/// assert_eq!(Standings::lowest_wins([17, 1, 0, 8]).outcome(), Outcome::Won(Seat::new(2)));
/// let partners = Standings::highest_wins([120, 90]).teams([0, 1, 0, 1]);
/// assert_eq!(partners.outcome().to_string(), "Players 1 and 3 win");
/// assert_eq!(Standings::against_the_game(1, 18, 20).outcome().to_string(), "The game is lost");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standings {
    places: [Standing; Seats::MOST as usize],
    seats: u8,
    /// The score that wins a game with no rivals.
    goal: Option<i32>,
}

/// How much of a reward is for the rank. The rest is for the score, which tells near from far.
const FOR_RANK: f32 = 0.75;

impl Standings {
    fn of(places: impl IntoIterator<Item = Standing>) -> Self {
        let mut all = Self { places: Default::default(), seats: 0, goal: None };
        for (place, standing) in all.places.iter_mut().zip(places) {
            (*place, all.seats) = (standing, all.seats + 1);
        }
        all
    }

    fn ranked(scores: impl IntoIterator<Item = i32>, beats: fn(&i32, &i32) -> bool) -> Self {
        let all =
            Self::of(scores.into_iter().map(|score| Standing { score, ..Standing::default() }));
        Self::of(all.places().iter().map(|&own| {
            let ahead = all.places().iter().filter(|other| beats(&other.score, &own.score));
            Standing { rank: 1 + ahead.count() as u8, ..own }
        }))
    }

    /// A score for each seat, of which the highest is best.
    pub fn highest_wins(scores: impl IntoIterator<Item = i32>) -> Self {
        Self::ranked(scores, i32::gt)
    }

    /// A score for each seat, of which the lowest is best.
    pub fn lowest_wins(scores: impl IntoIterator<Item = i32>) -> Self {
        Self::ranked(scores, i32::lt)
    }

    /// Takes the scores as those of teams. `teams` has each seat's team, counted from 0.
    pub fn teams(self, teams: impl IntoIterator<Item = u8>) -> Self {
        Self::of(teams.into_iter().map(|team| Standing {
            team: Some(team),
            ..self.places.get(usize::from(team)).copied().unwrap_or_default()
        }))
    }

    /// A solo or co-operative game: so many seats share one score, and win if it reaches `goal`.
    pub fn against_the_game(seats: u8, score: i32, goal: i32) -> Self {
        let own = Standing { rank: if score >= goal { 1 } else { 2 }, score, team: None };
        Self { goal: Some(goal), ..Self::of(Seat::all(seats).map(|_| own)) }
    }

    /// Each seat's standing, by seat.
    pub fn places(&self) -> &[Standing] {
        &self.places[..usize::from(self.seats)]
    }

    /// Whether two seats play against each other.
    pub fn are_rivals(&self, seat: Seat, other: Seat) -> bool {
        self.goal.is_none() && self.is_rival(seat, other)
    }

    fn is_rival(&self, seat: Seat, other: Seat) -> bool {
        let team = |seat: Seat| self.places.get(seat.index())?.team;
        seat != other && (team(seat).is_none() || team(seat) != team(other))
    }

    /// How the game ends if it ends now.
    pub fn outcome(&self) -> Outcome {
        let first: Seats =
            Seat::all(self.seats).filter(|seat| self.places[seat.index()].rank == 1).collect();
        match first.iter().next().filter(|_| self.goal.is_none()) {
            Some(seat) if first.iter().any(|other| self.is_rival(seat, other)) => Outcome::Drawn,
            Some(seat) if self.places[seat.index()].team.is_none() => Outcome::Won(seat),
            _ => Outcome::Winners(first),
        }
    }

    /// What this is worth to a seat, from 0 to 1: mostly the share of its rivals that it is ahead
    /// of, and partly where its score lies between the worst and the best. Bots play for it.
    pub fn reward(&self, seat: Seat) -> f32 {
        let Some(own) = self.places().get(seat.index()) else { return 0.0 };
        if let Some(goal) = self.goal {
            let (over, scale) = (own.score as f32 - goal as f32, (goal as f32).abs().max(1.0));
            // Each point counts, on either side of the goal, but not enough to stake a win on.
            return 0.5 * f32::from(own.rank == 1)
                + 0.25 * (1.0 + over / (over.abs() + scale / 2.0));
        }
        let (mut rivals, mut beaten, mut best, mut worst) = (0.0, 0.0, own, own);
        for other in Seat::all(self.seats).filter(|&other| self.is_rival(seat, other)) {
            let other = &self.places[other.index()];
            rivals += 1.0;
            beaten += f32::from(other.rank > own.rank) + 0.5 * f32::from(other.rank == own.rank);
            best = if other.rank < best.rank { other } else { best };
            worst = if other.rank > worst.rank { other } else { worst };
        }
        if best.score == worst.score {
            return if rivals == 0.0 { 0.5 } else { beaten / rivals };
        }
        let between =
            (own.score as f32 - worst.score as f32) / (best.score as f32 - worst.score as f32);
        FOR_RANK * beaten / rivals + (1.0 - FOR_RANK) * between.clamp(0.0, 1.0)
    }

    /// A seat that gives the game up is last, with its team, and the others stay in their order.
    pub(crate) fn forfeited_by(self, seat: Seat) -> Self {
        let seats = || Seat::all(self.seats);
        let is_out = |other: Seat| self.goal.is_some() || !self.is_rival(seat, other);
        let order = |own: Seat| (is_out(own), self.places[own.index()].rank);
        // A team counts once, by its lowest seat.
        let sides = || {
            seats().filter(|&own| seats().take(own.index()).all(|lower| self.is_rival(own, lower)))
        };
        let places = seats().map(|own| {
            let ahead = sides().filter(|&other| order(other) < order(own)).count() as u8;
            Standing { rank: 1 + ahead.max(self.goal.is_some().into()), ..self.places[own.index()] }
        });
        Self { goal: self.goal, ..Self::of(places) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ranks(standings: Standings) -> Vec<u8> {
        standings.places().iter().map(|place| place.rank).collect()
    }

    #[test]
    fn equal_scores_share_a_rank_and_a_shared_first_place_is_a_draw() {
        let standings = Standings::lowest_wins([3, 0, 0, 23]);
        assert_eq!((ranks(standings), standings.outcome()), (vec![3, 1, 1, 4], Outcome::Drawn));
        assert_eq!(Standings::highest_wins([5, 5]).teams([0, 1, 0, 1]).outcome(), Outcome::Drawn);
    }

    #[test]
    fn a_forfeit_puts_its_side_last_and_leaves_the_rest_in_order() {
        let first = Seat::new(0);
        assert_eq!(ranks(Standings::lowest_wins([0, 9, 4, 4]).forfeited_by(first)), [4, 3, 1, 1]);
        let teams = Standings::highest_wins([9, 1]).teams([0, 1, 0, 1]);
        assert_eq!(ranks(teams.forfeited_by(first)), [2, 1, 2, 1]);
        let together = Standings::against_the_game(2, 30, 20).forfeited_by(first);
        assert_eq!(together.outcome(), Outcome::Winners(Seats::NONE));
    }

    #[test]
    fn partners_are_rewarded_alike_and_a_better_score_is_worth_more() {
        let teams = Standings::highest_wins([9, 1]).teams([0, 1, 0, 1]);
        assert_eq!(
            Seat::all(4).map(|seat| teams.reward(seat)).collect::<Vec<_>>(),
            [1.0, 0.0, 1.0, 0.0]
        );
        let solo = |score| Standings::against_the_game(1, score, 20).reward(Seat::new(0));
        assert!([-50, 0, 19, 20, 21, 900].map(solo).is_sorted_by(|less, more| less < more));
        assert!(solo(i32::MIN) >= 0.0 && solo(i32::MAX) <= 1.0);
    }
}
