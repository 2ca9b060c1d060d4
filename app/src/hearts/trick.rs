//! The middle of the table: the trick, and a line on what is going on.

use turnchart::prelude::*;
use turnchart_hearts::{Direction, Hearts, SeatView};

use super::table::{name, place};
use crate::cards;
use crate::shapes::{drawn, fixed, spoken};

/// Where each seat's card lies, from the viewer's on in the order of play.
const SPOTS: [(i32, i32); 4] = [(300, 328), (212, 262), (300, 196), (388, 262)];
/// Where it comes from.
const FROM: [&str; 4] = ["0 300px", "-130px 0", "0 -130px", "130px 0"];

fn card(table: Table<Hearts>, seat: Seat) -> AnyView {
    let played = table.watch(move |view| view.trick().card(seat).filter(|_| !is_cleared(view)));
    let class = table.watch(move |view| match view.trick().taker() {
        Some(taker) if taker == seat => "taker",
        Some(_) => "beaten",
        None => "",
    });
    let shape = drawn(move || {
        let (place, arrives) = (place(table, seat), if table.is_live() { "arrive" } else { "" });
        let ((x, y), from) = (SPOTS[place], FROM[place]);
        let face = played.get().map(cards::face);
        face.map(|face| {
            format!("<g class='{arrives}' style='transform:translate({x}px,{y}px) scale(.88);--from:{from}'>{face}</g>")
        })
        .unwrap_or_default()
    });
    view! { <g class=move || class.get()>{shape}</g> }.into_any()
}

/// The last hand's last trick lies there until the viewer has chosen a pass.
fn is_cleared(view: &SeatView) -> bool {
    view.played().is_empty() && !view.given().is_empty()
}

fn caption(table: Table<Hearts>) -> String {
    let (view, seats) = (table.view(), Seat::all(4));
    let own = view.seat();
    if let Some(own) = own.filter(|&own| view.choosing().contains(own)) {
        let receiver = view.direction().receiver(own).label();
        return format!("Pass three cards {}, to {receiver}", view.direction().name());
    }
    let scores: Vec<u8> = seats.clone().filter_map(|seat| view.latest_score(seat)).collect();
    let shooter = seats.clone().find(|&seat| view.latest_score(seat) == Some(0));
    let is_moon = table.outcome().is_some() && scores.iter().sum::<u8>() > 26;
    match (own, view.trick().taker()) {
        _ if !view.choosing().is_empty() => "Waiting for the passes".to_owned(),
        _ if is_moon => format!("{} shot the moon", name(table, shooter.unwrap_or_default())),
        (Some(own), _) if view.played().len() < 4 && view.direction() != Direction::None => {
            format!(
                "{} passed you {}",
                view.direction().giver(own).label(),
                cards::marks(view.received())
            )
        }
        _ if view.played().is_empty() && view.direction() == Direction::None => {
            "No pass in this hand".to_owned()
        }
        (_, Some(taker)) if !view.played().is_empty() => match view.trick().points() {
            0 => format!("{} took the trick", name(table, taker)),
            1 => format!("{} took 1 point", name(table, taker)),
            points => format!("{} took {points} points", name(table, taker)),
        },
        _ if view.are_hearts_broken() => "Hearts are broken".to_owned(),
        _ => String::new(),
    }
}

/// An arrow to the viewer's receiver, while there is nothing else to see.
fn way(table: Table<Hearts>) -> String {
    let view = table.view();
    if view.choosing().is_empty() || view.trick().led().is_some() && !is_cleared(&view) {
        return String::new();
    }
    let angle = 90 * view.direction().receiver(Seat::new(0)).index();
    format!(
        "<path class='way' transform='translate(300 262) rotate({angle})' d='M-22-60h44V4h34L0 68-56 4h34z'/>"
    )
}

pub fn trick(table: Table<Hearts>) -> AnyView {
    let words = move || {
        let plays = table.view().trick().plays();
        let plays = plays.map(|(seat, card)| format!("{}, {}. ", seat.label(), cards::name(card)));
        format!("Trick: {}{}", plays.collect::<String>(), caption(table))
    };
    let line = if table.is_cover() {
        fixed(String::new())
    } else {
        drawn(move || {
            format!("{}<text class='note' x='300' y='426'>{}</text>", way(table), caption(table))
        })
    };
    (Seat::all(4).map(|seat| card(table, seat)).collect_view(), line, spoken(words)).into_any()
}
