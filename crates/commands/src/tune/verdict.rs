//! The match that ends a run, and whether it shows a gain.

use serde_json::{Value, json};

use super::run::Run;
use super::trials::{Purpose, Trials};
use crate::Failure;
use crate::arena::{Player, Score};

pub(super) struct Verdict {
    /// Who scored what against whom. The first is against the starting weights.
    matches: Vec<(String, Score)>,
    is_gain: bool,
}

impl Verdict {
    pub fn reach(trials: &Trials, run: &Run, games: u32) -> Result<Self, Failure> {
        let (plan, evolved) = (&run.plan, run.strategy.values(trials.weights));
        let play = |values: &[i32], rival: &Player| {
            trials.measure(plan, Purpose::Verdict, values.to_vec(), rival, games)
        };
        let start = trials.player(plan.from.clone());
        let score = play(&evolved, &start)?;
        let (mut matches, bar) = if trials.duel.has_rivals() {
            (vec![("Against the starting weights".to_owned(), score)], trials.duel.even_share())
        } else {
            let before = play(&plan.from, &start)?;
            let both = [("With the new weights", score), ("With the starting weights", before)];
            (both.map(|(name, score)| (name.to_owned(), score)).into(), before.interval()[1])
        };
        let is_shipped = trials.weights.iter().map(|weight| &weight.2).eq(&plan.from);
        if !is_shipped && trials.duel.has_rivals() {
            let score = play(&evolved, &Player::Own(trials.bot))?;
            matches.push(("Against the game's own weights".to_owned(), score));
        }
        if let Some(rival) = &trials.against {
            matches.push((format!("Against {rival}"), play(&evolved, rival)?));
        }
        Ok(Self { matches, is_gain: score.interval()[0] > bar })
    }

    pub fn text(&self) -> String {
        let line = |(name, score): &(String, Score)| {
            let [low, high] = score.interval().map(|end| end * 100.0);
            let (share, games) = (score.share() * 100.0, score.games);
            format!("{name}: {share:.1}% of {games} games, 95% interval {low:.1}% to {high:.1}%.\n")
        };
        let end = match self.is_gain {
            true => "That is a gain.",
            false => "No gain is shown: keep the starting weights, or try more generations.",
        };
        self.matches.iter().map(line).collect::<String>() + end
    }

    pub fn json(&self) -> Value {
        let each = |(name, score): &(String, Score)| json!({ "match": name, "games": score.games, "score": score.share(), "interval": score.interval() });
        json!({ "gain": self.is_gain, "matches": self.matches.iter().map(each).collect::<Vec<_>>() })
    }
}
