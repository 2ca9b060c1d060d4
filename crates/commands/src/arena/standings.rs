//! The scores of a match. They are whole numbers until they are printed, so that the order in which
//! games end makes no difference.

use serde_json::json;

use super::bout::{Arena, Bout, one_line};

/// This many forfeits are told one by one.
const TOLD: usize = 10;

#[derive(Clone, Copy, Default)]
struct Tally {
    wins: u64,
    forfeits: u64,
    late: u64,
}

/// A game's number from 0, who forfeited it, and why.
type Forfeit = (u32, usize, String);

#[derive(Default)]
pub(super) struct Standings {
    games: u64,
    /// Games that nobody won, among them those forfeited at a table of more than two.
    draws: u64,
    /// In the order of `--bots`.
    tallies: Vec<Tally>,
    first_forfeits: Vec<Forfeit>,
}

impl Standings {
    pub fn of(bout: &Bout) -> Self {
        let forfeit =
            bout.forfeit.as_ref().map(|(player, why)| (bout.index, *player, one_line(why)));
        let tally = |(player, &late): (usize, &u64)| Tally {
            wins: (bout.winner() == Some(player)).into(),
            forfeits: forfeit.as_ref().is_some_and(|forfeit| forfeit.1 == player).into(),
            late,
        };
        let tallies = bout.late.iter().enumerate().map(tally).collect();
        let draws = bout.winner().is_none().into();
        Self { games: 1, draws, tallies, first_forfeits: forfeit.into_iter().collect() }
    }

    pub fn and(mut self, more: Self) -> Self {
        self.tallies.resize(self.tallies.len().max(more.tallies.len()), Tally::default());
        for (all, more) in self.tallies.iter_mut().zip(more.tallies) {
            all.wins += more.wins;
            all.forfeits += more.forfeits;
            all.late += more.late;
        }
        self.first_forfeits.extend(more.first_forfeits);
        self.first_forfeits.sort();
        self.first_forfeits.truncate(TOLD);
        Self { games: self.games + more.games, draws: self.draws + more.draws, ..self }
    }

    /// Whether nobody forfeited.
    pub fn is_clean(&self) -> bool {
        self.first_forfeits.is_empty()
    }

    /// The games that a player shares with others, and its share of all games' points.
    fn score(&self, tally: Tally) -> (u64, f64) {
        let seats = self.tallies.len() as f64;
        let forfeits: u64 = self.tallies.iter().map(|tally| tally.forfeits).sum();
        let (void, own) = if self.tallies.len() == 2 { (0, 0) } else { (forfeits, tally.forfeits) };
        let shared =
            (self.draws - void) as f64 / seats + (void - own) as f64 / (seats - 1.0).max(1.0);
        (self.draws - own, (tally.wins as f64 + shared) / self.games as f64)
    }

    /// What went wrong, for standard error.
    pub fn notes(&self, arena: &Arena) -> Vec<String> {
        let forfeit = |(index, player, why): &Forfeit| {
            format!("game {}: {} forfeits: {why}", index + 1, arena.players[*player])
        };
        let mut notes: Vec<String> = self.first_forfeits.iter().map(forfeit).collect();
        for (player, Tally { forfeits, late, .. }) in arena.players.iter().zip(&self.tallies) {
            if *late > 0 {
                notes.push(format!("warning: {player} overran its time on {late} of its moves"));
            }
            if *forfeits > 0 {
                notes.push(format!("error: {player} forfeited {forfeits} of {} games", self.games));
            }
        }
        notes
    }

    pub fn table(&self, arena: &Arena) -> String {
        let names: Vec<String> = arena.players.iter().map(ToString::to_string).collect();
        let width = names.iter().map(|name| name.chars().count()).fold(3, usize::max);
        let mut lines =
            vec![format!("{:width$}    wins   draws  losses   score  95% interval", "bot")];
        for (name, &tally) in names.iter().zip(&self.tallies) {
            let (wins, (draws, score)) = (tally.wins, self.score(tally));
            let (losses, [low, high]) = (self.games - wins - draws, interval(score, self.games));
            let [score, low, high] = [score, low, high].map(|share| share * 100.0);
            lines.push(format!(
                "{name:width$} {wins:7} {draws:7} {losses:7}  {score:5.1}%  {low:.1}% to {high:.1}%"
            ));
        }
        lines.join("\n")
    }

    pub fn json(&self, arena: &Arena) -> String {
        let each = |count: fn(&Tally) -> u64| self.tallies.iter().map(count).collect::<Vec<_>>();
        let scores: Vec<f64> = self.tallies.iter().map(|&tally| self.score(tally).1).collect();
        let intervals: Vec<_> = scores.iter().map(|&score| interval(score, self.games)).collect();
        let all = json!({
            "game": arena.playable.definition().name(),
            "bots": arena.players.iter().map(ToString::to_string).collect::<Vec<_>>(),
            "games": self.games,
            "wins": each(|tally| tally.wins),
            "draws": self.draws,
            "scores": scores,
            "intervals": intervals,
            "forfeits": each(|tally| tally.forfeits),
            "overruns": each(|tally| tally.late),
        });
        all.to_string()
    }
}

/// Wilson's 95% interval. Draws vary less than wins and losses, so with them it errs on the wide side.
fn interval(score: f64, games: u64) -> [f64; 2] {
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
