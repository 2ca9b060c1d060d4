//! Wins that no deal can stop: plays that nobody can beat, and then one more.

use crate::combination::{beats, each_lead};
use crate::position::Position;
use crate::{Cards, Shape};

/// What the seat to act knows of the other hands.
struct Others {
    /// Their cards, all together.
    unseen: Cards,
    bombs: bool,
}

impl Others {
    /// Whether a hand of `most` cards could hold an answer to `play`.
    fn could_beat(&self, play: Cards, most: u8) -> bool {
        let Some(shape) = Shape::of(play) else { return true };
        let bombs = if self.bombs { shape.bombed_by(play) } else { &[] };
        [shape]
            .iter()
            .chain(bombs)
            .filter_map(|shape| shape.highest_in(self.unseen))
            .any(|answer| answer.len() <= most && beats(answer, play, self.bombs).is_ok())
    }

    /// Whether `hand`, with the lead, splits into plays of which at most `spare` could be beaten.
    fn runs_out(&self, hand: Cards, spare: u8, most: u8) -> bool {
        // The order of the plays makes no difference, so the lowest card's is chosen first.
        let (lowest, mut does) = (hand.bits() & hand.bits().wrapping_neg(), hand.is_empty());
        each_lead(hand, self.bombs, &mut |play| {
            if !does && play.bits() & lowest != 0 {
                let spare = spare.checked_sub(self.could_beat(play, most).into());
                does = spare.is_some_and(|spare| self.runs_out(hand - play, spare, most));
            }
        });
        does
    }
}

/// One of `plays` that wins however the unseen cards lie. Of the other hands, only their sizes and
/// their union are read.
pub(super) fn find(position: &Position, plays: &[Cards]) -> Option<Cards> {
    let (hand, table) = (position.hand(), &position.table);
    let others = Others { unseen: Cards::DECK - hand - table.played, bombs: table.bombs };
    let most = |passed: [bool; 4]| {
        let answering = (0..4).filter(|&side| side != position.side() && !passed[side]);
        answering.map(|side| position.hands[side].len()).max().unwrap_or(0)
    };
    let wins = |play: &Cards| {
        !others.could_beat(*play, most(table.passed))
            && others.runs_out(hand - *play, 1, most([false; 4]))
    };
    plays.contains(&hand).then_some(hand).or_else(|| plays.iter().copied().find(wins))
}
