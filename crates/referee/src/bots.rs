//! The bots' turns, and advice for people.

use turnchart_game::{Answer, Budget, Question, Seat, Ticket};

use crate::{Referee, Viewer};

impl Referee {
    /// The bots that are to think now. A driver stops the thinking for a ticket that has gone.
    pub fn tickets(&self) -> Vec<Ticket> {
        if self.is_running() { self.game.tickets() } else { Vec::new() }
    }

    /// What a ticket's bot is told. It may spend `budget`, or less if its clock is low.
    pub fn question(&self, ticket: Ticket, budget: Budget) -> Result<Question, String> {
        self.game.question_for(ticket.seat(), None, self.afforded(ticket.seat(), budget))
    }

    /// Plays a bot's answer, or lets its turn fail. One that comes too late changes nothing.
    pub fn answer(&mut self, ticket: Ticket, answer: Result<Answer, String>, now: u64) {
        self.tick(now);
        if !self.tickets().contains(&ticket) {
            return;
        }
        let is_secret = self.game.definition().has_secrets();
        let failure = self.act(|game| {
            let played = answer.and_then(|thought| {
                // The token, or the guards' answers, may name cards that only the bot has seen.
                let own =
                    turnchart_game::Token::parse(&thought.choice).or_by(ticket.seat()).to_string();
                if is_secret && game.fork().apply(&own).is_err() {
                    return Err("its move is illegal".to_owned());
                }
                game.answer(ticket, &thought.choice).map_err(|refused| refused.to_string())
            });
            Ok::<_, ()>(played.err().inspect(|_| _ = game.fail(ticket)))
        });
        if let Ok(Some(why)) = failure {
            self.failure = Some(format!("The bot failed: {why}."));
        }
    }

    /// What a bot must be asked to advise the people at a shared device, and for which seat. There
    /// is none where its answer would tell of another seat's secrets.
    pub fn advice(&self, bot: &str, budget: Budget) -> Option<(Seat, Question)> {
        let seat = self.mover_at_device(&self.game).or(self.game.seat())?;
        let is_own =
            !self.game.definition().has_secrets() || self.seat_of(Viewer::Device) == Some(seat);
        Some((seat, self.game.question_for(seat, Some(bot), budget).ok().filter(|_| is_own)?))
    }
}
