//! A seat's name, and the fences that it has left, which can be dragged to the board.

use turnchart::prelude::*;
use turnchart_quoridor::Quoridor;

use super::board::{pawn, quarters};
use crate::shapes::{drawn, name_plate, player, spoken};

/// A strip that is `width` wide, around the x axis.
fn planks(left: i32, width: i32) -> String {
    let plank = |index: i32| {
        let x = width - 16 - 15 * index;
        format!("<rect class='fence' x='{x}' y='-19' width='9' height='38' rx='3'/>")
    };
    let stack = width * 17 / 60;
    format!("<rect class='patch stack' x='{}' y='-26' width='{stack}' height='52'/>", width - stack)
        + &(0..left).map(plank).collect::<String>()
}

pub fn supply(
    table: Table<Quoridor>,
    seat: Seat,
    seats: u8,
    turned: Memo<usize>,
    has_fence: RwSignal<bool>,
) -> AnyView {
    let left = move || i32::from(table.view().fences_left(seat));
    let note = move || format!("{} fence{}", left(), if left() == 1 { "" } else { "s" });
    let shapes = drawn(move || {
        let (place, is_to_act) =
            ((4 + quarters(seat, seats) - turned.get()) % 4, table.seat() == Some(seat));
        let (x, y) = [(0, 684), (0, 28), (if seats == 4 { 310 } else { 0 }, 28), (310, 684)][place];
        let strip = if seats == 4 {
            let name = table.occupant(seat).map_or_else(|| seat.label(), str::to_owned);
            format!(
                "{}<g transform='translate(40 0) scale(.8)'>{}</g><text class='name' x='66' y='8'>{name}</text>{}",
                name_plate("", is_to_act, 0),
                pawn(seat, place),
                planks(left(), 290),
            )
        } else {
            format!(
                "{}<text class='note end' x='{}' y='7'>{}</text>{}",
                name_plate(&player(table, seat), is_to_act, 0),
                588 - 15 * left(),
                note(),
                planks(left(), 600),
            )
        };
        format!("<g transform='translate({x} {y})'>{strip}</g>")
    });
    let on_lift = Callback::new(move |()| {
        has_fence.set(true);
        untrack(|| table.may_move() && table.seat() == Some(seat) && left() > 0)
    });
    let shapes = view! { <Target table label="" on_lift twin=true no_drop=true class="supply">{shapes}</Target> };
    (shapes, spoken(move || format!("{} has {} left", seat.label(), note()))).into_any()
}
