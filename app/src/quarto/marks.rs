//! Lines of four on the ground: those that have won, and those that the players picked.

use turnchart_quarto::{Quarto, Square};

use super::camera::centre;

/// A stroke through a row, or round a block. Any other four would have it cross other squares.
fn stroke(line: [Square; 4], class: &str) -> Option<String> {
    let [a, b, c, d] = line.map(|own| (own.file() as i8, own.rank() as i8));
    let step = |from: (i8, i8), to: (i8, i8)| (to.0 - from.0, to.1 - from.1);
    let is_row = step(a, b) == step(b, c) && step(b, c) == step(c, d);
    let is_block = [b, c, d].map(|to| step(a, to)) == [(1, 0), (0, 1), (1, 1)];
    let [a, b, c, d] = line.map(centre).map(|(x, y)| format!("{} {}", x as i32, y as i32));
    (is_row || is_block).then(|| format!("<path class='{class}' d='M{a}L{b} {d} {c}z'/>"))
}

pub fn winning(game: &Quarto) -> String {
    game.completed_lines().filter_map(|line| stroke(line, "winning")).collect()
}

/// Nothing, for a named set. Four scattered squares each get a tag with their line's number.
pub fn picked(game: &Quarto) -> String {
    if !game.lines().to_string().contains(|letter: char| letter.is_ascii_digit()) {
        return String::new();
    }
    let (mut strokes, mut tags, mut tagged) = (String::new(), String::new(), Vec::new());
    for line in game.lines().iter() {
        if let Some(stroke) = stroke(line, "picked") {
            strokes += &stroke;
            continue;
        }
        let number = tagged.len() / 4 + 1;
        for square in line {
            let ((x, y), earlier) = (centre(square), tagged.iter().filter(|&&own| own == square));
            let (x, y, turn) = (x as i32, y as i32, 45 * earlier.count() as i32 - 45);
            tags += &format!(
                "<g class='tag' transform='translate({x} {y}) rotate({turn}) translate(0 42) rotate({})'>\
                 <circle r='15'/><text y='7'>{number}</text></g>",
                -turn
            );
            tagged.push(square);
        }
    }
    strokes + &tags
}

#[test]
fn only_a_row_or_a_block_is_stroked() {
    let is_stroked = |line| stroke(super::lines::read(line)[0], "").is_some();
    assert!(["a1b1c1d1", "b1b2b3b4", "d1c2b3a4", "b2c2b3c3"].into_iter().all(is_stroked));
    assert!(!["a1b3c2d4", "a1c1a3c3", "a1b1c1a2"].into_iter().any(is_stroked));
}
