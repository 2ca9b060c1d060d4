//! Quarto, which has Quadri's look when it is played with Quadri's lines.

mod board;
mod camera;
mod lines;
mod marks;
mod piece;
mod supply;

use turnchart::prelude::*;
use turnchart_quarto::{Move, Quarto};

/// Lines of one's own keep the look of the named set that they differ least from.
fn is_quadri(game: &Quarto) -> bool {
    let own: Vec<_> = game.lines().iter().collect();
    let distance = |name: &&str| {
        let named = lines::read(name);
        named.len() + own.len() - 2 * named.iter().filter(|line| own.contains(line)).count()
    };
    ["classic", "squares", "quadri"].into_iter().min_by_key(distance) == Some("quadri")
}

pub fn page() -> Page<Quarto> {
    Page::new(board::board)
        .style(concat!(include_str!("../../style/boards.css"), include_str!("../../style/quarto.css")))
        .opponent("owl")
        .solved()
        .editor("lines", lines::editor)
        .words(|play, game| match play {
            Move::Select(own) => format!("hands over the {} piece", piece::name(own, is_quadri(game))),
            other => format!("places the piece on {other}"),
        })
        .cover(
            "Line up four pieces that are alike. Your opponent picks the one you play.",
            "moves=TDRH+a4+SLQF+b1+TLQH+c3+SDRF+d2+TLRF+b4+SDQH+a2+TDQF+d4+SLRH+c2",
        )
        .variant(
            "Quadri",
            "Quarto in tiles and colours, where the corners of any square win too.",
            "lines=quadri&moves=TDRH+a4+SLQF+b1+TLQH+c3+SDRF+d2+TLRF+b4+SDQH+a2+TDQF+d4+SLRH+c2",
        )
        .rule(
            "Sixteen pieces, no two alike",
            "Each is tall or short, dark or light, round or square, and hollow or full. They belong to nobody.",
            "",
        )
        .rule(
            "Your opponent picks your piece",
            "Put the piece that you were handed on any free circle. Then pick one from the pool for your opponent.",
            "moves=TDRH+b2+SLQF+c4+TLQH",
        )
        .rule(
            "Four alike win",
            "Complete a row, a column or a diagonal of four pieces that share anything at all, and you \
             win. These are all tall. A full board with no such line is a draw.",
            "moves=TDRH+a2+SLQF+c4+TLQH+b2+TLRF+c2+TDQF+d2",
        )
        .rule(
            "Sixteen pieces, no two alike",
            "Each tile is yellow or white, with a red or blue figure that is a circle or a rectangle, \
             and hollow or full. They belong to nobody.",
            "lines=quadri",
        )
        .rule(
            "Your opponent picks your piece",
            "Put the tile that you were handed on any free square. Then pick one from the pool for your opponent.",
            "lines=quadri&moves=TDRH+b2+SLQF+c4+TLQH",
        )
        .rule(
            "Four alike win",
            "Complete a row, a column, a diagonal or the corners of an upright square with four tiles \
             that share anything at all, and you win. These are all red. A full board with no such \
             four is a draw.",
            "lines=quadri&moves=TDRH+a1+SDQF+c1+TLQH+d4+SDRF+a3+TDQH+c3",
        )
}
