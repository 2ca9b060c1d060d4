//! The four that won, in the place of the trays: its tiles, and what they share.

use turnchart_quadri::{Four, Quadri};

use super::layout::scaled;

/// The most letters in a line of a plate.
const LETTERS: usize = 20;

fn shape(four: Four) -> &'static str {
    if four.is_square() { "A square" } else { "A line" }
}

pub fn words(four: Four) -> String {
    let [a, b, c, d] = four.cells();
    format!("{} on {a}, {b}, {c} and {d}: {four}", shape(four))
}

pub fn markup(game: &Quadri, four: Four) -> String {
    let plate =
        |x: i32| format!("<rect class='shelf' x='{x}' y='2' width='260' height='106' rx='16'/>");
    let tile = |(x, piece)| format!("<g transform='translate({x} 55)'>{}</g>", scaled(piece, 70));
    let pieces = four.cells().into_iter().filter_map(|cell| game.piece_on(cell));
    let tiles: String = [40, 101, 162, 223].into_iter().zip(pieces).map(tile).collect();
    let mut lines = vec![String::new()];
    for word in format!("{}, {four}", shape(four)).split_inclusive(' ') {
        match lines.last_mut().filter(|line| line.len() + word.trim_end().len() <= LETTERS) {
            Some(line) => *line += word,
            None => lines.push(word.to_owned()),
        }
    }
    let top = 76 - 14 * lines.len() as i32;
    let line = |(y, words)| {
        format!("<text class='name verdict' x='468' y='{y}' text-anchor='middle'>{words}</text>")
    };
    plate(2) + &plate(338) + &tiles + &(top..).step_by(28).zip(lines).map(line).collect::<String>()
}
