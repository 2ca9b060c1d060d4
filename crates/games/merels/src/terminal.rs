//! The board in text. A man is its side's letter, so colour only helps.

use turnchart::prelude::*;

use crate::{Merels, Move, Point, Removal, Step};

const WOOD: Style = Style::PLAIN.on(Colour(140, 95, 50)).ink(Colour(255, 255, 255));
const SIDES: [(&str, &str, Style); 2] = [
    ("White", " W ", Style::PLAIN.on(Colour(250, 244, 225)).ink(Colour(0, 0, 0)).bold()),
    ("Black", " B ", Style::PLAIN.on(Colour(20, 16, 14)).ink(Colour(255, 255, 255)).bold()),
];

/// Each point is an `o`, in reading order, with room for a mark on either side.
const BOARD: &str = "
  o  ─────────────  o  ─────────────  o
  │                 │                 │
  │     o  ───────  o  ───────  o     │
  │     │           │           │     │
  │     │     o  ─  o  ─  o     │     │
  │     │     │           │     │     │
  o  ─  o  ─  o           o  ─  o  ─  o
  │     │     │           │     │     │
  │     │     o  ─  o  ─  o     │     │
  │     │           │           │     │
  │     o  ───────  o  ───────  o     │
  │                 │                 │
  o  ─────────────  o  ─────────────  o";

fn paint_point(picture: &mut Picture, game: &Merels, point: Point, last: Option<Move>) {
    let (touched, removed) = match last {
        Some(Move::Place(to)) => (to == point, false),
        Some(Move::Slide(Step { from, to }) | Move::Fly(Step { from, to })) => {
            (from == point || to == point, false)
        }
        Some(Move::Remove(Removal(gone))) => (gone == point, gone == point),
        _ => (false, false),
    };
    let marks = match () {
        () if game.in_closed_mill(point) => Some(["*", "*"]),
        () => touched.then_some(["[", "]"]),
    };
    let man = game.man_on(point).map(|seat| SIDES[seat.index()]);
    let (text, style) =
        man.map_or((if removed { " x " } else { " · " }, WOOD), |man| (man.1, man.2));
    let joined = |file: u8| if point.file() == file { " " } else { "─" };
    let ring = point.0 / 8;
    let [left, right] = marks.unwrap_or(match point.rank() {
        3 if point.file() < 3 => [joined(0), joined(2)],
        3 => [joined(4), joined(6)],
        _ => [joined(ring), joined(6 - ring)],
    });
    let edge = if marks.is_some() { WOOD.bold() } else { WOOD };
    picture.paint(edge, left).paint(style, text).paint(edge, right);
}

pub(crate) fn draw(game: &Merels, last: Option<Move>) -> Picture {
    let mut picture = Picture::default();
    let mut points = Point::all();
    picture.write("     a     b     c     d     e     f     g\n");
    for (row, line) in BOARD.lines().skip(1).enumerate() {
        picture.write(if row % 2 == 0 { format!(" {} ", 7 - row / 2) } else { "   ".to_owned() });
        for (index, between) in format!("{line}  ").split("  o  ").enumerate() {
            if let Some(point) = (index > 0).then(|| points.next()).flatten() {
                paint_point(&mut picture, game, point, last);
            }
            picture.paint(WOOD, between);
        }
        picture.write("\n");
    }
    picture.write("\n");
    for (seat, (name, letter, style)) in Seat::all(2).zip(SIDES) {
        let (in_hand, lost) = (game.in_hand(seat), game.lost(seat));
        picture.paint(style, letter);
        picture.write(format!(" {name}, {}: {in_hand} in hand, {lost} lost\n", seat.label()));
    }
    picture
}
