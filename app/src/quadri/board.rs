//! The layers, their cells, and the tiles on them.

use leptos::ev::PointerEvent;
use turnchart::prelude::*;
use turnchart_quadri::{Cell, Four, Move, Quadri, Size};

use super::layout::Layout;
use super::stack::Stack;
use super::verdict;
use crate::camera::Camera;
use crate::shapes::{classes, drawn, fixed, group, live, patch, spoken};
use crate::supply::Supply;
use crate::tile;
use crate::turning::Turning;

pub fn board(table: Table<Quadri>) -> impl IntoView {
    let size = untrack(|| table.view().size());
    let start = Camera::START.moved(0.0, if size.layers() == 1 { 12.0 } else { -6.0 });
    let turning = Turning::new(start, "quadri-view", table.is_live());
    let layout = Memo::new(move |_| Layout::of(size, turning.is_flat()));
    let stack = Memo::new(move |_| {
        Stack::new(
            layout.get(),
            if turning.is_flat() { Camera::ABOVE } else { turning.angle.get() },
        )
    });
    let fours = table.watch(|game| game.winning_fours().collect::<Vec<_>>());
    let layer = move |layer: u8| {
        let cells = size
            .cells()
            .filter(|own| own.layer() == layer)
            .map(|own| cell(table, size, fours, own));
        view! { <g transform=live(move || stack.get().transform(layer))>{cells.collect_view()}</g> }
            .into_any()
    };
    let won = Memo::new(move |_| fours.read().first().copied());
    let around = move || {
        let supply = Supply::new(table, layout.get());
        let top = match won.get() {
            Some(four) => (
                drawn(move || verdict::markup(&table.view(), four)),
                spoken(move || verdict::words(four)),
            )
                .into_any(),
            None => supply.trays(),
        };
        view! { {top}{supply.pool()}<Carried table>{supply.lifted()}</Carried> }.into_any()
    };
    let fixed_layout = layout.get_untracked();
    let frame = match (table.is_cover(), fixed_layout.middle(), fixed_layout.stage) {
        (true, (x, y), (width, height)) => {
            format!("{} {} {width} {height}", x - width / 2, y - height / 2)
        }
        _ => format!("0 0 600 {}", fixed_layout.height()),
    };
    let is_high = table.is_live() && fixed_layout.is_high();
    view! {
        <svg viewBox=frame class=live(move || classes(&[("quarto layers", true), ("flat", turning.is_flat()), ("high", is_high)]))>
            {fixed(tile::DEFINITIONS.to_owned())}
            <g on:pointerdown=move |event: PointerEvent| turning.drag(&event)>
                {drawn(move || stack.get().slabs())}
                {(!table.is_cover()).then(|| drawn(move || stack.get().labels()))}
                {(0..size.layers()).map(layer).collect_view()}
                {drawn(move || fours.read().iter().map(|&four| stack.get().joints(four)).collect())}
            </g>
            {table.is_live().then(|| turning.controls(table, [(300, 27), (300, 83)], 25))}
            {(!table.is_cover()).then_some(around)}
        </svg>
    }
}

fn cell(table: Table<Quadri>, size: Size, fours: Memo<Vec<Four>>, cell: Cell) -> AnyView {
    let (on, held) = (table.watch(move |game| game.piece_on(cell)), table.watch(Quadri::held));
    let wins = move || fours.read().iter().any(|four| four.cells().contains(&cell));
    let label = move || {
        let what = on.get().map_or("empty".to_owned(), super::name);
        format!("{cell}, {what}{}", if wins() { ", in the winning four" } else { "" })
    };
    let pointed = move || match table.pointed().filter(|_| table.may_move()) {
        Some(Move::Place(own)) => Some(own),
        _ => None,
    };
    // What lies above and below the cell that is pointed at is lit with it.
    let state = live(move || {
        classes(&[
            ("wins", wins()),
            ("beaten", !wins() && !fours.read().is_empty()),
            (
                "aligned",
                pointed().is_some_and(|own| (own.file(), own.rank()) == (cell.file(), cell.rank())),
            ),
        ])
    });
    let shapes = drawn(move || match (on.get(), held.get().filter(|_| pointed() == Some(cell))) {
        (Some(piece), _) => {
            let class = if table.is_live() { "arrive" } else { "" };
            format!("<g class='{class}'>{}</g>", tile::markup(piece.traits()))
        }
        (None, Some(piece)) => format!("<g class='ghost'>{}</g>", tile::markup(piece.traits())),
        (None, None) => "<circle class='spot' r='36'/>".to_owned(),
    });
    let (x, y) = Stack::ground(size.side(), cell);
    // Four layers leave a finger little room, so a first tap only shows where the tile would go.
    let target = view! {
        <Target table label play=Move::Place(cell) two_taps={size.layers() == 4} class="cell">{patch(-49, -49, 98, 98, 12)}{shapes}</Target>
    };
    group(
        state,
        live(move || format!("transform:translate({}px,{}px)", x as i32, y as i32)),
        target.into_any(),
    )
}
