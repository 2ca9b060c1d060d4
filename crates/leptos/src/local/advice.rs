//! Asks the strongest bot for a hint, for its judgement, and for the move that lost a game.

use leptos::prelude::*;
use turnchart_game::{Answer, Budget, Ending, Match, Outcome, Proof, Seat, Token};

use super::Local;
use crate::screen::Blunder;

pub(super) const ADVISER: &str = "master";
const ADVICE_MS: u32 = 1_000;
/// For each position of a finished game. A proof comes much sooner, or in the opening not at all.
const REVIEW_MS: u32 = 4_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wish {
    Hint,
    Judgement,
}

/// Gives the signal to wish with. A wish is given up when the game moves on.
pub(super) fn adviser(Local { referee, session }: Local) -> RwSignal<Option<Wish>> {
    let wish = RwSignal::new(None);
    let mut seen_at = None;
    Effect::new(move || {
        let moment = session.moment.get();
        let is_same = seen_at.replace(moment) == Some(moment);
        let Some(wished) = wish.get() else { return };
        let asked = referee.read_untracked().advice(ADVISER, Budget::default().ms(ADVICE_MS));
        let Some((seat, question)) = asked.filter(|_| is_same) else { return wish.set(None) };
        session.advise("Thinking it over…".to_owned());
        let tell = move |answer: Result<Answer, String>| {
            wish.set(None);
            let words = match (answer, wished) {
                (Err(why), _) => format!("There is no advice: {why}."),
                (Ok(answer), Wish::Judgement) => judgement(&answer, seat),
                (Ok(Answer { choice, .. }), Wish::Hint) => {
                    let words = session.listing.words_for(&choice, &session.frame.read_untracked());
                    session.set_aside(|aside| aside.hint = Some(choice));
                    format!("Hint: the master {words}.")
                }
            };
            session.advise(words);
        };
        session.listing.think(question, Box::new(tell));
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

/// Looks through a game once it is lost, from its end, for the last position that was not.
pub(super) fn losing_move(Local { referee, session }: Local) -> RwSignal<Option<Blunder>> {
    let found = RwSignal::new(None);
    let (next, mut reviewed) = (RwSignal::new(None), Vec::new());
    // It stays while the player steps through the game, and goes when the game is played on.
    Effect::new(move || {
        let referee = referee.read();
        let game = referee.game();
        if game.full_log() != reviewed && session.listing.is_solved {
            let ending = game.log().last().map(|last| Token::parse(&last.token).ending());
            let is_won = matches!(
                (game.outcome(), ending),
                (Some(Outcome::Won(_)), Some(Ending::Rules | Ending::Resignation(_)))
            );
            reviewed = if is_won { game.full_log().to_vec() } else { Vec::new() };
            found.set(None);
            next.set(is_won.then_some(reviewed.len()));
        }
    });
    Effect::new(move || {
        let Some(before) = next.get() else { return };
        let mut game = referee.read_untracked().game().clone();
        let Some(ply) = losers_decision(&mut game, before) else { return };
        let Ok(question) = game.question(Some(ADVISER), Budget::default().ms(REVIEW_MS)) else {
            return;
        };
        let has_resigned = matches!(Token::parse(&game.full_log()[ply].token), Token::Resign(_));
        let judge = move |answer| {
            let Ok(Answer { choice: better, proof, .. }) = answer else { return };
            let (doubt, instead) = match proof {
                Some(Proof::Loss) => return next.set(Some(ply)),
                Some(Proof::Draw) => ("", "To draw"),
                Some(Proof::Win) => ("", "To win"),
                None => (", or an earlier one,", "Instead"),
            };
            let what = if has_resigned { "Resigning".into() } else { format!("Move {}", ply + 1) };
            let text = format!("{what}{doubt} lost the game.");
            found.set(Some(Blunder { ply, better, instead, text }));
        };
        session.listing.think(question, Box::new(judge));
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
