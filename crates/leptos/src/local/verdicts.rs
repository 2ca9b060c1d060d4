//! The master's judgement of each position of a finished game, and where it turned.

use turnchart_game::{Match, Outcome, Seat, Token};

/// A swing of fewer points is no turning point.
const SWING: u8 = 15;
const MOST_TURNS: usize = 3;

/// A seat's chance after so many tokens, in percent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Verdict {
    pub ply: usize,
    pub chance: u8,
    /// Whether the decision there is that seat's own.
    pub is_own: bool,
}

/// Whose chances are told: the only person's, or else the first person's or seat's.
pub(super) fn subject(game: &Match) -> Seat {
    game.seats().find(|&seat| !game.setup().is_bot(seat)).unwrap_or_default()
}

/// The decisions to judge. A rival's chance tells one's own only between two with no secrets.
pub(super) fn decisions(game: &Match, subject: Seat) -> Vec<(usize, Seat)> {
    let is_duel = game.seats().len() == 2 && !game.definition().has_secrets();
    let seats = game
        .full_log()
        .iter()
        .enumerate()
        .filter_map(|(ply, entry)| Some((ply, entry.seat?, &entry.token)));
    let is_judged = |seat, token: &str| {
        (is_duel || seat == subject) && matches!(Token::parse(token), Token::Move(..))
    };
    seats
        .filter(|&(_, seat, token)| is_judged(seat, token))
        .map(|(ply, seat, _)| (ply, seat))
        .collect()
}

/// The end of a game that was played out. A resignation or a flag says nothing of the position.
pub(super) fn last(game: &Match, subject: Seat) -> Option<Verdict> {
    let chance = match game.outcome()? {
        Outcome::Drawn => 50,
        outcome => 100 * u8::from(outcome.is_won_by(subject)),
    };
    let is_played_out =
        matches!(Token::parse(&game.log().last()?.token), Token::Move(..) | Token::Wait(_));
    is_played_out.then_some(Verdict { ply: game.log().len(), chance, is_own: false })
}

/// The few decisions after which the chance fell most for whoever made them, in the game's order:
/// each with the verdict before it and after it.
pub(super) fn turning_points(verdicts: &[Verdict]) -> Vec<[Verdict; 2]> {
    let loss = |[before, after]: &[Verdict; 2]| match before.is_own {
        true => before.chance.saturating_sub(after.chance),
        false => after.chance.saturating_sub(before.chance),
    };
    let mut turns: Vec<_> =
        verdicts.array_windows().copied().filter(|pair| loss(pair) >= SWING).collect();
    while turns.len() > MOST_TURNS {
        turns.remove((0..turns.len()).min_by_key(|&at| loss(&turns[at])).unwrap_or(0));
    }
    turns
}

#[cfg(test)]
mod tests {
    use super::*;

    fn turns(chances: &[u8]) -> Vec<usize> {
        let verdict = |(ply, &chance)| Verdict { ply, chance, is_own: ply % 2 == 0 };
        let verdicts: Vec<Verdict> = chances.iter().enumerate().map(verdict).collect();
        turning_points(&verdicts).iter().map(|[before, _]| before.ply).collect()
    }

    #[test]
    fn a_turning_point_is_a_large_loss_for_whoever_moved() {
        assert_eq!(turns(&[50, 45, 80, 99, 70, 20]), [1, 4]);
    }

    #[test]
    fn only_the_largest_three_are_kept_in_the_order_of_the_game() {
        assert_eq!(turns(&[50, 20, 40, 0, 90, 10]), [2, 3, 4]);
    }
}
