//! The card table, with the viewer at the bottom.

use turnchart::prelude::*;
use turnchart_hearts::{Cards, Hearts, Move};

use super::{hand, trick};
use crate::shapes::{drawn, fixed, marked, patch, player, spoken};

/// The middles of the seats' plates, from the viewer's on in the order of play.
const PLATES: [(i32, i32); 4] = [(300, 482), (86, 262), (300, 68), (514, 262)];

pub(super) fn place(table: Table<Hearts>, seat: Seat) -> usize {
    (seat.index() + 4 - table.viewer().unwrap_or_default().index()) % 4
}

/// "You", or else the seat's label, since three bots may have one title.
pub(super) fn name(table: Table<Hearts>, seat: Seat) -> String {
    table.occupant(seat).filter(|&who| who == "You").map_or_else(|| seat.label(), str::to_owned)
}

pub fn table(table: Table<Hearts>) -> impl IntoView {
    let selected = RwSignal::new(Cards::NONE);
    // Others may choose while the viewer does, and that leaves the selection as it is.
    let decision = table.watch(|view| (view.hand(), view.given()));
    Effect::new(move || {
        decision.get();
        selected.set(Cards::NONE);
    });
    Effect::new(move || {
        if let Some(Move::Pass(cards)) = table.hint() {
            selected.set(cards);
        }
    });
    let plays = Signal::derive(move || {
        Some(Move::Pass(selected.get())).filter(|_| selected.get().len() == 3)
    });
    let is_choosing =
        table.watch(|view| view.seat().is_some_and(|own| view.choosing().contains(own)));
    let button = move || {
        let words = drawn(move || {
            let words = match 3u8.saturating_sub(selected.get().len()) {
                0 => "Pass".to_owned(),
                missing => format!("Pick {missing}"),
            };
            format!("<text x='508' y='491'>{words}</text>")
        });
        let button = view! {
            <Target table label="Pass the selected cards" plays class="key main">{patch(432, 446, 152, 72, 36)}{words}</Target>
        };
        marked("absent", move || !is_choosing.get(), button.into_any())
    };
    let (frame, felt) = if table.is_cover() {
        ("130 92 340 340", "x='131' y='93' width='338' height='338' rx='15'")
    } else {
        ("0 0 600 796", "x='2' y='2' width='596' height='792' rx='26'")
    };
    view! {
        <svg class="cards hearts" viewBox=frame>
            {fixed(format!("<rect class='felt' {felt}/>"))}
            {trick::trick(table)}
            {(!table.is_cover()).then(|| (
                Seat::all(4).map(|seat| plate(table, seat)).collect_view(),
                hand::hand(table, selected),
                button(),
            ))}
        </svg>
    }
}

fn plate(table: Table<Hearts>, seat: Seat) -> AnyView {
    // Until the first lead, the points are those of the hand before.
    let points = table.watch(move |view| match view.latest_score(seat) {
        Some(latest) if view.played().is_empty() || view.played() == Cards::DECK => {
            (view.score(seat) - u16::from(latest), latest)
        }
        _ => (view.score(seat), view.taken(seat)),
    });
    let shapes = drawn(move || {
        let (place, (score, taken)) = (place(table, seat), points.get());
        let (x, y) = PLATES[place];
        let taken = if taken > 0 {
            format!(" <tspan class='points'>+{taken}</tspan>")
        } else {
            String::new()
        };
        let who = table.occupant(seat).filter(|_| place != 0);
        let lines = [
            Some(("name", name(table, seat))),
            who.map(|who| ("note", who.to_owned())),
            Some(("name", format!("{score}{taken}"))),
        ];
        let (half, height) =
            (if place == 0 { 110 } else { 74 }, if who.is_some() { 100 } else { 72 });
        let top = y - height / 2;
        let line = |(index, (class, words)): (i32, (&str, String))| {
            format!("<text class='{class}' x='{x}' y='{}'>{words}</text>", top + 30 + 28 * index)
        };
        format!(
            "<g class='plate {}'><rect x='{}' y='{top}' width='{}' height='{height}' rx='14'/>{}</g>",
            if table.view().is_to_act(seat) { "acting" } else { "" },
            x - half,
            2 * half,
            (0..).zip(lines.into_iter().flatten()).map(line).collect::<String>(),
        )
    });
    let words = move || {
        let (score, taken) = points.get();
        format!("{}: {score} points, and {taken} more in the latest hand", player(table, seat))
    };
    (shapes, spoken(words)).into_any()
}
