//! The table in text. A card is its token, so colour only helps.

use turnchart::prelude::*;

use crate::{Cards, SeatView, Shape, Suit};

const FELT: Style = Style::PLAIN.on(Colour(20, 95, 60)).ink(Colour(255, 255, 255));
const BACK: Style = FELT.ink(Colour(255, 214, 90));
const CARD: Style = Style::PLAIN.on(Colour(255, 255, 255)).bold();
/// The width of the felt, which fits a whole hand.
const WIDTH: usize = 67;

/// A line of felt: `paint` fills its start and tells how many columns it took.
fn line(picture: &mut Picture, paint: impl FnOnce(&mut Picture) -> usize) {
    let used = paint(picture.paint(FELT, " "));
    picture.paint(FELT, " ".repeat(WIDTH.saturating_sub(used + 1))).write("\n");
}

fn words(picture: &mut Picture, text: &str) {
    line(picture, |picture| {
        picture.paint(FELT, text);
        text.len()
    });
}

/// Two lines: the cards' faces, and the tokens that play them.
fn paint_cards(picture: &mut Picture, cards: Cards) {
    for is_face in [true, false] {
        line(picture, |picture| {
            for card in cards.iter() {
                let is_red = card.suit() >= Suit::Diamonds;
                let style = CARD.ink(if is_red { Colour(200, 0, 0) } else { Colour(0, 0, 0) });
                let symbol = card.suit().symbol();
                let text = if is_face { format!(" {symbol}  ") } else { format!(" {card} ") };
                picture.paint(style, text).paint(FELT, " ");
            }
            5 * usize::from(cards.len())
        });
    }
}

pub(crate) fn draw(view: &SeatView) -> Picture {
    let mut picture = Picture::default();
    words(&mut picture, "");
    for seat in Seat::all(4) {
        let count = usize::from(view.cards_left(seat));
        let mark = if view.to_act() == Some(seat) { '>' } else { ' ' };
        let name = format!("{mark} {} {count:>3} ", seat.label());
        let note = if view.has_passed(seat) { " passed" } else { "" };
        line(&mut picture, |picture| {
            let backs = format!("{:<13}", "▌".repeat(count));
            picture.paint(FELT, &name).paint(BACK, backs).paint(FELT.bold(), note);
            name.len() + 13 + note.len()
        });
    }
    words(&mut picture, "");
    if let (Some(shape), Some(seat)) = (Shape::of(view.to_beat()), view.played_by()) {
        words(&mut picture, &format!("{} played {shape}:", seat.label()));
        paint_cards(&mut picture, view.to_beat());
    } else {
        words(&mut picture, "The table is clear.");
    }
    if let Some(seat) = view.seat().filter(|_| !view.hand().is_empty()) {
        words(&mut picture, "");
        words(&mut picture, &format!("{}'s hand:", seat.label()));
        paint_cards(&mut picture, view.hand());
    }
    words(&mut picture, "");
    picture
}
