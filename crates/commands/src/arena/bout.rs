//! One game of a match.

use std::collections::HashSet;
use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use turnchart_ai::Playable;
use turnchart_game::{Budget, Match};
use turnchart_machine::Rng;

use super::outside::{Outside, Session};
use super::result::Bout;
use super::table::Table;
use crate::Failure;

/// A move is late once it has taken twice its time and this many milliseconds, which a busy
/// machine alone seldom causes.
const SLACK_MS: u64 = 100;

#[derive(Clone)]
pub(crate) enum Player {
    Own(&'static str),
    /// One of those with other values for its weights, and the name that it goes by.
    Weighted {
        bot: &'static str,
        values: Vec<i32>,
        name: String,
    },
    Outside(String),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(name) => f.write_str(name),
            Self::Weighted { name, .. } => f.write_str(name),
            Self::Outside(name) => write!(f, "{}{name}", super::OUTSIDE),
        }
    }
}

/// What all games of a match share.
pub(super) struct Arena {
    pub playable: Playable,
    pub start: Match,
    pub players: Vec<Player>,
    pub budget: Budget,
    pub opening: usize,
    /// A game that reaches this many is cut short.
    pub tokens: usize,
    /// Whether the chart includes `turn.ron` anywhere, and so is no game for people alone.
    pub asks_bots: bool,
    pub outside: Outside,
}

impl Arena {
    /// Plays game number `index`, from 0. All that is random in it follows from that and the seed.
    pub fn play(&self, index: u32) -> Result<Bout, Failure> {
        let seats = self.players.len();
        let (round, turn) = (index as usize / seats, index as usize % seats);
        let seating: Vec<usize> = (0..seats).map(|seat| (seat + seats - turn) % seats).collect();
        let mut table = Table::new(self.open(round as u64)?);
        let (mut session, mut late, mut forfeit) = (self.outside.session(), vec![0; seats], None);
        let mut has_turn = HashSet::new();
        while let Some(seat) =
            table.game().seat().filter(|_| table.game().log().len() < self.tokens)
        {
            let (game, player) = (table.game(), seating[seat.index()]);
            if game.legal_count() == 0 {
                let tokens = game.log().iter().map(|entry| entry.token.as_str());
                return Err(Failure::input(format_args!(
                    "game {} is not over, but has no legal move, after `{}`; `explore` hunts for such dead ends",
                    index + 1,
                    tokens.collect::<Vec<_>>().join(" "),
                )));
            }
            if self.asks_bots
                && has_turn.insert(game.leaves())
                && let Some(fault) = game.missing_turn()
            {
                return Err(Failure::input(fault));
            }
            let (budget, begun) = (table.afforded(seat, self.budget), Instant::now());
            let answer = self.ask(&self.players[player], game, budget, &mut session);
            let spent = begun.elapsed().as_millis() as u64;
            if let Err(why) = answer.and_then(|token| table.play(seat, &token, spent)) {
                forfeit = Some((player, why));
                break;
            }
            late[player] +=
                u64::from(budget.ms.is_some_and(|ms| spent > 2 * u64::from(ms) + SLACK_MS));
            table.skip_waiting()?;
        }
        Ok(Bout { index, game: table.game().clone(), seating, forfeit, late })
    }

    /// The start of a round's games, after its random tokens. Those never end the game.
    fn open(&self, round: u64) -> Result<Match, Failure> {
        let setup = self.start.setup().clone();
        let seed = setup.seed.wrapping_add(round);
        let mut game = self.start.restart(setup.seed(seed))?;
        game.skip_waiting()?;
        // The game's own generator has the plain seed.
        let rng = &mut Rng::new(!seed);
        for _ in 0..self.opening.min(self.tokens) {
            let (before, legal) = (game.log().len(), game.legal());
            let Some(token) = rng.pick(&legal) else { break };
            game.apply(token)?;
            game.skip_waiting()?;
            if game.outcome().is_some() {
                game.seek(before);
                game.forget_undone();
                break;
            }
        }
        Ok(game)
    }

    fn ask(
        &self,
        player: &Player,
        game: &Match,
        budget: Budget,
        session: &mut Session<'_>,
    ) -> Result<String, String> {
        let (bot, values) = match player {
            Player::Outside(bot) => return session.think(game, bot, budget),
            Player::Own(bot) => (bot, None),
            Player::Weighted { bot, values, .. } => (bot, Some(values)),
        };
        let question = game.question(Some(bot), budget)?;
        let answer = catch_unwind(AssertUnwindSafe(|| match values {
            Some(values) => self.playable.think_by(&question, values),
            None => self.playable.think(&question),
        }));
        let answer = answer.map_err(|panic| {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            format!(
                "it panicked: {}",
                text.or(panic.downcast_ref().copied()).unwrap_or("no message")
            )
        })?;
        Ok(answer?.choice)
    }
}
