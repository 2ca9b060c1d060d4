//! Whose turn it is, what the chart asks of them, and what has just happened.

use leptos::prelude::*;
use turnchart_game::{Match, Seat};
use turnchart_worker::Link;

use super::Screen;
use crate::browser;
use crate::dom::{El, el};
use crate::session::{Notice, Session, is_in, is_rewound, occupant, person_to_act};
use crate::widgets::Button;

/// The one thing that the player most likely wants next.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Offer {
    Retry,
    PlayOn,
    Rematch,
}

/// The headline, and the word beside it.
fn headline(game: &Match) -> (String, String) {
    let who = |seat: Seat| occupant(game, seat).unwrap_or_default();
    match (game.outcome(), game.seat().unwrap_or_default()) {
        (Some(outcome), _) => (outcome.to_string(), outcome.winner().map_or("", who).to_owned()),
        (None, seat) if game.ticket().is_some() => {
            (format!("{} is thinking", who(seat)), seat.label())
        }
        (None, seat) if game.setup().is_bot(seat) => {
            (format!("{}’s turn", who(seat)), seat.label())
        }
        (None, seat) if who(seat).is_empty() => (format!("{}’s turn", seat.label()), String::new()),
        (None, seat) => ("Your turn".to_owned(), seat.label()),
    }
}

/// The latest turn, and what follows from it, for a screen reader.
fn announcement(session: Session) -> String {
    let game = session.game.read();
    let mut words = String::new();
    for entry in session.latest.read().iter() {
        if let Some(seat) = entry.seat {
            words += &format!("{} {}. ", seat.label(), session.listing.words(entry, &game));
        }
    }
    if game.outcome().is_some() || person_to_act(&game).is_some() {
        words += &format!("{}. {}", headline(&game).0, game.prompt());
    }
    words
}

fn classes(game: &Match) -> String {
    let seat = game.seat().or_else(|| game.outcome()?.winner());
    let mood = match () {
        () if game.outcome().is_some() => " ui-over",
        () if person_to_act(game).is_none() && !is_rewound(game) => " ui-waiting",
        () => "",
    };
    format!("ui-status{mood} {}", seat.map(|seat| format!("seat-{seat}")).unwrap_or_default())
}

pub(super) fn status(screen: Screen) -> El {
    let Screen { session, blunder, .. } = screen;
    let Session { game, aside, .. } = session;
    let notice = move |is_alert: bool| {
        move || match &aside.read().notice {
            Some(Notice::Refusal(words, _) | Notice::Failure(words)) if is_alert => words.clone(),
            Some(Notice::Advice(words)) if !is_alert => words.clone(),
            None if !is_alert && game.read().outcome().is_some() => {
                blunder.get().map(|blunder| blunder.text).unwrap_or_default()
            }
            _ => String::new(),
        }
    };
    // A move of the wrong kind is refused with the prompt itself.
    let prompt = move || {
        let game = game.read();
        if notice(true)().ends_with(game.prompt()) { "" } else { game.prompt() }.to_owned()
    };
    let offer = move || {
        let game = game.read();
        match () {
            () if is_in(&game, "AiTurn.Failed") && !is_rewound(&game) => Some(Offer::Retry),
            () if game.outcome().is_some() => Some(Offer::Rematch),
            () => (is_rewound(&game) && person_to_act(&game).is_none()).then_some(Offer::PlayOn),
        }
    };
    let pill = move || match &*game.read() {
        game if is_rewound(game) => {
            format!("Move {} of {}", game.log().len(), game.full_log().len())
        }
        game => headline(game).1,
    };
    let top = el("p.ui-headline")
        .add(el("b").says(move || headline(&game.read()).0))
        .add(el("span.ui-pill").says(pill));
    let lines = el("div.ui-lines")
        .add(el("p.ui-alert").set("role", "alert").says(notice(true)))
        .add(el("p.ui-advice").set("role", "status").says(notice(false)))
        .add(el("p.ui-prompt").says(prompt));
    el("div")
        .bind("class", move || Some(classes(&game.read())))
        .add(top)
        .add(lines)
        .add(el("div.ui-offers").slot(move || offer().map(|offer| offer.button(screen))))
        .add(el("p.ui-unseen").set("aria-live", "polite").says(move || announcement(session)))
}

impl Offer {
    fn button(self, Screen { session, start, .. }: Screen) -> El {
        let label = match self {
            Self::Retry => "Retry",
            Self::PlayOn => "Play on",
            Self::Rematch => "Rematch",
        };
        Button::new(label).primary().on(move || match self {
            Self::Retry => session.change(&mut |game| _ = game.retry()),
            Self::PlayOn => session.change(&mut |_| {}),
            Self::Rematch => {
                let mut setup =
                    session.listing.redealt(session.game.read_untracked().setup().clone());
                let last = setup.seats.pop();
                setup.seats.splice(..0, last);
                start.run((Link::fresh(session.listing.name(), setup), Vec::new()));
            }
        })
    }
}

/// Covers the board until the next person has the device to themselves.
pub(super) fn hand_over(session: Session, board: &El) -> Option<El> {
    let (seat, board) = (session.awaited.get()?, board.clone());
    // The device may now be in anyone's hands, so a step back must not show the last hand again.
    *session.unveiled.write_untracked() = None;
    let show = Button::new(&format!("I am {}", seat.label())).primary().on(move || {
        session.aside.set(Default::default());
        session.unveiled.set(Some(seat));
        // The keyboard goes on to the cards, once they are drawn.
        if matches!(document().query_selector(".ui-veil :focus-visible"), Ok(Some(_))) {
            let board = board.clone();
            request_animation_frame(move || browser::focus(&board));
        }
    });
    if board_has_focus() {
        let button = show.clone();
        browser::after(0, move || browser::focus(&button));
    }
    Some(
        el("div.ui-veil")
            .add(el("p").text(&format!("Hand the device to {}.", seat.label())))
            .add(show),
    )
}

fn board_has_focus() -> bool {
    matches!(document().query_selector(".target:focus"), Ok(Some(_)))
}
