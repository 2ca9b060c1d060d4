//! Quoridor.

mod board;
mod supply;

use turnchart::prelude::*;
use turnchart_quoridor::{Move, Quoridor, Square};

pub fn page() -> Page<Quoridor> {
    Page::new(board::board)
        .style(include_str!("../../style/quoridor.css"))
        .words(|play, _| match play {
            Move::Fence(fence) => format!("places a {}", board::name(fence)),
            Move::Step(Square::PASS) => "passes".to_owned(),
            other => format!("moves to {other}"),
        })
        .cover(
            "Race your pawn across the board, and fence the other one off the short way.",
            "moves=e2+e8+e3+e7+e4+e6+d5h+e4h+f5h+c4v+f4+g3v+b6h+f6+g6v",
        )
        .variant(
            "Quoridor for four",
            "A pawn from each side, and five fences each. The first one across wins.",
            "players=4&moves=e2+b5+e8+h5+e3+c5+e7+g5+c4v+e3h+f5v+d6h+d3+c6+f7+g4",
        )
        .rule(
            "Race to the far side",
            "Move your pawn one square along a rank or a file. The first to reach the far rank wins.",
            "moves=e2+e8",
        )
        .rule(
            "Or place a fence",
            "You have ten. Each is two squares long, and may not overlap or cross another, or leave a pawn \
             with no way home. Point at a groove to see it; on a touch screen, tap twice.",
            "moves=e2+e8+e3+d3h+e7h+f3h",
        )
        .rule(
            "Jump the other pawn",
            "Face to face, you may jump straight over. If a fence or the edge is behind the other pawn, you \
             may go to either side of it.",
            "moves=e2+e8+e3+e7+e4+e6+e5+e6h",
        )
        .rule(
            "With four players",
            "Each starts on a side and has five fences. A pawn never jumps two others, and a player with \
             no move passes. Nobody can resign.",
            "players=4&moves=e2+b5+e8+h5+e3+c5+e7+g5",
        )
}
