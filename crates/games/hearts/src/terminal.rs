//! The table in text.

use turnchart::prelude::*;
use turnchart_cards::terminal::{paint_cards, words};

use crate::SeatView;

pub(crate) fn draw(view: &SeatView) -> Picture {
    let (mut picture, trick) = (Picture::default(), view.trick());
    let is_passing = !view.choosing().is_empty();
    words(&mut picture, "");
    words(&mut picture, "            Score  This hand");
    for seat in Seat::all(4) {
        let mark = if view.is_to_act(seat) { '>' } else { ' ' };
        let note = if is_passing && !view.is_to_act(seat) { "  has chosen" } else { "" };
        let (name, score, taken) = (seat.label(), view.score(seat), view.taken(seat));
        words(&mut picture, &format!("{mark} {name} {score:>6} {taken:>10}{note}"));
    }
    words(&mut picture, "");
    if let Some((leader, _)) = trick.plays().next() {
        let taken = trick.taker().map(|taker| format!(", and {} took the trick", taker.label()));
        words(&mut picture, &format!("{} led{}:", leader.label(), taken.unwrap_or_default()));
        paint_cards(&mut picture, trick.plays().map(|(_, card)| card));
        words(&mut picture, "");
    }
    if let Some(seat) = view.seat().filter(|_| !view.hand().is_empty()) {
        let direction = view.direction();
        if is_passing {
            let cards = if view.given().is_empty() {
                "Three cards".to_owned()
            } else {
                view.given().to_string()
            };
            let (name, receiver) = (direction.name(), direction.receiver(seat).label());
            words(&mut picture, &format!("{cards} go {name}, to {receiver}."));
        } else if !view.received().is_empty() && view.hand().len() == 13 {
            let giver = direction.giver(seat).label();
            words(&mut picture, &format!("{giver} passed {}.", view.received()));
        }
        words(&mut picture, &format!("{}'s hand:", seat.label()));
        paint_cards(&mut picture, view.hand().iter());
        words(&mut picture, "");
    }
    picture
}
