//! The scores of a match. They are whole numbers until they are printed, so that the order in which
//! games end makes no difference.

use serde_json::json;
use turnchart_game::Seat;

use super::bout::Arena;
use super::result::{Bout, WIN, one_line};

/// This many forfeits are told one by one.
const TOLD: usize = 10;

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u64,
    draws: u64,
    points: u64,
    /// The sum of its scores in the games' standings.
    score: i64,
    squared_score: i128,
    forfeits: u64,
    /// The games that it lost on time.
    flags: u64,
    late: u64,
}

/// A game's number from 0, who forfeited it, and why.
type Forfeit = (u32, usize, String);

#[derive(Default)]
pub(super) struct Standings {
    games: u64,
    /// Games that rivals shared, among them those forfeited at a table of more than two.
    draws: u64,
    cut_short: u64,
    /// In the order of `--bots`.
    tallies: Vec<Tally>,
    first_forfeits: Vec<Forfeit>,
}

impl Standings {
    pub fn of(bout: &Bout) -> Self {
        let forfeit =
            bout.forfeit.as_ref().map(|(player, why)| (bout.index, *player, one_line(why)));
        let (points, standings) = (bout.points(), bout.game.standings());
        let score = |seat: Seat| Some(i64::from(standings?.places().get(seat.index())?.score));
        let tally = |(player, &points): (usize, &u64)| Tally {
            wins: (points == WIN).into(),
            draws: (1..WIN).contains(&points).into(),
            points,
            score: score(bout.seat_of(player)).unwrap_or(0),
            squared_score: i128::from(score(bout.seat_of(player)).unwrap_or(0)).pow(2),
            forfeits: forfeit.as_ref().is_some_and(|forfeit| forfeit.1 == player).into(),
            flags: (bout.flagged() == Some(player)).into(),
            late: bout.late[player],
        };
        let tallies: Vec<Tally> = points.iter().enumerate().map(tally).collect();
        Self {
            games: 1,
            draws: tallies.iter().any(|tally| tally.draws > 0).into(),
            cut_short: bout.is_cut_short().into(),
            tallies,
            first_forfeits: forfeit.into_iter().collect(),
        }
    }

    pub fn and(mut self, more: Self) -> Self {
        self.tallies.resize(self.tallies.len().max(more.tallies.len()), Tally::default());
        for (all, more) in self.tallies.iter_mut().zip(more.tallies) {
            all.wins += more.wins;
            all.draws += more.draws;
            all.points += more.points;
            all.score += more.score;
            all.squared_score += more.squared_score;
            all.forfeits += more.forfeits;
            all.flags += more.flags;
            all.late += more.late;
        }
        self.cut_short += more.cut_short;
        self.first_forfeits.extend(more.first_forfeits);
        self.first_forfeits.sort();
        self.first_forfeits.truncate(TOLD);
        Self { games: self.games + more.games, draws: self.draws + more.draws, ..self }
    }

    /// Whether nobody forfeited.
    pub fn is_clean(&self) -> bool {
        self.first_forfeits.is_empty()
    }

    /// A player's share of the points that it could have had.
    fn score(&self, tally: Tally) -> f64 {
        tally.points as f64 / (WIN * self.games) as f64
    }

    /// Each player's mean score, in a game that has standings.
    fn mean_scores(&self, arena: &Arena) -> Option<Vec<f64>> {
        let means = self.tallies.iter().map(|tally| tally.score as f64 / self.games as f64);
        arena.start.standings().map(|_| means.collect())
    }

    /// The 95% interval of each of those, by the normal approximation.
    fn mean_intervals(&self, arena: &Arena) -> Option<Vec<[f64; 2]>> {
        let games = self.games as f64;
        let interval = |(mean, tally): (f64, &Tally)| {
            let variance = (tally.squared_score as f64 / games - mean * mean).max(0.0);
            let reach = 1.96 * (variance / (games - 1.0).max(1.0)).sqrt();
            [mean - reach, mean + reach]
        };
        Some(self.mean_scores(arena)?.into_iter().zip(&self.tallies).map(interval).collect())
    }

    /// What went wrong, for standard error.
    pub fn notes(&self, arena: &Arena) -> Vec<String> {
        let forfeit = |(index, player, why): &Forfeit| {
            format!("game {}: {} forfeits: {why}", index + 1, arena.players[*player])
        };
        let mut notes: Vec<String> = self.first_forfeits.iter().map(forfeit).collect();
        for (player, Tally { forfeits, flags, late, .. }) in arena.players.iter().zip(&self.tallies)
        {
            if *late > 0 {
                notes.push(format!("warning: {player} overran its time on {late} of its moves"));
            }
            if *flags > 0 {
                notes.push(format!("{player} ran out of time in {flags} of {} games", self.games));
            }
            if *forfeits > 0 {
                notes.push(format!("error: {player} forfeited {forfeits} of {} games", self.games));
            }
        }
        if self.cut_short > 0 {
            notes.push(format!(
                "warning: {} of {} games were cut short at {} tokens; --tokens allows more",
                self.cut_short, self.games, arena.tokens
            ));
        }
        notes
    }

    pub fn table(&self, arena: &Arena) -> String {
        let names: Vec<String> = arena.players.iter().map(ToString::to_string).collect();
        let width = names.iter().map(|name| name.chars().count()).fold(3, usize::max);
        let means = self.mean_scores(arena);
        let mean = if means.is_some() { "     mean" } else { "" };
        let mut lines =
            vec![format!("{:width$}    wins   draws  losses{mean}   score  95% interval", "bot")];
        for (player, (name, &tally)) in names.iter().zip(&self.tallies).enumerate() {
            let (wins, draws, score) = (tally.wins, tally.draws, self.score(tally));
            let mean =
                means.as_ref().map(|all| format!(" {:8.1}", all[player])).unwrap_or_default();
            let (losses, [low, high]) = (self.games - wins - draws, interval(score, self.games));
            let [score, low, high] = [score, low, high].map(|share| share * 100.0);
            lines.push(format!(
                "{name:width$} {wins:7} {draws:7} {losses:7}{mean}  {score:5.1}%  {low:.1}% to {high:.1}%"
            ));
        }
        lines.join("\n")
    }

    pub fn json(&self, arena: &Arena) -> String {
        let each = |count: fn(&Tally) -> u64| self.tallies.iter().map(count).collect::<Vec<_>>();
        let scores: Vec<f64> = self.tallies.iter().map(|&tally| self.score(tally)).collect();
        let intervals: Vec<_> = scores.iter().map(|&score| interval(score, self.games)).collect();
        let all = json!({
            "game": arena.playable.definition().name(),
            "bots": arena.players.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "games": self.games,
            "wins": each(|tally| tally.wins),
            "draws": self.draws,
            "cut_short": self.cut_short,
            "scores": scores,
            "mean_scores": self.mean_scores(arena),
            "mean_intervals": self.mean_intervals(arena),
            "intervals": intervals,
            "forfeits": each(|tally| tally.forfeits),
            "flags": each(|tally| tally.flags),
            "overruns": each(|tally| tally.late),
        });
        all.to_string()
    }
}

/// Wilson's 95% interval. Draws vary less than wins and losses, so with them it errs on the wide side.
pub(super) fn interval(score: f64, games: u64) -> [f64; 2] {
    let doubt = 1.96 * 1.96 / games as f64;
    let reach = (doubt * (score * (1.0 - score) + doubt / 4.0)).sqrt();
    let [low, high] = [-reach, reach].map(|reach| (score + doubt / 2.0 + reach) / (1.0 + doubt));
    [low.clamp(0.0, score), high.min(1.0).max(score)]
}

#[test]
fn the_interval_is_wilsons() {
    let percent = |score, games| interval(score, games).map(|end| (end * 1e4).round() / 1e2);
    assert_eq!(percent(0.5, 100), [40.38, 59.62]);
    assert_eq!(percent(1.0, 200), [98.12, 100.0]);
    assert_eq!(percent(0.0, 10), [0.0, 27.75]);
}
