//! Whose turn it is, what the chart asks of them, and what has just happened.

use leptos::html::Div;
use leptos::prelude::*;
use turnchart_game::{Command, Ending, Frame, Outcome, Seat};
use turnchart_ui::browser;
use turnchart_ui::widgets::{Button, Look, anew};

use super::Blunder;
use crate::session::{Notice, Session};

/// The seat that the status is about: the winner, or the one at the device to act, or the next.
fn subject(frame: &Frame) -> Option<Seat> {
    let own = frame.seat.filter(|own| frame.to_act.contains(own));
    let person = || {
        frame.to_act.iter().copied().find(|&seat| !frame.is_bot(seat) && !frame.legal.is_empty())
    };
    own.or(frame.covered_for)
        .or_else(person)
        .or(frame.turn)
        .or_else(|| Outcome::from(frame.result?).winner())
}

/// The headline, and the word beside it.
fn headline(session: Session) -> (String, String) {
    let (frame, is_online) = (session.frame.read(), !session.names.read().is_empty());
    let seat = subject(&frame).unwrap_or_default();
    let (name, occupant) = (session.name(seat), session.occupant(seat));
    let label = if name == seat.label() { String::new() } else { seat.label() };
    let is_own = |outcome: Outcome| {
        frame.seats().any(|own| outcome.is_won_by(own) && session.occupant(own) == Some("You"))
    };
    match frame.result.map(Outcome::from) {
        Some(Outcome::Won(_)) if is_online && occupant == Some("You") => {
            ("You win".to_owned(), label)
        }
        Some(Outcome::Won(_)) if is_online => (format!("{name} wins"), label),
        Some(outcome @ Outcome::Won(_)) => {
            (outcome.to_string(), occupant.unwrap_or_default().to_owned())
        }
        Some(outcome) => (outcome.to_string(), if is_own(outcome) { "You" } else { "" }.to_owned()),
        None if is_online && frame.to_act.is_empty() && frame.ply == 0 => {
            ("Waiting for players".to_owned(), String::new())
        }
        None if frame.to_act.len() > 1 && frame.legal.is_empty() && frame.covered_for.is_none() => {
            (format!("{} players are choosing", frame.to_act.len()), String::new())
        }
        None if frame.thinking.contains(&seat) => (format!("{name} is thinking"), label),
        None if occupant == Some("You") => ("Your turn".to_owned(), label),
        None => (format!("{name}’s turn"), label),
    }
}

/// The latest turn, and what follows from it, for a screen reader.
fn announcement(session: Session) -> String {
    let frame = session.frame.read();
    let mut words = String::new();
    for entry in session.latest.read().iter() {
        if let Some(seat) = entry.seat {
            words += &format!("{} {}. ", seat.label(), session.listing.words(entry, &frame));
        }
    }
    if frame.result.is_some() || frame.to_act.iter().any(|&seat| !frame.is_bot(seat)) {
        words += &format!("{}. {}", headline(session).0, session.prompt());
    }
    words
}

fn classes(frame: &Frame) -> String {
    let mood = match () {
        () if frame.result.is_some() => " ui-over",
        () if frame.legal.is_empty() && frame.covered_for.is_none() && !frame.is_rewound() => {
            " ui-waiting"
        }
        () => "",
    };
    format!(
        "ui-status{mood} {}",
        subject(frame).map(|seat| format!("seat-{seat}")).unwrap_or_default()
    )
}

#[component]
pub(super) fn Status(
    session: Session,
    blunder: RwSignal<Option<Blunder>>,
    offers: AnyView,
) -> impl IntoView {
    let Session { frame, aside, .. } = session;
    let alert = Memo::new(move |_| match &aside.read().notice {
        Some(Notice::Refusal(words, _)) => words.clone(),
        Some(_) => String::new(),
        None => frame.read().failure.clone().unwrap_or_default(),
    });
    let advice = move || match &aside.read().notice {
        Some(Notice::Advice(words)) => Some(words.clone()),
        None if frame.read().result.is_some() => blunder.get().map(|blunder| blunder.text),
        _ => None,
    };
    let prompt = move || {
        let ending =
            frame.read().ending.unwrap_or(Ending::Rules).in_words(|seat| session.name(seat));
        // A move of the wrong kind is refused with the prompt itself.
        Some(ending.unwrap_or_else(|| session.prompt()))
            .filter(|prompt| !alert.read().ends_with(prompt))
    };
    let headline = Memo::new(move |_| headline(session));
    let pill = move || match &*frame.read() {
        frame if frame.is_rewound() => Some(format!("Move {} of {}", frame.ply, frame.log.len())),
        _ => Some(headline.get().1).filter(|words| !words.is_empty()),
    };
    view! {
        <div class=move || classes(&frame.read())>
            <p class="ui-headline">
                <b>{move || headline.get().0}</b>
                <span class="ui-pill">{pill}</span>
            </p>
            <div class="ui-lines">
                <p class="ui-alert" role="alert">{move || Some(alert.get()).filter(|words| !words.is_empty())}</p>
                <p class="ui-advice" role="status">{advice}</p>
                <p class="ui-prompt">{prompt}</p>
            </div>
            <div class="ui-offers">{offers}</div>
            <p class="ui-unseen" aria-live="polite">{move || announcement(session)}</p>
        </div>
    }
}

/// Covers the board until the next person has the device to themselves.
#[component]
pub(super) fn Cover(session: Session, board: NodeRef<Div>) -> impl IntoView {
    let awaited = Memo::new(move |_| session.frame.read().covered_for);
    let find = |selector: &str| document().query_selector(selector).ok().flatten();
    let cover = move |seat: Seat| {
        let uncover = move || {
            // The keyboard goes on to the cards, once they are drawn.
            if let Some(board) = find(".ui-veil :focus-visible").and(board.get_untracked()) {
                request_animation_frame(move || browser::focus(&board));
            }
            session.send(Command::Uncover(seat));
        };
        if find(".target:focus").is_some() {
            browser::after(0, move || _ = find(".ui-veil button").inspect(browser::focus));
        }
        view! {
            <div class="ui-veil">
                <p>"Hand the device to " {seat.label()} "."</p>
                <Button label=format!("I am {}", seat.label()) look=Look::Primary on_press=uncover />
            </div>
        }
    };
    anew(move || awaited.get().map(cover))
}
