//! A game of the arena under its referee, on a time that passes only while a bot thinks.

use turnchart_game::{Budget, Command, Match, Seat};
use turnchart_referee::{Referee, Viewer};

use crate::Failure;

pub(super) struct Table {
    referee: Referee,
    /// The time at which the log came to each length.
    times: Vec<u64>,
    now: u64,
}

impl Table {
    pub fn new(game: Match) -> Self {
        Self { times: vec![0; game.log().len() + 1], now: 0, referee: Referee::new(game, 0) }
    }

    pub fn game(&self) -> &Match {
        self.referee.game()
    }

    pub fn afforded(&self, seat: Seat, budget: Budget) -> Budget {
        self.referee.afforded(seat, budget)
    }

    /// Plays a token that took `spent` milliseconds, unless a flag or a timer came first. Seats that
    /// decide at once are asked in turn, but charged as if they had thought side by side.
    pub fn play(&mut self, seat: Seat, token: &str, spent: u64) -> Result<(), String> {
        let ply = self.game().log().len();
        if self.game().time_control().is_some() {
            self.pass_to(self.times[self.game().decision_start(seat)] + spent);
        }
        if self.game().log().len() == ply {
            let play = Command::Play(token.trim().to_owned());
            let played = self.referee.command(Viewer::Seat(seat), play, None, self.now);
            played.map_err(|refused| format!("its move {refused}"))?;
        }
        self.pass_to(self.now);
        Ok(())
    }

    /// Lets the game's own waits end, for as long as nobody has a move.
    pub fn skip_waiting(&mut self) -> Result<(), Failure> {
        for _ in 0..turnchart_chart::limits::ROUNDS {
            if !self.game().is_waiting() {
                return Ok(());
            }
            let Some(due) = self.referee.wake_at() else { break };
            self.pass_to(due);
        }
        Err(Failure::input("the game's own waits follow each other without end"))
    }

    fn pass_to(&mut self, time: u64) {
        self.now = self.now.max(time);
        self.referee.tick(self.now);
        self.times.resize(self.game().log().len() + 1, self.now);
    }
}
