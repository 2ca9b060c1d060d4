//! The four pieces that won in Quarto or Quadri, and what they share, in the place of the trays.

/// The most letters in a line of a plate.
const LETTERS: usize = 20;

/// Each piece is markup around the origin.
pub fn plates(pieces: impl Iterator<Item = String>, words: &str) -> String {
    let plate =
        |x: i32| format!("<rect class='shelf' x='{x}' y='2' width='260' height='106' rx='16'/>");
    let placed = |(x, piece)| format!("<g transform='translate({x} 55)'>{piece}</g>");
    let pieces: String = [40, 101, 162, 223].into_iter().zip(pieces).map(placed).collect();
    let mut lines = vec![String::new()];
    for word in words.split_inclusive(' ') {
        match lines.last_mut().filter(|line| line.len() + word.trim_end().len() <= LETTERS) {
            Some(line) => *line += word,
            None => lines.push(word.to_owned()),
        }
    }
    let top = 76 - 14 * lines.len() as i32;
    let line = |(y, words)| {
        format!("<text class='name verdict' x='468' y='{y}' text-anchor='middle'>{words}</text>")
    };
    plate(2) + &plate(338) + &pieces + &(top..).step_by(28).zip(lines).map(line).collect::<String>()
}
