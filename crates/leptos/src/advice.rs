//! Asks the strongest bot for a hint, for its judgement, and for the move that lost a game.

use leptos::prelude::*;
use turnchart_game::{Answer, Budget, Match, Outcome, Proof, Seat};

use crate::dom::effect;
use crate::session::{Notice, Session};
use crate::workers;

const ADVISER: &str = "master";
const ADVICE_MS: u32 = 1_000;
/// For each position of a finished game. A proof comes much sooner, or in the opening not at all.
const REVIEW_MS: u32 = 4_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wish {
    Hint,
    Judgement,
}

/// Gives the signal to wish with. A wish is given up when the game moves on.
pub(crate) fn adviser(session: Session) -> RwSignal<Option<Wish>> {
    let wish = RwSignal::new(None);
    let mut seen_at = None;
    effect(move || {
        let ply = session.game.read().log().len();
        let asked_at = seen_at.replace(ply);
        let Some(wished) = wish.get() else { return };
        let question =
            session.game.read().question(Some(ADVISER), Budget::default().ms(ADVICE_MS)).ok();
        let seat = session.game.read().seat();
        let (Some(question), Some(seat), true) = (question, seat, asked_at == Some(ply)) else {
            return wish.set(None);
        };
        session.tell(Notice::Advice("Thinking it over…".to_owned()));
        workers::think(question, move |answer| {
            wish.set(None);
            let text = match (answer, wished) {
                (Err(why), _) => format!("There is no advice: {why}."),
                (Ok(answer), Wish::Judgement) => judgement(&answer, seat),
                (Ok(answer), Wish::Hint) => {
                    session.aside.write().hint = Some(answer.choice.clone());
                    format!("Hint: play {}.", answer.choice)
                }
            };
            session.tell(Notice::Advice(text));
        });
    });
    wish
}

fn judgement(answer: &Answer, seat: Seat) -> String {
    let player = seat.label();
    match (answer.proof, answer.chance) {
        (Some(Proof::Win), _) => format!("With best play, {player} wins."),
        (Some(Proof::Loss), _) => format!("Against best play, {player} loses."),
        (Some(Proof::Draw), _) => "With best play, this is a draw.".to_owned(),
        (None, Some(chance)) => format!("The master gives {player} a chance of {chance}%."),
        (None, None) => "The master has no opinion of this position yet.".to_owned(),
    }
}

/// The loser's last chance.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Blunder {
    /// How many tokens were played before it.
    pub ply: usize,
    /// What should have been played.
    pub better: String,
    pub text: String,
}

/// Looks through a game once it is lost, from its end, for the last position that was not.
pub(crate) fn review(session: Session) -> RwSignal<Option<Blunder>> {
    let found = RwSignal::new(None);
    let (next, mut reviewed) = (RwSignal::new(None), Vec::new());
    // It stays while the player steps through the game, and goes when the game is played on.
    effect(move || {
        let game = session.game.read();
        if game.full_log() != reviewed && session.listing.is_solved {
            let is_won = matches!(game.outcome(), Some(Outcome::Won(_)));
            reviewed = if is_won { game.full_log().to_vec() } else { Vec::new() };
            found.set(None);
            next.set(is_won.then_some(reviewed.len()));
        }
    });
    effect(move || {
        let Some(before) = next.get() else { return };
        let mut game = session.game.get_untracked();
        let Some(ply) = losers_decision(&mut game, before) else { return };
        let Ok(question) = game.question(Some(ADVISER), Budget::default().ms(REVIEW_MS)) else {
            return;
        };
        let played = game.full_log()[ply].token.clone();
        workers::think(question, move |answer| {
            let Ok(Answer { choice: better, proof, .. }) = answer else { return };
            let instead = match proof {
                Some(Proof::Loss) => return next.set(Some(ply)),
                Some(Proof::Draw) => format!(": {better} would have drawn"),
                Some(Proof::Win) => format!(": {better} would have won"),
                None => ", unless an earlier one did".to_owned(),
            };
            let played = if played.starts_with("resign") { "resigning" } else { &played };
            let text = format!("Move {}, {played}, lost the game{instead}.", ply + 1);
            found.set(Some(Blunder { ply, better, text }));
        });
    });
    found
}

/// Rewinds to the loser's last decision before the token `before`.
fn losers_decision(game: &mut Match, before: usize) -> Option<usize> {
    game.seek(usize::MAX);
    let loser = Some(game.outcome()?.winner()?.other());
    (0..before.min(game.log().len())).rev().find(|&ply| {
        game.seek(ply);
        game.full_log()[ply].seat == loser && game.seat() == loser
    })
}
