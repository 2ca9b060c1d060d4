//! A playing card as SVG markup, around the origin.

use turnchart_cards::{Card, Cards, Order};

/// Spades, clubs, diamonds and hearts, each 24 across. A font's own might come out as emoji.
const SUITS: [(char, &str, &str); 4] = [
    (
        '♠',
        "spades",
        "M0-13C4-6 12-3 12 3c0 6-7 8-10.5 3.5Q2 11 5 13H-5q3-2 3.5-6.5C-5 11-12 9-12 3c0-6 8-9 12-16z",
    ),
    (
        '♣',
        "clubs",
        "M-4-2a6.2 6.2 0 1 1 8 0 6.2 6.2 0 1 1-2.5 8Q2 11 5 13H-5q3-2 3.5-7A6.2 6.2 0 1 1-4-2z",
    ),
    ('♦', "diamonds", "M0-13Q4-6 10 0 4 6 0 13-4 6-10 0-4-6 0-13z"),
    ('♥', "hearts", "M0 12C-4 6-12 2-12-5c0-8 10-9 12-1 2-8 12-7 12 1 0 7-8 11-12 17z"),
];

fn suit<O: Order>(card: Card<O>) -> (usize, &'static str, &'static str) {
    let index = SUITS.iter().position(|(symbol, ..)| *symbol == card.suit().symbol()).unwrap_or(0);
    (index, SUITS[index].1, SUITS[index].2)
}

pub fn name<O: Order>(card: Card<O>) -> String {
    let rank = match card.face() {
        "J" => "jack",
        "Q" => "queen",
        "K" => "king",
        "A" => "ace",
        number => number,
    };
    format!("{rank} of {}", suit(card).1)
}

pub fn names<O: Order>(cards: Cards<O>) -> String {
    cards.iter().map(name).collect::<Vec<_>>().join(", ")
}

/// The cards as they are marked: `10♣ Q♠`. The selector keeps a suit from becoming an emoji.
pub fn marks<O: Order>(cards: Cards<O>) -> String {
    let marks = cards.iter().map(|card| format!("{}{}\u{FE0E}", card.face(), card.suit().symbol()));
    marks.collect::<Vec<_>>().join(" ")
}

pub fn face<O: Order>(card: Card<O>) -> String {
    let (index, _, shape) = suit(card);
    format!(
        "<g class='card {}'><rect x='-48' y='-68' width='96' height='136' rx='9'/><text x='-29' y='-38'>{}</text>\
         <path transform='translate(-29 -18)' d='{shape}'/><path transform='translate(14 31) scale(1.9)' d='{shape}'/></g>",
        if index < 2 { "black" } else { "red" },
        card.face(),
    )
}

/// A small fan of `count` backs.
pub fn backs(count: u8) -> String {
    let back = |index: i32| {
        let angle = (2 * index + 1 - i32::from(count)) * 5 / 2;
        format!(
            "<rect class='back' transform='rotate({angle} 0 80)' x='-20' y='-28' width='40' height='56' rx='5'/>"
        )
    };
    (0..i32::from(count)).map(back).collect()
}

/// Cards side by side, overlapping as far as they must.
pub fn spread<O: Order>(cards: Cards<O>) -> String {
    let count = i32::from(cards.len());
    let gap = (400 / count.max(1)).min(58);
    let card = |(index, card)| {
        format!(
            "<g transform='translate({} 0)'>{}</g>",
            gap * (2 * index + 1 - count) / 2,
            face(card)
        )
    };
    (0..).zip(cards.iter()).map(card).collect()
}
