//! What a table does when nobody asks: clocks, timers and bots.

use turnchart_game::{Answer, Ticket};

use super::{Message, Table};
use crate::bots::Bots;
use crate::failure::Failure;

/// How long a server leaves a timer to the one that has the duty, so that they seldom race.
const DEFERENCE_MS: u64 = 200;

impl Table {
    pub fn next_wake(&self) -> Option<u64> {
        let deference = if self.has_duty { 0 } else { DEFERENCE_MS };
        let game = self.game.referee.wake_at().map(|due| due + deference);
        game.into_iter().chain(self.next_look_round()).min()
    }

    /// Brings the game to the present, which it gives.
    pub async fn tick(&mut self) -> Result<u64, Failure> {
        loop {
            let (now, rev) = (self.hub.uptime.now(), self.game.referee.rev());
            let is_due = self.game.referee.wake_at().is_some_and(|due| due <= now);
            self.game.referee.tick(now);
            if self.game.referee.rev() == rev {
                if is_due {
                    self.show_pages();
                }
                return Ok(now);
            }
            if Box::pin(self.store(None, now)).await? {
                return Ok(now);
            }
        }
    }

    pub async fn pass_time(&mut self) -> Result<(), Failure> {
        self.tick().await.map(drop)
    }

    /// Makes sure that the game is as every server has it now.
    pub async fn refresh(&mut self) -> Result<(), Failure> {
        self.catch_up().await?;
        self.pass_time().await
    }

    pub async fn take_duty(&mut self) -> Result<(), Failure> {
        self.refresh().await?;
        self.has_duty = true;
        let due = self.game.due(self.hub.uptime.now());
        Ok(self.hub.store.reschedule(&self.id, self.game.referee.rev(), due).await?)
    }

    /// Starts the bots that are to think, and stops those that are too late.
    pub fn ask_bots(&mut self) {
        let tickets = if self.has_duty { self.game.referee.tickets() } else { Vec::new() };
        let late = self.thinking.extract_if(.., |(ticket, _)| !tickets.contains(ticket));
        late.for_each(|(_, task)| task.abort());
        for ticket in tickets {
            if self.thinking.iter().any(|(own, _)| *own == ticket) {
                continue;
            }
            let question = self.game.referee.question(ticket, Bots::budget());
            let (hub, table, game) = (self.hub.clone(), self.address.clone(), self.game.playable);
            let task = tokio::spawn(async move {
                let answer = async { hub.bots.think(game, question?).await }.await;
                let _ = table.send(Message::Answer(Box::new((ticket, answer))));
            });
            self.thinking.push((ticket, task.abort_handle()));
        }
    }

    pub async fn play_bot(
        &mut self,
        ticket: Ticket,
        answer: Result<Answer, String>,
    ) -> Result<(), Failure> {
        self.thinking.retain(|(own, _)| *own != ticket);
        let (now, rev) = (self.tick().await?, self.game.referee.rev());
        if answer.is_err() {
            tracing::warn!(table = self.id, seat = ticket.seat().index(), "a bot failed");
        }
        self.game.referee.answer(ticket, answer, now);
        if self.game.referee.rev() == rev {
            self.show_pages();
        }
        self.store(None, now).await.map(drop)
    }
}
