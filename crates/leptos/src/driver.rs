//! Carries out the chart's effects: its timers in real time, and its bots in a worker.

use std::cell::Cell;
use std::rc::Rc;

use leptos::prelude::*;
use turnchart_game::{Answer, Ticket};

use crate::dom::effect;
use crate::preferences::{self, PACE, THINKING};
use crate::session::{Notice, Session, is_rewound};
use crate::{browser, workers};

pub(crate) fn drive(session: Session) {
    let (game, pace, thinking) = (session.game, PACE.signal(), THINKING.signal());
    // The move at which timers fired without end. They would only do so again.
    let halted_at = Rc::new(Cell::new(None));
    effect(move || {
        game.write_untracked().set_pace(pace.read().parse().ok());
        let game = game.read();
        let is_halted = halted_at.get() == Some(game.log().len());
        let Some(ms) = game.next_wake().filter(|_| !is_rewound(&game) && !is_halted) else {
            return;
        };
        let halted_at = Rc::clone(&halted_at);
        browser::after(ms, move || {
            let mut passed = Ok(());
            session.change(&mut |game| passed = game.advance(ms.into()));
            if let Err(endless) = passed {
                halted_at.set(Some(session.game.read_untracked().log().len()));
                session.tell(Notice::Failure(endless.to_string()));
            }
        });
    });

    // The effect's clean-up stops the worker, so leaving the state that invoked a bot cancels it.
    let ticket = Memo::new(move |_| game.with(|game| game.ticket().filter(|_| !is_rewound(game))));
    effect(move || {
        let Some(ticket) = ticket.get() else { return };
        let budget = preferences::budget(&thinking.read_untracked());
        match game.with_untracked(|game| game.question(None, budget)) {
            Ok(question) => workers::think(question, move |answer| land(session, ticket, answer)),
            Err(why) => land(session, ticket, Err(why)),
        }
    });
}

fn land(session: Session, ticket: Ticket, mut answer: Result<Answer, String>) {
    if session.game.read_untracked().ticket() != Some(ticket) {
        return;
    }
    session.change(&mut |game| match &answer {
        Ok(thought) => {
            if let Err(refused) = game.answer(ticket, &thought.choice) {
                // The token may name cards that only the bot has seen.
                let is_secret = game.definition().has_secrets();
                answer = Err(if is_secret {
                    "its move is illegal".to_owned()
                } else {
                    refused.to_string()
                });
            }
        }
        Err(_) => _ = game.fail(ticket),
    });
    if let Err(why) = answer {
        session.tell(Notice::Failure(format!("The bot failed: {why}.")));
    }
}
