//! One game of a match.

use std::fmt;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::Instant;

use turnchart_ai::Playable;
use turnchart_game::{Budget, Match, Seat};
use turnchart_machine::Rng;
use turnchart_testing::Script;

use super::outside::{Outside, Session};
use crate::Failure;

/// A game that reaches this many tokens is a draw.
pub(super) const LONGEST: usize = 1_000;
/// A move is late once it has taken twice its time and this many milliseconds, which a busy
/// machine alone seldom causes.
const SLACK_MS: u64 = 100;

pub(super) enum Player {
    Own(&'static str),
    Outside(String),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Own(name) => f.write_str(name),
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
    pub outside: Outside,
}

/// A finished game. Players are counted in the order of `--bots`.
pub(super) struct Bout {
    pub index: u32,
    pub game: Match,
    /// Each seat's player.
    pub seating: Vec<usize>,
    /// Who forfeited, and why.
    pub forfeit: Option<(usize, String)>,
    /// How many of each player's moves were late.
    pub late: Vec<u64>,
}

impl Arena {
    /// Plays game number `index`, from 0. All that is random in it follows from that and the seed.
    pub fn play(&self, index: u32) -> Result<Bout, Failure> {
        let seats = self.players.len();
        let (round, turn) = (index as usize / seats, index as usize % seats);
        let seating = (0..seats).map(|seat| (seat + seats - turn) % seats).collect();
        let game = self.open(round as u64)?;
        let mut bout = Bout { index, game, seating, forfeit: None, late: vec![0; seats] };
        let mut session = self.outside.session();
        while let Some(seat) = bout.game.seat().filter(|_| bout.game.log().len() < LONGEST) {
            let (player, begun) = (bout.seating[seat.index()], Instant::now());
            if bout.game.legal().is_empty() {
                let tokens = bout.game.log().iter().map(|entry| entry.token.as_str());
                return Err(Failure::input(format_args!(
                    "game {} is not over, but has no legal move, after `{}`; `explore` hunts for such dead ends",
                    index + 1,
                    tokens.collect::<Vec<_>>().join(" "),
                )));
            }
            let answer = self.ask(&self.players[player], &bout.game, &mut session);
            if let Err(why) = answer.and_then(|token| play(&mut bout.game, seat, &token)) {
                bout.forfeit = Some((player, why));
                break;
            }
            let spent = begun.elapsed().as_millis() as u64;
            let is_late = self.budget.ms.is_some_and(|ms| spent > 2 * u64::from(ms) + SLACK_MS);
            bout.late[player] += u64::from(is_late);
            bout.game.skip_waiting()?;
        }
        Ok(bout)
    }

    /// The start of a round's games, after its random tokens. Those never end the game.
    fn open(&self, round: u64) -> Result<Match, Failure> {
        let setup = self.start.setup().clone();
        let seed = setup.seed.wrapping_add(round);
        let mut game = self.start.restart(setup.seed(seed))?;
        game.skip_waiting()?;
        // The game's own generator has the plain seed.
        let rng = &mut Rng::new(!seed);
        for _ in 0..self.opening.min(LONGEST) {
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
        session: &mut Session<'_>,
    ) -> Result<String, String> {
        let bot = match player {
            Player::Outside(bot) => return session.think(game, bot, self.budget),
            Player::Own(bot) => bot,
        };
        let question = game.question(Some(bot), self.budget)?;
        let answer = catch_unwind(AssertUnwindSafe(|| self.playable.think(&question)));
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

/// `Match::play` refuses a timer's token, and a resignation for another seat.
fn play(game: &mut Match, seat: Seat, token: &str) -> Result<(), String> {
    game.play(seat, token.trim()).map_err(|refused| format!("its move {refused}"))
}

impl Bout {
    /// At a table of two a forfeit is the other's win. At a larger one it is nobody's.
    pub fn winner(&self) -> Option<usize> {
        match self.forfeit {
            Some((player, _)) => (self.seating.len() == 2).then(|| 1 - player),
            None => self.seating.get(self.game.outcome()?.winner()?.index()).copied(),
        }
    }

    /// The game as a script. Its seats are people's, so that it opens at rest.
    pub fn script(&self, arena: &Arena) -> String {
        let seats = self.seating.iter().map(|&player| arena.players[player].to_string());
        let end = match (&self.forfeit, self.winner()) {
            (Some((player, why)), _) => format!("{} forfeits: {why}", arena.players[*player]),
            (None, Some(player)) => format!("{} wins.", arena.players[player]),
            (None, None) if self.game.outcome().is_some() => "A draw.".to_owned(),
            (None, None) => "A draw at the limit of 1,000 tokens.".to_owned(),
        };
        let about = format!("From seat 0: {}. {end}", seats.collect::<Vec<_>>().join(", "));
        format!("// {}\n{}", one_line(&about), Script::of(&self.game))
    }
}

/// Text that may come from an outside program, made safe for a comment or a terminal.
pub(super) fn one_line(text: &str) -> String {
    text.chars().take(400).map(|letter| if letter.is_control() { ' ' } else { letter }).collect()
}
