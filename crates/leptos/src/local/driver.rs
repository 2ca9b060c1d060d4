//! Does a referee's duties in the page: its timers in real time, and its bots in workers.

use leptos::prelude::*;
use turnchart_game::{Match, Ticket};
use turnchart_referee::{Referee, Viewer};
use turnchart_ui::browser;

use crate::page::Listing;
use crate::preferences::{self, PACE, THINKING};
use crate::session::{Role, Session};

/// How many moves the inspector lists.
const JOURNAL: usize = 40;

#[derive(Clone, Copy)]
pub(super) struct Local {
    pub referee: RwSignal<Referee>,
    pub session: Session,
}

fn now() -> u64 {
    browser::now() as u64
}

impl Local {
    pub fn new(listing: &'static Listing, game: Match, time_left_ms: &[u64]) -> Self {
        let outline = game.outline().clone();
        let mut referee = Referee::new(game, now()).with_journal(JOURNAL);
        referee.set_time_left(time_left_ms);
        let referee = RwSignal::new(referee);
        let frame = Box::new(move || referee.read().frame(Viewer::Device, 0));
        let command = Callback::new(move |command| {
            referee.write().command(Viewer::Device, command, None, now())
        });
        Self { referee, session: Session::new(listing, Role::Live, outline, frame, command) }
    }

    /// It shows nothing. The duties are done for as long as it is in the page.
    pub fn duties(self) -> impl IntoView {
        let (referee, pace, thinking) = (self.referee, PACE.signal(), THINKING.signal());
        Effect::new(move || {
            referee.write_untracked().set_pace(pace.read().parse().ok());
            if let Some(due) = referee.read().wake_at() {
                let wait = due.saturating_sub(now()).min(u32::MAX.into()) as u32;
                browser::after(wait, move || referee.write().tick(now()));
            }
        });
        // So that a reload gives no time back.
        browser::listen("pagehide", move |_: web_sys::Event| {
            if !referee.read_untracked().time_left().is_empty() {
                referee.write().tick(now());
            }
        });
        // A ticket that goes takes its owner along, and with it the worker that thinks for it.
        let think = move |ticket: Ticket| {
            let land = move |answer| {
                _ = referee.try_update(|referee| referee.answer(ticket, answer, now()))
            };
            let budget = preferences::budget(&thinking.read_untracked());
            match referee.with_untracked(|referee| referee.question(ticket, budget)) {
                Ok(mut question) => {
                    // With secrets a bot's seed follows from public moves, so it could be foreseen.
                    if self.session.listing.definition.has_secrets() {
                        question.seed = browser::random(52);
                    }
                    self.session.listing.think(question, Box::new(land));
                }
                Err(why) => browser::after(0, move || land(Err(why))),
            }
        };
        let tickets = Memo::new(move |_| referee.read().tickets());
        view! { <For each=move || tickets.get() key=|ticket| *ticket children=think /> }
    }
}
