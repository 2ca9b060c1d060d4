//! Merels.

mod board;

use turnchart::prelude::*;
use turnchart_merels::{Merels, Move};

pub fn page() -> Page<Merels> {
    Page::new(board::board)
        .style(include_str!("../../style/merels.css"))
        .words(|play, _| match play {
            Move::Slide(step) => format!("slides from {} to {}", step.from, step.to),
            Move::Fly(step) => format!("flies from {} to {}", step.from, step.to),
            Move::Remove(removal) => format!("removes the man on {}", removal.0),
            other => format!("places a man on {other}"),
        })
        .cover(
            "Nine Men’s Morris. Close a mill of three, and take a man off the board.",
            "moves=d2+d6+b4+f4+b2+f2+f6+b6+a7+g4+e4+d5+c3+d1",
        )
        .rule(
            "Place nine men each",
            "White starts. Take turns to put a man on any free point.",
            "moves=d2+d6+b4+f4",
        )
        .rule(
            "Close a mill",
            "Three of your men along a line are a mill. Each time you close one, remove a man of your \
             opponent’s. A man in a mill is safe, unless all of them are.",
            "moves=d2+d6+b2+f4+f2",
        )
        .rule(
            "Then slide",
            "Once all men are placed, slide one along a line to a free neighbour. A side with only three \
             men left may fly to any free point.",
            "moves=d2+d6+b4+f4+b2+f2+f6+b6+a7+g4+e4+d5+d7+c4+a1+a4+c3+d1+c3-d3",
        )
        .rule(
            "How it ends",
            "You lose with two men left, or with no move. It is a draw when a position comes up three \
             times, or after fifty moves each with no man removed.",
            "moves=a7+b6+d7+d6+a1+f6+xa1+g7+xf6+f6+xg7+g7+xf6+f6+xg7+g7+xf6+f6+xg7+g7+xf6",
        )
}
