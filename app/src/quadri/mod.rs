//! Quadri, on boards of one to four layers.

mod board;
mod layout;
mod stack;
mod verdict;

use turnchart::prelude::*;
use turnchart_quadri::{Move, Piece, Quadri};

fn name(piece: Piece) -> String {
    piece.words().collect::<Vec<_>>().join(" ")
}

pub fn page() -> Page<Quadri> {
    Page::new(board::board)
        .style(include_str!("../../style/quadri.css"))
        .opponent("owl")
        .words(|play, game| match play {
            Move::Select(own) => format!("hands over the {} tile", name(own)),
            other => {
                let made = game.winning_fours().find(|four| four.cells().map(Move::Place).contains(&other));
                format!("places the piece on {other}{}", made.map(|four| format!(", and four are {four}")).unwrap_or_default())
            }
        })
        .cover(
            "Quarto in tiles, where squares win too. Flat, or up to four layers high.",
            "board=2x2x2&moves=TDR+a1/1+SLQ+b2/2+TLR+b1/1+SDQ+a1/2+TLQ+a2/2+SDR+b2/1",
        )
        .rule(
            "No two tiles are alike",
            "Each is yellow or white, with a figure that is red or blue, round or rectangular, and hollow or \
             full. Yellow tiles have cut corners, and blue is hatched. They belong to nobody.",
            "",
        )
        .rule(
            "Your opponent picks your tile",
            "Put the tile that you were handed on any free circle. Then pick one from the pool for your opponent.",
            "moves=TDRH+b2+SLQF+c4+TLQH",
        )
        .rule(
            "Four alike win",
            "Complete a straight line of four, or the corners of an upright square of any size, with tiles \
             that share anything at all. A full board with no such four is a draw.",
            "moves=TDRH+a1+SDQF+c1+TLQH+d4+SDRF+a3+TDQH+c3",
        )
        .rule(
            "Layers",
            "Lines and squares also run from layer to layer, and a tile needs nothing beneath it. On 4×4×2, \
             tiles are also marked with a dot or plain; on 4×4×4, bordered or borderless too. On 2×2×2 none \
             is hollow, and the six faces win.",
            "board=4x4x2&moves=TDRHM+b2/1+SLQFM+c2/1+TLRFM+b2/2+SDQHM+c2/2",
        )
        .rule(
            "Two in common",
            "A new game can ask for more: a four then wins only if its tiles share two attributes.",
            "share=2&moves=TDRH+a2+SDQH+b2+TDQH+c2+SDRH+d2",
        )
}
