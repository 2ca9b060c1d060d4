//! The buttons beside the board.

use leptos::prelude::*;
use turnchart_game::{Match, Seat};

use super::{Screen, Sheet};
use crate::advice::{self, Wish};
use crate::dom::{El, el};
use crate::session::{people, person_to_act};
use crate::widgets::{Button, Icon};

/// The seat that the Resign button is for: the only person's, or else the one to act.
fn resigning(game: &Match) -> Option<Seat> {
    match people(game)[..] {
        [only] => game.seat().and(Some(only)),
        _ => person_to_act(game),
    }
}

/// What a player needs during a game.
pub(super) fn play(Screen { session, sheet, .. }: Screen) -> El {
    let (game, wish) = (session.game, advice::adviser(session));
    let jump = move |label, icon, to: fn(&Match) -> Option<usize>| {
        let button = Button::new(label).tool(icon).when(move || to(&game.read()).is_some());
        button.on(move || game.with_untracked(to).into_iter().for_each(|ply| session.seek(ply)))
    };
    let may_move = move || !session.legal.read().is_empty();
    // A judgement is made from the view of the seat to act, and would tell of its secrets.
    let may_judge = move || {
        may_move() || game.with(|game| game.seat().is_some() && !game.definition().has_secrets())
    };
    tools("Play")
        .add(jump("Undo", Icon::UNDO, Match::last_decision))
        .add(jump("Redo", Icon::REDO, Match::next_decision))
        .add(
            Button::new("Hint")
                .tool(Icon::HINT)
                .when(may_move)
                .on(move || wish.set(Some(Wish::Hint))),
        )
        .add(
            Button::new("Judge")
                .tool(Icon::JUDGE)
                .when(may_judge)
                .on(move || wish.set(Some(Wish::Judgement))),
        )
        .add(Button::new("New game").tool(Icon::PLUS).on(move || sheet.set(Some(Sheet::Setup))))
}

fn tools(name: &str) -> El {
    el("div.ui-tools").set("role", "group").set("aria-label", name)
}

/// What a player needs now and then.
pub(super) fn more(Screen { session, sheet, chart, .. }: Screen) -> El {
    let game = session.game;
    let open =
        move |label, icon, open| Button::new(label).tool(icon).on(move || sheet.set(Some(open)));
    let resign = game.read_untracked().outline().event("Resign").map(|_| {
        let button =
            Button::new("Resign").tool(Icon::FLAG).when(move || game.with(resigning).is_some());
        button.on(move || {
            let token = game.with_untracked(resigning).map(|seat| format!("resign:{seat}"));
            session.play(token.as_slice());
        })
    });
    let is_shown = move || chart.read().is_empty();
    let toggle = move || chart.set(if untrack(is_shown) { "hidden" } else { "" }.to_owned());
    tools("More")
        .add(open("Rules", Icon::BOOK, Sheet::Rules))
        .add(open("Share", Icon::SHARE, Sheet::Share))
        .add(open("Open", Icon::OPEN, Sheet::Open))
        .add(Button::new("Chart").tool(Icon::CHART).pressed(is_shown).on(toggle))
        .maybe(resign)
}
