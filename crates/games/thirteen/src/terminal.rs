//! The table in text.

use turnchart::prelude::*;
use turnchart_cards::terminal::{FELT, line, paint_cards, words};

use crate::{SeatView, Shape};

const BACK: Style = FELT.ink(Colour(255, 214, 90));

pub(crate) fn draw(view: &SeatView) -> Picture {
    let mut picture = Picture::default();
    words(&mut picture, "");
    for seat in Seat::all(view.seats()) {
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
        paint_cards(&mut picture, view.to_beat().iter());
    } else {
        words(&mut picture, "The table is clear.");
    }
    if let Some(seat) = view.seat().filter(|_| !view.hand().is_empty()) {
        words(&mut picture, "");
        words(&mut picture, &format!("{}'s hand:", seat.label()));
        paint_cards(&mut picture, view.hand().iter());
    }
    words(&mut picture, "");
    picture
}
