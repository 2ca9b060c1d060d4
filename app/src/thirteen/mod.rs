//! Thirteen.

mod hand;
mod table;

use turnchart::prelude::*;
use turnchart_thirteen::{Move, Thirteen};

use crate::cards;

/// A position of the deal that the rules are illustrated with.
macro_rules! dealt {
    ($moves:literal) => {
        concat!(
            "hands=3S,4C,5D,6H,7S,8D,8H,9C,JS,QD,KH,AC,2H/3C,4S,5H,6C,7D,9S,9D,TH,JC,QS,KD,AH,2S/",
            "3D,4H,5S,6D,7C,8S,9H,TC,JD,QH,KS,AD,2C/3H,4D,5C,6S,7H,8C,TS,TD,JH,QC,KC,AS,2D&moves=",
            $moves
        )
    };
}

pub fn page() -> Page<Thirteen> {
    Page::new(table::table)
        .style(concat!(include_str!("../../style/cards.css"), include_str!("../../style/thirteen.css")))
        .opponent("greedy")
        .words(|play, _| match play {
            Move::Play(cards) => format!("plays {}", cards::names(cards)),
            _ => "passes".to_owned(),
        })
        .marks(|play| if let Move::Play(cards) = play { cards::marks(cards) } else { play.to_string() })
        .cover(
            "Tiến lên, for two to four. Beat the cards on the table, and be the first with none left.",
            dealt!("3S,4C,5D+4S,5H,6C+TC,JD,QH+pass"),
        )
        .variant(
            "Thirteen for two",
            "Thirteen cards each, and half of the deck unseen. The lowest card dealt leads.",
            "players=2&seed=7",
        )
        .rule(
            "Twos are high",
            "Cards rank from 3 up to the ace, and then the 2. Suits rank spades, clubs, diamonds, hearts. \
             Whoever holds the 3 of spades leads, and must play it. With two or three players, \
             the rest of the deck stays unseen, and the lowest card that was dealt leads.",
            dealt!(""),
        )
        .rule(
            "Beat the table, or pass",
            "Lead a single, a pair, a triple, a four, or a run of three or more without 2s. The next player \
             needs the same kind and length, with a higher top card.",
            dealt!("3S,4C,5D+4S,5H,6C+5S,6D,7C+6S,7H,8C"),
        )
        .rule(
            "Win the round, then the game",
            "A pass sits out the rest of the round. When all others have passed, the last to play leads \
             anything. The first to empty their hand wins. With bombs on, a four or three consecutive \
             pairs beat a 2.",
            dealt!("3S,4C,5D+pass+pass+pass"),
        )
}
