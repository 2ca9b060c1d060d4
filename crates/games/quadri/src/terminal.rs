//! The board in text, two layers abreast. A piece is its letters, so colour only helps.

use turnchart::prelude::*;

use crate::{Cell, Move, Piece, Quadri, piece};

const SLATE: Style = Style::PLAIN.on(Colour(58, 71, 89)).ink(Colour(255, 255, 255));
/// The most characters in a row of the pool or the legend.
const WIDTH: usize = 66;

fn style(piece: Piece) -> Style {
    let [is_yellow, is_red, ..] = piece.traits();
    let ground = if is_yellow { Colour(255, 214, 46) } else { Colour(255, 255, 255) };
    Style::PLAIN.on(ground).ink(if is_red { Colour(175, 0, 0) } else { Colour(0, 60, 200) }).bold()
}

pub(crate) fn draw(game: &Quadri, last: Option<Move>) -> Picture {
    let (mut picture, size) = (Picture::default(), game.size());
    let layers: Vec<u8> = (0..size.layers()).collect();
    for abreast in layers.chunks(2) {
        draw_layers(&mut picture, game, abreast, last);
    }
    for four in game.winning_fours() {
        let [a, b, c, d] = four.cells();
        picture.write(format!("* {a} {b} {c} {d}: {four}\n"));
    }
    let in_a_row = 1 << (WIDTH / (usize::from(size.attributes()) + 1)).ilog2();
    for (row, pieces) in game.pool().collect::<Vec<_>>().chunks(in_a_row).enumerate() {
        picture.write(if row == 0 { "Pool:    " } else { "         " });
        pieces
            .iter()
            .for_each(|&piece| _ = picture.write(" ").paint(style(piece), piece.to_string()));
        picture.write("\n");
    }
    if let Some(piece) = game.held() {
        let words: Vec<&str> = piece.words().collect();
        picture.write("To place: ").paint(style(piece), piece.to_string());
        picture.write(format!(", {}\n", words.join(" ")));
    }
    for row in piece::legend(size.attributes()).collect::<Vec<_>>().chunks(3) {
        picture.write(row.join(", ") + "\n");
    }
    if game.share() > 1 {
        picture.write("A four must share two attributes.\n");
    }
    picture
}

fn draw_layers(picture: &mut Picture, game: &Quadri, layers: &[u8], last: Option<Move>) {
    let size = game.size();
    let width = usize::from(size.attributes());
    let winning: Vec<Cell> = game.winning_fours().flat_map(|four| four.cells()).collect();
    let files: String =
        ('a'..).take(size.side().into()).map(|file| format!(" {file:^width$} ")).collect();
    let mut heading = |text: &dyn Fn(u8) -> String| {
        let each: String =
            layers.iter().map(|&layer| format!("   {:1$}  ", text(layer), files.len())).collect();
        picture.write(format!("{}\n", each.trim_end()));
    };
    if size.layers() > 1 {
        heading(&|layer| format!(" Layer /{}", layer + 1));
    }
    heading(&|_| files.clone());
    for rank in (0..size.side()).rev() {
        for &layer in layers {
            picture.write(format!("{}{} ", if layer == layers[0] { " " } else { "   " }, rank + 1));
            for cell in size.cells().filter(|cell| (cell.rank(), cell.layer()) == (rank, layer)) {
                let [left, right] = match winning.contains(&cell) {
                    true => ["*", "*"],
                    false if last == Some(Move::Place(cell)) => ["[", "]"],
                    false => [" ", " "],
                };
                let (style, name) = game
                    .piece_on(cell)
                    .map_or((SLATE, "·".to_owned()), |own| (style(own), own.to_string()));
                picture
                    .paint(SLATE.bold(), left)
                    .paint(style, format!("{name:^width$}"))
                    .paint(SLATE.bold(), right);
            }
        }
        picture.write("\n");
    }
    picture.write("\n");
}
