//! Hearts.

mod hand;
mod table;
mod trick;

use turnchart::prelude::*;
use turnchart_hearts::{Hearts, Move};

use crate::cards;

/// A position of the deal that the rules are illustrated with.
macro_rules! dealt {
    ($rest:literal) => {
        concat!(
            "hands=2C,7C,QC,3D,9D,KD,4H,8H,JH,AH,3S,9S,KS/3C,8C,KC,4D,TD,AD,2H,5H,9H,QH,4S,TS,AS/",
            "4C,5C,9C,JC,AC,2D,5D,6D,JD,6H,TH,5S,JS/6C,TC,7D,8D,QD,3H,7H,KH,2S,6S,7S,8S,QS&",
            $rest
        )
    };
}

pub fn page() -> Page<Hearts> {
    Page::new(table::table)
        .style(concat!(include_str!("../../style/cards.css"), include_str!("../../style/hearts.css")))
        .opponent("careful")
        .words(|play, _| match play {
            Move::Play(card) => format!("plays the {}", cards::name(card)),
            Move::Pass(three) => format!("passes {}", cards::names(three)),
            other => other.to_string(),
        })
        .marks(|play| match play {
            Move::Play(card) => cards::marks(card.into()),
            Move::Pass(three) => cards::marks(three),
            other => other.to_string(),
        })
        .cover(
            "For four. Pass three cards, then duck the hearts and the queen of spades.",
            dealt!("pass=none&moves=2C+KC+AC+TC+JC+6C+7C+8C+9C+QS+QC+3C"),
        )
        .rule(
            "Pass three cards",
            "Everyone chooses three cards at once, and gets three from another player. They go left in the \
             first hand, then right, then across. In the fourth hand nobody passes.",
            dealt!("pass=left"),
        )
        .rule(
            "Follow suit",
            "The 2 of clubs leads. Play the same suit if you can, or else any card. The highest card of the \
             suit that was led takes the trick, and leads the next. Aces are high.",
            dealt!("pass=none&moves=2C+KC+AC+TC+JC+6C"),
        )
        .rule(
            "Take no hearts, and not the queen",
            "Each heart that you take scores 1, and the queen of spades 13. Neither may be thrown on the \
             first trick. No heart may be led until one of them has been played, unless you have only hearts.",
            dealt!("pass=none&moves=2C+KC+AC+TC+JC+6C+7C+8C+9C+QS+QC+3C"),
        )
        .rule(
            "Or take them all",
            "Whoever takes all 26 points shoots the moon: they score nothing, and the others 26 each. The \
             hand in which someone reaches 100 is the last, and the lowest score wins.",
            dealt!("pass=none&moves=2C+KC+AC+TC+JC+6C+7C+8C+9C+QS+QC+3C+AH+2H+6H+KH"),
        )
}
