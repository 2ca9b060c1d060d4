//! A card table in text. A card is its token, so colour only helps.

use turnchart::prelude::{Colour, Picture, Style};

use crate::{Card, Order};

/// Text on the table.
pub const FELT: Style = Style::PLAIN.on(Colour(20, 95, 60)).ink(Colour(255, 255, 255));
const CARD: Style = Style::PLAIN.on(Colour(255, 255, 255)).bold();
/// The width of the felt, which fits a whole hand.
const WIDTH: usize = 67;

/// A line of felt: `paint` fills its start and tells how many columns it took.
pub fn line(picture: &mut Picture, paint: impl FnOnce(&mut Picture) -> usize) {
    let used = paint(picture.paint(FELT, " "));
    picture.paint(FELT, " ".repeat(WIDTH.saturating_sub(used + 1))).write("\n");
}

/// A line of felt with words on it.
pub fn words(picture: &mut Picture, text: &str) {
    line(picture, |picture| {
        picture.paint(FELT, text);
        text.len()
    });
}

/// Two lines: the cards' faces, and the tokens that play them.
pub fn paint_cards<O: Order>(picture: &mut Picture, cards: impl Iterator<Item = Card<O>> + Clone) {
    for is_face in [true, false] {
        line(picture, |picture| {
            for card in cards.clone() {
                let ink = if card.suit().is_red() { Colour(200, 0, 0) } else { Colour(0, 0, 0) };
                let symbol = card.suit().symbol();
                let text = if is_face { format!(" {symbol}  ") } else { format!(" {card} ") };
                picture.paint(CARD.ink(ink), text).paint(FELT, " ");
            }
            5 * cards.clone().count()
        });
    }
}
