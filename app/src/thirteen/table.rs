//! The card table, with the viewer at the bottom.

use turnchart::prelude::*;
use turnchart_thirteen::{Cards, Move, Thirteen};

use super::hand;
use crate::cards as card;
use crate::shapes::{drawn, fixed, patch, player, spoken};

/// Where the seats are, from the viewer's on in the order of play.
const PLACES: [(i32, i32); 4] = [(300, 590), (100, 96), (300, 62), (500, 96)];
const MIDDLE: (i32, i32) = (300, 346);

fn position(table: Table<Thirteen>, seat: Seat) -> usize {
    let seats = usize::from(table.view().seats());
    match (seats, (seat.index() + seats - table.viewer().unwrap_or_default().index()) % seats) {
        (2, 1) => 2,
        (3, 2) => 3,
        (_, ahead) => ahead,
    }
}

pub fn table(table: Table<Thirteen>) -> impl IntoView {
    let (selected, seats) = (RwSignal::new(Cards::NONE), untrack(|| table.view().seats()));
    // A selection belongs to one decision.
    Effect::new(move || {
        table.view();
        selected.set(Cards::NONE);
    });
    Effect::new(move || {
        if let Some(Move::Play(cards)) = table.hint() {
            selected.set(cards);
        }
    });
    let plays = Signal::derive(move || {
        Some(selected.get()).filter(|cards| !cards.is_empty()).map(Move::Play)
    });
    let button = |x: i32, words: &str| {
        (patch(x, 684, 150, 62, 31), fixed(format!("<text x='{}' y='724'>{words}</text>", x + 75)))
    };
    let buttons = move || {
        view! {
            <Target table label="Pass" play=Move::Pass no_drop=true class="key">{button(22, "Pass")}</Target>
            <Target table label="Play the selected cards" plays class="key main">{button(428, "Play")}</Target>
        }
    };
    let (frame, felt) = if table.is_cover() {
        ("0 150 600 600", "x='2' y='152' width='596' height='596'")
    } else {
        ("0 0 600 764", "x='2' y='2' width='596' height='760'")
    };
    view! {
        <svg class="cards thirteen" viewBox=frame>
            {fixed(format!("<rect class='felt' {felt} rx='26'/>"))}
            {(!table.is_cover()).then(|| Seat::all(seats).map(|own| seat(table, own)).collect_view())}
            <Target table label="" plays twin=true class="middle">{patch(40, 236, 520, 226, 30)}</Target>
            {to_beat(table)}
            {hand::hand(table, selected)}
            {(!table.is_cover()).then(buttons)}
            <Carried table>{drawn(move || card::spread(selected.get()))}</Carried>
        </svg>
    }
}

fn to_beat(table: Table<Thirteen>) -> AnyView {
    let play = move || {
        let view = table.view();
        view.played_by().filter(|_| !view.to_beat().is_empty()).map(|seat| (seat, view.to_beat()))
    };
    let shapes = drawn(move || {
        let (x, y) = MIDDLE;
        let Some((seat, cards)) = play() else {
            return format!("<text class='note' x='{x}' y='{}'>Nothing to beat</text>", y + 8);
        };
        let (from_x, from_y) = PLACES[position(table, seat)];
        let class = if table.is_live() { "arrive" } else { "" };
        let caption =
            if table.is_cover() { String::new() } else { format!("Played by {}", seat.label()) };
        format!(
            "<g class='{class}' style='transform:translate({x}px,{}px);--from:{}px {}px'>{}</g><text class='note' x='{x}' y='{}'>{caption}</text>",
            y - 12,
            from_x - x,
            from_y - y,
            card::spread(cards),
            y + 92,
        )
    });
    let words = move || {
        play().map_or("Nothing to beat".to_owned(), |(seat, cards)| {
            format!("To beat: {}, played by {}", card::names(cards), seat.label())
        })
    };
    (shapes, spoken(words)).into_any()
}

fn seat(table: Table<Thirteen>, seat: Seat) -> AnyView {
    let state = move || (table.view().cards_left(seat), table.view().has_passed(seat));
    let note = move || {
        let (count, has_passed) = state();
        format!(
            "{count} card{}{}",
            if count == 1 { "" } else { "s" },
            if has_passed { " · passed" } else { "" }
        )
    };
    let shapes = drawn(move || {
        let ((count, has_passed), position) = (state(), position(table, seat));
        let ((x, y), is_viewer) = (PLACES[position], table.viewer() == Some(seat));
        let class = if has_passed { "passed" } else { "" };
        let fan = format!(
            "<g class='{class}' transform='translate({x} {y})'>{}</g>",
            card::backs(if is_viewer { 0 } else { count })
        );
        let top = if position == 0 { 684 } else { y + 40 };
        let class = if table.seat() == Some(seat) { "plate acting" } else { "plate" };
        let (height, words) = match table.occupant(seat) {
            Some(who) if position != 0 => (82, vec![seat.label(), who.to_owned(), note()]),
            _ => (62, vec![player(table, seat), note()]),
        };
        let line = |(index, words): (i32, String)| {
            format!(
                "<text class='{}' x='{x}' y='{}'>{words}</text>",
                if index == 0 { "name" } else { "note" },
                top + 27 + 23 * index
            )
        };
        let half = if position == 0 { 116 } else { 88 };
        let lines: String = (0..).zip(words).map(line).collect();
        format!(
            "{fan}<g class='{class}'><rect x='{}' y='{top}' width='{}' height='{height}' rx='14'/>{lines}</g>",
            x - half,
            2 * half
        )
    });
    (shapes, spoken(move || format!("{}: {}", player(table, seat), note()))).into_any()
}
